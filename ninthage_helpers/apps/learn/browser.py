"""Sending the user's browser to our server, with a token that is on no command line."""

import os
import shutil
import subprocess
import tempfile
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from threading import Thread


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
