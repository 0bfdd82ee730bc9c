"""What the cutter is given, and what it gives back. Importing this loads no numpy."""

from typing import NamedTuple

from atlaspack.records import Sprite
from atlaspack.util.geometry import Rect, Size


class CutRules(NamedTuple):
    padding: int = 0
    ring: int = 0  # how many pixels around a piece on the page must be those around it in its frame
    margin: int = 0  # transparent pixels that the pieces cover around the visible ones
    align: int = 1  # padded sizes on the page round up to this
    step: int = 1  # cuts lie at multiples of this, so that mip texels agree across them
    flip: bool = False
    share: bool = True


class Cut(NamedTuple):
    """A rectangle of a sprite that was given, and where its pixels are stored."""

    stored: int
    crop: Rect  # of the stored sprite, not counting its ring
    offset: tuple[int, int]  # in the sprite that was given
    flipped: bool


class Cutting(NamedTuple):
    stored: list[Sprite]
    cuts: list[tuple[Cut, ...]]  # for each sprite that was given


class OldCuts(NamedTuple):
    """The last build's cuts."""

    sizes: dict[int, Size]  # of its stored sprites
    cuts: dict[int, tuple[Cut, ...]]  # by sprite; of two that no longer agree, the earlier keeps its cuts
    unchanged: set[int]  # the sprites that were not repainted
