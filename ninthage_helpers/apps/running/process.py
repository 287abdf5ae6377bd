"""Starting the process in which a copy of a notebook runs, and stopping it when asked."""

import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

from ...errors import InputError
from ..lessons import Notebook
from .workspace import mirrored

COPY = "ninthage-copy.ipynb"


class NoAnswer(Exception):
    """The process was stopped, or broke down."""


def run_apart(module: str, path: Path, notebook: Notebook, stop: Event, *arguments: str) -> Any:
    """Run `module` on a copy of a notebook, and return the result of the work that it hands to `kernel.serve`."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = mirrored(path, notebook, Path(scratch, "mirror"))
        report, log = Path(scratch, "result.json"), Path(scratch, "log")
        (folder / COPY).write_text(json.dumps(notebook), "ascii")
        environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
        environment |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "IPYTHONDIR": str(Path(scratch, "ipython"))}
        environment.setdefault("PYTHONHASHSEED", "0")  # so that a loop over a set goes the same way each time
        command = [sys.executable, "-P", "-m", module, COPY, str(report), *arguments]
        start = partial(subprocess.Popen, command, cwd=folder, env=environment, stdin=subprocess.PIPE)
        with log.open("wb") as out, start(stdout=out, stderr=out) as session:
            while session.poll() is None:
                if stop.wait(0.05):
                    session.terminate()
                    raise NoAnswer("stopped")
        if not report.exists():
            raise NoAnswer(f"nbval stopped:\n{log.read_bytes().decode(errors='replace')[-2000:]}")
        outcome = json.loads(report.read_bytes())
    if "error" in outcome:
        raise InputError(f"{path}: {outcome['error']}")
    return outcome["result"]
