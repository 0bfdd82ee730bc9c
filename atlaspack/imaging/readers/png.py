"""PNG and APNG. Pillow is imported only once pixels are asked for."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from atlaspack.imaging.readers import apng
from atlaspack.imaging.readers.exif import make_upright, upright_size
from atlaspack.imaging.readers.header import Header, header_of
from atlaspack.imaging.readers.png_chunks import (
    INDEXED,
    RGB,
    RGBA,
    SIGNATURE,
    read_chunks,
    read_ihdr,
    read_preamble,
)

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["INDEXED", "RGB", "RGBA", "SIGNATURE", "read_header", "read_steps"]


def read_header(data: bytes) -> Header:
    size, _ = read_ihdr(data)
    orientation, animated = read_preamble(data)
    durations = [frame.duration for frame in apng.read_frames(read_chunks(data), size)] if animated else ()
    return header_of(upright_size(size, orientation), durations)


def read_steps(data: bytes) -> Iterator[Image]:
    from atlaspack.imaging.readers.png_pixels import decode

    size, encoding = read_ihdr(data)
    orientation, animated = read_preamble(data)
    chunks = read_chunks(data)
    bodies = dict(chunks)
    if b"PLTE" in bodies or b"tRNS" in bodies:
        encoding = encoding._replace(palette=bodies.get(b"PLTE", b""), transparency=bodies.get(b"tRNS", b""))
    if animated:
        for image in apng.compose(apng.read_frames(chunks, size), size, encoding):
            yield make_upright(image, orientation)
    else:
        stream = b"".join([body for kind, body in chunks if kind == b"IDAT"])
        yield make_upright(decode(stream, size, encoding), orientation)
