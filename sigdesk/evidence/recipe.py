"""The recipe of a finding made now."""

from functools import cache
from importlib.metadata import version

from sigdesk import __version__
from sigdesk.checks import CHECKS_VERSION
from sigdesk.findings.recipe import Recipe
from sigdesk.scans.clean.cleaning import CLEANING_VERSION
from sigdesk.scans.decode import DECODING_VERSION

LIBRARIES = (
    "numpy",
    "onnxruntime",
    "opencv-python",
    "pillow",
    "pypdfium2",
    "scikit-image",
    "scikit-learn",
    "scipy",
)
"""Those whose arithmetic or decoding can move a score."""


def todays_recipe(method: str, network: str, calibration: str) -> Recipe:
    return Recipe(
        __version__,
        DECODING_VERSION,
        CLEANING_VERSION,
        CHECKS_VERSION,
        method,
        network,
        calibration,
        _library_versions(),
    )


@cache
def _library_versions() -> tuple[tuple[str, str], ...]:
    return tuple((name, version(name)) for name in LIBRARIES)
