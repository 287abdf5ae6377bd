"""The two servers, JupyterLab and the app: how each is set up, running one, and sending the user's browser to it."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from html import escape
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple

from ...errors import InputError
from ...files import write
from ...i18n import _
from ..lessons import KEPT_IN
from ..running.lifetime import GRACE
from .folder import OWN

HOST = "127.0.0.1"
WEB = Path(__file__).parent
STATIC = WEB / "voila/templates/ninthage/static"
FOLDER_VARIABLES = ("JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_PLATFORM_DIRS")


class Server(NamedTuple):
    name: str
    first_page: str
    options: dict[str, object]


def app(first: str) -> Server:
    options: dict[str, object] = {
        "LessonContents.is_the_app": True,
        "VoilaConfiguration.template": "ninthage",
        "VoilaConfiguration.file_allowlist": r"(?i).*\.(png|jpe?g|gif|svg|webp)",
        "VoilaExporter.markdown_renderer_class": f"{__package__}.extensions.LinkedPictures",
        "VoilaExecutor.allow_errors": True,  # The page would otherwise end at the first cell that raises.
        "ServerApp.kernel_manager_class": f"{__package__}.extensions.WarmKernels",
        "KernelManager.client_class": f"{__package__}.extensions.WakefulClient",
        "MappingKernelManager.cull_idle_timeout": 90,  # a phone's browser may leave a page without a word
        "MappingKernelManager.cull_interval": 30,
    }
    return Server("app", f"/voila/render/{first}", options)


def lab(folder: Path, first: str, lang: str) -> Server:
    own = folder / OWN
    settings = {
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
        "@jupyterlab/translation-extension:plugin": {"locale": _lab_locale(lang)},
        # Pictures would otherwise vanish when they are off screen.
        "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
    }
    write(own / "overrides.json", json.dumps(settings).encode())
    blinker = "@jupyterlab/application-extension:faviconbusy"  # It would swap the tab's icon twice at each slider step.
    write(own / "page_config.json", json.dumps({"disabledExtensions": {blinker: True}}).encode())
    _write_lab_pages(own / "templates")
    options: dict[str, object] = {
        "ServerApp.kernel_manager_class": f"{__package__}.extensions.AnsweringKernels",
        "LabApp.default_url": f"/lab/tree/{first}",
        "LabApp.app_settings_dir": own,
        "LabApp.user_settings_dir": own / "settings",
        "LabApp.workspaces_dir": own / "workspaces" / lang,  # each language remembers its own tabs
        "LabApp.templates_dir": own / "templates",
        "LabApp.expose_app_in_browser": True,
        "LabApp.extension_manager": "readonly",
    }
    return Server("lab", f"/lab/tree/{first}", options)


def free_port(wanted: int | None) -> int:
    for port in [wanted] if wanted else range(8888, 8988):
        try:
            socket.create_server((HOST, port)).close()
        except OSError:
            continue
        return port
    raise InputError(_("Port {port} is taken. Choose another with --port.", port=str(wanted or 8888)))


def serve(server: Server, folder: Path, lang: str, port: int, token: str, browser: bool) -> None:
    """Run a server until the learner stops it, and raise InputError if it stops for any other reason."""
    options = {
        "ServerApp.ip": HOST,
        "ServerApp.port": port,
        "ServerApp.port_retries": 0,
        "ServerApp.root_dir": folder,
        "ServerApp.default_url": server.first_page,
        "ServerApp.allow_root": True,
        "ServerApp.open_browser": False,
        "ServerApp.kernel_websocket_connection_class": f"{__package__}.extensions.PromptConnection",
        "ServerApp.contents_manager_class": f"{__package__}.contents.LessonContents",
        "LessonContents.lang": lang,
        **server.options,
    }
    command = [sys.executable, "-P", "-m", f"{__package__}.launch", server.name, lang]
    command += [f"--{key}={value}" for key, value in options.items()]
    log = folder / OWN / "server.log"
    with log.open("wb") as out:
        # The server stops when its input closes. In a session of its own, it has time to tidy up if the terminal goes.
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": out, "stderr": out}
        process = subprocess.Popen(command, cwd=folder, env=environment(token, folder), start_new_session=True, **pipes)
    address = f"http://{HOST}:{port}{server.first_page}?token={token}"
    with signpost(address, folder) if browser else nullcontext() as page:
        if not _wait(process, port, address, page):
            raise InputError(_("The server stopped. Its last words are in {log}", log=log))


def environment(token: str, folder: Path) -> dict[str, str]:
    """Return the server's environment. The token goes there because other users can read a command line.

    Of the user's own variables for Jupyter, only those that say where its files are kept are passed on.
    """
    passed_on = (name for name in os.environ if not name.startswith("JUPYTER_") or name in FOLDER_VARIABLES)
    variables = {name: os.environ[name] for name in passed_on} | {KEPT_IN: str(folder / OWN)}
    templates = os.pathsep.join(filter(None, [str(WEB), os.environ.get("JUPYTER_PATH")]))
    return variables | {"JUPYTER_TOKEN": token, "JUPYTER_PREFER_ENV_PATH": "1", "JUPYTER_PATH": templates}


def _wait(process: "subprocess.Popen[bytes]", port: int, address: str, page: Path | None) -> bool:
    """Print the address and open its page once the server listens, and wait for the server to end.

    Return whether it was asked to end, here or from JupyterLab's menu.
    """
    asked: list[int] = []
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _frame: asked.append(number))
    is_printed = False
    while not asked and process.poll() is None:
        if not is_printed and _is_listening(port):
            print(_("If your browser does not show the course, open this address. Ctrl+C here stops the course."))
            print(address, flush=True)
            is_printed = True
            if page:
                show(page)
        time.sleep(0.1 if is_printed else 0.02)
    try:
        process.communicate(timeout=GRACE)  # closes its standard input, and waits
    except subprocess.TimeoutExpired:
        process.kill()  # its kernels notice, and end themselves
        process.wait()
    return bool(asked) or process.returncode == 0


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def _lab_locale(lang: str) -> str:
    """Find the name of JupyterLab's language pack for a language, which has a country in it, as ru_RU does."""
    from importlib.metadata import entry_points

    packs = entry_points(group="jupyterlab.languagepack").names
    return next((name for name in sorted(packs) if name.split("_")[0] == lang), "en")


def _write_lab_pages(folder: Path) -> None:
    """Write copies of JupyterLab's own pages, with our script and styles added to the main one."""
    from jupyterlab.commands import get_app_dir

    style = (STATIC / "lesson.css").read_text("utf-8")
    scripts = STATIC / "alive.js", WEB / "lab/saving.js", WEB / "lab/lab.js"
    script = "".join(path.read_text("utf-8") for path in scripts)
    ours = f'{{% raw %}}<style>{style}</style><script type="module">{script}</script>{{% endraw %}}'
    for page in Path(get_app_dir(), "static").glob("*.html"):
        added = ours if page.name == "index.html" else ""
        write(folder / page.name, page.read_text("utf-8").replace("</body>", f"{added}</body>").encode())


@contextmanager
def signpost(address: str, folder: Path) -> Iterator[Path]:
    """Keep a page that leads to the address, which only this user can read, for as long as the block lasts.

    Ubuntu's browser can read only what is in the home folder and is not hidden. Jupyter's own such page is hidden.
    """
    home = Path.home().resolve()
    is_in_sight = folder.is_relative_to(home) and "/." not in f"/{folder.relative_to(home).as_posix()}"
    place = folder if is_in_sight or not os.access(home, os.W_OK) else home
    handle, name = tempfile.mkstemp(".html", "open-ninthage-", place)
    try:
        with os.fdopen(handle, "w") as page:
            page.write(f'<!doctype html><meta http-equiv="refresh" content="0;url={escape(address)}">')
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def show(page: Path) -> None:
    """Open a page in the user's browser, which under WSL is Windows' own, and do not wait for it."""
    if (linux := os.environ.get("WSL_DISTRO_NAME")) and shutil.which("explorer.exe"):
        subprocess.Popen(["explorer.exe", f"//wsl.localhost/{linux}{page}".replace("/", "\\")])
    else:
        Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
