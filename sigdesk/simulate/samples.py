"""The scans of the sample case. Every signature on them is generated."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sigdesk.arrays import Pixels
from sigdesk.package_data import data_path
from sigdesk.scans.signature import Region
from sigdesk.simulate.writers import Pen, SyntheticWriter

SIGNED_AT = Region(170, 900, 760, 300)
"""On the agreement."""

_PENS = (
    Pen(3.4, (24, 28, 36), (250, 249, 246), grain=0.6),
    Pen(3.0, (28, 52, 150), (248, 248, 250), grain=0.6),
    Pen(4.0, (20, 34, 96), (250, 246, 236), grain=0.6),
)
_AGREEMENT = """\
This page is synthetic. It was made for the sample case, it binds nobody,
and no person wrote the signature on it.

1.  The lender lends the borrower the sum set out in the schedule.
2.  The borrower repays it in twelve equal monthly parts.
3.  Either party may end this agreement by notice in writing.

Signed by the borrower:"""


def write_samples(folder: Path) -> None:
    """Two writers' references, questioned crops whose names tell what they are, and a whole page."""
    writer, other = SyntheticWriter(1), SyntheticWriter(7)
    references = [writer.genuine(number, _PENS[number % len(_PENS)]) for number in range(8)]
    scans = {
        **{f"references/reference-{number}": pixels for number, pixels in enumerate(references, 1)},
        **{f"other-writer/reference-{n + 1}": other.genuine(n, _PENS[n % len(_PENS)]) for n in range(4)},
        "questioned/genuine": writer.genuine(20, _PENS[1]),
        "questioned/imitation": writer.imitation(2, _PENS[2]),
        "questioned/copy": _pasted(references[2]),
        "pages/agreement": _agreement(writer.genuine(21, Pen(3.4, (28, 52, 150), 255, grain=0))),
    }
    for name, pixels in scans.items():
        path = folder / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(pixels).save(path, dpi=(300, 300))


def _pasted(pixels: Pixels) -> Pixels:
    """A reference as it comes out of a copier: grey, smaller and a little turned."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    height, width = grey.shape
    placed = cv2.getRotationMatrix2D((width / 2, height / 2), -3, 0.9)
    return cv2.warpAffine(grey, placed, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _agreement(signature: Pixels) -> Pixels:
    page = Image.new("RGB", (1748, 2480), (251, 250, 247))  # A5
    draw = ImageDraw.Draw(page)
    heading, body = (
        ImageFont.truetype(data_path("fonts", f"NotoSans-{weight}.ttf"), size)
        for weight, size in (("Bold", 66), ("Regular", 38))
    )
    draw.text((190, 200), "Sample loan agreement", "#202020", heading)
    draw.multiline_text((190, 360), _AGREEMENT, "#202020", body, spacing=22)
    draw.line((190, 1150, 1100, 1150), "#202020", 3)
    draw.text((190, 1210), "Sample writer A", "#202020", body)
    pixels = np.array(page)
    under = pixels[SIGNED_AT.y + 35 :, SIGNED_AT.x + 30 :][: signature.shape[0], : signature.shape[1]]
    under[:] = cv2.multiply(under, signature, scale=1 / 255)
    return pixels
