"""What Aseprite adds to TexturePacker's JSON: inner padding, durations, tags and slices."""

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import Header, Slice, SliceKey
from atlaspack.imaging.readers.aseprite.document import TagRange
from atlaspack.imaging.readers.aseprite.tags import unroll_tags
from atlaspack.packed.reading.fields import Fields
from atlaspack.packed.records import PackedAtlas
from atlaspack.plan.files.slices import canvas_marks
from atlaspack.records import DEFAULT, NO_MARKS, PackedSequence, PackedStep
from atlaspack.util.geometry import Rect, Size

_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")

Timeline = list[tuple[int, Fields]]  # for each entry of the file, the frame's index in the atlas


def inner_padding(entry: Fields, on_page: Size) -> int:
    """Aseprite counts this padding in `frame`, on every side, but not in `spriteSourceSize`."""
    kept = entry.values.get("spriteSourceSize")
    if "duration" not in entry or not isinstance(kept, dict):
        return 0
    w, h = kept.get("w"), kept.get("h")
    if not isinstance(w, int) or not isinstance(h, int):
        return 0
    extra = on_page.w - w
    return extra // 2 if extra > 0 and extra % 2 == 0 and extra == on_page.h - h else 0


def read_timeline(atlas: PackedAtlas, meta: Fields, timeline: Timeline) -> None:
    if any("duration" in entry for _, entry in timeline) or "frameTags" in meta:
        with atlas.optional():
            _read_tags(atlas, meta, timeline)
        with atlas.optional():
            _read_slices(atlas, meta, timeline)


def _read_tags(atlas: PackedAtlas, meta: Fields, timeline: Timeline) -> None:
    steps = [PackedStep(frame=frame, duration=entry.real("duration", 0) or None) for frame, entry in timeline]
    ranges = [_tag_range(tag) for tag in meta.parts("frameTags")]
    try:
        tags = unroll_tags(ranges, len(steps))
    except AtlasError as error:
        raise error.about(meta.label) from None
    for tag in tags:
        atlas.add_sequence(
            PackedSequence(key=tag.name, steps=tuple(steps[n] for n in tag.steps), loops=tag.loops)
        )
    # As in an Aseprite file, the rest is one animation. In our own export, it is what nothing plays.
    if meta.values.get("app") != "atlaspack":
        untagged = sorted(set(range(len(steps))).difference(*(tag.steps for tag in tags)))
        atlas.add_sequence(PackedSequence(key=DEFAULT, steps=tuple(steps[n] for n in untagged)))


def _tag_range(tag: Fields) -> TagRange:
    direction = tag.text("direction", "forward")
    if direction not in _DIRECTIONS:
        raise AtlasError(f"{tag.label}: 'direction' must be one of {', '.join(_DIRECTIONS)}")
    return TagRange(
        name=tag.text("name"),
        first=max(0, tag.number("from")),
        last=tag.number("to"),
        direction=_DIRECTIONS.index(direction),
        repeat=max(0, round(tag.real("repeat", 0))),
    )


def _read_slices(atlas: PackedAtlas, meta: Fields, timeline: Timeline) -> None:
    """They mean what they do in an Aseprite file."""
    slices = tuple(
        Slice(name=part.text("name"), keys=tuple(map(_slice_key, part.parts("keys"))))
        for part in meta.parts("slices")
    )
    if not (slices and timeline):
        return
    atlas.count_work(len(slices) * sum(len(one.keys) for one in slices))
    w, h = atlas.frames[timeline[0][0]].size
    try:
        marks = list(canvas_marks(Header(width=w, height=h, steps=len(timeline), slices=slices), {}))
    except AtlasError as error:
        raise error.about(meta.label) from None
    for (index, _), own in zip(timeline, marks, strict=True):
        if own != NO_MARKS:
            atlas.frames[index] = atlas.frames[index]._replace(marks=own)


def _slice_key(key: Fields) -> SliceKey:
    bounds = key.part("bounds")
    return SliceKey(
        step=key.number("frame"),
        bounds=Rect(*(round(bounds.real(side)) for side in "xywh")),
        center=key.part("center").rectangle() if "center" in key else None,
        pivot=key.part("pivot").point() if "pivot" in key else None,
    )
