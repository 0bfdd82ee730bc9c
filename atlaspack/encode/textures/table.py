"""The encodings and containers that a texture can have. This module loads no image library."""

from typing import NamedTuple

from atlaspack.util.geometry import Size


class Encoding(NamedTuple):
    name: str
    block: int  # the side of a block, in pixels
    block_bytes: int
    modules: tuple[str, ...] = ()  # the optional libraries that it needs

    def level_bytes(self, size: Size) -> int:
        """A block that reaches past the edge is stored whole."""
        return -(-size.w // self.block) * -(-size.h // self.block) * self.block_bytes


class Container(NamedTuple):
    name: str
    magic: bytes
    encodings: tuple[str, ...]  # those that it can hold


class TextureOptions(NamedTuple):
    encoding: str
    container: str
    effort: str = "normal"
    mipmaps: bool = False
    flip: bool = False  # store the rows bottom up
    page_is_premultiplied: bool = False
    premultiplied: bool = False
    is_data: bool = False  # a companion page: its channels are independent, so it is never premultiplied
    is_plain: bool = False  # for a loader that cannot take KTX 2's sRGB formats, or DDS's BGRA order


ENCODINGS = {
    encoding.name: encoding
    for encoding in (
        Encoding(name="bc3", block=4, block_bytes=16, modules=("ispc_texcomp",)),
        Encoding(name="bc7", block=4, block_bytes=16, modules=("ispc_texcomp",)),
        Encoding(name="etc2", block=4, block_bytes=16, modules=("etcpak", "texture2ddecoder")),
        Encoding(name="astc4x4", block=4, block_bytes=16, modules=("astc_encoder",)),
        Encoding(name="astc6x6", block=6, block_bytes=16, modules=("astc_encoder",)),
        Encoding(name="astc8x8", block=8, block_bytes=16, modules=("astc_encoder",)),
        Encoding(name="rgba8", block=1, block_bytes=4),
    )
}

CONTAINERS = {
    container.name: container
    for container in (
        Container(name="ktx", magic=b"\xabKTX 11\xbb\r\n\x1a\n", encodings=tuple(ENCODINGS)),
        Container(name="ktx2", magic=b"\xabKTX 20\xbb\r\n\x1a\n", encodings=tuple(ENCODINGS)),
        Container(name="dds", magic=b"DDS ", encodings=("bc3", "bc7", "rgba8")),
    )
}


def level_sizes(size: Size, mipmaps: bool) -> list[Size]:
    """The page's size and, with `mipmaps`, that of every lower level down to 1x1."""
    count = max(size.w, size.h).bit_length() if mipmaps else 1
    return [Size(max(1, size.w >> level), max(1, size.h >> level)) for level in range(count)]


def texture_memory(encoding: str, size: Size, mipmaps: bool) -> int:
    """The bytes that the texture takes on the GPU."""
    return sum(ENCODINGS[encoding].level_bytes(level) for level in level_sizes(size, mipmaps))
