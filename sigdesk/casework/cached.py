"""What the registry's cache holds for a scan, and its form as bytes."""

import io
import json
import zlib
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from sigdesk import __version__
from sigdesk.arrays import Floats, Pixels
from sigdesk.checks import CHECKS_VERSION
from sigdesk.checks.outline import Outline, outline
from sigdesk.methods.strokes.likeness import likeness_vector
from sigdesk.methods.strokes.network import SHIPPED
from sigdesk.registry.encoding import decode, encode
from sigdesk.registry.records import Scan
from sigdesk.scans.clean.cleaning import CLEANING_VERSION
from sigdesk.scans.signature import Condition, Signature

Kind = tuple[str, str]
"""A name, and a version that changes whenever the content would."""

INK: Kind = ("ink", CLEANING_VERSION)
PICTURE: Kind = ("picture", "1")
THUMBNAIL: Kind = ("thumbnail", "1")
LIKENESS: Kind = ("likeness", f"2 {__version__} {CLEANING_VERSION} {SHIPPED.digest}")
OUTLINE: Kind = ("outline", f"{__version__} {CLEANING_VERSION} {CHECKS_VERSION}")

_THUMBNAIL_SIZE = (320, 160)


@dataclass(frozen=True)
class _Header:
    shape: tuple[int, int]
    to_page: tuple[tuple[float, ...], ...]
    condition: Condition


def pack_ink(signature: Signature) -> bytes:
    """Exact, so that a finding is the same from the cache as from the original."""
    header = _Header(signature.ink.shape, signature.to_page.tolist(), signature.condition)
    return encode(header).encode() + b"\n" + zlib.compress(signature.ink.astype("<f4").tobytes(), 1)


def unpack_ink(data: bytes, scan: Scan) -> Signature:
    text, _, packed = data.partition(b"\n")
    header = decode(_Header, text.decode())
    ink = np.frombuffer(bytearray(zlib.decompress(packed)), "<f4").reshape(header.shape)
    to_page = np.array(header.to_page)
    return Signature(
        ink, to_page, scan.region, scan.name, scan.sha256, scan.dpi, scan.edits, header.condition
    )


def pack_picture(pixels: Pixels) -> bytes:
    return json.dumps(pixels.shape).encode() + b"\n" + zlib.compress(pixels.tobytes(), 1)


def unpack_picture(data: bytes) -> Pixels:
    shape, _, packed = data.partition(b"\n")
    return np.frombuffer(zlib.decompress(packed), np.uint8).reshape(json.loads(shape))


def pack_thumbnail(pixels: Pixels) -> bytes:
    size = pixels.shape[1::-1]
    scale = min(1, *(most / side for most, side in zip(_THUMBNAIL_SIZE, size, strict=True)))
    small = cv2.resize(pixels, [max(1, round(side * scale)) for side in size], interpolation=cv2.INTER_AREA)
    Image.fromarray(small).save(png := io.BytesIO(), "PNG", compress_level=1)
    return png.getvalue()


def pack_likeness(signature: Signature) -> bytes:
    return likeness_vector(signature).astype("<f4").tobytes()


def unpack_likeness(packed: list[bytes]) -> Floats:
    """A row for each."""
    return np.frombuffer(b"".join(packed), "<f4").reshape(len(packed), -1)


def pack_outline(signature: Signature) -> bytes:
    packed = io.BytesIO()
    for array in signature.derived(outline):
        np.save(packed, array)
    return packed.getvalue()


def unpack_outline(data: bytes) -> Outline:
    packed = io.BytesIO(data)
    return Outline(*(np.load(packed) for _ in Outline._fields))
