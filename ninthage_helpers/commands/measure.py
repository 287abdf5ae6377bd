"""`ninthage measure`."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..i18n import set_language


def measure(
    file: Annotated[Path, Argument(help="A figure file.")],
    edition: Annotated[int | None, Option(help="1, 2 or 3. By default, the file's own.")] = None,
    lang: Annotated[str, Option(help="en, ru or a .po file.")] = "en",
    as_json: Annotated[bool, Option("--json", help="For programs: lengths in mm, distances in inches.")] = False,
    sight: Annotated[bool, Option("--sight", help="Print who sees whom, as a grid.")] = False,
    everything: Annotated[
        bool, Option("--all", help="After the answers or the grid, print all the facts too.")
    ] = False,
) -> None:
    """Answer a figure file's questions. If it has none, print its units' facts and how each stands to each other."""
    from ..figure_files.reading import read
    from ..scenes.facts import answers, as_data, as_lines, who_sees_whom

    set_language(lang)
    figure = read(file)
    for warning in figure.warnings:
        print(warning, file=sys.stderr)
    if edition is not None:
        figure = figure.in_edition(edition)
    if as_json:
        print(json.dumps(as_data(figure), indent=2))
        return
    lines = [*(answers(figure) if figure.has_questions else ()), *(who_sees_whom(figure) if sight else ())]
    print("\n".join([*lines, *(as_lines(figure) if everything or not lines else ())]))
