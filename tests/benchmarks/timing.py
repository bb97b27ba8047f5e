"""The clocks that all benchmarks share. Each part's `measure` yields (work, figures) for its table."""

import resource
import time
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Timing:
    elapsed: float
    processor: float
    """Of every thread and child process, which other work on the machine disturbs far less."""

    def __str__(self):
        return f"{duration(self.elapsed)} ({duration(self.processor)})"

    def __truediv__(self, count):
        return Timing(self.elapsed / count, self.processor / count)


def duration(seconds):
    return f"{1000 * seconds:.0f} ms" if seconds < 0.9995 else f"{seconds:.{1 if seconds < 20 else 0}f} s"


def timed(work, *arguments, repeats=1, **options):
    """The median times of `work(*arguments, **options)`."""
    elapsed, processor = [], []
    for _ in range(repeats):
        start, used = time.perf_counter(), _processor_time()
        work(*arguments, **options)
        elapsed.append(time.perf_counter() - start)
        processor.append(_processor_time() - used)
    return Timing(median(elapsed), median(processor))


def _processor_time():
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
