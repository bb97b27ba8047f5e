"""From a file to a Signature."""

from hashlib import sha256
from os import PathLike
from pathlib import Path

import numpy as np
from PIL import Image

from sigdesk.arrays import Pixels
from sigdesk.scans.ink import darkness, normalise, separate
from sigdesk.scans.signature import Region, Signature


def signature_from_pixels(pixels: Pixels, name: str = "", digest: str = "") -> Signature:
    ink, to_page = normalise(separate(darkness(pixels)))
    return Signature(ink, to_page, Region(0, 0, pixels.shape[1], pixels.shape[0]), name, digest)


def read_signature(path: str | PathLike[str]) -> Signature:
    file = Path(path)
    with Image.open(file) as image:
        pixels = np.asarray(image.convert("L"))
    return signature_from_pixels(pixels, file.name, sha256(file.read_bytes()).hexdigest())
