"""Errors a user can cause. Each carries the one sentence that is shown to them."""


class SigDeskError(Exception):
    """Base of every error a user can cause."""


class Cancelled(SigDeskError):
    """The user stopped a job; raised from its progress callback."""

    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)
