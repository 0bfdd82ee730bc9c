"""The commonest edit: frames are repainted, and nothing else about them changes.

The plan, the layout and the metadata then stay as they are. So only the repainted files go through the
stages, and their tiles are drawn over the old pages. Wherever that is not certain, the answer is None, and
the whole atlas goes through the stages.
"""

from collections import Counter
from typing import NamedTuple

from atlaspack.building.freshness import locked_outputs
from atlaspack.building.lock_entries import repainted_text
from atlaspack.building.locked_layout import LockedScale, locked_scale
from atlaspack.building.old_outputs import OldOutputs
from atlaspack.building.outputs import compare_pages, with_encoded
from atlaspack.building.page_files import page_files
from atlaspack.building.recipes import recipes_of
from atlaspack.building.records import Output, RunOptions
from atlaspack.building.reuse import may_reuse, old_pages_of
from atlaspack.building.survey import Survey
from atlaspack.config.rules import parse_rules
from atlaspack.decode.key_notes import is_noted_alike
from atlaspack.decode.sprites import trim_frames
from atlaspack.draw.pages import draw_over
from atlaspack.encode.formats import encode_pages
from atlaspack.errors import AtlasError
from atlaspack.imaging.old_pages import OldPages
from atlaspack.plan.read_files import read_files
from atlaspack.records import FrameSource, Place, Source, Sprite, Trimmed
from atlaspack.store.lock import Lock
from atlaspack.store.places import LockedFrame, checksums_in, first_frame

# If the attempt fails, its decoding is done again. That must cost less than planning every frame would.
_PIXELS_FOR_EACH_FRAME = 3000


class Repainted(NamedTuple):
    outputs: list[Output]  # all of the atlas's
    places: dict[str, list[str]]  # the lock's new entries for the repainted files


class _Frame(NamedTuple):
    source: FrameSource
    locked: LockedFrame
    old: Trimmed
    new: Trimmed


def repaint(survey: Survey, lock: Lock, run: RunOptions) -> Repainted | None:
    if survey.last_build.leftovers or not (sources := _repainted_sources(survey, lock)):
        return None
    scales = [
        locked_scale(lock, scale, [source.file.name for source in sources])
        for scale in sorted(survey.settings.scales, reverse=True)
    ]
    if not all(locked and may_reuse(locked, survey, run) and _has_shapes(locked) for locked in scales):
        return None
    disk = OldOutputs(survey)
    intact = {path: disk.get(path) for path in locked_outputs(survey, lock)}
    if not all(old and old.is_intact for old in intact.values()):
        return None
    try:
        done = _through_the_stages(sources, list(filter(None, scales)), lock, disk, survey, run)
    except AtlasError:  # the whole build reports it, along with any other
        return None
    if done is None:
        return None
    pages = {output.path: output for output in done.outputs}
    outputs = [
        pages.get(path)
        or Output(path=path, is_page=False, data=old.data, digest=old.digest, change=None, is_new=False)
        for path, old in intact.items()
        if old
    ]
    return done._replace(outputs=outputs)


def _repainted_sources(survey: Survey, lock: Lock) -> list[Source]:
    """Empty if anything but the content of some files has changed."""
    old, new = lock.fingerprint, survey.fingerprint
    if old._replace(sources=new.sources) != new or old.sources.keys() != new.sources.keys():
        return []
    edited = {name for name, _ in new.sources.items() - old.sources.items()}
    return [
        source
        for source in survey.scan.sources
        if source.file.name in edited
        or (
            (source.marker or source.companions)
            and any(f and f.name in edited for f in (source.marker, *source.companions))
        )
    ]


def _has_shapes(locked: LockedScale) -> bool:
    """The lock has none where the metadata or the layout depends on the pixels."""
    return all(file and first_frame(file).shape for file in locked.files.values())


def _through_the_stages(
    sources: list[Source],
    scales: list[LockedScale],
    lock: Lock,
    disk: OldOutputs,
    survey: Survey,
    run: RunOptions,
) -> Repainted | None:
    settings = survey.settings
    run.progress.stage("plan")
    read = read_files(sources, parse_rules(survey.scan.rules), settings, run.workers)
    planned: dict[str, dict[str, FrameSource]] = {source.file.name: {} for source in sources}
    for frame in (frame.frame_source for clip in read.clips for frame in clip.frames):
        planned[frame.source.file.name][frame.part] = frame
    pixels = sum(frame.size.area for file in planned.values() for frame in file.values())
    if read.problems or pixels > _PIXELS_FOR_EACH_FRAME * lock.summary.frames:
        return None
    if any(first_frame(file).shape != read.shapes.get(name) for name, file in scales[0].files.items()):
        return None

    run.progress.stage("decode")
    checksums = checksums_in(lock.places)
    drawn, places = [], {name: list[str]() for name in planned}
    for locked in scales:
        old_pages, frames = old_pages_of(locked, {}, disk, survey), _decoded(planned, locked, survey, run)
        if frames is None or (sprites := _new_sprites(frames, old_pages, checksums)) is None:
            return None
        drawn.append((locked, draw_over(old_pages, sprites, settings)))
        for one in frames:
            text = repainted_text(one.source, one.locked, one.new, locked.scale)
            places[one.source.source.file.name].append(text)

    run.progress.stage("encode")
    outputs = []
    for locked, layers in drawn:
        files = page_files(layers, locked.layout.page_labels, locked.scale, disk, survey, run.workers)
        pages, to_encode = compare_pages(files, (), disk, survey, run)
        outputs += with_encoded(
            files, pages, disk, encode_pages(to_encode, settings, run.workers, run.progress)
        )
    return Repainted(outputs=outputs, places=places)


def _decoded(
    planned: dict[str, dict[str, FrameSource]], locked: LockedScale, survey: Survey, run: RunOptions
) -> list[_Frame] | None:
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
        _Frame(frame, old, old.trimmed, new)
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


def _new_sprites(
    frames: list[_Frame], old_pages: OldPages, checksums: Counter[int]
) -> dict[Place, Sprite] | None:
    """None if a frame's rectangle changes, or the notes might, or if it is or becomes a duplicate."""
    if not all(map(all, old_pages.layers)) or any(f.old.area != f.new.area for f in frames):
        return None
    repainted = [frame for frame in frames if not _has_same_pixels(frame, old_pages)]
    after = (
        checksums - Counter(f.old.checksum for f in repainted) + Counter(f.new.checksum for f in repainted)
    )
    if not all(is_noted_alike(frame.old, frame.new, old_pages) for frame in frames):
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


def _has_same_pixels(frame: _Frame, old_pages: OldPages) -> bool:
    old, new = frame.old, frame.new
    if old.checksum != new.checksum or not old.old:
        return False
    sprite = old.old._replace(companions=tuple(map(bool, frame.source.source.companions)))
    return old_pages.taken_back(sprite, old.area.size, old.checksum) == new.layers


def _is_alone(trimmed: Trimmed, checksums: Counter[int]) -> bool:
    mirror = trimmed.mirror_checksum
    return checksums[trimmed.checksum] == 1 and (
        mirror in (None, trimmed.checksum) or mirror not in checksums
    )
