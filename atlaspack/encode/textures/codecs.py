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

_BC7_PROFILES: dict[str, Any] = {"fast": "alpha_ultrafast", "normal": "alpha_veryfast", "best": "alpha_basic"}
_ASTC_QUALITIES = {"fast": 0, "normal": 10, "best": 60}
_of_thread = threading.local()


def compress(encoding: str, pixels: Pixels, effort: str) -> bytes:
    h, w, _ = pixels.shape
    rows = pixels.tobytes()  # always a copy, for etcpak swaps red and blue in the buffer that it is given
    if encoding == "etc2":
        return lazy.etcpak.compress_etc2_rgba(rows, w, h)
    if encoding.startswith("astc"):
        image = lazy.astc.ASTCImage(lazy.astc.ASTCType.U8, w, h, 1, rows)
        return bytes(_astc_context(encoding, effort).compress(image, lazy.astc.ASTCSwizzle()))
    surface = lazy.ispc.RGBASurface(rows, w, h)
    if encoding == "bc3":
        return lazy.ispc.compress_blocks_bc3(surface)
    return lazy.ispc.compress_blocks_bc7(
        surface, lazy.ispc.BC7EncSettings.from_profile(_BC7_PROFILES[effort])
    )


def compress_bc7_with_own_alpha(pixels: Pixels) -> bytes:
    """Only in modes 4 and 5, which store alpha apart from the colour, so that zero alpha can stay zero."""
    h, w, _ = pixels.shape
    settings = lazy.ispc.BC7EncSettings(  # type: ignore[call-arg]  # its stub misnames a threshold
        mode_selection=[False, False, True, False],
        refine_iterations=[2] * 8,
        skip_mode2=True,
        fast_skip_threshold_mode1=0,
        fast_skip_threshold_mode3=0,
        fast_skip_threshold_mode7=0,
        mode45_channel0=3,
        refine_iterations_channel=2,
        channels=4,
    )
    return lazy.ispc.compress_blocks_bc7(lazy.ispc.RGBASurface(pixels.tobytes(), w, h), settings)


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
