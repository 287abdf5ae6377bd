"""`ninthage export`."""

import os
import sys
from itertools import groupby
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from ...errors import InputError
from ...i18n import LANGUAGES, N_, _, set_language
from ..seals import OutputFolder, is_as_we_wrote_it
from .common import Sources, complain, in_parallel, lesson_language


def export(
    sources: Sources = None,
    lang: Annotated[str, Option(help="Languages, with commas between.")] = ",".join(LANGUAGES),
    out: Annotated[Path, Option(help="The folder to write.")] = Path("ninthage-course"),
    still: Annotated[bool, Option("--still", help="Only the stored pictures: quick, and runs nothing.")] = False,
    edition: Annotated[int, Option(min=1, max=3, help="The edition that the pages open in.")] = 1,
) -> None:
    """Write the course as web pages that play with nothing installed, to hand out, print or host."""
    from rich.console import Console
    from rich.progress import track

    from ...rules import EDITIONS
    from ..export import site
    from ..export.recording import Recorded, recorded
    from ..navigation import WebPage

    languages = list(dict.fromkeys(map(lesson_language, lang.split(","))))
    set_language(languages[0])
    if still and edition != 1:
        raise InputError(_("--still shows the stored pictures, which cannot change their edition. Leave one flag out."))
    editions = [1] if still else list(EDITIONS)
    pages = site.own_pages(sources, languages[0], editions) if sources else site.course_pages(languages, editions)
    names = [page.name for page in (*pages, *site.Site(pages, not sources, still, edition).front_pages)]
    if foreign := [out / name for name in names if os.path.lexists(out / name) and not is_as_we_wrote_it(out / name)]:
        cause = N_("An export did not write {file}, or it has been changed. Move it, or choose another --out.")
        raise InputError(_(cause, file=foreign[0]))
    ready: dict[WebPage, Recorded] = {}
    by_lesson = [list(twins) for _source, twins in groupby(pages, key=lambda page: page.source)]
    jobs = in_parallel(lambda twins, stop: recorded(twins, still, stop, edition), by_lesson)
    for twins, job in track(jobs, _("Recording"), len(by_lesson), console=Console(stderr=True), disable=still):
        try:
            ready |= zip(twins, job.result(), strict=True)
        except InputError as error:
            complain(error)
    if ready:  # only now is it known which pages there are to link to
        whole, remarks = site.Site(list(ready), not sources, still, edition), dict[str, None]()
        folder = OutputFolder(out)  # A page may have been edited during the recording.
        for page, lesson in ready.items():
            html, warnings = whole.lesson_page(page, lesson)
            folder.write(page.name, html.encode())
            remarks |= dict.fromkeys(f"{page.source}: {warning}" for warning in warnings)
        notebooks = {page: lesson.notebook for page, lesson in ready.items()}
        for page in whole.front_pages:
            folder.write(page.name, whole.front_page(page, notebooks).encode())
        for remark in (*remarks, *folder.report()):
            print(remark, file=sys.stderr)
        print(out / site.INDEX)
    raise Exit(0 if list(ready) == pages else 2)
