"""Deflating the bands of a PNG one by one, so that they join into one stream.

Each band ends on a whole byte, and none has a block that is marked as the final one.
"""

import zlib

import deflate
from zlib_ng import zlib_ng

from atlaspack.imaging.pixels import Pixels

_RAW = -15  # no header or checksum, and the largest window


def deflate_quickly(rows: Pixels, level: int) -> bytes:
    deflater = zlib_ng.compressobj(level, zlib_ng.DEFLATED, _RAW, 9)
    return deflater.compress(rows) + deflater.flush(zlib_ng.Z_SYNC_FLUSH)


def deflate_tightly(rows: Pixels, level: int) -> bytes:
    """With libdeflate, whose levels 10 to 12 search for the best matches. It only writes finished streams."""
    stream = deflate.deflate_compress(rows, level)
    start, end = _final_block(stream)
    stream[start // 8] ^= 1 << start % 8
    # As in zlib's sync flush, an empty stored block leads to a whole byte: three zero bits, then its length.
    stream[-1] &= 0xFF >> -end % 8
    if -end % 8 < 3:
        stream.append(0)
    return bytes(stream + b"\0\0\xff\xff")


def _final_block(stream: bytearray) -> tuple[int, int]:
    """The positions of its first bit, and of the bit after its last.

    A block's first bit says whether it is the final one. With that bit set, an inflater stops at the block's
    end, and so shows where the next one starts.
    """
    inflater, start = zlib.decompressobj(_RAW), 0
    while True:
        rest = stream[start // 8 :]
        is_final = rest[0] >> start % 8 & 1
        rest[0] |= 1 << start % 8
        whole = inflater.copy()
        whole.decompress(rest)
        last = len(rest) - len(whole.unused_data) - 1
        nearly_whole = inflater.copy()
        nearly_whole.decompress(rest[:last])
        end = 8 * (start // 8 + last) + _bits_used(nearly_whole, rest[last])
        if is_final:
            return start, end
        inflater.decompress(stream[start // 8 : end // 8])
        start = end


def _bits_used(inflater: "zlib._Decompress", last_byte: int) -> int:
    """How many bits of this byte end the stream: changing any bit above them makes no difference."""

    def outcome(byte: int) -> tuple[bytes, bool] | None:
        trial = inflater.copy()
        try:
            return trial.decompress(bytes([byte])), trial.eof
        except zlib.error:
            return None

    expected = outcome(last_byte)
    return next(bit + 1 for bit in reversed(range(8)) if outcome(last_byte ^ 1 << bit) != expected)
