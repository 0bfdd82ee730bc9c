"""Aseprite files, read from the published specification."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from atlaspack.imaging.readers.aseprite.chunks import read_sprite
from atlaspack.imaging.readers.aseprite.drawable import check_drawable
from atlaspack.imaging.readers.aseprite.marks import marks_from_slices
from atlaspack.imaging.readers.aseprite.sprite import NAME
from atlaspack.imaging.readers.aseprite.tags import unroll_tags
from atlaspack.imaging.readers.header import Header

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["NAME", "read_header", "read_steps"]


def read_header(data: bytes) -> Header:
    sprite = read_sprite(data)
    check_drawable(sprite)
    steps = len(sprite.frames)
    durations = tuple(frame.duration for frame in sprite.frames) if steps > 1 else ()
    return Header(*sprite.size, steps, durations, unroll_tags(sprite.tags, steps), marks_from_slices(sprite))


def read_steps(data: bytes) -> Iterator[Image]:
    from atlaspack.imaging.readers.aseprite.compose import compose

    sprite = read_sprite(data)
    check_drawable(sprite)
    yield from compose(sprite)
