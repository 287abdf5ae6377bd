"""How the check and the export run a notebook: as a copy, in a process of its own, with a stand-in for the browser."""

import sys

# nbformat imports jsonschema, which spends most of a second on this optional parser of addresses. A notebook has none.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]  # None makes its import fail at once.
