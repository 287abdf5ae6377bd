"""`ninthage measure`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ...errors import InputError
from ...i18n import _, set_language
from ..seals import OutputFolder

if TYPE_CHECKING:
    from ...scenes import Figure


def measure(
    file: Annotated[Path, Argument(help="A figure file.")],
    edition: Annotated[int | None, Option(help="1, 2 or 3. By default, the file's own.")] = None,
    lang: Annotated[str, Option(help="en, ru or a .po file.")] = "en",
    as_json: Annotated[bool, Option("--json", help="For programs: lengths in mm, distances in inches.")] = False,
    sight: Annotated[bool, Option("--sight", help="Print who sees whom, as a grid.")] = False,
    everything: Annotated[bool, Option("--all", help="Print all the facts too, after the answers or grid.")] = False,
    out: Annotated[Path | None, Option(help="A folder for a picture of each question, with its ruling.")] = None,
) -> None:
    """Answer a figure file's questions. If it has none, print its units' facts and how each stands to each other."""
    from ...figure_files.reading import read
    from ...scenes.facts import answers, as_data, as_lines, who_sees_whom

    set_language(lang)
    figure = read(file)
    for warning in figure.warnings:
        print(warning, file=sys.stderr)
    if edition is not None:
        figure = figure.in_edition(edition)
    if out is not None:
        _write_pictures(figure, file, out)
    if as_json:
        print(json.dumps(as_data(figure), indent=2))
        return
    lines = [*(answers(figure) if figure.has_questions else ()), *(who_sees_whom(figure) if sight else ())]
    print("\n".join([*lines, *(as_lines(figure) if everything or not lines else ())]))


def _write_pictures(figure: "Figure", file: Path, folder: Path) -> None:
    from ...drawing.paint import to_png
    from ...explorers.free.table import answer_pages

    pages = list(answer_pages(figure))
    if not pages:
        raise InputError(_("{file} asks no question, so there is no ruling to draw. Add an [[ask]].", file=file))
    output = OutputFolder(folder)
    for number, (kind, page) in enumerate(pages, 1):
        output.write(f"{file.stem}-{number:02}-{kind}.png", to_png(page, 300))
    said = _("Pictures written to {folder}: {n}.", folder=folder, n=len(pages))
    print(*output.report(), said, sep="\n", file=sys.stderr)
