"""The pages of an export, the links between them, and telling our own files from a club's."""

import hashlib
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from ... import lessons
from ...course.recording.recorder import Recording
from ...errors import InputError
from ...files import PACKAGE
from ...i18n import LANGUAGES, _, language_name, speaking
from ..navigation import WebPage, contents, top_bar
from ..servers import STATIC
from .lesson import Lesson
from .running import recorded

HERE, WIDGETS = Path(__file__).parent, PACKAGE / "widgets"
SEAL = re.compile(r'<meta name="generator" content="ninthage-helpers (\w*)">')
FIRST_RELEASE = re.compile(
    r'<!doctype html>\n<html lang="\w+">\n<meta charset="utf-8">\n.*/\* paper cannot be unfolded \*/\n}\n</style>',
    re.DOTALL,
)


def course_pages(languages: Sequence[str]) -> list[WebPage]:
    pages = []
    for lang in languages:
        with speaking(lang):
            for path in lessons.lesson_files(lang):
                title, part = lessons.titles(lang)[path.name], lessons.part_of(path.name, lang)
                pages.append(WebPage(path, f"{lang}/{path.stem}.html", lang, title, part))
    return pages


def own_pages(sources: Sequence[Path], lang: str) -> list[WebPage]:
    """A teacher's notebooks. Each is in the language that it sets, or else in `lang`."""
    pages = []
    for source in sources:
        for path in lessons.notebooks_in(source):
            cells = lessons.read_whole(path).cells
            said = {
                kind: "\n".join(cell.source for cell in cells if cell.cell_type == kind)
                for kind in ("code", "markdown")
            }
            chosen = re.search(rf"""set_language\(["']({"|".join(LANGUAGES)})["']\)""", said["code"])
            heading = re.search(r"^# +(.+)", said["markdown"], re.MULTILINE)
            name = (path.relative_to(source) if source.is_dir() else Path(path.name)).with_suffix(".html").as_posix()
            pages.append(WebPage(path, name, chosen[1] if chosen else lang, heading[1] if heading else path.stem))
    names = [page.name.casefold() for page in pages]
    if twice := next((page for page in pages if names.count(page.name.casefold()) > 1), None):
        raise InputError(_("Two notebooks would both become {name}. Rename one of them.", name=twice.name))
    return pages


def read_lesson(page: WebPage, still: bool) -> tuple[NotebookNode, dict[str, Recording]]:
    """A `still` one keeps its stored pictures, and runs nothing."""
    notebook = lessons.read_whole(page.source)
    return notebook, {} if still else recorded(notebook, page.source)


def lesson_page(
    page: WebPage, pages: Sequence[WebPage], notebook: NotebookNode, recordings: dict[str, Recording]
) -> tuple[str, list[str]]:
    """Its HTML, and any warnings."""
    with speaking(page.lang):
        lesson = Lesson(page.source, page.name, {each.name for each in pages}, recordings)
        body = lesson.body(notebook)
        plays = any(recording.reel for recording in recordings.values())
        unplayed = escape(_("The pictures on this page are still; the sliders are in the live course."))
        notice = f'<p class="unplayed">{unplayed}</p>' if 'class="recorded"' in body else ""
        html = _whole(page.lang, page.title, top_bar(page, pages) + notice + body, plays)
    return html, lesson.warnings


def index_page(pages: Sequence[WebPage], is_course: bool) -> str:
    sections = []
    for lang in dict.fromkeys(page.lang for page in pages):
        with speaking(lang):
            about = _("An unofficial course on the geometry and turn order of The 9th Age.") if is_course else ""
        listed = contents([page for page in pages if page.lang == lang], "index.html")
        sections.append(
            f'<section class="contents" lang="{lang}"><h2>{language_name(lang)}</h2><p>{about}</p>{listed}</section>'
        )
    return _whole(pages[0].lang, "The 9th Age", "<h1>The 9th Age</h1>" + "\n".join(sections), plays=False)


def is_ours(path: Path) -> bool:
    """Whether an export wrote this file, and nobody has changed it since."""
    text = path.read_bytes().decode(errors="replace").replace("\r\n", "\n") if path.is_file() else ""
    return _sealed(text) == text if SEAL.search(text) else bool(FIRST_RELEASE.match(text))


def _sealed(html: str) -> str:
    digest = hashlib.sha256(SEAL.sub("", html, count=1).encode()).hexdigest()[:16]
    return SEAL.sub(f'<meta name="generator" content="ninthage-helpers {digest}">', html, count=1)


def _whole(lang: str, title: str, body: str, plays: bool) -> str:
    styles = [STATIC / "page.css", HERE / "export.css", *([WIDGETS / "screen.css"] if plays else [])]
    scripts = [WIDGETS / "controls.js", WIDGETS / "screen.js", HERE / "panel.js", HERE / "player.js"]
    style, script = ("".join(path.read_text("utf-8") for path in paths) for paths in (styles, scripts))
    html = f"""<!doctype html>
<html lang="{lang}">
<meta charset="utf-8">
<meta name="generator" content="ninthage-helpers ">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>{style}</style>
<body>
{body}
{f'<script type="module">{script}</script>' if plays else ""}
</body>
</html>
"""
    return _sealed(html.replace("\r\n", "\n"))
