"""The frames of edited files, held against the lock: whether only their pixels have changed."""

from collections import Counter
from typing import NamedTuple

from atlaspack.building.locked_layout import LockedScale
from atlaspack.building.recipes import recipes_of
from atlaspack.building.records import RunOptions
from atlaspack.building.survey import Survey
from atlaspack.decode.key_notes import is_noted_alike
from atlaspack.decode.sprites import trim_frames
from atlaspack.imaging.last_pages import LastPages
from atlaspack.records import FrameSource, Place, Source, Sprite, Trimmed
from atlaspack.store.places import LockedFrame


class RepaintedFrame(NamedTuple):
    source: FrameSource
    locked: LockedFrame
    old: Trimmed
    new: Trimmed


def decoded_again(
    planned: dict[str, dict[str, FrameSource]], locked: LockedScale, survey: Survey, run: RunOptions
) -> list[RepaintedFrame] | None:
    """The frames that the lock has of these files."""
    settings = survey.settings
    pairs: list[tuple[FrameSource, LockedFrame]] = []
    for name, file in locked.files.items():
        frames = [frame for part in file if (frame := _frame_source(part, planned[name]))]
        first, *others = file.values()
        as_locked = [frame._replace(source=_with_digests(frame.source, locked.digests)) for frame in frames]
        if (
            len(frames) != len(file)
            or recipes_of(as_locked, locked.scale, settings).get(name, "") != first.recipe
        ):
            return None
        first = first._replace(recipe=recipes_of(frames, locked.scale, settings).get(name, ""))
        pairs += zip(frames, (first, *others), strict=True)
    trimmed, problems = trim_frames(
        [frame for frame, _ in pairs], settings, locked.scale, run.workers, run.progress
    )
    found = [
        RepaintedFrame(frame, old, old.trimmed, new)
        for (frame, old), new in zip(pairs, trimmed, strict=True)
        if old.trimmed
    ]
    return None if problems or len(found) != len(pairs) else found


def _frame_source(part: str, planned: dict[str, FrameSource]) -> FrameSource | None:
    """A part that the file itself does not have is a mirror that a rule made. The recipe confirms it."""
    if part in planned or not part:
        return planned.get(part)
    original = _frame_source(part.rpartition("#")[0], planned)
    return original and original._replace(part=part, mirrored=not original.mirrored)


def _with_digests(source: Source, digests: dict[str, str]) -> Source:
    return source._replace(
        companions=tuple(c and c._replace(digest=digests[c.name]) for c in source.companions)
    )


def new_sprites(
    frames: list[RepaintedFrame], last_pages: LastPages, checksums: Counter[int]
) -> dict[Place, Sprite] | None:
    """None if a frame's rectangle changes, or the notes might, or if it is or becomes a duplicate."""
    if not all(map(all, last_pages.layers)) or any(f.old.area != f.new.area for f in frames):
        return None
    repainted = [frame for frame in frames if not _has_same_pixels(frame, last_pages)]
    after = (
        checksums - Counter(f.old.checksum for f in repainted) + Counter(f.new.checksum for f in repainted)
    )
    if not all(is_noted_alike(frame.old, frame.new, last_pages) for frame in frames):
        return None
    sprites = {}
    for frame in repainted:
        if not (_is_alone(frame.old, checksums) and _is_alone(frame.new, after)):
            return None
        sprites[frame.locked.places[0]] = Sprite(
            size=frame.new.area.size,
            layers=frame.new.layers,
            extrude=frame.locked.extrude,
            stays_upright=frame.source.stays_upright,
            checksum=frame.new.checksum,
        )
    return sprites


def _has_same_pixels(frame: RepaintedFrame, last_pages: LastPages) -> bool:
    old, new = frame.old, frame.new
    if old.checksum != new.checksum or not old.old:
        return False
    sprite = old.old._replace(companions=tuple(map(bool, frame.source.source.companions)))
    return last_pages.taken_back(sprite, old.area.size, old.checksum) == new.layers


def _is_alone(trimmed: Trimmed, checksums: Counter[int]) -> bool:
    mirror = trimmed.mirror_checksum
    return checksums[trimmed.checksum] == 1 and (
        mirror in (None, trimmed.checksum) or mirror not in checksums
    )
