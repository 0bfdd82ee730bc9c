"""What the encoders are given, and what they give back."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from atlaspack.config.values import TextureChoice
from atlaspack.errors import MAX_SIDE
from atlaspack.records import Loss

if TYPE_CHECKING:  # it loads Pillow
    from atlaspack.imaging.drawing import Drawing


class PageFormat(NamedTuple):
    name: str
    extension: str
    magic: bytes  # what its files begin with
    encoder: str  # a module of this package, with encode(files, settings, workers, progress)
    largest_side: int = MAX_SIDE
    holds_palette: bool = False
    is_lossy: bool = False  # so its pixels cannot be compared, and the lock says what went into it
    texture: TextureChoice | None = None


class PageFile(NamedTuple):
    """A file that is made of a drawn page."""

    path: Path
    drawing: Drawing
    format: PageFormat
    page: int  # its row in the image table
    companion: str  # the suffix, or empty
    digest: str  # of all that goes into it; empty unless it is lossy or --image-url needs it
    all_pixels: int = 0  # on the pages of its scale, whether or not they are encoded now
    old_data: bytes | None = None  # the last build's file, if it still holds outside `drawing.changed`


class Encoded(NamedTuple):
    data: bytes
    loss: Loss | None = None  # for a texture
