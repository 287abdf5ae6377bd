"""The pages of an export, and the links between them."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import starmap
from pathlib import Path

from nbformat import NotebookNode

from ...errors import InputError
from ...files import PACKAGE
from ...i18n import N_, _, language_name, speaking
from ...words import edition_title
from .. import lessons
from ..editions import is_for_every_edition
from ..learn.servers import STATIC
from ..navigation import WebPage, href, top_bar
from .front import cards, picture_of, way_in
from .lesson import Lesson
from .markup import cleaned, from_markdown
from .recording import Recorded

INDEX = "index.html"
ABOUT = N_("An unofficial course on the geometry and turn order of the wargame, in pictures that you can move.")
HERE, WIDGETS = Path(__file__).parent, PACKAGE / "widgets"
MEMORY: Sequence[Path] = (STATIC / "beside.js", HERE / "memory.js")
SCREEN = (WIDGETS / "controls.js", WIDGETS / "screen.js")
PLAYER: Sequence[Path] = (*MEMORY, *SCREEN, HERE / "panel.js", HERE / "drill.js", HERE / "player.js")


def course_pages(languages: Sequence[str], editions: Sequence[int]) -> list[WebPage]:
    pages = []
    for lang in languages:
        with speaking(lang):
            for path in (each for each in lessons.lesson_files(lang) if each.name != lessons.FREE_TABLE):
                title, part = lessons.titles(lang)[path.name], lessons.part_of(path.name, lang)
                names = {each: f"{lessons.folder_of(lang, each)}/{path.stem}.html" for each in editions}
                pages += [WebPage(path, name, lang, title, part, each, names[1]) for each, name in names.items()]
    return pages


def own_pages(sources: Sequence[Path], lang: str, editions: Sequence[int]) -> list[WebPage]:
    """List the pages for a teacher's notebooks. Each is in the language that it sets, or else in `lang`."""
    pages = []
    for source in sources:
        for path in lessons.notebooks_in(source):
            notebook = lessons.read_whole(path)
            texts = (cleaned(from_markdown(cell.source)) for cell in notebook.cells if cell.cell_type == "markdown")
            title = next((text.h1.text.removesuffix("¶") for text in texts if text.h1), path.stem)
            stem = (path.relative_to(source) if source.is_dir() else Path(path.name)).with_suffix("").as_posix()
            page = WebPage(path, f"{stem}.html", lessons.language_of(notebook, lang), title, lesson=f"{stem}.html")
            names = {each: page.name if each == 1 else f"{stem}-edition-{each}.html" for each in editions}
            twins = [page._replace(name=name, edition=each) for each, name in names.items()]
            pages += twins if is_for_every_edition(notebook) else [page]
    taken = [page.name.casefold() for page in pages]
    if twice := next((page for page in pages if taken.count(page.name.casefold()) > 1), None):
        raise InputError(_("Two notebooks would both become {name}. Rename one of them.", name=twice.name))
    return pages


class Site:
    """A site is the pages that have been recorded, and a front page for each of the course's languages and editions."""

    def __init__(self, pages: Sequence[WebPage], is_course: bool, still: bool, edition: int) -> None:
        self.pages, self.is_course, self.still, self.edition = pages, is_course, still, edition
        folders = {page.name.partition("/")[0]: page for page in pages if is_course}
        self.entrance = WebPage(Path(), INDEX, pages[0].lang, "The 9th Age", "", edition if is_course else None)
        front = self.entrance._replace
        self.fronts = [front(name=f"{top}/{INDEX}", lang=of.lang, edition=of.edition) for top, of in folders.items()]

        self.front_pages = self.fronts + ([] if any(page.name == INDEX for page in pages) else [self.entrance])

    def lesson_page(self, page: WebPage, recorded: Recorded) -> tuple[str, list[str]]:
        """Return the HTML of a lesson's page, and any warnings about it."""
        beside = self._of_its_edition(page)
        leads_to = {each.name: each.name for each in (*self.pages, self.entrance)}
        # A teacher's link names a notebook, and stays in the edition. Its own notebook it can only name to leave it.
        leads_to |= {each.lesson: each.name for each in beside if not self.is_course and each.source != page.source}
        with speaking(page.lang):
            lesson = Lesson(page.source, page.name, leads_to, recorded.recordings)
            body = lesson.body(recorded.notebook)
            scripts, unplayed = MEMORY, _("The pictures on this page are still; the sliders are in the live course.")
            if any(recording.reel for recording in recorded.recordings.values()):
                scripts, unplayed = PLAYER, _("The pictures cannot move here. Open this page in an up-to-date browser.")
            notice = f'<p class="unplayed">{escape(unplayed)}</p>' if 'class="recorded"' in body else ""
            home = f"{page.name.partition('/')[0]}/{INDEX}" if self.is_course else INDEX
            body = f'{top_bar(page, beside, home)}{notice}{body}<div class="end"></div>'
        twins = [each for each in self.pages if each.source == page.source]
        return self._whole(page, body, scripts, twins), lesson.warnings

    def front_page(self, front: WebPage, notebooks: Mapping[WebPage, NotebookNode]) -> str:
        pages = [each for each in self._of_its_edition(front) if each.lang == front.lang or not self.is_course]
        with speaking(front.lang):
            others = [(each, language_name(each.lang)) for each in self.fronts if each.edition == front.edition]
            editions = [(each, edition_title(each.edition or 1)) for each in self.fronts if each.lang == front.lang]
            words = f"<p>{escape(_(ABOUT))}</p>" * self.is_course + way_in(pages[0], front.name)
            words = f"<div><h1>The 9th Age</h1>{words}{_choice(others, front)}{_choice(editions, front)}</div>"
            figure = picture_of(notebooks[pages[0]], 900) if self.is_course else ""
            body = f'<header class="front">{words}{figure}</header>{cards(pages, front.name, notebooks)}'
        return self._whole(front, body, MEMORY, self.fronts)

    def _of_its_edition(self, page: WebPage) -> list[WebPage]:
        return [each for each in self.pages if each.edition in (None, page.edition or self.edition)]

    def _whole(self, page: WebPage, body: str, scripts: Sequence[Path], twins: Sequence[WebPage]) -> str:
        """Write a whole page. memory.js takes a reader to one of its `twins`, if they left the course in that."""
        styles = [STATIC / "page.css", HERE / "export.css", *([WIDGETS / "screen.css"] if scripts is PLAYER else [])]
        lesson = page.lesson if page.source.name != lessons.GLOSSARY else ""
        place = f'data-root="./{"../" * page.name.count("/")}" data-page="{escape(lesson)}"'
        style, script = ("".join(path.read_text("utf-8") for path in paths) for paths in (styles, scripts))
        tag = '<link rel="alternate" href="{}" hreflang="{}" data-edition="{}">'
        alternates = (tag.format(href(each.name, page.name), each.lang, each.edition) for each in twins if each.edition)
        html = f"""<!doctype html>
<html lang="{page.lang}">
<meta charset="utf-8">

<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">{"".join(alternates)}
<title>{escape(page.title)}</title>
<style>{style}</style>
<body {place} data-edition="{page.edition or ""}">
{body}
{"" if self.still else f'<script type="module">{script}</script>'}
</body>
</html>
"""
        return html.replace("\r\n", "\n")


def _choice(titled: Sequence[tuple[WebPage, str]], here: WebPage) -> str:
    """Write a row of links to some front pages, if there is a choice, with the one like this page picked out."""

    def entry(page: WebPage, title: str) -> str:
        link = f'<a href="{href(page.name, here.name)}" hreflang="{page.lang}">{escape(title)}</a>'
        return f"<b>{escape(title)}</b>" if (page.lang, page.edition) == (here.lang, here.edition) else link

    return f'<nav class="ninthage-editions choice">{"".join(starmap(entry, titled))}</nav>' if titled[1:] else ""
