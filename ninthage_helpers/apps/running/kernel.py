"""Inside that process: the notebook under nbval, which reads its cells' tags and compares their outputs.

nbval's own way of running cells knows nothing of widgets, cleared outputs or updated ones, so frontend.py runs them.
"""

import asyncio
import json
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import pytest
from jupyter_client.multikernelmanager import AsyncMultiKernelManager
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, NbvalKernelspecManager

from ...errors import InputError
from .frontend import Frontend
from .lifetime import START_TIMEOUT, start_answering, when_the_command_ends

Cell = Any  # nbval's item for a code cell; it ships no types


@contextmanager
def started() -> Iterator[Frontend]:
    """Run a kernel of this Python in the current folder, for as long as the block lasts."""
    kernels: Any = AsyncMultiKernelManager(kernel_spec_manager=NbvalKernelspecManager())
    kernels.kernel_manager_class = "jupyter_client.AsyncKernelManager"  # The usual one restarts a kernel that dies.
    with ExitStack() as stack:
        kernels.connection_dir = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        log = stack.enter_context(Path(kernels.connection_dir, "stderr").open("wb"))
        runner = stack.enter_context(asyncio.Runner())
        stack.callback(lambda: runner.run(kernels.shutdown_all(now=True)))
        start = partial(kernels.start_kernel, kernel_name=CURRENT_ENV_KERNEL_NAME)
        client = kernels.get_kernel(runner.run(start_answering(kernels, start, log))).blocking_client()
        stack.callback(client.stop_channels)
        client.start_channels(hb=False)
        client.wait_for_ready(START_TIMEOUT)
        yield Frontend(client)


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
                except InputError as error:
                    outcome = {"error": str(error)}
                Path(report).write_text(json.dumps(outcome), "ascii")
            return True

    settings = Path(report).with_name("pytest.ini")
    settings.touch()  # This empty file takes the place of any pytest settings in the folder.
    options = ["-p", "nbval.plugin", "-p", "no:cacheprovider", "--nbval", "--nbval-current-env", "--noconftest"]
    pytest.main([notebook, *options, "-c", str(settings), "--color=no"], plugins=[Plugin()])
