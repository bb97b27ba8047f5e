"""Spreads an experiment over the cores, with progress and prompt cancelling."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import TypeVar

import joblib
from joblib.externals.loky import ProcessPoolExecutor

from sigdesk.progress import Progress

T = TypeVar("T")

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")


def across_cores(tasks: Sequence[Callable[[], T]], progress: Progress, what: str) -> list[T]:
    """Each task's result, in order. The environment variable LOKY_MAX_CPU_COUNT limits the cores used."""
    cores = max(1, min(joblib.cpu_count(), len(tasks)))
    # A frozen application has no interpreter to start workers with.
    threads = cores == 1 or getattr(sys, "frozen", False)
    pool = ThreadPoolExecutor(cores) if threads else ProcessPoolExecutor(cores, env=_ONE_THREAD)
    futures: list[Future[T]] = []
    running: set[Future[T]] = set()
    try:
        while running or len(futures) < len(tasks):
            progress(len(futures) - len(running), len(tasks), what)
            # No more than can run: killing loky's workers with tasks still queued breaks its manager thread.
            started = [pool.submit(task) for task in tasks[len(futures) :][: cores - len(running)]]
            futures += started
            done, running = wait({*running, *started}, timeout=0.2, return_when=FIRST_COMPLETED)
            for future in done:
                future.result()
        return [future.result() for future in futures]
    finally:
        pool.shutdown(**({} if threads else {"kill_workers": True}))
