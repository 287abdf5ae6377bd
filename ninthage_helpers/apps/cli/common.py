"""What the commands share: reporting an error, choosing the lessons' language, and running notebooks side by side."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from threading import Event
from typing import Annotated, TypeVar

from typer import Argument

from ...errors import InputError
from ...i18n import LANGUAGES, _, listed

Sources = Annotated[list[Path] | None, Argument(metavar="[NOTEBOOK|DIR ...]", help="By default, the shipped course.")]


def complain(error: Exception, about: object = None) -> None:
    cause = str(error) if isinstance(error, InputError | OSError) else repr(error)
    if isinstance(error, OSError) and error.filename:
        about, cause = error.filename, str(error.strerror)
    print(f"{about}: {cause}" if about else cause, file=sys.stderr)


def lesson_language(lang: str) -> str:
    if (code := lang.strip().lower()) not in LANGUAGES:
        raise InputError(_("The lessons come in {known}, not in “{lang}”.", known=listed(LANGUAGES), lang=lang))
    return code


Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


def in_parallel(work: Callable[[Job, Event], Outcome], jobs: Sequence[Job]) -> Iterator[tuple[Job, Future[Outcome]]]:
    """Run the jobs in threads, and yield each in order once it is done.

    On Ctrl+C the event tells running jobs to stop.
    """
    pool, stop = ThreadPoolExecutor(min(os.cpu_count() or 1, 4)), Event()
    try:
        for job, future in [(job, pool.submit(work, job, stop)) for job in jobs]:
            while not wait([future], 0.2).done:  # on Windows, Ctrl+C does not break a wait that has no end
                pass
            yield job, future
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
