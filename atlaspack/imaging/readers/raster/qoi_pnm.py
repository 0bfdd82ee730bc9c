"""QOI and PNM: one picture, with no profile and no orientation. Pillow decodes them."""

from collections.abc import Iterator

from PIL import Image
from PIL.PpmImagePlugin import PpmImageFile
from PIL.QoiImagePlugin import QoiImageFile

from atlaspack.imaging.readers.raster.pillow import opened, our_settings, picture_of, pillow_errors
from atlaspack.imaging.readers.records import Header, Picture, header_of
from atlaspack.util.geometry import Size


def read_header(data: bytes) -> Header:
    return header_of(Size(*_open(data)[1].size))


def read_pictures(data: bytes) -> Iterator[Picture]:
    kind, image = _open(data)
    with pillow_errors(kind), our_settings():
        image.load()
    if image.mode == "I":  # grey of 16 bits, which `convert` would clip
        image = image.point(lambda sample: sample / 257 + 0.5)
    yield picture_of(image)


def _open(data: bytes) -> tuple[str, Image.Image]:
    kind, plugin = ("QOI", QoiImageFile) if data.startswith(b"qoif") else ("PNM", PpmImageFile)
    return kind, opened(kind, plugin, data)
