"""The recipe of a finding made now."""

from functools import cache
from importlib.metadata import version

from cv2.version import opencv_version

from sigdesk import __version__
from sigdesk.checks import CHECKS_VERSION
from sigdesk.findings.recipe import Recipe
from sigdesk.scans.clean.cleaning import CLEANING_VERSION
from sigdesk.scans.decode import DECODING_VERSION

LIBRARIES = (
    "numpy",
    "onnxruntime",
    "pillow",
    "pypdfium2",
    "scikit-image",
    "scikit-learn",
    "scipy",
)
"""Those whose arithmetic or decoding can move a score, besides OpenCV."""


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
    # OpenCV is asked itself, since the frozen application has it from a package of another name.
    return tuple(sorted([("opencv-python", opencv_version), *((name, version(name)) for name in LIBRARIES)]))
