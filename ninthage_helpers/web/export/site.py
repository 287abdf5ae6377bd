"""The pages of an export, the links between them, and telling our own files from a club's."""

import hashlib
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from threading import Event

import nbformat
from nbformat import NotebookNode

from ... import lessons
from ...course.recorder import Recording, Still
from ...errors import InputError
from ...files import PACKAGE
from ...i18n import LANGUAGES, _, language_name, speaking
from ...lessons import WIDGET_VIEW, cell_names
from ...running.process import NoAnswer, run_apart
from ..navigation import WebPage, contents, edition_bar, top_bar
from ..servers import STATIC
from .lesson import Lesson

HERE, WIDGETS = Path(__file__).parent, PACKAGE / "widgets"
MEMORY: Sequence[Path] = (STATIC / "edition.js", HERE / "memory.js")
SCREEN = (WIDGETS / "controls.js", WIDGETS / "screen.js")
PLAYER: Sequence[Path] = (*MEMORY, *SCREEN, HERE / "panel.js", HERE / "player.js")
SEAL = re.compile(r'<meta name="generator" content="ninthage-helpers (\w*)">')
FIRST_RELEASE = re.compile(
    r'<!doctype html>\n<html lang="\w+">\n<meta charset="utf-8">\n.*/\* paper cannot be unfolded \*/\n}\n</style>',
    re.DOTALL,
)


def course_pages(languages: Sequence[str]) -> list[WebPage]:
    pages = []
    for lang in languages:
        with speaking(lang):
            for path in (each for each in lessons.lesson_files(lang) if each.name != lessons.FREE_TABLE):
                title, part = lessons.titles(lang)[path.name], lessons.part_of(path.name, lang)
                pages.append(WebPage(path, f"{lang}/{path.stem}.html", lang, title, part))
    return pages


def own_pages(sources: Sequence[Path], lang: str) -> list[WebPage]:
    """List the pages for a teacher's notebooks. Each is in the language that it sets, or else in `lang`."""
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


def read_lesson(page: WebPage, still: bool, stop: Event, edition: int = 1) -> tuple[NotebookNode, dict[str, Recording]]:
    """Read a page's notebook, and run it to record its widgets.

    With `still`, keep its stored pictures and run nothing.
    """
    notebook = lessons.read_whole(page.source)
    return notebook, {} if still else recorded(notebook, page.source, stop, edition)


def lesson_page(
    page: WebPage,
    pages: Sequence[WebPage],
    notebook: NotebookNode,
    recordings: dict[str, Recording],
    still: bool,
    edition: int = 1,
) -> tuple[str, list[str]]:
    """Return the HTML of a lesson's page, and any warnings about it."""
    with speaking(page.lang):
        lesson = Lesson(page.source, page.name, {each.name for each in pages}, recordings)
        body = lesson.body(notebook)
        if any(recording.reel for recording in recordings.values()):
            scripts, unplayed = PLAYER, _("The pictures cannot move here. Open this page in an up-to-date browser.")
        else:
            scripts, unplayed = MEMORY, _("The pictures on this page are still; the sliders are in the live course.")
        has_sliders = 'class="recorded"' in body
        notice = f'<p class="unplayed">{escape(unplayed)}</p>' if has_sliders else ""
        bars = top_bar(page, pages, "index.html")
        bars += edition_bar(edition) if lessons.follows_the_reader(notebook) else ""
        html = _whole(page, f'{bars}{notice}{body}<div class="end"></div>', () if still else scripts, edition)
    return html, lesson.warnings


def index_page(pages: Sequence[WebPage], is_course: bool, still: bool, edition: int = 1) -> str:
    languages, resume, sections = list(dict.fromkeys(page.lang for page in pages)), [], []
    for lang in languages:
        with speaking(lang):
            about = _("An unofficial course on the geometry and turn order of The 9th Age.") if is_course else ""
            resume.append(_continue(lang))
            switch = edition_bar(edition) if is_course else ""
        listed = contents([page for page in pages if page.lang == lang], "index.html")
        heading = f"<h2>{language_name(lang)}</h2><p>{about}</p>{switch}"
        sections.append(f'<section class="contents" id="{lang}" lang="{lang}">{heading}{listed}</section>')
    links = " ".join(f'<a href="#{lang}" lang="{lang}">{language_name(lang)}</a>' for lang in languages)
    choice = f'<nav class="languages">{links}</nav>' if len(languages) > 1 else ""
    body = "\n".join(["<h1>The 9th Age</h1>", choice, *resume, *sections])
    return _whole(WebPage(Path(), "index.html", languages[0], "The 9th Age"), body, () if still else MEMORY, edition)


def _continue(lang: str) -> str:
    """Write the hidden line that offers to continue. memory.js shows it, with the last lesson's title."""
    question = escape(_("Forget your last lesson, the finished ones and your tests?"))
    resume, forget = escape(_("Continue:")), escape(_("Forget my progress"))
    button = f'<button data-question="{question}">{forget}</button>'
    return f'<p class="continue" lang="{lang}" hidden><a>{resume} <b></b></a>{button}</p>'


def is_ours(path: Path) -> bool:
    """Tell whether an export wrote this file, and nobody has changed it since."""
    text = path.read_bytes().decode(errors="replace").replace("\r\n", "\n") if path.is_file() else ""
    return _sealed(text) == text if SEAL.search(text) else bool(FIRST_RELEASE.match(text))


def _sealed(html: str) -> str:
    digest = hashlib.sha256(SEAL.sub("", html, count=1).encode()).hexdigest()[:16]
    return SEAL.sub(f'<meta name="generator" content="ninthage-helpers {digest}">', html, count=1)


def _whole(page: WebPage, body: str, scripts: Sequence[Path], edition: int) -> str:
    styles = [STATIC / "page.css", STATIC / "edition.css", HERE / "export.css"]
    styles += [WIDGETS / "screen.css"] if scripts is PLAYER else []
    is_lesson = page.source.suffix and page.source.name != lessons.GLOSSARY
    place = f'data-root="./{"../" * page.name.count("/")}" data-page="{escape(page.name) if is_lesson else ""}"'
    style, script = ("".join(path.read_text("utf-8") for path in paths) for paths in (styles, scripts))
    html = f"""<!doctype html>
<html lang="{page.lang}">
<meta charset="utf-8">
<meta name="generator" content="ninthage-helpers ">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(page.title)}</title>
<style>{style}</style>
<body {place} data-edition="{edition}">
{body}
{f'<script type="module">{script}</script>' if scripts else ""}
</body>
</html>
"""
    return _sealed(html.replace("\r\n", "\n"))


def recorded(notebook: nbformat.NotebookNode, path: Path, stop: Event, edition: int = 1) -> dict[str, Recording]:
    """Run a notebook in place of its stored outputs, and return a recording for each widget of ours, by its id."""
    try:
        found = run_apart(f"{__package__}.session", path, notebook, stop, str(edition))
    except NoAnswer as cause:
        raise InputError(f"{path}: {cause}") from None
    named = zip(notebook.cells, cell_names(notebook), strict=True)
    code = dict(enumerate((cell, name) for cell, name in named if cell.cell_type == "code"))
    if "failed" in found:
        where = f"{path}: {code[int(found['failed'])][1]}" if found["failed"].isdigit() else path
        if found["error"]:
            raise InputError(f"{where}: " + _("A cell stops with an error: {cause}", cause=found["error"]))
        raise InputError(f"{where}: " + _("A cell did not finish. Run the notebook in JupyterLab to see which."))
    for number, outputs in found["outputs"].items():
        cell, name = code[int(number)]
        cell.outputs = nbformat.from_dict(outputs)
        for view in (output.get("data", {}).get(WIDGET_VIEW, {}) for output in cell.outputs):
            if view.get("model_id") in found["same_as"]:
                view["model_id"] = found["same_as"][view["model_id"]]
            if isinstance(refusal := found["recordings"].get(view.get("model_id")), str):
                raise InputError(f"{path}: {name}: " + _("Its “record” comment is wrong: {cause}", cause=refusal))
    return {
        key: Recording(reel, [Still(*still) for still in stills], *rest)
        for key, (reel, stills, *rest) in found["recordings"].items()
    }
