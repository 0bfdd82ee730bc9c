"""The ZIP archive that an OpenRaster or Krita file is. A member is never inflated beyond what it can need."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element

from PIL.Image import Image

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import png
from atlaspack.imaging.readers.png.chunks import SIGNATURE, read_ihdr, read_preamble
from atlaspack.imaging.readers.refusals import damaged, unsupported
from atlaspack.imaging.readers.xml_tree import parse_xml
from atlaspack.util.geometry import Size

MERGED_IMAGE = "mergedimage.png"

_MAX_TEXT_BYTES = 16 << 20  # for XML, and for what a PNG holds besides its pixels
_PNG_BYTES_A_PIXEL = 9  # 16-bit RGBA that is not compressed, and some to spare
_PNG_HEADER_BYTES = 33


class Archive:
    def __init__(self, kind: str, data: bytes) -> None:
        self._kind = kind
        with self._reading("its ZIP directory"):
            self._zip = zipfile.ZipFile(io.BytesIO(data))

    def has(self, name: str) -> bool:
        return name in self._zip.NameToInfo

    def xml(self, name: str) -> Element:
        return parse_xml(self._kind, self._whole(name, _MAX_TEXT_BYTES))

    def image_size(self, name: str) -> Size:
        start = self._start(name, _PNG_HEADER_BYTES)
        if not start.startswith(SIGNATURE):
            raise damaged(self._kind, f"{name} is not a PNG image")
        with _naming(name):
            return read_ihdr(start)[0]

    def image(self, name: str) -> Image:
        data = self._png(name)
        with _naming(name):
            image = next(png.read_pictures(data)).image
        if image.size != self.image_size(name):
            raise unsupported(self._kind, f"an EXIF rotation in {name}")
        return image

    def profile(self, name: str) -> bytes:
        data = self._png(name)
        with _naming(name):
            return read_preamble(data)[2]

    def _png(self, name: str) -> bytes:
        return self._whole(name, self.image_size(name).area * _PNG_BYTES_A_PIXEL + _MAX_TEXT_BYTES)

    def _whole(self, name: str, limit: int) -> bytes:
        size = self._member(name).file_size
        if size > limit:
            raise AtlasError(
                f"{name} in it would unpack to {size:,} bytes, over the limit of {limit:,}; export it as PNG"
            )
        return self._start(name, size + 1)  # reading past the end makes zipfile check the CRC

    def _start(self, name: str, length: int) -> bytes:
        with self._reading(name), self._zip.open(self._member(name)) as member:
            return member.read(length)

    def _member(self, name: str) -> zipfile.ZipInfo:
        if not self.has(name):
            raise damaged(self._kind, f"{name} is missing from it")
        member = self._zip.getinfo(name)
        # zipfile sets no bound on what the other methods give at once, and neither format allows them.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise unsupported(self._kind, f"ZIP compression method {member.compress_type}")
        return member

    @contextmanager
    def _reading(self, what: str) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError):
            raise damaged(self._kind, f"{what} cannot be read") from None


@contextmanager
def _naming(member: str) -> Iterator[None]:
    try:
        yield
    except AtlasError as error:
        raise error.about(f"{member} in it") from None
