"""Giving frames their final names."""

from collections.abc import Hashable

from atlaspack.errors import raise_all
from atlaspack.plan.sequences.drafts import Draft
from atlaspack.records import NO_MARKS, ClipFrame, FrameSource, Marks, PlannedFrame
from atlaspack.util.geometry import Point
from atlaspack.util.text import natural_key


class FrameNames:
    """Collects the frames of all sequences. The same pixels with other marks are a variant, named apart."""

    def __init__(self, *, prefix: str, default_anchor: Point | None) -> None:
        self._prefix = prefix
        self._default_anchor = default_anchor
        self._frames: dict[str, tuple[FrameSource, Marks]] = {}
        self._variants: dict[Hashable, list[str]] = {}  # their names, by plain name, anchor, points and boxes
        self._clashes: list[str] = []

    def plain_name(self, frame_source: FrameSource) -> str:
        file = frame_source.source.file.name.rsplit(".", frame_source.stripped_extensions)[0]
        return self._prefix + file + frame_source.part

    def add(self, frame: ClipFrame, draft: Draft | None) -> str:
        """Returns the frame's name. A variant is named after the `draft` that plays it."""
        frame_source, marks = frame.frame_source, self._final_marks(frame)
        name = self.plain_name(frame_source)
        first_source, first_marks = self._frames.setdefault(name, (frame_source, marks))
        if first_source is not frame_source and first_source != frame_source:
            self._note_clash(name, first_source, frame_source)
        if draft is None or first_marks == marks:
            return name
        variants = self._variants.setdefault(
            (name, marks.anchor, *marks.points.items(), *marks.boxes.values()), []
        )
        for variant in variants:
            if self._frames[variant] == (frame_source, marks):
                return variant
        variant = f"{name}#{draft.animation}"
        if variant in self._frames or draft.animation.isdigit():
            variant = f"{name}#{draft.label}"
        while variant in self._frames:
            variant += "+"
        variants.append(variant)
        self._frames[variant] = frame_source, marks
        return variant

    def finish(self, all_frames: list[ClipFrame]) -> tuple[list[FrameSource], dict[str, PlannedFrame]]:
        """The frame sources and the frames, in natural name order, with those that no sequence plays."""
        seen = {id(frame_source) for frame_source, _ in self._frames.values()}
        for frame in all_frames:
            if id(frame.frame_source) not in seen:
                self.add(frame, None)
        raise_all(self._clashes)
        frame_sources: list[FrameSource] = []
        indices: dict[str, int] = {}
        planned = {}
        for name in sorted(self._frames, key=natural_key):
            frame_source, marks = self._frames[name]
            index = indices.setdefault(frame_source.name, len(frame_sources))
            if index == len(frame_sources):
                frame_sources.append(frame_source)
            planned[name] = PlannedFrame(name=name, source_index=index, marks=marks)
        return frame_sources, planned

    def _final_marks(self, frame: ClipFrame) -> Marks:
        marks, painted = frame.marks, frame.painted
        if painted is marks is NO_MARKS and not self._default_anchor:
            return marks
        if marks.points or painted.points:
            marks = marks._replace(points=dict(sorted({**marks.points, **painted.points}.items())))
        if painted.boxes:
            marks = marks._replace(
                boxes=dict(sorted({**marks.boxes, **painted.boxes}.items())),
                visible_boxes=tuple(name for name in marks.visible_boxes if name not in painted.boxes),
            )
        if anchor := painted.anchor or (None if marks.anchor else self._default_anchor):
            marks = marks._replace(anchor=anchor)
        return marks

    def _note_clash(self, name: str, one: FrameSource, other: FrameSource) -> None:
        if one.source.file == other.source.file:
            self._clashes.append(
                f"{one.source.file.path}: two of its frames are both named {name}; "
                "rename the region, slice or layer"
            )
            return
        files = " and ".join(sorted((one.source.file.path, other.source.file.path)))
        way_out = (
            ", or leave out --strip-extension" if one.stripped_extensions or other.stripped_extensions else ""
        )
        self._clashes.append(f"{files} both give a frame named {name}; rename one{way_out}")
