"""The commonest edit: frames are repainted, and nothing else about them changes.

The plan, the layout and the metadata then stay as they are. So only the repainted files go through the
stages, and their tiles are drawn over the old pages. Wherever that is not certain, the answer is None, and
the whole atlas goes through the stages.
"""

from typing import NamedTuple

from atlaspack.building.disk import OutputsOnDisk
from atlaspack.building.freshness import locked_outputs
from atlaspack.building.lock_entries import repainted_text
from atlaspack.building.locked_layout import LockedScale, locked_scale
from atlaspack.building.outputs import compare_pages, with_encoded
from atlaspack.building.page_files import page_files
from atlaspack.building.records import Output, RunOptions
from atlaspack.building.repainted_frames import decoded_again, new_sprites
from atlaspack.building.reuse import last_pages_of, may_reuse
from atlaspack.building.survey import Survey
from atlaspack.config.rules import parse_rules
from atlaspack.draw.pages import draw_over
from atlaspack.encode.formats import encode_pages
from atlaspack.errors import AtlasError
from atlaspack.plan.read_files import read_files
from atlaspack.records import FrameSource, Source
from atlaspack.store.lock import Lock
from atlaspack.store.places import first_frame
from atlaspack.store.read_places import checksums_in

# If the attempt fails, its decoding is done again. That must cost less than planning every frame would.
_PIXELS_FOR_EACH_FRAME = 3000


class Repainted(NamedTuple):
    outputs: list[Output]  # all of the atlas's
    places: dict[str, list[str]]  # the lock's new entries for the repainted files


def repaint(survey: Survey, lock: Lock, run: RunOptions) -> Repainted | None:
    if survey.last_build.leftovers or not (sources := _repainted_sources(survey, lock)):
        return None
    scales = [
        locked_scale(lock, scale, [source.file.name for source in sources])
        for scale in sorted(survey.settings.scales, reverse=True)
    ]
    if not all(locked and may_reuse(locked, survey, run) and _has_shapes(locked) for locked in scales):
        return None
    disk = OutputsOnDisk(survey)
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
    disk: OutputsOnDisk,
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
        last_pages, frames = (
            last_pages_of(locked, {}, disk, survey),
            decoded_again(planned, locked, survey, run),
        )
        if frames is None or (sprites := new_sprites(frames, last_pages, checksums)) is None:
            return None
        drawn.append((locked, draw_over(last_pages, sprites, settings)))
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
