"""What `build` and `check` return. Read the fields by name: later releases may add more."""

from pathlib import Path
from typing import NamedTuple

from atlaspack.errors import AtlasWarning
from atlaspack.store.changes import Change


class AtlasResult(NamedTuple):
    name: str
    changes: tuple[Change, ...]  # why it is stale, or was before this build
    warnings: tuple[AtlasWarning, ...]
    notes: tuple[str, ...]
    frames: int
    sequences: int
    duplicates: int  # frames that share another's rectangle
    pages: tuple[tuple[int, int], ...]  # the width and height of each, at every scale
    fill: float
    page_bytes: int  # 0 for a page that `check` finds stale
    outputs: tuple[Path, ...]
    written: tuple[Path, ...] = ()
    removed: tuple[Path, ...] = ()

    @property
    def up_to_date(self) -> bool:
        return not self.changes


class Result(NamedTuple):
    """One entry in `atlases` for each atlas; a project without [atlas.NAME] tables has just one."""

    atlases: tuple[AtlasResult, ...]

    @property
    def up_to_date(self) -> bool:
        """For `build`, whether they were so already."""
        return all(atlas.up_to_date for atlas in self.atlases)

    @property
    def changes(self) -> tuple[Change, ...]:
        return tuple(change for atlas in self.atlases for change in atlas.changes)

    @property
    def warnings(self) -> tuple[AtlasWarning, ...]:
        return tuple(warning for atlas in self.atlases for warning in atlas.warnings)

    @property
    def written(self) -> tuple[Path, ...]:
        return tuple(path for atlas in self.atlases for path in atlas.written)
