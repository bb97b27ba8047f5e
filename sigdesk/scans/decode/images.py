"""Decodes image files to upright 8-bit pages with square or nearly square pixels."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, UnidentifiedImageError

from sigdesk.arrays import Pixels
from sigdesk.errors import SigDeskError
from sigdesk.scans.decode.tiffs import page_frames
from sigdesk.scans.refusals import MAX_PIXELS, damaged, too_large

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP", "HEIF")
_STRIP_PIXELS = 4_000_000
_MOST_OBLONG = 4.5  # of a pixel; a coarse fax has 4.2
_NEARLY_SQUARE = 1.1
_SQUARE = 1.01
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

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.filterwarnings("ignore", module=r"PIL\.")  # odd metadata; damaged pixels raise


@dataclass(frozen=True)
class Geometry:
    """What an image's header says of it. Each pair is across, then down, on the upright image."""

    size: tuple[int, int]
    tagged_dpi: tuple[float, float]
    """As Pillow reports it, believable or not; zeros where there is no tag."""
    density: tuple[float, float]
    """The shape of the pixels, as pixels to any one length; (1, 1) unless a believable tag says otherwise."""
    dpi: float | None
    """Of the decoded page, if the tag is believable; where its two directions differ, their mean."""


def squared_size(size: tuple[int, int], density: tuple[float, float]) -> tuple[int, int]:
    """The size of the decoded page: oblong pixels are squared by stretching the coarser direction."""
    if _is_nearly_square(density):
        return size
    return round(size[0] * max(density) / density[0]), round(size[1] * max(density) / density[1])


def _is_nearly_square(density: tuple[float, float]) -> bool:
    """Such pixels, as in a fine fax, are left, so that a box read off any viewer lies on the same ink."""
    return max(density) <= _NEARLY_SQUARE * min(density)


def is_scanner_resolution(dpi: tuple[float, float]) -> bool:
    return min(dpi) >= 50 and max(dpi) <= min(4800, _MOST_OBLONG * min(dpi))


class ImageFile:
    """Known by its content, whatever its extension says. Only a TIFF has more than one page."""

    def __init__(self, content: bytes, name: str) -> None:
        self._content, self._name = content, name
        self._geometries: dict[int, Geometry] = {}  # reading one can mean decoding the whole image
        with self._open() as image:
            count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            self.frames = page_frames(content, count) if count > 1 else [0]
            """Where each page lies among the file's images, from 0."""
        self.page_count = len(self.frames)

    def decode(self, number: int) -> tuple[Pixels, float | None]:
        """The page's pixels, and its resolution if the tag is believable."""
        with self._open(frame := self.frames[number - 1]) as image:
            geometry = self._geometries[frame] = _geometry(image)
            size = squared_size(geometry.size, geometry.density)
            if size[0] * size[1] > MAX_PIXELS:
                raise too_large(self._name)
            pixels = _eight_bit(image)
            # Pillow turns a TIFF as it loads, and then drops the tag.
            orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
        transpose, row_step, column_step = _UPRIGHT.get(orientation, (False, 1, 1))
        pixels = np.ascontiguousarray(
            (pixels.swapaxes(0, 1) if transpose else pixels)[::row_step, ::column_step]
        )
        if size != geometry.size:
            pixels = cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR)
        return pixels, geometry.dpi

    def pixel_height(self, number: int) -> float:
        """Of the decoded page's pixels, in widths."""
        density = self.geometry(self.frames[number - 1]).density
        return density[0] / density[1] if _is_nearly_square(density) else 1.0

    def geometry(self, frame: int) -> Geometry:
        if frame not in self._geometries:
            with self._open(frame) as image:
                self._geometries[frame] = _geometry(image)
        return self._geometries[frame]

    def may_hold_ink(self, number: int) -> bool:
        return True

    @contextmanager
    def _open(self, frame: int = 0) -> Iterator[Image.Image]:
        try:
            image = Image.open(BytesIO(self._content), formats=_FORMATS)
            try:
                if frame:
                    image.seek(frame)
                if image.width * image.height > MAX_PIXELS:
                    raise too_large(self._name)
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


def _geometry(image: Image.Image) -> Geometry:
    tagged = _pair(image.info.get("dpi"))
    density, has_unit = _density(image)
    size = image.size
    if image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8):
        tagged, density = tagged[::-1], density[::-1]
        size = size if image.format == "TIFF" else size[::-1]  # Pillow gives only a TIFF's size upright
    finer, coarser = max(density), min(density)
    if not (is_scanner_resolution(density) if has_unit else 0 < finer <= _MOST_OBLONG * coarser):
        return Geometry(size, tagged, (1, 1), None)
    usual = (finer * coarser) ** 0.5 if _is_nearly_square(density) else finer
    dpi = round(usual) if has_unit and usual >= 100 else None  # 72 and 96 are defaults, not measurements
    return Geometry(size, tagged, density if finer > _SQUARE * coarser else (1, 1), dpi)


def _density(image: Image.Image) -> tuple[tuple[float, float], bool]:
    """Pixels to a length, across and down, and whether that length is an inch rather than unstated."""
    info = image.info
    if image.format == "TIFF":
        return _pair(info.get("dpi", info.get("resolution"))), "dpi" in info
    aspect = _pair(info["jfif_density"] if info.get("jfif_unit") == 0 else info.get("aspect"))
    return (aspect, False) if aspect[0] != aspect[1] else (_pair(info.get("dpi")), True)


def _pair(values: tuple[float, float] | None) -> tuple[float, float]:
    across, down = map(float, values or (0, 0))
    return (across, down) if 0 < across * down < np.inf else (0, 0)  # a tag may hold 0/0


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
