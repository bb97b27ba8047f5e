"""Every descriptor by name. The first ten are f1 to f10 of the thesis's Table 3.1."""

from collections.abc import Callable

from sigdesk.arrays import Floats
from sigdesk.features.autoregressive import autoregressive
from sigdesk.features.contours import contour_direction, contour_hinge
from sigdesk.features.curvelet import curvelet_energies
from sigdesk.features.hot import hot
from sigdesk.features.local_patterns import binary_pattern, derivative_pattern, directional_pattern
from sigdesk.features.pixels import binary
from sigdesk.features.run_length import run_lengths

DESCRIPTORS: dict[str, Callable[[Floats], Floats]] = {
    "black-runs": lambda ink: run_lengths(binary(ink))[0].ravel(),
    "white-runs": lambda ink: run_lengths(binary(ink))[1].ravel(),
    "run-lengths": lambda ink: run_lengths(binary(ink)).ravel(),
    "autoregressive": autoregressive,
    "directional-pattern": directional_pattern,
    "binary-pattern": binary_pattern,
    "derivative-pattern": derivative_pattern,
    "contour-direction": contour_direction,
    "contour-hinge": contour_hinge,
    "curvelets": curvelet_energies,
    "hot": hot,
    "local-hot": lambda ink: hot(ink, depth=1),
}
