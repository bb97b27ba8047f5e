"""Finds signatures that superimpose more closely than a person can repeat."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.arrays import Floats
from sigdesk.scans.signature import Signature

COPY_CLOSENESS = 0.9


@dataclass(frozen=True, eq=False)
class Overlay:
    questioned: Signature
    reference: Signature
    to_questioned: Floats
    """The 2×3 affine map from the reference's ink to the questioned ink."""
    closeness: float
    """From 0 to 1: how much of the two lies on a common line."""

    @property
    def is_copy(self) -> bool:
        return self.closeness >= COPY_CLOSENESS


def superimposition(questioned: Signature, reference: Signature) -> Overlay:
    (height, width), (rows, columns) = questioned.ink.shape, reference.ink.shape
    a, b = (signature.derived(_thumbnail) for signature in (questioned, reference))
    return Overlay(questioned, reference, np.eye(2, 3) * [[width / columns], [height / rows]], float(a @ b))


def find_copy(questioned: Signature, references: Sequence[Signature]) -> int | None:
    """The position of the reference that `questioned` superimposes on, if any."""
    return next((n for n, other in enumerate(references) if superimposition(questioned, other).is_copy), None)


def distinct(references: Sequence[Signature]) -> list[int]:
    """The positions that count: of several copies of one signature, only the first."""
    kept: list[int] = []
    for position, reference in enumerate(references):
        if find_copy(reference, [references[earlier] for earlier in kept]) is None:
            kept.append(position)
    return kept


def _thumbnail(signature: Signature) -> Floats:
    small = cv2.resize(signature.ink, (96, 48), interpolation=cv2.INTER_AREA).ravel()
    return (small - small.mean()) / (np.linalg.norm(small - small.mean()) + 1e-9)
