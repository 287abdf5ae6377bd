"""`ninthage learn` and `ninthage play`."""

import os
import secrets
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ...files import write
from ...i18n import _, language, set_language
from ..learn import servers
from ..learn.folder import OWN, choose_edition, chosen_edition, copy_lessons
from ..lessons import FREE_TABLE, PLAYED_EDITION, PLAYED_FILE, folder_of, lesson_files
from .common import lesson_language

Lang = Annotated[str, Option(help="en or ru.")]
Folder = Annotated[Path, Option("--dir", help="Where your copy of the lessons lives.")]
Port = Annotated[int | None, Option(min=1, max=65535, help="By default, the first free one from 8888.")]
Browser = Annotated[bool, Option(help="Open the page in a browser.")]
ChosenEdition = Annotated[int | None, Option(min=1, max=3, help="The edition to open in. By default, the last one.")]
FOLDER = Path("~/ninthage-lessons")


def learn(
    lang: Lang = "en",
    app: Annotated[bool, Option("--app", help="Serve the lessons as plain pages, with no code in sight.")] = False,
    folder: Folder = FOLDER,
    port: Port = None,
    browser: Browser = True,
    edition: ChosenEdition = None,
) -> None:
    """Copy the lessons to a working folder, keeping your edits, and open the first."""
    set_language(lesson_language(lang))
    _serve(lesson_files(language().code)[0].name, app, folder, port, browser, edition)


def play(
    file: Annotated[Path | None, Argument(help="A figure file. By default, a small sample.")] = None,
    lang: Lang = "en",
    folder: Folder = FOLDER,
    port: Port = None,
    browser: Browser = True,
    edition: ChosenEdition = None,
) -> None:
    """Set up any position on one page, ask about it, and be told why."""
    set_language(lesson_language(lang))
    if file is not None:
        from ...drawing.picture import load

        _checked = load(file.expanduser()).table
        os.environ[PLAYED_FILE] = str(file.expanduser().resolve())
    _serve(FREE_TABLE, True, folder, port, browser, edition)


def _serve(page: str, app: bool, folder: Path, port: int | None, browser: bool, edition: int | None) -> None:
    folder, lang = folder.expanduser().resolve(), language().code
    port, token = servers.free_port(port), secrets.token_hex(24)
    kept = copy_lessons(folder)
    (folder / OWN / PLAYED_EDITION).unlink(missing_ok=True)
    if edition:
        choose_edition(folder, edition)
        if page == FREE_TABLE:
            write(folder / OWN / PLAYED_EDITION, b"%d" % edition)
    print(_("Your lessons are in {folder}", folder=folder))
    for lesson in kept:
        print(_("You changed {lesson}, so it stays. To get the newer version, rename or delete it.", lesson=lesson))
    first = f"{folder_of(lang, chosen_edition(folder))}/{page}"
    server = servers.app(first) if app else servers.lab(folder, first, lang)
    servers.serve(server, folder, lang, port, token, browser)
