"""How long jobs report progress, and how they are cancelled."""

from collections.abc import Callable

Progress = Callable[[int, int, str], None]
"""Called with (done, total, what). Raising `Cancelled` from it stops the job."""


def silent(done: int, total: int, what: str) -> None:
    """The progress callback of a job nobody watches."""
