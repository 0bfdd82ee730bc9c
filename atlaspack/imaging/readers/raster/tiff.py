"""TIFF. libtiff decodes it for Pillow, which keeps only 8 bits of a sample. Each page is a step."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, TiffImagePlugin
from PIL.ExifTags import Base as Tag
from PIL.TiffImagePlugin import II, MM, TiffImageFile

from atlaspack.imaging.pixels import crop
from atlaspack.imaging.readers.raster.pillow import our_settings, picture_of, pillow_errors
from atlaspack.imaging.readers.records import Header, Picture, header_of
from atlaspack.imaging.readers.refusals import check_size, check_step_count, unsupported
from atlaspack.util.geometry import Rect, Size

NAME = "TIFF"

_THUMBNAIL_OR_MASK = 0b101
_WHITE_IS_ZERO, _GREY, _INDEXED = 0, 1, 3
_UNSPECIFIED, _PREMULTIPLIED, _STRAIGHT = 0, 1, 2  # what an extra sample is
_UNSIGNED, _INTERLEAVED = 1, 1
_HIGH_BYTE, _LOW_BYTE = ("L", "B") if sys.byteorder == "little" else ("B", "L")  # libtiff gives our own order
# Grey with an extra sample, in the terms of Pillow's table, which lacks most of these. The bytes of a pixel
# become the channels of an image.
_GREY_LAYOUTS = {
    (order, _GREY, (_UNSIGNED,), 1, (bits, bits), (extra,)): (mode, mode)
    for order in (II, MM)
    for bits, mode in ((8, "LA"), (16, "RGBA"))
    for extra in (_UNSPECIFIED, _PREMULTIPLIED, _STRAIGHT)
}
# Pillow skips a tag that is cut off. The 4 bytes that end a page's tags only say that no page follows.
_LOST_TAG = r"Truncated File Read|.*Expecting to read (?!4 bytes)"

Samples = NDArray[np.uint32]  # by row, column and channel


def read_header(data: bytes) -> Header:
    size, pages = _pages(data)
    return header_of(size, [None] * len(pages))


def read_pictures(data: bytes) -> Iterator[Picture]:
    size, pages = _pages(data)
    with _pillow():  # two, because samples of 16 bits take two passes
        file, again = TiffImageFile(BytesIO(data)), TiffImageFile(BytesIO(data))
    for page in pages:
        with _pillow():
            file.seek(page)
            profile, decoded = file.tag_v2.get(Tag.InterColorProfile), _decode(file, again)
            picture = picture_of(decoded, profile if isinstance(profile, bytes) else b"")
        if picture.image.size != size:
            canvas = Rect(0, 0, *size)
            picture = picture._replace(
                image=crop(picture.image, canvas), inks=picture.inks and crop(picture.inks, canvas)
            )
        yield picture


@contextmanager
def _pillow() -> Iterator[None]:
    """Without libtiff, Pillow misreads several layouts of files that are not compressed."""
    with pillow_errors(NAME), our_settings():
        before = TiffImagePlugin.READ_LIBTIFF, TiffImagePlugin.OPEN_INFO
        TiffImagePlugin.READ_LIBTIFF, TiffImagePlugin.OPEN_INFO = True, before[1] | _GREY_LAYOUTS
        try:
            yield
        finally:
            TiffImagePlugin.READ_LIBTIFF, TiffImagePlugin.OPEN_INFO = before


def _pages(data: bytes) -> tuple[Size, list[int]]:
    """The size that holds every page, and their numbers."""
    sizes = {}
    with _pillow():
        warnings.filterwarnings("error", _LOST_TAG)
        file = TiffImageFile(BytesIO(data))
        check_step_count(NAME, file.n_frames)
        for page in range(file.n_frames):
            file.seek(page)
            if page == 0 or not file.tag_v2.get(Tag.NewSubfileType, 0) & _THUMBNAIL_OR_MASK:
                _check_page(file)
                sizes[page] = file.size
    return Size(*map(max, zip(*sizes.values(), strict=True))), list(sizes)


def _check_page(file: TiffImageFile) -> None:
    check_size(NAME, *file.size)
    tags = file.tag_v2
    bits = tags.get(Tag.BitsPerSample, (1,))[0]
    if bits > 16 or tags.get(Tag.SampleFormat, (_UNSIGNED,))[0] != _UNSIGNED:
        raise unsupported(NAME, "signed, floating-point or 32-bit samples")
    has_one_color = tags.get(Tag.PhotometricInterpretation) in (_GREY, _INDEXED)
    if has_one_color and Tag.ExtraSamples in tags and not _is_interleaved(file):
        raise unsupported(NAME, "a separate plane of alpha for grey or indexed pixels")


def _is_interleaved(file: TiffImageFile) -> bool:
    return bool(file.tag_v2.get(Tag.PlanarConfiguration, _INTERLEAVED) == _INTERLEAVED)


def _decode(file: TiffImageFile, again: TiffImageFile) -> Image.Image:
    """With samples of 8 bits and straight alpha. Pillow applies the orientation."""
    tags = file.tag_v2
    bits, extra = tags.get(Tag.BitsPerSample, (1,))[0], tags.get(Tag.ExtraSamples, (None,))[0]
    kind, mode = tags.get(Tag.PhotometricInterpretation), file.mode
    if mode.startswith("I;16"):
        mode, samples = "L", np.asarray(file, np.uint32)[..., None]
        if kind == _WHITE_IS_ZERO:
            samples = 0xFFFF - samples
    elif kind == _GREY and extra is not None:
        mode, samples = "LA", np.asarray(file).view(f"u{bits // 8}").astype(np.uint32)
        if extra == _UNSPECIFIED:
            mode, samples = "L", samples[..., :1]
    elif bits == 16 and _is_interleaved(file):
        again.seek(file.tell())
        samples = _byte_of_samples(file, _HIGH_BYTE)
        samples <<= 8
        samples |= _byte_of_samples(again, _LOW_BYTE)
    else:
        return file.convert("RGB") if mode == "LAB" else file
    white = (1 << bits) - 1
    if extra == _PREMULTIPLIED:
        alpha = samples[..., -1:]
        samples[..., :-1] = np.minimum(
            (samples[..., :-1] * white + alpha // 2) // np.maximum(alpha, 1), white
        )
    return Image.frombytes(
        mode, file.size, ((samples * 255 + white // 2) // white).astype(np.uint8).tobytes()
    )


def _byte_of_samples(file: TiffImageFile, order: str) -> Samples:
    """Pillow keeps the high byte of each sample; told the wrong byte order, it keeps the low one."""
    (tile,) = file.tile
    assert isinstance(tile.args, tuple)
    channels = tile.args[0].partition(";")[0].upper()  # with "RGBa", it would divide by alpha
    file.tile = [tile._replace(args=(f"{channels};16{order}", *tile.args[1:]))]
    return np.asarray(file, np.uint32)
