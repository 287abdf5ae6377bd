"""`ninthage measure`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..i18n import set_language


def measure(
    file: Annotated[Path, Argument(help="A figure file.")],
    edition: Annotated[int | None, Option(help="1, 2 or 3. By default, the file's own.")] = None,
    lang: Annotated[str, Option(help="en, ru or a .po file.")] = "en",
    as_json: Annotated[bool, Option("--json", help="For programs: lengths in mm, distances in inches.")] = False,
) -> None:
    """Print the facts of a figure file's units, and how each stands to each other."""
    from ..figures.facts import as_data, as_lines
    from ..figures.file import read

    set_language(lang)
    figure = read(file)
    if edition is not None:
        figure = figure.in_edition(edition)
    print(json.dumps(as_data(figure), indent=2) if as_json else "\n".join(as_lines(figure)))
