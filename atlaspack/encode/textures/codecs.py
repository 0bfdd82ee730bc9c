"""The libraries that encode and decode blocks. Each is imported when it is first used.

Pixels are arrays of rows, columns and RGBA bytes, whose sides are multiples of the block's.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from atlaspack.encode.textures.table import ENCODINGS
from atlaspack.util.geometry import Size

Pixels = NDArray[np.uint8]

_BC7_PROFILES: dict[str, Any] = {"fast": "alpha_ultrafast", "normal": "alpha_veryfast", "best": "alpha_basic"}
_ASTC_QUALITIES = {"fast": 0, "normal": 10, "best": 60}


def compress(encoding: str, pixels: Pixels, effort: str) -> bytes:
    h, w, _ = pixels.shape
    rows = pixels.tobytes()  # always a copy, for etcpak swaps red and blue in the buffer that it is given
    if encoding == "etc2":
        import etcpak

        return etcpak.compress_etc2_rgba(rows, w, h)
    if encoding.startswith("astc"):
        import astc_encoder as astc

        image = astc.ASTCImage(astc.ASTCType.U8, w, h, 1, rows)
        return bytes(_astc_context(encoding, effort).compress(image, astc.ASTCSwizzle()))
    import ispc_texcomp as ispc

    surface = ispc.RGBASurface(rows, w, h)
    if encoding == "bc3":
        return ispc.compress_blocks_bc3(surface)
    return ispc.compress_blocks_bc7(surface, ispc.BC7EncSettings.from_profile(_BC7_PROFILES[effort]))


def decompress(encoding: str, blocks: bytes, size: Size) -> Pixels:
    if encoding == "rgba8":
        rows = blocks
    elif encoding == "etc2":
        import texture2ddecoder

        rows = Image.frombytes(
            "RGBA", size, texture2ddecoder.decode_etc2a8(blocks, *size), "raw", "BGRA"
        ).tobytes()
    elif encoding.startswith("astc"):
        import astc_encoder as astc

        image = astc.ASTCImage(astc.ASTCType.U8, *size, 1)
        rows = _astc_context(encoding, "fast").decompress(blocks, image, astc.ASTCSwizzle()).data
    else:
        rows = Image.frombytes("RGBA", size, blocks, "bcn", 3 if encoding == "bc3" else 7).tobytes()
    return np.frombuffer(rows, np.uint8).reshape(size.h, size.w, 4)


def _astc_context(encoding: str, effort: str) -> Any:
    import astc_encoder as astc

    side = ENCODINGS[encoding].block
    return astc.ASTCContext(astc.ASTCConfig(astc.ASTCProfile.LDR, side, side, 1, _ASTC_QUALITIES[effort], 0))
