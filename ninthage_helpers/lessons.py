"""The lessons as notebooks: which ones ship, what their cells say, and how they are stored."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import InputError
from .files import PACKAGE, decode, shipped
from .i18n import LANGUAGES, N_, _

if TYPE_CHECKING:
    from nbformat import NotebookNode

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
PLAN = re.compile(r"<!--\s*record:(.*?)-->", re.DOTALL)  # in a text cell: what the export is to record

PARTS = {  # Each part goes by the name of its first file.
    "00": N_("Part 1. The unit and the turn"),
    "09": N_("Part 2. Moving, seeing and touching"),
    "13": N_("The edition that is played now"),
    "14": N_("Part 3. Cover and charges"),
    "glossary": N_("For reference"),
    "table": N_("Beyond the course"),
}
GLOSSARY, FREE_TABLE = "glossary.ipynb", "table.ipynb"
PLAYED_FILE = "NINTHAGE_FILE"  # This environment variable names the figure file that the free table starts from.
PLAYED_EDITION = "table-edition"  # `play --edition` leaves this file for the free table, which acts on it once.
NOT_IN = "not-in-edition-{}"  # Our pages hide a cell with this tag from the reader of that edition.
FOLLOWS = re.compile(r"""set_edition\(["']chosen["']\)""")

Notebook = Mapping[str, Any]  # as JSON gives it, or nbformat


def lesson_files(lang: str) -> list[Path]:
    return sorted((shipped("notebooks") / lang).glob("*.ipynb"))


def originals() -> dict[str, Path]:
    """Return each shipped lesson's file, by its path in a learner's folder."""
    return {f"{lang}/{path.name}": path for lang in LANGUAGES for path in lesson_files(lang)}


def read_notebook(path: Path) -> Notebook:
    notebook: Notebook = json.loads(decode(path.read_bytes()))
    return notebook


def read_whole(path: Path) -> "NotebookNode":
    """Read anyone's notebook and bring it to the present format, or raise InputError."""
    import nbformat

    try:
        notebook: NotebookNode = nbformat.reads(decode(path.read_bytes()), as_version=4)
        _digest(notebook.cells)
    except (ValueError, AttributeError, KeyError, TypeError, nbformat.ValidationError) as error:
        cause = _("this is not a notebook that Jupyter can read ({cause})", cause=str(error)[:100])
        raise InputError(f"{path}: {cause}") from None
    return notebook


def notebooks_in(source: Path) -> list[Path]:
    """List the notebook that is named, or those in a folder and below it, apart from hidden ones."""
    inside = (path for path in source.rglob("*.ipynb") if "/." not in f"/{path.relative_to(source).as_posix()}")
    if found := [source] if source.is_file() else sorted(inside):
        return found
    raise InputError(_("{source}: no notebook found. Give an .ipynb file, or a folder that holds some.", source=source))


@cache
def titles(lang: str) -> dict[str, str]:
    """Return each shipped lesson's title, by its file name."""
    return {path.name: read_notebook(path)["metadata"]["title"] for path in lesson_files(lang)}


def part_of(name: str, lang: str) -> str:
    """Return the title of the part that a file belongs to, in the language in use."""
    if name not in titles(lang):
        return _("Your own notebooks")
    return _(PARTS[max(first for first in PARTS if first <= name)])


def follows_the_reader(notebook: Notebook) -> bool:
    """Tell whether a notebook is written for whichever edition its reader has chosen."""
    return any(cell["cell_type"] == "code" and FOLLOWS.search("".join(cell["source"])) for cell in notebook["cells"])


def is_shown(cell: Mapping[str, Any], edition: int) -> bool:
    return NOT_IN.format(edition) not in cell["metadata"].get("tags", ())


def edition_classes(editions: Iterable[int]) -> str:
    """Return the HTML classes of what is shown to the readers of these editions alone."""
    return " ".join(["ninthage-only", *(f"ninthage-in-{edition}" for edition in editions)])


def cell_names(notebook: Notebook) -> Iterator[str]:
    """Name each cell for messages.

    Code cells count from 1, as Jupyter numbers them, and text cells are counted apart.
    """
    counts = Counter[bool]()
    for cell in notebook["cells"]:
        is_code, lines = cell["cell_type"] == "code", "".join(cell["source"]).strip().split("\n")
        counts[is_code] += 1
        line = lines[-1 if is_code else 0].strip()
        name = N_("cell {n} ({line})") if is_code else N_("text cell {n} ({line})")
        yield _(name, n=str(counts[is_code]), line=line if len(line) <= 50 else line[:50] + "…")


def wording(notebook: Notebook) -> str:
    """Return a digest of what the cells say. Running a notebook and saving it does not change this."""
    return _digest(notebook["cells"])


def code(notebook: Notebook) -> str:
    """Return a digest of a notebook's code alone."""
    return _digest(cell for cell in notebook["cells"] if cell["cell_type"] == "code")


@cache
def first_release() -> dict[str, dict[str, str]]:
    """Return the `wording` and `code` of each lesson of version 0.1, whose folders record neither."""
    digests: dict[str, dict[str, str]] = json.loads((PACKAGE / "lessons-0.1.json").read_bytes())
    return digests


def released_code() -> set[str]:
    """Return the `code` digest of every lesson that has been released, so that a copy with notes in it still runs."""
    later = json.loads((PACKAGE / "released-code.json").read_bytes())
    return {*later, *(digests["code"] for digests in first_release().values())}


def drop_widgets(notebook: Notebook) -> None:
    """Remove a notebook's widgets and leave their stills.

    JupyterLab prefers even a dead widget to the picture beside it.
    """
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def _digest(cells: Iterable[Mapping[str, Any]]) -> str:
    said = []
    for cell in cells:
        source = "".join(cell["source"]).strip()
        if source:  # Shift+Enter in the last cell adds an empty one
            said.append([cell["cell_type"], source, sorted(cell.get("attachments") or ())])
    return hashlib.sha256(json.dumps(said).encode()).hexdigest()
