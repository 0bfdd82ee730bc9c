"""PNG and APNG. Pillow is imported only once pixels are asked for."""

from collections.abc import Iterator

from atlaspack import lazy
from atlaspack.imaging.readers.exif import make_upright, upright_size
from atlaspack.imaging.readers.png import apng
from atlaspack.imaging.readers.png.chunks import (
    INDEXED,
    RGBA,
    SIGNATURE,
    read_chunks,
    read_ihdr,
    read_preamble,
)
from atlaspack.imaging.readers.records import Header, Picture, header_of

__all__ = ["INDEXED", "RGBA", "SIGNATURE", "read_header", "read_pictures"]


def read_header(data: bytes) -> Header:
    size, _ = read_ihdr(data)
    orientation, animated, _ = read_preamble(data)
    durations = [frame.duration for frame in apng.read_frames(read_chunks(data), size)] if animated else ()
    return header_of(upright_size(size, orientation), durations)


def read_pictures(data: bytes) -> Iterator[Picture]:
    size, encoding = read_ihdr(data)
    orientation, animated, profile = read_preamble(data)
    chunks = read_chunks(data)
    bodies = dict(chunks)
    if b"PLTE" in bodies or b"tRNS" in bodies:
        encoding = encoding._replace(palette=bodies.get(b"PLTE", b""), transparency=bodies.get(b"tRNS", b""))
    if animated:
        for image in lazy.png_pixels.compose(apng.read_frames(chunks, size), size, encoding):
            yield Picture(make_upright(image, orientation), profile)
    else:
        stream = b"".join([body for kind, body in chunks if kind == b"IDAT"])
        yield Picture(make_upright(lazy.png_pixels.decode(stream, size, encoding), orientation), profile)
