"""`ninthage learn`."""

import secrets
from pathlib import Path
from typing import Annotated

from typer import Option

from ..i18n import _, set_language
from ..lessons import lesson_files
from ..web import servers
from ..web.folder import copy_lessons
from .report import lesson_language


def learn(
    lang: Annotated[str, Option(help="en or ru.")] = "en",
    app: Annotated[bool, Option("--app", help="Serve the lessons as plain pages, with no code in sight.")] = False,
    folder: Annotated[Path, Option("--dir", help="Where your copy of the lessons lives.")] = Path("~/ninthage-lessons"),
    port: Annotated[int | None, Option(min=1, max=65535, help="By default, the first free one from 8888.")] = None,
    browser: Annotated[bool, Option(help="Open the first lesson in a browser.")] = True,
) -> None:
    """Copy the lessons to a working folder, keeping your edits, and open the first."""
    lang = lesson_language(lang)
    set_language(lang)
    folder = folder.expanduser().resolve()
    port, token = servers.free_port(port), secrets.token_hex(24)
    kept = copy_lessons(folder)
    print(_("Your lessons are in {folder}", folder=folder))
    for lesson in kept:
        print(_("You changed {lesson}, so it stays. To get the newer version, rename or delete it.", lesson=lesson))
    first = f"{lang}/{lesson_files(lang)[0].name}"
    server = servers.app(first) if app else servers.lab(folder, first, lang)
    print(_("Open this address if no browser appears. Ctrl+C here stops the course."))
    print(f"http://{servers.HOST}:{port}{server.first_page}?token={token}", flush=True)
    servers.serve(server, folder, lang, port, token, browser)
