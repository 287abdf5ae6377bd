"""Running several notebooks at once."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import TypeVar

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


def in_parallel(work: Callable[[Job, Event], Outcome], jobs: Sequence[Job]) -> Iterator[tuple[Job, Future[Outcome]]]:
    """Each job in turn, once it is done. On Ctrl+C what waits is dropped, and the event tells what runs to stop."""
    pool, stop = ThreadPoolExecutor(min(os.cpu_count() or 1, 4)), Event()
    try:
        for job, future in [(job, pool.submit(work, job, stop)) for job in jobs]:
            while not wait([future], 0.2).done:  # on Windows, Ctrl+C does not break a wait that has no end
                pass
            yield job, future
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
