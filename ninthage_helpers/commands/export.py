"""`ninthage export`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..files import write
from ..i18n import LANGUAGES
from .report import lesson_language


def export(
    lang: Annotated[str, Option(help="Languages, with commas between.")] = ",".join(LANGUAGES),
    out: Annotated[Path, Option(help="The folder to write.")] = Path("ninthage-course"),
) -> None:
    """Write the course as static HTML, to hand out, print or host."""
    from ..web.export import pages

    for name, page in pages(list(dict.fromkeys(map(lesson_language, lang.split(","))))):
        write(out / name, page.encode())
    print(out / "index.html")
