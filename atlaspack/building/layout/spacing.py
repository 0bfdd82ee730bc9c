"""How much room each sprite takes on a page: its padding, and what blocks and mip levels add to that.

Unaligned, the padding lies to the right of a sprite and below it, and may hang over the edge of the page.
Aligned, each sprite has whole blocks to itself. For its ring and its bled colours it needs them on its left
and above too, or it would spoil the compression of its neighbour's block:

    |..####|####..|..####|##....|        blocks of 6 px, a padding of 4
"""

from functools import cache
from math import lcm
from typing import NamedTuple

from atlaspack.config.settings import Settings
from atlaspack.decode.pieces.rules import CutRules
from atlaspack.encode.textures.table import ENCODINGS
from atlaspack.pack.problem import PaddedSize, fits
from atlaspack.records import Spacing, Sprite
from atlaspack.util.geometry import Size


class Slots(NamedTuple):
    """For each sprite: what the packer places, and where in that the sprite's own pixels begin."""

    spacing: Spacing
    sizes: list[PaddedSize]
    insets: list[tuple[int, int]]


def alignment_of(settings: Settings) -> int:
    blocks = lcm(*(ENCODINGS[texture.encoding].block for texture in settings.textures))
    return lcm(settings.align or blocks, 1 << settings.mip_levels)


def cut_rules_of(settings: Settings) -> CutRules:
    step = 1 << settings.mip_levels
    # Filtering reads one texel beyond a piece. Two rings share the padding, so less than 2 px holds none.
    ring = step if settings.mip_levels or settings.padding >= 2 else 0
    spacing = spacing_of(settings, ring)
    return CutRules(
        padding=spacing.before + spacing.after,
        ring=ring,
        margin=max(settings.trim_margin, ring),  # filtering fades out as far as it does in the whole frame
        align=spacing.align,
        step=step,
        flip=settings.flip,
        share=settings.dedupe,
    )


def spacing_of(settings: Settings, ring: int = 0) -> Spacing:
    align, padding = alignment_of(settings), settings.padding
    if ring and align > 1:
        before = max(ring, spacing_of(settings).before)
        return Spacing(align=align, before=before, after=max(padding - before, ring))
    texel = 1 << settings.mip_levels if settings.mip_levels else 0
    has_blocks = settings.textures or settings.mip_levels
    if align == 1 or not (settings.alpha == "bleed" or (has_blocks and settings.has_rings)):
        return Spacing(align=align, before=0, after=max(padding, texel))
    # Filtering reads half a texel beyond a frame, and must find that frame's colours there. The whole texel
    # before it keeps its corner on a texel's corner, and its neighbour's texels from touching its own.
    before = texel or padding // 2
    return Spacing(align=align, before=before, after=max(padding - before, texel // 2))


def slots_of(sprites: list[Sprite], settings: Settings, room: Size, ring: int = 0) -> Slots:
    """`room` is that of the largest page, and `ring` the widest ring of a sprite."""
    spacing = spacing_of(settings, ring)
    if spacing.align > 1 and len(sprites) == 1 and not (settings.keep_layout or ring):
        spacing = spacing._replace(before=0, after=0)  # it has no neighbour, and may fill its page exactly
    sizes, insets, padded, is_aligned = [], [], cache(spacing.padded), spacing.align > 1
    for sprite in sprites:
        (w, h), extrude = sprite.size, sprite.extrude
        w, h = w + 2 * extrude, h + 2 * extrude
        size = padded(w), padded(h), settings.rotate and not sprite.stays_upright
        left = top = spacing.before
        if (
            is_aligned
            and not sprite.ring
            and (size[0] > room.w or size[1] > room.h)
            and fits((w, h, False), room)
        ):
            # Where it spans the whole page, it has no neighbour either.
            left, top = (0 if size[0] > room.w else left), (0 if size[1] > room.h else top)
            size = min(size[0], room.w), min(size[1], room.h), False
        sizes.append(size)
        insets.append((left + extrude, top + extrude))
    return Slots(spacing=spacing, sizes=sizes, insets=insets)
