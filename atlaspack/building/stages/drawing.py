"""The draw stage: the pages, and the files that each of them is to become."""

from pathlib import Path
from typing import NamedTuple

from atlaspack import lazy
from atlaspack.building.disk import OutputsOnDisk
from atlaspack.building.file_names import formats_of_page, page_path
from atlaspack.building.inputs import Inputs
from atlaspack.building.records import LastScale, Packed, RunOptions
from atlaspack.config.settings import Settings
from atlaspack.draw.changes import with_exact_changes
from atlaspack.draw.pages import draw_pages
from atlaspack.encode.records import PageFile, PageFormat
from atlaspack.errors import AtlasError
from atlaspack.imaging.drawing import Drawing
from atlaspack.util.files import digest_of


class Drawn(NamedTuple):
    files: list[PageFile]  # the pages, then those of each companion; each image is followed by its textures
    notes: list[str]


def draw_page_files(packed: Packed, last: LastScale, inputs: Inputs, run: RunOptions) -> Drawn:
    run.progress.stage("draw")
    settings, notes = inputs.settings, []
    pages = draw_pages(packed.frames, packed.layout, settings, last.pages, run.workers)
    if settings.has_palette:
        indexed = lazy.palette.index_pages(pages[""], packed.frames, packed.layout, settings, inputs.palette)
        pages[""], notes = indexed.pages, [indexed.note]
    return Drawn(files=_files_of(pages, packed, last.disk, inputs, run.workers), notes=notes)


def _files_of(
    pages: dict[str, list[Drawing]], packed: Packed, disk: OutputsOnDisk, inputs: Inputs, workers: int
) -> list[PageFile]:
    """`pages` is by companion suffix."""
    settings, scale, labels = inputs.settings, packed.frames.scale, packed.layout.page_labels
    files: dict[Path, PageFile] = {}
    all_pixels = sum(drawing.size.area for drawings in pages.values() for drawing in drawings)
    for suffix, drawings in pages.items():
        formats = formats_of_page(settings, is_data=bool(suffix))
        for number, drawing in enumerate(drawings):
            paths = {page_path(settings, scale, labels[number], suffix, one): one for one in formats}
            digests = _locked_digests(drawing, paths, inputs)
            drawing = with_exact_changes(drawing, workers)
            if digests is None:
                drawing = drawing.loaded(workers)
                digests = _digests(drawing.digest(), paths, settings)
            for path, page_format in paths.items():
                if path in files:
                    raise AtlasError(f"{path}: is both a page and a companion's; choose another --companion")
                files[path] = PageFile(
                    path=path,
                    drawing=drawing,
                    format=page_format,
                    page=number,
                    companion=suffix,
                    digest=digests.get(path, ""),
                    all_pixels=all_pixels,
                    old_data=disk.intact_data(path) if drawing.old and not inputs.setting_changes else None,
                )
    return list(files.values())


def _locked_digests(
    drawing: Drawing, paths: dict[Path, PageFormat], inputs: Inputs
) -> dict[Path, str] | None:
    """None if the page has to be hashed. One on which every tile has stayed has the lock's digests."""
    lossy = [path for path, page_format in paths.items() if page_format.is_lossy]
    lock = inputs.last_build.lock
    if "{hash}" in inputs.settings.image_url:
        return None
    if not lossy:
        return {}
    if lock is None or drawing.changed != [] or inputs.setting_changes:
        return None
    locked = {path: file.digest for path in lossy if (file := lock.lossy.get(inputs.name_in_lock(path)))}
    return locked if len(locked) == len(lossy) else None


def _digests(pixels: str, paths: dict[Path, PageFormat], settings: Settings) -> dict[Path, str]:
    return {
        path: _lossy_digest(pixels, page_format, settings) if page_format.is_lossy else pixels
        for path, page_format in paths.items()
    }


def _lossy_digest(pixels: str, page_format: PageFormat, settings: Settings) -> str:
    options: list[object] = [pixels, page_format.extension, settings.effort, settings.alpha]
    if page_format.texture:
        options += [settings.mip_levels > 0, settings.texture_flip, settings.has_premultiplied_textures]
    else:
        options.append(settings.quality)
    return digest_of(repr(options).encode())
