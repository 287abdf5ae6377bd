"""The start and the end of our processes: a kernel that does not start, and a command that is killed."""

import os
import re
from collections.abc import Callable
from threading import Thread
from time import sleep

from ...i18n import _

# Jupyter picks a kernel's ports and frees them before the kernel takes them, so another program can come between.
TRIES = 2
START_TIMEOUT = 120  # seconds. The first start after an install compiles every module.


def has_lost_a_port(stderr: str) -> bool:
    """Tell from what a kernel has written that it will never answer. Without some ports it hangs, and does not die."""
    return bool(re.search(r"ZMQError: .*\n", stderr))  # Python writes this line in pieces, and we quote all of it


def about_no_kernel(stderr: str) -> str:
    """Say that Python did not start, and quote the last that it wrote, without the call stack of a traceback."""
    plain = re.sub(r"\x1b\[[0-9;]*m", "", stderr)
    after_the_stack = re.split(r'(?m)^  File ".*\n(?: .*\n)*', plain)[-1]
    lines = [line[:300] for line in after_the_stack.splitlines() if line.strip()]
    cause = _("Python's kernel did not start, in two tries. The notebook is not at fault.")
    if not lines:
        return cause
    return "\n".join([cause + " " + _("The kernel's last words were:"), *lines[-8:]])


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
