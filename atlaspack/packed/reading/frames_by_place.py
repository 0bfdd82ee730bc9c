"""For the formats whose animations repeat a frame's rectangle rather than its name."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import cycle

from atlaspack.packed.records import PackedAtlas
from atlaspack.records import PackedFrame


def frames_by_place(atlas: PackedAtlas, frames: Iterable[PackedFrame]) -> dict[Hashable, Iterator[int]]:
    """Adds them to the atlas. Frames with the same pixels share a place, and their indices come in turn."""
    indices: dict[Hashable, list[int]] = {}
    for frame in frames:
        indices.setdefault(frame.place, []).append(atlas.add_frame(frame))
    return {place: cycle(alike) for place, alike in indices.items()}
