"""Decodes image files to upright 8-bit pages with square pixels."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import cv2
import numpy as np
import pi_heif
from PIL import ExifTags, Image, UnidentifiedImageError

from sigdesk.arrays import Pixels
from sigdesk.errors import SigDeskError
from sigdesk.scans.refusals import MAX_PIXELS, damaged, too_large

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP", "HEIF")
_STRIP_PIXELS = 4_000_000
# For each EXIF orientation: whether to transpose, then the step along rows and along columns.
_UPRIGHT = {
    2: (False, 1, -1),
    3: (False, -1, -1),
    4: (False, -1, 1),
    5: (True, 1, 1),
    6: (True, 1, -1),
    7: (True, -1, -1),
    8: (True, -1, 1),
}

pi_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.filterwarnings("ignore", module=r"PIL\.")  # odd metadata; damaged pixels raise


class ImageFile:
    """Known by its content, whatever its extension says. Only a TIFF has more than one page."""

    def __init__(self, content: bytes, name: str) -> None:
        self._content, self._name = content, name
        with self._open() as image:
            self.page_count: int = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1

    def decode(self, number: int) -> tuple[Pixels, float | None]:
        """The page's pixels, and its resolution if the tag is believable."""
        with self._open() as image:
            if self.page_count > 1:
                image.seek(number - 1)
            if image.width * image.height > MAX_PIXELS:
                raise too_large(self._name)
            across, down = (float(value) for value in image.info.get("dpi", (0, 0)))
            turned = image.getexif().get(ExifTags.Base.Orientation, 1) if image.format == "TIFF" else 1
            pixels = _eight_bit(image)
            # Pillow turns a TIFF as it loads, and then drops the tag.
            orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
        transpose, row_step, column_step = _UPRIGHT.get(orientation, (False, 1, 1))
        if transpose or turned in (5, 6, 7, 8):
            across, down = down, across
        pixels = (pixels.swapaxes(0, 1) if transpose else pixels)[::row_step, ::column_step]
        return self._squared(np.ascontiguousarray(pixels), across, down)

    def may_hold_ink(self, number: int) -> bool:
        return True

    def _squared(self, pixels: Pixels, across: float, down: float) -> tuple[Pixels, float | None]:
        finer, coarser = max(across, down), min(across, down)
        if not (coarser >= 50 and finer <= min(4800, 4.5 * coarser)):
            return pixels, None
        if finer > 1.1 * coarser:  # a fine-mode fax, 204×196, is square enough to keep its coordinates
            size = round(pixels.shape[1] * finer / across), round(pixels.shape[0] * finer / down)
            if size[0] * size[1] > MAX_PIXELS:
                raise too_large(self._name)
            pixels = cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR)
        return pixels, round(finer) if finer >= 100 else None  # 72 and 96 are defaults, not measurements

    @contextmanager
    def _open(self) -> Iterator[Image.Image]:
        try:
            image = Image.open(BytesIO(self._content), formats=_FORMATS)
            try:
                yield image
            finally:
                image.close()
        except (SigDeskError, MemoryError):
            raise
        except (Image.DecompressionBombError, Image.DecompressionBombWarning):
            raise too_large(self._name) from None
        except UnidentifiedImageError:
            raise SigDeskError(
                f"{self._name}: the file is damaged, or is not an image (PNG, JPEG, TIFF, BMP, GIF, WebP, "
                "HEIC) or a PDF."
            ) from None
        except Exception as error:  # decoders raise many kinds on damaged data
            raise damaged(self._name) from error


def _eight_bit(image: Image.Image) -> Pixels:
    if image.mode[0] in "IF":
        return _deep_grey(image)
    colour = image.mode not in ("1", "L", "LA") and not _grey_palette(image)
    mode = "RGB" if colour else "L"
    rows = max(1, _STRIP_PIXELS // image.width)
    if rows >= image.height:
        pixels = _on_white(image, mode)
    else:  # by strips, or a 1200 dpi page would be in memory four times over
        image.load()
        pixels = np.empty((image.height, image.width, 3)[: 3 if colour else 2], np.uint8)
        for top in range(0, image.height, rows):
            strip = image.crop((0, top, image.width, min(top + rows, image.height)))
            pixels[top : top + rows] = _on_white(strip, mode)
    return pixels


def _grey_palette(image: Image.Image) -> bool:
    palette = image.getpalette() if image.mode == "P" else None
    return palette is not None and palette[0::3] == palette[1::3] == palette[2::3]


def _on_white(image: Image.Image, mode: str) -> Pixels:
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image if image.mode == mode else image.convert(mode))


def _deep_grey(image: Image.Image) -> Pixels:
    """Scaled by the brightest value, since scanners put 10, 12 or 16 bits in the same container."""
    values = np.asarray(image)
    values = np.nan_to_num(values, posinf=0) if image.mode == "F" else values
    values = values.astype(values.dtype.newbyteorder("="), copy=False)
    pixels = cv2.convertScaleAbs(values, alpha=255 / max(float(values.max()), 1e-6))
    white_is_zero = image.getexif().get(ExifTags.Base.PhotometricInterpretation) == 0
    return cv2.bitwise_not(pixels) if white_is_zero else pixels
