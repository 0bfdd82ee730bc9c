"""A private chunk in each PNG and WebP page: a CRC of the file's other bytes, and the path of its lock.

The CRC proves that a build wrote the page, even if no lock lists it. The path tells atlases apart that share
a folder for their pages. It starts at the page, and is empty if the lock lies beside it under its usual name.
"""

import struct
import zlib
from typing import NamedTuple

from atlaspack.imaging.signature import PNG_SIGNATURE_END, WEBP_SIGNATURE

_CHUNK = b"atLK"
_RIFF_HEAD = 12  # it holds the length of the file, so the CRC starts after it


class Seal(NamedTuple):
    lock: str
    is_intact: bool


def sealed(page: bytes, lock: str) -> bytes:
    """Takes a page as its encoder gave it. The seal goes beside the signature."""
    body = zlib.crc32(memoryview(page)[_RIFF_HEAD:]).to_bytes(4) + lock.encode(errors="replace")
    if not page.startswith(b"RIFF"):
        chunk = len(body).to_bytes(4) + _CHUNK + body + zlib.crc32(_CHUNK + body).to_bytes(4)
        return b"".join((page[:PNG_SIGNATURE_END], chunk, memoryview(page)[PNG_SIGNATURE_END:]))
    chunk = _CHUNK + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)
    xmp, length = page.rindex(WEBP_SIGNATURE) - 8, struct.pack("<I", len(page) + len(chunk) - 8)
    return b"".join((b"RIFF", length, page[8:xmp], chunk, page[xmp:]))


def read_seal(page: bytes) -> Seal | None:
    """None if it has none, as when an editor or an optimiser has dropped it."""
    if page.startswith(b"RIFF") and (start := page.rfind(_CHUNK)) > 0:
        length = int.from_bytes(page[start + 4 : start + 8], "little")
        end = start + 8 + length + length % 2
    elif page.startswith(_CHUNK, PNG_SIGNATURE_END + 4):
        start, length = PNG_SIGNATURE_END, int.from_bytes(page[PNG_SIGNATURE_END : PNG_SIGNATURE_END + 4])
        end = start + 12 + length
    else:
        return None
    if end > len(page):
        return None
    body = page[start + 8 : start + 8 + length]
    crc = zlib.crc32(memoryview(page)[end:], zlib.crc32(page[_RIFF_HEAD:start]))
    return Seal(lock=body[4:].decode(errors="replace"), is_intact=body[:4] == crc.to_bytes(4))
