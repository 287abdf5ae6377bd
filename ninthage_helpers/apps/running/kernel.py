"""Inside that process: the notebook under nbval, which reads its cells' tags and compares their outputs.

nbval's own way of running cells knows nothing of widgets, cleared outputs or updated ones, so frontend.py runs them.
"""

import json
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Any

import pytest
from jupyter_client.manager import KernelManager
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, NbvalKernelspecManager

from .frontend import Frontend
from .lifetime import START_TIMEOUT, TRIES, has_lost_a_port, when_the_command_ends

Cell = Any  # nbval's item for a code cell; it ships no types


class _NoKernel(Exception):
    """The kernel did not start. The message is what it wrote to its standard error."""


@contextmanager
def started() -> Iterator[Frontend]:
    """Run a kernel of this Python in the current folder, for as long as the block lasts."""
    for _try in range(TRIES):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            log = Path(scratch, "stderr")
            manager = KernelManager(kernel_name=CURRENT_ENV_KERNEL_NAME, kernel_spec_manager=NbvalKernelspecManager())
            with log.open("wb") as stderr:
                manager.start_kernel(stderr=stderr)
            client = manager.client()
            try:
                client.start_channels(hb=False)
                if _answers(client, log):
                    yield Frontend(client)
                    return
                last_words = log.read_text("utf-8", errors="replace")
            finally:
                manager.shutdown_kernel(now=True)
                client.stop_channels()
    raise _NoKernel(last_words)


def _answers(client: Any, log: Path) -> bool:
    deadline = monotonic() + START_TIMEOUT
    while monotonic() < deadline and client.is_alive():
        with suppress(RuntimeError):  # it has not answered yet, or has died
            client.wait_for_ready(timeout=1)
            return True
        if has_lost_a_port(log.read_text("utf-8", errors="replace")):
            break
    return False


def serve(work: Callable[..., object]) -> None:
    """Call `work` with the code cells that are to be run and the arguments of `run_apart`, and report its result."""
    signal.signal(signal.SIGTERM, lambda _number, _frame: sys.exit(1))  # so that the kernel is ended too
    when_the_command_ends(lambda: signal.raise_signal(signal.SIGTERM))
    notebook, report, *arguments = sys.argv[1:]

    class Plugin:
        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            every: list[Cell] = session.items
            if not session.testsfailed:
                cells = [item for item in every if not item.options["skip"] and item.cell.source.strip()]
                try:
                    outcome = {"result": work(cells, *arguments)}
                except _NoKernel as last_words:
                    outcome = {"no_kernel": str(last_words)}
                Path(report).write_text(json.dumps(outcome), "ascii")
            return True

    settings = Path(report).with_name("pytest.ini")
    settings.touch()  # This empty file takes the place of any pytest settings in the folder.
    options = ["-p", "nbval.plugin", "-p", "no:cacheprovider", "--nbval", "--nbval-current-env", "--noconftest"]
    pytest.main([notebook, *options, "-c", str(settings), "--color=no"], plugins=[Plugin()])
