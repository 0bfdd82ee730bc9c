"""The libraries that encode and decode blocks. Each is imported when it is first used.

Pixels are arrays of rows, columns and RGBA bytes, and the encoders take only whole blocks.
"""

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from atlaspack import lazy
from atlaspack.encode.textures.table import ENCODINGS
from atlaspack.util.geometry import Size

Pixels = NDArray[np.uint8]

_ASTC_QUALITIES = {"fast": 0, "normal": 10, "best": 60}
_of_thread = threading.local()


def side_by_side(blocks: Pixels) -> bytes:
    """The rows of a strip of blocks. Always a copy: etcpak swaps red and blue in the buffer that it gets."""
    count, side = blocks.shape[:2]
    return blocks.reshape(count, side, -1).view(f"V{4 * side}").swapaxes(0, 1).tobytes()


def compress(encoding: str, blocks: Pixels, effort: str) -> bytes:
    """`blocks` is by block, row, column and channel. BC7 has a module of its own."""
    rows, w, h = side_by_side(blocks), len(blocks) * blocks.shape[1], blocks.shape[1]
    if encoding == "etc2":
        return lazy.etcpak.compress_etc2_rgba(rows, w, h)
    if encoding.startswith("astc"):
        image = lazy.astc.ASTCImage(lazy.astc.ASTCType.U8, w, h, 1, rows)
        return bytes(_astc_context(encoding, effort).compress(image, lazy.astc.ASTCSwizzle()))
    return lazy.ispc.compress_blocks_bc3(lazy.ispc.RGBASurface(rows, w, h))


def decompress(encoding: str, blocks: bytes, size: Size) -> Pixels:
    if encoding == "rgba8":
        rows = blocks
    elif encoding == "etc2":
        rows = Image.frombytes(
            "RGBA", size, lazy.texture2ddecoder.decode_etc2a8(blocks, *size), "raw", "BGRA"
        ).tobytes()
    elif encoding.startswith("astc"):
        image = lazy.astc.ASTCImage(lazy.astc.ASTCType.U8, *size, 1)
        rows = _astc_context(encoding, "fast").decompress(blocks, image, lazy.astc.ASTCSwizzle()).data
    else:
        rows = Image.frombytes("RGBA", size, blocks, "bcn", 3 if encoding == "bc3" else 7).tobytes()
    return np.frombuffer(rows, np.uint8).reshape(size.h, size.w, 4)


def _astc_context(encoding: str, effort: str) -> Any:
    """A context takes as long to make as a band to encode, and only one thread can use it."""
    contexts = vars(_of_thread)
    if (key := f"{encoding} {effort}") not in contexts:
        side = ENCODINGS[encoding].block
        config = lazy.astc.ASTCConfig(lazy.astc.ASTCProfile.LDR, side, side, 1, _ASTC_QUALITIES[effort], 0)
        contexts[key] = lazy.astc.ASTCContext(config)
    return contexts[key]
