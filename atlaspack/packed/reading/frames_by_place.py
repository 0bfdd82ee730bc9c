"""For the formats whose animations repeat a frame's rectangle rather than its name."""

from collections import deque
from collections.abc import Hashable, Iterable


class FramesByPlace:
    """Finds a frame by its place. Frames with the same pixels share one, and are handed out in turn."""

    def __init__(self, frames: Iterable[tuple[Hashable, int]]) -> None:
        self._frames: dict[Hashable, deque[int]] = {}
        for place, index in frames:
            self.add(place, index)

    def add(self, place: Hashable, index: int) -> None:
        self._frames.setdefault(place, deque()).append(index)

    def __contains__(self, place: Hashable) -> bool:
        return place in self._frames

    def take(self, place: Hashable) -> int:
        frames = self._frames[place]
        frames.rotate(-1)
        return frames[-1]
