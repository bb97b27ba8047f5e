"""One line of the results, and the timing that all benchmarks share."""

import time
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Row:
    work: str
    value: float
    unit: str
    goal: float | None = None
    at_least: bool = False

    def __str__(self):
        goal = ""
        if self.goal is not None:
            met = self.value >= self.goal if self.at_least else self.value <= self.goal
            goal = f"{'≥' if self.at_least else '≤'} {self._figure(self.goal)}{'' if met else ', missed'}"
        return f"| {self.work} | {self._figure(self.value)} | {goal} |"

    def _figure(self, value):
        number = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
        return f"{number}{'' if self.unit in ('', '×', '%') else ' '}{self.unit}"


def seconds(work, repeats=1):
    """The median wall time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)
