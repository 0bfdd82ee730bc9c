"""Giving frames their final names."""

from atlaspack.config.settings import Settings
from atlaspack.errors import raise_all
from atlaspack.plan.cells import Cell
from atlaspack.plan.drafts import Draft
from atlaspack.records import FrameSource, Marks, PlannedFrame
from atlaspack.util.geometry import Point
from atlaspack.util.text import natural_key


class Frames:
    """Collects the frames of all sequences. A picture that needs other marks becomes a second frame."""

    def __init__(self, settings: Settings) -> None:
        self._prefix = settings.prefix or ""
        self._strip_extension = settings.strip_extension
        self._unplaced = Point(0, 0) if settings.anchor == "top-left" else None
        self._frames: dict[str, tuple[FrameSource, Marks]] = {}
        self._seconds: dict[str, list[str]] = {}  # the names of a plain name's other frames
        self._clashes: list[str] = []

    def plain_name(self, picture: FrameSource) -> str:
        file = picture.source.file.name
        return self._prefix + (file.rpartition(".")[0] if self._strip_extension else file) + picture.part

    def add(self, cell: Cell, draft: Draft | None) -> str:
        picture, marks, painted = cell.picture, cell.marks, cell.painted
        if marks.points or painted.points:
            marks = marks._replace(points=dict(sorted({**marks.points, **painted.points}.items())))
        if anchor := painted.anchor or (None if marks.anchor else self._unplaced):
            marks = marks._replace(anchor=anchor)
        name = self.plain_name(picture)
        first = self._frames.setdefault(name, (picture, marks))
        if first[0] is not picture and first[0] != picture:
            self._clash(name, first[0], picture)
        if draft is None or first[1] == marks:
            return name
        seconds = self._seconds.setdefault(name, [])
        for second in seconds:
            if self._frames[second][1] == marks:
                return second
        second = f"{name}#{draft.animation}"
        if second in self._frames or draft.animation.isdigit():
            second = f"{name}#{draft.label}"
        while second in self._frames:
            second += "+"
        seconds.append(second)
        self._frames[second] = picture, marks
        return second

    def finish(self, read: list[Cell]) -> tuple[list[FrameSource], dict[str, PlannedFrame]]:
        """The pictures and the frames, in natural name order; with those that no sequence plays."""
        seen = {id(picture) for picture, _ in self._frames.values()}
        for cell in read:
            if id(cell.picture) not in seen:
                self.add(cell, None)
        raise_all(self._clashes)
        pictures: list[FrameSource] = []
        indices: dict[str, int] = {}
        planned = {}
        for name in sorted(self._frames, key=natural_key):
            picture, marks = self._frames[name]
            index = indices.setdefault(picture.name, len(pictures))
            if index == len(pictures):
                pictures.append(picture)
            planned[name] = PlannedFrame(name=name, source_index=index, marks=marks)
        return pictures, planned

    def _clash(self, name: str, one: FrameSource, other: FrameSource) -> None:
        if one.source.file == other.source.file:
            self._clashes.append(
                f"{one.source.file.path}: two of its parts are both {name}; rename the region"
            )
            return
        files = " and ".join(sorted(picture.source.file.path for picture in (one, other)))
        way_out = ", or leave out --strip-extension" if self._strip_extension else ""
        self._clashes.append(f"{files} both give a frame named {name}; rename one{way_out}")
