"""PNG, a band of rows at a time: the largest page would take a gigabyte if decoded whole."""

from collections.abc import Iterator
from itertools import accumulate

from PIL import Image
from zlib_ng import zlib_ng

from atlaspack.imaging.pixels import crop
from atlaspack.imaging.readers import read_steps
from atlaspack.imaging.readers.exif import UPRIGHT
from atlaspack.imaging.readers.png import chunks
from atlaspack.imaging.readers.refusals import damaged
from atlaspack.util.geometry import Rect

_FEED_BYTES = 1 << 18
_PLAIN_RGBA = chunks.Encoding(color_type=chunks.RGBA, depth=8, interlaced=False)


def read_bands(data: bytes, heights: list[int]) -> Iterator[Image.Image]:
    """From the top down. Any image but a plain RGBA PNG is decoded whole."""
    if _can_stream(data):
        return _streamed_bands(data, heights)
    whole, tops = next(read_steps(data)), accumulate(heights, initial=0)
    return (crop(whole, Rect(0, top, whole.width, h)) for h, top in zip(heights, tops, strict=False))


def _can_stream(data: bytes) -> bool:
    if not data.startswith(chunks.SIGNATURE):
        return False
    _, encoding = chunks.read_ihdr(data)
    return encoding == _PLAIN_RGBA and chunks.read_preamble(data)[:2] == (UPRIGHT, False)


def _streamed_bands(data: bytes, heights: list[int]) -> Iterator[Image.Image]:
    width = chunks.read_ihdr(data)[0].w
    stride = 4 * width + 1
    stream = b"".join(body for kind, body in chunks.read_chunks(data) if kind == b"IDAT")
    feeds = (stream[start : start + _FEED_BYTES] for start in range(0, len(stream), _FEED_BYTES))
    inflater = zlib_ng.decompressobj()
    above = bytes(stride)
    try:
        for height in heights:
            # The filters refer to the row above, so each band is decoded below an unfiltered copy of it.
            rows = bytearray(above)
            while missing := stride * (height + 1) - len(rows):
                feed = inflater.unconsumed_tail or next(feeds, b"")
                more = inflater.decompress(feed, missing)
                if not (more or (feed and not inflater.eof)):
                    raise ValueError
                rows += more
            image = Image.frombytes("RGBA", (width, height + 1), zlib_ng.compress(rows, 0), "zip", "RGBA")
            above = b"\0" + image.crop((0, height, width, height + 1)).tobytes()
            yield image.crop((0, 1, width, height + 1))
        # Strict loaders refuse a stream whose checksum is wrong or missing.
        if inflater.decompress(inflater.unconsumed_tail + b"".join(feeds), 1) or not inflater.eof:
            raise ValueError
    except (ValueError, zlib_ng.error):  # type: ignore[misc]
        raise damaged(chunks.NAME, "its pixel data cannot be decoded") from None
