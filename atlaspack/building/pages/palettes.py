"""Giving a scale's pages their palette, unless the lock shows that the reduced pages on disk are right."""

from pathlib import Path

from atlaspack.building.file_names import page_path
from atlaspack.building.inputs import Inputs
from atlaspack.building.rebuild.up_to_date import output_digest
from atlaspack.building.records import DrawnPages, Packed, RunOptions
from atlaspack.draw.palette import index_pages, is_palette_note, needs_reducing
from atlaspack.draw.palette.sources import tile_sources
from atlaspack.encode.formats import page_format_of
from atlaspack.imaging.drawing import Drawing
from atlaspack.records import DecodedFrames
from atlaspack.store.lock import Lock, LossyFile
from atlaspack.util.files import read_if_present


def with_palette(
    layers: dict[str, list[Drawing]], decoded: DecodedFrames, packed: Packed, inputs: Inputs, run: RunOptions
) -> DrawnPages:
    settings, pages = inputs.settings, layers[""]
    lossy = {}
    if needs_reducing(pages, settings):
        for label, page in zip(packed.layout.page_labels, pages, strict=True):
            lossy[_path(inputs, decoded.scale, label)] = LossyFile(digest=page.digest())
        lock = inputs.last_build.lock
        if lock and _can_skip_reducing(inputs, run) and _are_pages_intact(lock, inputs, lossy):
            notes = list(filter(is_palette_note, lock.summary.notes))
            return DrawnPages(layers=layers, notes=notes, inputs=lossy, kept=tuple(lossy))
    indexed = index_pages(pages, tile_sources(decoded, packed.layout), settings, inputs.palette)
    return DrawnPages(layers=layers | {"": indexed.pages}, notes=[indexed.note], inputs=lossy)


def _can_skip_reducing(inputs: Inputs, run: RunOptions) -> bool:
    """Textures, a hash in a page's name and the preview are all made of the reduced pixels."""
    return not (run.force or run.is_preview or inputs.settings.hashes_pages)


def _are_pages_intact(lock: Lock, inputs: Inputs, lossy: dict[Path, LossyFile]) -> bool:
    """Whether the pages on disk were reduced from these very pixels, and under these settings."""
    return lock.fingerprint == inputs.fingerprint and all(
        lock.lossy.get(name := inputs.name_in_lock(path)) == reduced_from
        and lock.outputs.get(name) == output_digest(read_if_present(path) or b"")
        for path, reduced_from in lossy.items()
    )


def _path(inputs: Inputs, scale: float, label: int | str) -> Path:
    return page_path(inputs.settings, scale, label, "", page_format_of(inputs.settings))
