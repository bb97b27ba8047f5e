"""Work on several files at once, in order, with only a few in memory at a time."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import TypeVar

from sigdesk.errors import Cancelled
from sigdesk.progress import Progress

T = TypeVar("T")
R = TypeVar("R")

WORKERS = min(os.cpu_count() or 1, 4)


def in_parallel(
    work: Callable[[T, Progress], R], jobs: Sequence[T], what: str, progress: Progress
) -> Iterator[R]:
    """`progress` is only ever called on the caller's thread."""
    if len(jobs) == 1:
        progress(0, 1, what)
        yield work(jobs[0], progress)
        return
    stopped = Event()

    def heed(done: int, total: int, what: str) -> None:
        if stopped.is_set():
            raise Cancelled

    pending: deque[Future[R]] = deque()
    with ThreadPoolExecutor(WORKERS) as pool:
        try:
            for done in range(len(jobs)):
                for job in jobs[done + len(pending) : done + 2 * WORKERS]:
                    pending.append(pool.submit(work, job, heed))
                progress(done, len(jobs), what)
                while not wait([pending[0]], timeout=0.1).done:
                    progress(done, len(jobs), what)
                yield pending.popleft().result()
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)
