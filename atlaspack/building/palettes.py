"""Giving a scale's pages their palette, unless the lock shows that the reduced pages on disk are right.

Keeping those saves time. It also leaves alone the pages of release 1.0, which chose other colours.
"""

from pathlib import Path

from atlaspack.building.freshness import output_digest
from atlaspack.building.locked_layout import locked_scale
from atlaspack.building.naming import page_path
from atlaspack.building.records import DrawnPages, Packed, RunOptions
from atlaspack.building.survey import Survey
from atlaspack.draw.palette import index_pages, is_palette_note, needs_reducing
from atlaspack.draw.palette.sources import tile_sources
from atlaspack.encode.formats import page_format_of
from atlaspack.imaging.drawing import Drawing
from atlaspack.records import DecodedFrames, Layout
from atlaspack.store.lock import Lock, LossyFile
from atlaspack.util.files import read_if_present


def with_palette(
    layers: dict[str, list[Drawing]], decoded: DecodedFrames, packed: Packed, survey: Survey, run: RunOptions
) -> DrawnPages:
    settings, pages = survey.settings, layers[""]
    inputs = {}
    if needs_reducing(pages, settings):
        for label, page in zip(packed.layout.page_labels, pages, strict=True):
            inputs[_path(survey, decoded.scale, label)] = LossyFile(digest=page.digest())
        lock = survey.last_build.lock
        if lock and _can_skip_reducing(survey, run) and _has_same_layout(lock, decoded, packed.layout):
            # Release 1.0 stored no digests. Its pages are known by the fingerprint and the layout alone.
            locked = {path: old for path in inputs if (old := lock.lossy.get(survey.name_in_lock(path)))}
            if locked in (inputs, {}) and _are_pages_intact(lock, survey):
                notes = list(filter(is_palette_note, lock.summary.notes))
                return DrawnPages(layers=layers, notes=notes, inputs=locked, kept=tuple(inputs))
    indexed = index_pages(pages, tile_sources(decoded, packed.layout), settings, survey.palette)
    return DrawnPages(layers=layers | {"": indexed.pages}, notes=[indexed.note], inputs=inputs)


def _can_skip_reducing(survey: Survey, run: RunOptions) -> bool:
    """Textures, a hash in a page's name and the preview are all made of the reduced pixels."""
    return not (run.force or run.is_preview or survey.settings.hashes_pages)


def _has_same_layout(lock: Lock, decoded: DecodedFrames, layout: Layout) -> bool:
    locked = locked_scale(lock, decoded.scale)
    if locked is None or locked.layout.pages != layout.pages:
        return False
    for frame, pieces, places in zip(decoded.frame_sources, decoded.pieces, layout.places, strict=True):
        old = locked.files.get(frame.source.file.name, {}).get(frame.part)
        cuts = [(piece.crop, piece.offset, piece.flipped) for piece in pieces if piece.crop]
        if (
            not old
            or old.places != list(places)
            or cuts != [(p.crop, p.offset, p.flipped) for p in old.pieces]
        ):
            return False
    return True


def _are_pages_intact(lock: Lock, survey: Survey) -> bool:
    """Whether the inputs, and the art's pages at every scale, match the lock's hashes."""
    if lock.fingerprint != survey.fingerprint:
        return False
    for scale in survey.settings.scales:
        layout = lock.layouts.get(str(scale))
        for label in layout.page_labels if layout else ():
            path = _path(survey, scale, label)
            if output_digest(read_if_present(path) or b"") != lock.outputs.get(survey.name_in_lock(path)):
                return False
    return True


def _path(survey: Survey, scale: float, label: int | str) -> Path:
    return page_path(survey.settings, scale, label, "", page_format_of(survey.settings))
