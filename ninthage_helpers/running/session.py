"""Inside that process: the notebook under nbval, which reads its cells' tags and starts a kernel of this Python.

nbval's own way of running cells knows nothing of widgets, cleared outputs or updated ones, so frontend.py runs them.
"""

import json
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest

from .frontend import Frontend

Cell = Any  # nbval's item for a code cell; it ships no types


@contextmanager
def started(cells: list[Cell]) -> Iterator[Frontend]:
    notebook = cells[0].parent
    notebook.setup()
    try:
        yield Frontend(notebook.kernel)
    finally:
        notebook.kernel.km.shutdown_kernel(now=True)


def serve(work: Callable[..., object]) -> None:
    """Calls `work` with the code cells that are to be run, and with the arguments that `run_apart` was given."""
    signal.signal(signal.SIGTERM, lambda _number, _frame: sys.exit(1))  # so that the kernel is ended too
    notebook, report, *arguments = sys.argv[1:]

    class Plugin:
        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            every: list[Cell] = session.items
            if not session.testsfailed:
                cells = [item for item in every if not item.options["skip"] and item.cell.source.strip()]
                Path(report).write_text(json.dumps(work(cells, *arguments)), "ascii")
            return True

    settings = Path(report).with_name("pytest.ini")
    settings.touch()  # in place of any pytest settings in the folder
    options = ["-p", "nbval.plugin", "-p", "no:cacheprovider", "--nbval", "--nbval-current-env", "--noconftest"]
    pytest.main([notebook, *options, "-c", str(settings), "--color=no"], plugins=[Plugin()])
