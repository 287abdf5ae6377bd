"""Runs in the notebook's kernel, and notes what the notebook's own code does that no output shows.

A control that a later cell or a button reads is wired, though moving it shows nothing. And a callback may leave work
for later, as a debounced slider does.
"""

import asyncio
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import ipywidgets

LIBRARIES = ("ipywidgets", "traitlets", "IPython", "ipykernel", "comm", "ninthage_helpers")
_read: set[str] = set()


def watch_controls() -> None:
    """Patch ipywidgets, so that each control is noted when the notebook's own code reads its value."""

    def getattribute(widget: ipywidgets.ValueWidget, name: str) -> object:
        if name in ("value", "index", "label"):
            reader = sys._getframe(1).f_globals.get("__name__", "")
            if reader.partition(".")[0] not in LIBRARIES and widget.comm:
                _read.add(widget.model_id)
        return object.__getattribute__(widget, name)

    ipywidgets.ValueWidget.__getattribute__ = getattribute


def taken() -> str:
    """Return the ids of the controls that were read since the last call, with spaces between them."""
    found = " ".join(_read)
    _read.clear()
    return found


unfinished: list[Callable[[], bool]] = []  # Each tells whether one piece of work is still to come.
_tasks: list["asyncio.Task[Any]"] = []


def watch_late_work() -> None:
    """Note each task, timed call and thread that the notebook's own code starts from now on."""
    loop = asyncio.get_event_loop()
    create_task, call_later, start = loop.create_task, loop.call_later, threading.Thread.start

    def noting_task(coroutine: Any, **options: Any) -> Any:
        task = create_task(coroutine, **options)
        if _is_the_notebooks(getattr(coroutine, "cr_frame", None)):
            _tasks.append(task)
            unfinished.append(lambda: not task.done())
        return task

    def noting_call(*arguments: Any, **options: Any) -> Any:
        call = call_later(*arguments, **options)
        if _is_the_notebooks(sys._getframe(1)):
            unfinished.append(lambda: not call.cancelled() and loop.time() < call.when() + 0.02)
        return call

    def noting_thread(thread: threading.Thread) -> None:
        start(thread)
        if _is_the_notebooks(sys._getframe(1)):
            unfinished.append(thread.is_alive)

    vars(loop).update(create_task=noting_task, call_later=noting_call)
    threading.Thread.start = noting_thread  # type: ignore[method-assign, assignment]


def _is_the_notebooks(frame: Any) -> bool:
    return frame is not None and frame.f_globals.get("__name__") == "__main__"


def is_unfinished() -> bool:
    """Tell whether any such work is still to come, and print the errors of tasks that nobody has awaited."""
    for task in [each for each in _tasks if each.done()]:
        _tasks.remove(task)
        with suppress(asyncio.CancelledError):
            if task._log_traceback:  # asyncio would tell only when the task is deleted.
                print("".join(traceback.format_exception(task.exception())), file=sys.stderr, flush=True)
    return any(is_to_come() for is_to_come in unfinished)
