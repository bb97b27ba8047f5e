"""What PDFium draws but does not tell: a page's unit, and the resolution of each picture and its mask."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import numpy as np
from pypdf import PdfReader
from pypdf.generic import ContentStream, DictionaryObject

from sigdesk.arrays import Floats

_PLACING = (b"q", b"Q", b"cm", b"Do")
_DEEPEST = 16  # forms within forms
_MOST_VISITS = 20_000  # a form may draw another many times over

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it would print every quirk that it forgives


@dataclass(frozen=True)
class Picture:
    """One picture or mask as it is placed on a page. Sides are in the page's units."""

    width: float
    height: float
    columns: int
    rows: int

    @property
    def scale(self) -> float:
        """Pixels per unit, in the finer direction."""
        return max(self.columns / self.width, self.rows / self.height)


@dataclass(frozen=True)
class Layers:
    unit: float
    """Points per unit of the page."""
    pictures: tuple[Picture, ...]


class LayerReader:
    def __init__(self, content: bytes, password: str | None = None) -> None:
        self._reader = PdfReader(BytesIO(content))
        if self._reader.is_encrypted:
            self._reader.decrypt(password or "")

    def layers(self, number: int) -> Layers:
        page = self._reader.pages[number - 1]
        walk = _Walk(self._reader)
        pictures = list(walk.pictures(_entry(page, "/Contents"), _dictionary(page, "/Resources"), np.eye(3)))
        for appearance, matrix in _appearances(page):
            pictures += walk.form(appearance, DictionaryObject(), matrix)
        unit = _entry(page, "/UserUnit")
        return Layers(float(unit) if isinstance(unit, int | float) and unit > 0 else 1.0, tuple(pictures))


class _Walk:
    """Follows a page's drawing instructions as far as they place pictures."""

    def __init__(self, reader: PdfReader) -> None:
        self._reader, self._visits = reader, 0
        self._instructions: dict[int, list[tuple[Any, bytes]]] = {}

    def pictures(self, stream: Any, resources: Any, matrix: Floats, depth: int = 0) -> Iterator[Picture]:
        objects = _dictionary(resources, "/XObject")
        if stream is None or not objects:  # spares reading through a page of type
            return
        if id(stream) not in self._instructions:
            instructions = ContentStream(stream, self._reader, "bytes").operations
            self._instructions[id(stream)] = [each for each in instructions if each[1] in _PLACING]
        saved = []
        for operands, operator in self._instructions[id(stream)]:
            if operator == b"q":
                saved.append(matrix)
            elif operator == b"Q" and saved:
                matrix = saved.pop()
            elif operator == b"cm":
                matrix = _matrix(operands) @ matrix
            elif operator == b"Do" and operands and self._visits < _MOST_VISITS:
                self._visits += 1
                drawn = _dictionary(objects, operands[0])
                if _entry(drawn, "/Subtype") == "/Image":
                    yield from _with_masks(drawn, matrix)
                elif _entry(drawn, "/Subtype") == "/Form" and depth < _DEEPEST:
                    yield from self.form(drawn, resources, matrix, depth + 1)

    def form(self, form: Any, outer_resources: Any, matrix: Floats, depth: int = 0) -> Iterator[Picture]:
        resources = _dictionary(form, "/Resources") or outer_resources
        return self.pictures(form, resources, _matrix(_entry(form, "/Matrix")) @ matrix, depth)


def _with_masks(image: Any, matrix: Floats) -> Iterator[Picture]:
    width, height = np.hypot(matrix[:2, 0], matrix[:2, 1]).tolist()
    for layer in (image, _dictionary(image, "/Mask"), _dictionary(image, "/SMask")):
        columns, rows = _entry(layer, "/Width"), _entry(layer, "/Height")
        if width * height > 0 and isinstance(columns, int | float) and isinstance(rows, int | float):
            yield Picture(width, height, int(columns), int(rows))


def _appearances(page: Any) -> Iterator[tuple[Any, Floats]]:
    """The form that draws each stamp or signature field, and the scaling that fits it into its box."""
    annotations = _entry(page, "/Annots")
    for annotation in annotations if isinstance(annotations, list) else ():
        form = _dictionary(_dictionary(annotation.get_object(), "/AP"), "/N")
        box, place = _numbers(_entry(form, "/BBox"), 4), _numbers(_entry(annotation.get_object(), "/Rect"), 4)
        if box and place:
            corners = np.array([(x, y, 1) for x in box[::2] for y in box[1::2]])
            sides = np.ptp(corners @ _matrix(_entry(form, "/Matrix")), axis=0)[:2]
            if sides.all():
                yield form, np.diag([*np.ptp(np.reshape(place, (2, 2)), axis=0) / sides, 1])


def _matrix(values: Any) -> Floats:
    a, b, c, d, e, f = _numbers(values, 6) or (1, 0, 0, 1, 0, 0)
    return np.array([[a, b, 0], [c, d, 0], [e, f, 1]], float)


def _numbers(values: Any, count: int) -> list[float]:
    """Empty unless `values` is a list of just that many numbers."""
    found = [value.get_object() for value in values] if isinstance(values, list) else []
    is_sound = len(found) == count and all(isinstance(value, int | float) for value in found)
    return [float(value) for value in found] if is_sound else []


def _entry(dictionary: Any, key: str) -> Any:
    return dictionary[key] if isinstance(dictionary, DictionaryObject) and key in dictionary else None


def _dictionary(dictionary: Any, key: str) -> DictionaryObject:
    found = _entry(dictionary, key)
    return found if isinstance(found, DictionaryObject) else DictionaryObject()
