"""Why a file cannot be read as it stands. Each message names the file and the cause."""

from collections.abc import Sequence

from sigdesk.errors import SigDeskError
from sigdesk.scans.signature import Region

MAX_PIXELS = 200_000_000
_LISTED = 12


class NeedsPassword(SigDeskError):
    """An encrypted PDF, opened without its password or with a wrong one."""


class NoInk(SigDeskError):
    """The page or region holds no handwriting."""


class ChooseRegion(SigDeskError):
    """A whole document without one clear signature. `candidates` may be empty."""

    def __init__(self, name: str, candidates: Sequence[Region]) -> None:
        super().__init__(name, candidates)
        self.name = name
        self.candidates = list(candidates)

    def __str__(self) -> str:
        if not self.candidates:
            return f"{self.name}: no signature was found; mark one with --page and --region X,Y,WIDTH,HEIGHT."
        options = [f"--page {r.page} --region {r.x},{r.y},{r.width},{r.height}" for r in self.candidates]
        if len(options) > _LISTED:
            options[_LISTED:] = [f"and {len(options) - _LISTED} more"]
        return f"{self.name}: choose which signature to use: {'; '.join(options)}."


def too_large(name: str) -> SigDeskError:
    return SigDeskError(f"{name}: the page is larger than the limit of {MAX_PIXELS // 10**6} megapixels.")


def damaged(name: str) -> SigDeskError:
    return SigDeskError(f"{name}: the file is truncated or damaged.")
