"""The records that only `building` and the commands above it see."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from atlaspack.building.disk import OutputsOnDisk
from atlaspack.building.inputs import Inputs
from atlaspack.encode.records import PageFile
from atlaspack.errors import AtlasWarning
from atlaspack.records import Atlas, CellsAndMarks, DecodedFrames, Layout, Plan
from atlaspack.store.changes import Change
from atlaspack.store.lock import Lock, LockedLayout, LossyFile, Summary
from atlaspack.store.places import LockedFiles
from atlaspack.util.progress import SILENT, Progress

if TYPE_CHECKING:  # it loads Pillow
    from atlaspack.imaging.last_pages import LastPages


class RunOptions(NamedTuple):
    """How to run. Unlike settings, these are not part of the atlas."""

    workers: int
    # A check compares, a preview also encodes the pages that it shows, and only a build writes.
    mode: Literal["check", "preview", "build"] = "check"
    force: bool = False  # decode, pack and encode afresh
    full: bool = False  # decode everything and compare content, even if the hashes match
    strict: bool = False
    tracked: bool = False  # a check also asks that git's index holds every input and output
    # Sees the shown scale while its pixels are in memory, so that a live preview need not make it again.
    preview: Callable[[Inputs, "Planned", "BuiltScale", "RunOptions"], object] | None = None
    previewed: frozenset[str] = frozenset()  # the `preview_key` of each atlas that needs no new preview
    progress: Progress = SILENT

    @property
    def writes(self) -> bool:
        return self.mode == "build"


class Planned(NamedTuple):
    plan: Plan
    cells_and_marks: dict[str, CellsAndMarks]  # by file
    notes: list[str]
    warnings: list[AtlasWarning]
    renamed: list[AtlasWarning]  # they depend on the last build, so the lock does not keep them


class LockedScale(NamedTuple):
    """What the lock has of one scale."""

    scale: float
    layout: LockedLayout
    files: LockedFiles
    digests: dict[str, str]  # of the sources


class LastScale(NamedTuple):
    """What the last build offers to one scale of this one."""

    disk: OutputsOnDisk
    lock: Lock | None  # after a merge, our side of it; None with --force
    locked: LockedScale | None
    pages: "LastPages | None"  # None unless frames may be taken from them


class Areas(NamedTuple):
    used: int = 0  # by the sprites on the pages, with their padding
    saved: int = 0  # how much more they would take without pieces
    pages: int = 0  # with one padding more across and down


class Packed(NamedTuple):
    frames: DecodedFrames  # as they were laid out: whole, or in pieces
    layout: Layout
    key: str  # the hash of what the packer was given
    areas: Areas
    notes: list[str]
    warnings: list[AtlasWarning]


class LockEntries(NamedTuple):
    """Of one scale."""

    layout: LockedLayout
    places: dict[str, list[str]]  # by source file


class Output(NamedTuple):
    """A file of the atlas, compared with the one on disk."""

    path: Path
    is_page: bool
    data: bytes  # what the file holds, or will; empty for a page that was not encoded, or found no room
    change: Change | None  # why the file on disk is stale
    is_new: bool  # `data` is not what is on disk
    digest: str = ""  # of `data`, where that has been worked out already
    lossy: LossyFile | None = None
    pixels: str = ""  # for an image: the checksum of its pixels
    edited_in: str = ""  # the editor whose work the file on disk may hold
    keeps_edits: bool = False  # `data` is the file on disk, with only our own fields changed
    image_bytes: int = 0  # its size, if it is an image
    read_back: Callable[[], bytes] | None = None  # for a new page that found no room in memory


class TextureReport(NamedTuple):
    path: Path
    memory: int  # bytes on the GPU
    psnr: float | None  # of the visible pixels, in dB; None if it is exact
    worst: tuple[tuple[str, float], ...]  # the frames that lost most, with their own PSNR


class BuiltScale(NamedTuple):
    atlas: Atlas  # its image table is relative to the `out` folder
    page_files: list[PageFile]  # the pages with their textures, then each companion's
    outputs: list[Output]  # those files, then the metadata
    textures: list[TextureReport]
    areas: Areas
    lock_entries: LockEntries
    duplicates: int
    notes: list[str]
    warnings: list[AtlasWarning]
    moved: list[AtlasWarning]


class BuiltAtlas(NamedTuple):
    outputs: list[Output]  # the pages, then the metadata
    lock: Lock
    textures: list[TextureReport]
    since_last_build: list[AtlasWarning]  # of what was renamed or moved; the lock does not keep them
    preview: object  # what `RunOptions.preview` gave


class Outcome(NamedTuple):
    """What a build or check of one atlas found and did."""

    name: str
    summary: Summary
    notes: tuple[str, ...]
    warnings: tuple[AtlasWarning, ...]
    pages: tuple[tuple[int, int], ...]  # the width and height of each, at every scale
    page_bytes: int
    outputs: tuple[Path, ...]
    memory: Mapping[str, int] = {}  # bytes on the GPU, by scale
    changes: tuple[Change, ...] = ()  # why it is stale, or was before this build
    textures: tuple[TextureReport, ...] = ()  # not for an atlas that is up to date by its hashes
    written: tuple[Path, ...] = ()
    removed: tuple[Path, ...] = ()
    preview_key: str = ""  # changes with the files and the configs; only with `RunOptions.preview`
    preview: object = None  # what `RunOptions.preview` gave. None if the atlas is `previewed`
    is_gone: bool = False  # --each no longer finds its folder, so its files are only removed

    @property
    def up_to_date(self) -> bool:
        return not self.changes

    @property
    def most_memory(self) -> int:
        return max(self.memory.values(), default=0)
