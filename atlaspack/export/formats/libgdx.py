"""A libGDX texture atlas, with the `bounds` and `offsets` fields. It rotates the other way, so we do not."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from atlaspack.config.values import ENCODING_NAMES
from atlaspack.errors import raise_all
from atlaspack.export.base import Export, Format, Target, animation_keys, is_trimmed, text_of
from atlaspack.export.textures import TextureSupport, in_container, with_texture_as_pages
from atlaspack.records import Atlas, Frame, Page
from atlaspack.util.geometry import round_half_up

# There is no escaping: a colon makes a field of a name, and the reader takes trimmed lines.
_FAULTS = {
    "a colon": re.compile(":"),
    "a line break or another control character": re.compile(r"[\x00-\x1f]"),
    "a space at either end": re.compile(r"\A | \Z"),
}
_FILTERS = {"nearest": "Nearest, Nearest", "linear": "Linear, Linear", "mipmap": "MipMapLinearLinear, Linear"}


class _Region(NamedTuple):
    name: str
    frame: Frame
    number: int | None = None


def _write(atlas: Atlas, target: Target) -> Export:
    atlas, notes = with_texture_as_pages(atlas), []
    if atlas.premultiplied:  # its loader keeps `pma`, but no batch reads it
        notes.append("in libGDX, call batch.setBlendFunction(GL20.GL_ONE, GL20.GL_ONE_MINUS_SRC_ALPHA)")
    if atlas.filter == "mipmap" and atlas.pages[0].textures:
        # Under a mipmap filter, its loader calls glGenerateMipmap over the levels of the file.
        atlas = atlas._replace(filter="linear")
        notes.append("in libGDX, call setFilter(MipMapLinearLinear, Linear) on each of the atlas's textures")
    regions = _regions(atlas)
    raise_all(
        f"{name!r}: the libgdx format cannot hold a name with {fault}; rename it"
        for name in [*(page.file for page in atlas.pages), *(region.name for region in regions)]
        for fault, pattern in _FAULTS.items()
        if pattern.search(name)
    )
    pages = [list(_page(atlas, page)) for page in atlas.pages]
    for region in regions:
        pages[region.frame.image] += _region(region)
    return Export({target.file(): "\n".join(map(text_of, pages))}, notes=tuple(notes))


def _regions(atlas: Atlas) -> list[_Region]:
    """Each animation's steps under its key, then each frame under its own name."""
    keyed = animation_keys(atlas.sequences)
    steps = [
        _Region(key, atlas.frames[step.frame], number if len(sequence.steps) > 1 else None)
        for key, sequence in keyed.items()
        for number, step in enumerate(sequence.steps)
    ]
    # A frame with an animation's name would become one more of its steps.
    played = {step.frame.name for step in steps}
    raise_all(
        f"{name}: in the libgdx format, the animation of this name hides the frame, which no animation "
        "plays; rename it, or leave out --strip-extension"
        for name in keyed
        if name in atlas.frames and name not in played
    )
    return steps + [_Region(name, frame) for name, frame in atlas.frames.items() if name not in keyed]


def _page(atlas: Atlas, page: Page) -> Iterator[str]:
    yield page.file
    yield f"size: {page.size.w}, {page.size.h}"
    yield from ("format: RGBA8888", f"filter: {_FILTERS[atlas.filter]}", "repeat: none")
    if atlas.premultiplied:
        yield "pma: true"
    if atlas.scale != 1:
        yield f"scale: {atlas.scale}"


def _region(region: _Region) -> Iterator[str]:
    name, frame, number = region
    x, y, w, h = frame.only_piece.rectangle
    yield name
    if number is not None:
        yield f"  index: {number}"
    yield f"  bounds: {x}, {y}, {w}, {h}"
    if is_trimmed(frame):
        left, top = frame.only_piece.offset
        yield f"  offsets: {left}, {frame.size.h - top - h}, {frame.size.w}, {frame.size.h}"  # y runs up
    if insets := frame.marks.nine_slice:
        yield f"  split: {insets.left}, {insets.right}, {insets.top}, {insets.bottom}"
    if box := frame.marks.content:
        pads = box.x, frame.size.w - box.x - box.w, box.y, frame.size.h - box.y - box.h
        yield f"  pad: {', '.join(str(round_half_up(max(pad, 0))) for pad in pads)}"


LIBGDX = Format(
    extension=".atlas",
    write=_write,
    states_filter=True,
    needs_bleed="if filtered",
    premultiplied=True,
    pattern=r"\nformat: RGBA8888\nfilter: .*\nrepeat: none\n",
    carries=frozenset({"nine-slices", "content boxes"}),
    textures=TextureSupport(engine="libGDX", loads=in_container("ktx", ENCODING_NAMES), alpha=None),
)
