"""Array types. OpenCV and numpy widen dtypes freely, so each name records intent."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Floats: TypeAlias = NDArray[Any]
Integers: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[Any]
Pixels: TypeAlias = NDArray[Any]
"""8-bit grey (height, width) or RGB (height, width, 3)."""
