"""Which of a TIFF's images are pages. Scanners also store previews and transparency masks among them."""

from io import BytesIO

from PIL import ExifTags, TiffImagePlugin

_TAG = ExifTags.Base
_PREVIEW_OR_MASK = 0b101  # bits of NewSubfileType
_PREVIEW = 2  # a value of the older SubfileType
_TRANSPARENCY = 4  # a value of PhotometricInterpretation


def page_frames(content: bytes, frame_count: int) -> list[int]:
    """The positions, from 0, of the images that are pages."""
    is_big_tiff = content[2] == 43
    tags, file = TiffImagePlugin.ImageFileDirectory_v2(content[: 16 if is_big_tiff else 8]), BytesIO(content)
    frames = []
    for _ in range(frame_count):
        file.seek(tags.next)
        tags.load(file)
        area = tags.get(_TAG.ImageWidth, 0) * tags.get(_TAG.ImageLength, 0)
        marked = tags.get(_TAG.NewSubfileType, 0) & _PREVIEW_OR_MASK or tags.get(_TAG.SubfileType) == _PREVIEW
        frames.append((area, marked, tags.get(_TAG.PhotometricInterpretation) == _TRANSPARENCY))
    # A marked image as large as any page previews nothing, and losing a page is the worse mistake.
    largest = max((area for area, marked, _ in frames if not marked), default=0)
    pages = [
        position
        for position, (area, marked, is_mask) in enumerate(frames)
        if not (is_mask or (marked and area < largest))
    ]
    return pages or [0]
