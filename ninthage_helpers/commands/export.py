"""`ninthage export`."""

import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ..errors import InputError
from ..files import write
from ..i18n import LANGUAGES, _, set_language
from .common import complain, in_parallel, lesson_language


def export(
    sources: Annotated[
        list[Path] | None,
        Argument(metavar="[NOTEBOOK|DIR ...]", help="Your own lessons. By default, the shipped course."),
    ] = None,
    lang: Annotated[str, Option(help="Languages, with commas between.")] = ",".join(LANGUAGES),
    out: Annotated[Path, Option(help="The folder to write.")] = Path("ninthage-course"),
    still: Annotated[bool, Option("--still", help="Only the stored pictures: quick, and runs nothing.")] = False,
    edition: Annotated[int, Option(min=1, max=3, help="The edition that the pages open in.")] = 1,
) -> None:
    """Write the course as web pages that play with nothing installed, to hand out, print or host."""
    from rich.console import Console
    from rich.progress import track

    from ..web.export import site

    languages = list(dict.fromkeys(map(lesson_language, lang.split(","))))
    set_language(languages[0])
    if still and edition != 1:
        raise InputError(_("--still shows the stored pictures, which cannot change their edition. Leave one flag out."))
    pages = site.own_pages(sources, languages[0]) if sources else site.course_pages(languages)
    names = dict.fromkeys([*(page.name for page in pages), "index.html"])
    if foreign := [out / name for name in names if os.path.lexists(out / name) and not site.is_ours(out / name)]:
        cause = _(
            "An export did not write {file}, or it has been changed. Move it, or choose another --out.", file=foreign[0]
        )
        raise InputError(cause)
    ready = {}
    jobs = in_parallel(lambda page, stop: site.read_lesson(page, still, stop, edition), pages)
    for page, job in track(jobs, _("Recording"), len(pages), console=Console(stderr=True), disable=still):
        try:
            ready[page] = job.result()
        except InputError as error:
            complain(error)
    if written := list(ready):  # only now is it known which pages there are to link to
        for page, lesson in ready.items():
            html, remarks = site.lesson_page(page, written, *lesson, still, edition)
            write(out / page.name, html.encode())
            for remark in remarks:
                print(f"{page.source}: {remark}", file=sys.stderr)
        if all(page.name != "index.html" for page in pages):
            write(out / "index.html", site.index_page(written, not sources, still, edition).encode())
        print(out / "index.html")
    raise Exit(0 if written == pages else 2)
