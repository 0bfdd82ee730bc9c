"""Tags as the steps that they play."""

from atlaspack.errors import MAX_FRAMES, MAX_FRAMES_IN_FILE, AtlasError
from atlaspack.imaging.readers.aseprite.document import NAME, TagRange
from atlaspack.imaging.readers.records import Tag
from atlaspack.imaging.readers.refusals import unsupported

_FORWARD, _REVERSE, _PINGPONG, _PINGPONG_REVERSE = range(4)


def unroll_tags(ranges: list[TagRange], frame_count: int) -> tuple[Tag, ...]:
    tags = []
    total = 0
    for tag in ranges:
        # A tag may reach past the last frame; only the frames that exist are played.
        if frames := range(tag.first, min(tag.last + 1, frame_count)):
            tags.append(Tag(name=tag.name, steps=_unroll(tag, frames), loops=tag.repeat == 0))
            total += len(tags[-1].steps)
        if total > MAX_FRAMES:
            raise AtlasError(f"its tags play more than the limit of {MAX_FRAMES:,} frames; remove some")
    return tuple(tags)


def _unroll(tag: TagRange, frames: range) -> tuple[int, ...]:
    if tag.direction > _PINGPONG_REVERSE:
        raise unsupported(NAME, f'the direction {tag.direction} in tag "{tag.name}"')
    cycle = list(frames[::-1] if tag.direction in (_REVERSE, _PINGPONG_REVERSE) else frames)
    repeated_length = len(frames) * tag.repeat
    if tag.direction in (_PINGPONG, _PINGPONG_REVERSE) and len(frames) > 1:
        cycle += cycle[-2:0:-1]
        # Each way is one repeat, and the frame where the direction changes is shown once.
        repeated_length = (len(frames) - 1) * tag.repeat + 1
    if tag.repeat == 0:
        return tuple(cycle)
    if repeated_length > MAX_FRAMES_IN_FILE:
        raise AtlasError(
            f'tag "{tag.name}" plays {repeated_length:,} frames in its {tag.repeat:,} repeats, '
            f"over the limit of {MAX_FRAMES_IN_FILE:,}; repeat it less, or let it loop"
        )
    return tuple(cycle[step % len(cycle)] for step in range(repeated_length))
