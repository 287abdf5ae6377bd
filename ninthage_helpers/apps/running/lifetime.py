"""The start and the end of our processes: a kernel that does not start, and a command that is killed."""

import os
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty
from threading import Thread
from time import monotonic, sleep
from typing import Any, BinaryIO

from ...errors import InputError
from ...i18n import _

# Jupyter picks a kernel's ports and frees them before the kernel takes them, so another program can come between.
TRIES = 2
START_TIMEOUT = 120  # seconds. The first start after an install compiles every module.


async def start_answering(kernels: Any, start: Callable[..., Awaitable[str]], log: BinaryIO) -> str:
    """Start one of Jupyter's `kernels` and return its id once it has answered, or raise InputError with its last words.

    `log` takes the kernel's standard error. Jupyter itself would wait for a kernel that is dead.
    """
    for _try in range(TRIES):
        since = Path(log.name).stat().st_size
        kernel_id = await start(stderr=log)
        if await answers(kernels.get_kernel(kernel_id), log, since):
            return kernel_id
        last_words = _logged(log, since)  # Jupyter interrupts a kernel before it kills it, which would bury the cause.
        await kernels.shutdown_kernel(kernel_id, now=True)
    raise InputError(about_no_kernel(last_words))


async def answers(kernel: Any, log: BinaryIO, since: int) -> bool:
    """Wait for a first reply. A kernel that has lost a port may hang, and says so only in its log."""
    client, deadline = kernel.client(), monotonic() + START_TIMEOUT
    client.start_channels(iopub=False, stdin=False, hb=False, control=False)
    client.kernel_info()
    try:
        while monotonic() < deadline and await client.is_alive():
            with suppress(Empty):
                return bool(await client.get_shell_msg(timeout=0.1))
            if re.search(r"ZMQError: .*\n", _logged(log, since)):  # Python writes this line in pieces.
                break
        return False
    finally:
        client.stop_channels()


def _logged(log: BinaryIO, since: int) -> str:
    return Path(log.name).read_bytes()[since:].decode(errors="replace")


def about_no_kernel(stderr: str) -> str:
    """Say that Python did not start, and quote the last that it wrote, without the call stack of a traceback."""
    plain = re.sub(r"\x1b\[[0-9;]*m", "", stderr)
    after_the_stack = re.split(r'(?m)^  File ".*\n(?: .*\n)*', plain)[-1]
    lines = [line[:300] for line in after_the_stack.splitlines() if line.strip()]
    cause = _("Python's kernel did not start, in two tries. The notebook is not at fault.")
    last_words = "\n".join([_("The kernel's last words were:"), *lines[-8:]])
    return f"{cause} {last_words}" if lines else cause


GRACE = 8  # seconds that a process gets to stop by itself


def when_the_command_ends(stop: Callable[[], object]) -> None:
    """Call `stop` from another thread once the pipe closes, and end this process if it then does not stop.

    The command holds a pipe to our standard input, and the system closes that pipe however the command ends.
    """
    pipe = os.dup(0)
    # On Windows, a thread that waits on standard input itself makes the import of a compiled module hang.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(pipe, 1)
        stop()
        sleep(GRACE)
        os._exit(1)

    Thread(target=wait, daemon=True).start()
