"""Inflate with a bound, so that a small file cannot ask for a lot of memory."""

import zlib
from collections.abc import Iterator


def inflate_blocks(stream: bytes, limit: int, block_size: int = 1 << 22) -> Iterator[bytes]:
    """The first `limit` bytes or fewer, in blocks of `block_size` but for the last. Raises `zlib.error`."""
    inflater = zlib.decompressobj()
    while limit > 0 and (block := inflater.decompress(stream, min(limit, block_size))):
        yield block
        limit -= len(block)
        stream = inflater.unconsumed_tail
