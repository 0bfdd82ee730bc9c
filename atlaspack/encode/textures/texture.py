"""A page as a texture file, and back. numpy and the encoders are imported only when they are used."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from atlaspack.encode.textures.containers import Header, read_container, write_container
from atlaspack.encode.textures.error import SquaredError
from atlaspack.encode.textures.table import ENCODINGS, TextureOptions
from atlaspack.util.extras import missing_extra
from atlaspack.util.geometry import Rect
from atlaspack.util.progress import Progress

if TYPE_CHECKING:
    from PIL import Image

    from atlaspack.imaging.drawing import Drawing

__all__ = [
    "EncodedTexture",
    "SquaredError",
    "TextureOptions",
    "decode_texture",
    "encode_texture",
    "require_encoders",
]

_PACKAGE_OF_MODULE = {"ispc_texcomp": "ispc-texcomp", "astc_encoder": "astc-encoder-py"}


class EncodedTexture(NamedTuple):
    data: bytes  # the whole file
    error: SquaredError
    area_errors: list[SquaredError]


def require_encoders(encodings: Iterable[str]) -> None:
    missing = {
        encoding: [module for module in ENCODINGS[encoding].modules if not find_spec(module)]
        for encoding in encodings
    }
    if modules := dict.fromkeys(module for modules in missing.values() for module in modules):
        names = ", ".join(encoding for encoding in missing if missing[encoding])
        raise missing_extra(
            f"textures in {names}", "textures", (_PACKAGE_OF_MODULE.get(module, module) for module in modules)
        )


def encode_texture(
    page: Drawing,
    options: TextureOptions,
    areas: Sequence[Rect],
    workers: int,
    progress: Progress,
    old: bytes | None = None,
) -> EncodedTexture:
    """The error is also measured in each of the `areas`. `old` is the last file, to keep blocks of."""
    from atlaspack.encode.textures.kept_blocks import kept_blocks
    from atlaspack.encode.textures.levels import encode_levels

    encoded = encode_levels(page, options, areas, kept_blocks(old, page, options), workers, progress)
    header = Header(
        encoding=options.encoding,
        size=page.size,
        flip=options.flip,
        premultiplied=options.premultiplied and not options.is_data,
    )
    data = write_container(options.container, header, encoded.levels)
    return EncodedTexture(data=data, error=encoded.error, area_errors=encoded.area_errors)


def decode_texture(data: bytes) -> Image.Image:
    """Level 0 of a file from `encode_texture`, upright and with straight alpha."""
    from PIL import Image

    from atlaspack.encode.textures.codecs import decompress
    from atlaspack.encode.textures.levels import with_alpha

    header, (blocks,) = read_container(data)
    pixels = with_alpha(decompress(header.encoding, blocks, header.size), header.premultiplied, False)
    return Image.fromarray(pixels[::-1] if header.flip else pixels)
