"""The registry's refusals that a caller may want to tell apart."""

from sigdesk.errors import SigDeskError


class Missing(SigDeskError):
    """The record was deleted in the ordinary way."""

    def __init__(self, noun: str) -> None:
        super().__init__(f"That {noun} is no longer in the registry.")


class Altered(SigDeskError):
    """A record is not as the audit trail sealed it, so it is neither shown nor changed."""

    def __init__(self, fault: str) -> None:
        super().__init__(f"{fault} It was damaged, or changed outside SigDesk; restore a backup.")


class Stale(SigDeskError):
    """The change was made to a version that has since been replaced."""

    def __init__(self, subject: str, stored: str, yours: str) -> None:
        super().__init__(
            f"{subject} was changed elsewhere, so yours was not saved. Stored: “{stored}”. Yours: “{yours}”."
        )
        self.stored, self.yours = stored, yours


class CaseClosed(SigDeskError):
    def __init__(self, number: str) -> None:
        super().__init__(f"Case {number} is closed; reopen it, with a reason, to change it.")


class RegistryGone(SigDeskError):
    """There is no registry in the folder, or no longer the one that was opened."""
