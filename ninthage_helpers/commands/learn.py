"""`ninthage learn`: the learner's own copy of the lessons, and a server for them."""

import hashlib
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import InputError
from ..files import PACKAGE, shipped, write
from ..i18n import LANGUAGES, _, set_language
from .report import lesson_language

HOST = "127.0.0.1"
OWN = ".ninthage"  # our records and JupyterLab's settings, inside the lesson folder


def learn(
    lang: Annotated[str, Option(help="en or ru.")] = "en",
    app: Annotated[bool, Option("--app", help="Serve the lessons already running, with no code in sight.")] = False,
    folder: Annotated[Path, Option("--dir", help="Where your copy of the lessons lives.")] = Path("~/ninthage-lessons"),
    port: Annotated[int | None, Option(min=1, max=65535, help="By default, the first free one from 8888.")] = None,
    browser: Annotated[bool, Option(help="Open the first lesson in a browser.")] = True,
) -> None:
    """Copy the lessons to a working folder, keeping your edits, and open the first."""
    set_language(lang := lesson_language(lang))
    folder = folder.expanduser().resolve()
    port, token = _free_port(port), secrets.token_hex(24)
    kept = copy_lessons(folder)
    first = f"{lang}/{min(lesson.name for lesson in (shipped('notebooks') / lang).glob('*.ipynb'))}"
    print(_("Your lessons are in {folder}", folder=folder))
    for lesson in kept:
        print(_("You changed {lesson}, so it stays. To get the newer version, rename or delete it.", lesson=lesson))
    path, arguments = _app(first) if app else _lab(folder, first, lang)
    print(_("Open this address if no browser appears. Ctrl+C here stops the course."))
    print(f"http://{HOST}:{port}{path}?token={token}", flush=True)
    server = {"ip": HOST, "port": port, "port_retries": 0, "root_dir": folder, "default_url": path}
    server |= {"allow_root": True, "open_browser": browser}
    server |= {"kernel_websocket_connection_class": "ninthage_helpers.web.connection.PromptConnection"}
    command = [sys.executable, "-P", "-m", *arguments, *(f"--ServerApp.{key}={value}" for key, value in server.items())]
    # The token goes by the environment, where other users of the machine cannot read it.
    environment = {**os.environ, "JUPYTER_TOKEN": token, "JUPYTER_PREFER_ENV_PATH": "1"}
    environment["JUPYTER_PATH"] = str(PACKAGE / "web")  # the app's page template
    log = folder / OWN / "server.log"
    with (
        log.open("wb") as out,
        subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=out, stderr=out
        ) as process,
    ):
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_args: process.terminate())
    if process.returncode > 0:
        raise InputError(_("The server stopped. Its last words are in {log}", log=log))


def copy_lessons(folder: Path) -> list[str]:
    """Add missing lessons and renew untouched ones. Returns those that are out of date but have been edited."""
    record = folder / OWN / "copied.json"
    try:
        copied = dict(json.loads(record.read_bytes()))
    except (OSError, TypeError, ValueError):
        copied = {}
    kept = []
    for lang in LANGUAGES:
        for lesson in sorted((shipped("notebooks") / lang).glob("*.ipynb")):
            name, fresh = f"{lang}/{lesson.name}", lesson.read_bytes()
            copy = folder / name
            if not copy.exists() or _digest(copy.read_bytes()) in (copied.get(name), _digest(fresh)):
                write(copy, fresh)
                copied[name] = _digest(fresh)
            elif copied.get(name) != _digest(fresh):
                kept.append(name)
    write(record, json.dumps(copied, indent=1).encode())
    return kept


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _free_port(wanted: int | None) -> int:
    for port in [wanted] if wanted else range(8888, 8988):
        try:
            socket.create_server((HOST, port)).close()
        except OSError:
            continue
        return port
    raise InputError(_("Port {port} is taken. Choose another with --port.", port=str(wanted or 8888)))


def _app(first: str) -> tuple[str, list[str]]:
    return f"/voila/render/{first}", [
        "jupyter_server",
        "--VoilaConfiguration.template=ninthage",
        "--MappingKernelManager.cull_idle_timeout=90",  # each visit to a page starts a kernel; end those left behind
        "--MappingKernelManager.cull_interval=30",
    ]


def _lab(folder: Path, first: str, lang: str) -> tuple[str, list[str]]:
    settings = {
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
        "@jupyterlab/translation-extension:plugin": {"locale": "ru_RU" if lang == "ru" else "en"},
        "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},  # or pictures vanish off screen
    }
    write(folder / OWN / "overrides.json", json.dumps(settings).encode())
    blinker = "@jupyterlab/application-extension:faviconbusy"  # would swap the tab's icon twice at each slider step
    write(folder / OWN / "page_config.json", json.dumps({"disabledExtensions": {blinker: True}}).encode())
    return f"/lab/tree/{first}", [
        "jupyterlab",
        f"--LabApp.default_url=/lab/tree/{first}",
        f"--LabApp.app_settings_dir={folder / OWN}",
        f"--LabApp.workspaces_dir={folder / OWN / 'workspaces'}",
        "--LabApp.extension_manager=readonly",
    ]
