"""The atlas on disk as the cache: which frames need no decoding, because a page holds their pixels.

The lock must show three things: that the source is unchanged, that the page is unchanged, and that the frame
is still made from the source in the same way. pixel_keys.py has the hashes for the last.
"""

from collections.abc import Iterator

from atlaspack import lazy
from atlaspack.building.disk import OutputsOnDisk
from atlaspack.building.file_names import page_path
from atlaspack.building.inputs import Inputs
from atlaspack.building.rebuild.pixel_keys import frame_keys_of, pixel_key
from atlaspack.building.records import LastScale, LockedScale, RunOptions
from atlaspack.config.settings import Settings
from atlaspack.encode.formats import page_format_of
from atlaspack.imaging.last_page import LastPage
from atlaspack.imaging.last_pages import LastPages, LastTile
from atlaspack.records import CellsAndMarks, FrameSource, Place, Trimmed
from atlaspack.store.cells_and_marks import read_cells_and_marks
from atlaspack.store.lock import Lock
from atlaspack.store.places import LockedFrame, first_frame

_HOLDS_PIECES = LastTile(sprite=None)


def last_scale(inputs: Inputs, scale: float, run: RunOptions) -> LastScale:
    lock, disk = None if run.force else inputs.last_build.our_lock, OutputsOnDisk(inputs)
    if not (lock and (layout := lock.layouts.get(str(scale)))):
        return LastScale(lock=lock, disk=disk, locked=None, pages=None)
    files = lazy.read_places.locked_frames(lock.places, scale)
    locked = LockedScale(scale=scale, layout=layout, files=files, digests=lock.fingerprint.sources)
    settings, pages = inputs.settings, None
    if _trusted_lock(inputs, run) and layout.pixel_key == pixel_key(settings) and (tiles := _tiles(locked)):
        fit = (
            4 * sum(size.area for size in layout.pages) * (1 + len(settings.companions))
            <= settings.frame_room
        )
        pages = LastPages(
            by_companion=[
                list(_pages(locked, suffix, disk, inputs)) for suffix in ("", *settings.companions)
            ],
            labels=layout.page_labels,
            spacings=layout.spacings,
            tiles=tiles,
            hidden_colors_are_bled=settings.bleeds,
            fit_in_memory=fit,
        )
    return LastScale(lock=lock, disk=disk, locked=locked, pages=pages)


def known_cells_and_marks(inputs: Inputs, run: RunOptions) -> dict[str, CellsAndMarks]:
    """Of the sheets and marker layers that are unchanged, if the settings and the rules are too."""
    lock, now = _trusted_lock(inputs, run), inputs.fingerprint
    if not (lock and lock.cells_and_marks) or lock.fingerprint._replace(sources=now.sources) != now:
        return {}
    digests, known = lock.fingerprint.sources, {}
    for source in inputs.scan.sources:
        name, files = source.file.name, filter(None, (source.file, source.marker))
        is_unchanged = name in lock.cells_and_marks and all(
            digests.get(file.name) == file.digest for file in files
        )
        if is_unchanged and (found := read_cells_and_marks(lock.cells_and_marks[name])):
            known[name] = found
    return known


def _trusted_lock(inputs: Inputs, run: RunOptions) -> Lock | None:
    lock = inputs.last_build.lock
    is_current = lock and lock.fingerprint.drawing == inputs.fingerprint.drawing
    return lock if is_current and not (run.force or run.full) else None


def _pages(
    locked: LockedScale, suffix: str, disk: OutputsOnDisk, inputs: Inputs
) -> Iterator[LastPage | None]:
    settings, lock = inputs.settings, inputs.last_build.lock
    assert lock
    page_format = page_format_of(settings, is_data=bool(suffix))
    for label, size in zip(locked.layout.page_labels, locked.layout.pages, strict=True):
        path = page_path(settings, locked.scale, label, suffix, page_format)
        is_lossy = inputs.name_in_lock(path) in lock.lossy or (settings.colors and not suffix)
        old = None if is_lossy else disk.intact(path)
        page = old and LastPage(
            old.read, size, hidden_colors_matter=bool(suffix) or settings.alpha != "clear"
        )
        yield page if page and page.is_affordable else None


def _tiles(locked: LockedScale) -> dict[Place, LastTile] | None:
    """None unless the lock describes all that is on the pages."""
    tiles = {}
    sizes = locked.layout.pages
    if len(locked.layout.spacings) != len(sizes):
        return None
    for file in locked.files.values():
        for frame in file.values():
            if not (frame.trimmed and frame.trimmed.old):
                return None
            if frame.pieces:
                tiles.update(dict.fromkeys(frame.places, _HOLDS_PIECES))
            elif frame.places[0] not in tiles:
                tiles[frame.places[0]] = LastTile(frame.trimmed.old.place, frame.extrude, frame.frame_edges)
    for (page, (x, y, w, h), _), tile in tiles.items():
        if page >= len(sizes) or not (0 < w <= sizes[page].w - x and 0 < h <= sizes[page].h - y):
            return None
        if tile.sprite and tile.sprite not in tiles:
            return None
    return tiles


def unchanged_frames(frames: list[FrameSource], last: LastScale, settings: Settings) -> dict[int, Trimmed]:
    """Those that the last pages hold, by their index: all the frames of a file, or none."""
    if not (last.locked and last.pages):
        return {}
    locked, usable = last.locked, [all(pages) for pages in zip(*last.pages.by_companion, strict=True)]
    digests, frame_keys = locked.digests, frame_keys_of(frames, locked.scale, settings)
    name_of_digest = {digest: name for name, digest in digests.items()}
    known, to_decode = {}, set()
    for index, frame in enumerate(frames):
        name, digest = frame.source.file.name, frame.source.file.digest
        # A file that was renamed is found by its hash. That of a density is in `frames_key`.
        has_its_name = digests.get(name) == digest or (frame.by_density and name in locked.files)
        file = locked.files.get(name if has_its_name else name_of_digest.get(digest, ""))
        old = (
            file.get(frame.part)
            if file and first_frame(file).frames_key == frame_keys.get(name, "")
            else None
        )
        if old and (trimmed := _trimmed(frame, old, locked.scale, usable, settings)):
            known[index] = trimmed
        elif name in frame_keys:
            to_decode.add(name)
    return (
        {n: one for n, one in known.items() if frames[n].source.file.name not in to_decode}
        if to_decode
        else known
    )


def _trimmed(
    frame: FrameSource, old: LockedFrame, scale: float, usable: list[bool], settings: Settings
) -> Trimmed | None:
    """None if no page has all its pixels."""
    trimmed = old.trimmed
    if not (trimmed and trimmed.old and usable[trimmed.old.place.page]):
        return None
    # A page may lack some of what surrounded such a frame, and pieces leave out what is not visible.
    if settings.alpha == "keep" or any(frame.source.companions):
        return None
    if old.pieces and trimmed.area.clipped(frame.size_at(scale)) != trimmed.area:
        return None
    return trimmed
