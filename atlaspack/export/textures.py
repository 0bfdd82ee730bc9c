"""Which GPU textures a format's engine loads, and the atlas as it looks with one of them for pages."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from atlaspack.config.settings import Settings
from atlaspack.config.values import CONTAINER_NAMES, ENCODING_NAMES, TextureChoice
from atlaspack.records import Atlas


class TextureSupport(NamedTuple):
    engine: str  # for messages; empty if the user's own code loads the textures
    loads: tuple[TextureChoice, ...]
    alpha: str | None  # what the engine takes every texture for; None if the game can say
    flip_by_version: str = ""  # the error for an engine whose versions disagree on the order of the rows
    with_normal_maps: bool = True
    power_of_two_mipmaps: bool = False  # whether it refuses mip levels of any other size
    whole_blocks_only: tuple[TextureChoice, ...] = ()  # these load only if every level is whole 8x8 blocks
    plain: tuple[TextureChoice, ...] = ()  # these load rightly only in RGBA order and with no sRGB label


def in_container(container: str, encodings: Iterable[str]) -> tuple[TextureChoice, ...]:
    return tuple(TextureChoice(encoding=encoding, container=container) for encoding in encodings)


ANY_TEXTURE = TextureSupport(
    engine="",
    loads=tuple(choice for name in CONTAINER_NAMES for choice in in_container(name, ENCODING_NAMES)),
    alpha=None,
)


def loaded_textures(support: TextureSupport | None, settings: Settings) -> tuple[TextureChoice, ...]:
    """Those of the build that a format names, in the user's order."""
    if not support:
        return ()
    has_whole_blocks = not settings.mip_levels and (settings.align or 8) % 8 == 0
    return tuple(
        choice
        for choice in settings.textures
        if choice in support.loads and (has_whole_blocks or choice not in support.whole_blocks_only)
    )


def with_texture_as_pages(atlas: Atlas, number: int = 0) -> Atlas:
    """Each page is named by its texture of this number. An atlas without textures stays as it is."""
    if not atlas.pages[0].textures:
        return atlas
    pages = [page._replace(file=page.textures[number].file, companions={}) for page in atlas.pages]
    return atlas._replace(pages=pages, alpha="premultiply" if atlas.premultiplied_textures else "bleed")


def texture_variants(atlas: Atlas, word_for: Callable[[str], str] = str) -> dict[str, Atlas]:
    """For engines that choose among whole atlases: one for each encoding, by the word in its files' names."""
    variants: dict[str, Atlas] = {}
    for number, texture in enumerate(atlas.pages[0].textures):
        variants.setdefault(word_for(texture.encoding), with_texture_as_pages(atlas, number))
    return variants
