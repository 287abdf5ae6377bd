"""Ending a process of ours when the command that started it ends, even if that command is killed.

The command holds a pipe to the process's standard input, and the system closes that pipe however the command ends.
"""

import os
from collections.abc import Callable
from threading import Thread
from time import sleep

GRACE = 8  # seconds that a process gets to stop by itself


def when_the_command_ends(stop: Callable[[], object]) -> None:
    """Call `stop` from another thread once the pipe closes, and end this process if it then does not stop."""
    pipe = os.dup(0)
    # On Windows, a thread that waits on standard input itself makes the import of a compiled module hang.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(pipe, 1)
        stop()
        sleep(GRACE)
        os._exit(1)

    Thread(target=wait, daemon=True).start()
