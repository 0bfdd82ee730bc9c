"""All the atlases of a run, and which of them owns which output."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from atlaspack import lazy
from atlaspack.building.file_names import certain_outputs, page_name_pattern
from atlaspack.building.project.locks import LockListing, Locks
from atlaspack.config.load import AtlasConfig, EachSource, load_atlases
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError
from atlaspack.util.files import file_key, folder_key


def load_project(source: Path | None, given: Mapping[str, Any], config: Path | None = None) -> "Project":
    """`given` holds parsed settings, from flags or keywords."""
    chosen = load_atlases(source, given, config)
    if not any(atlas.settings.each for atlas in (*chosen.atlases, *chosen.others)):
        return Project(chosen.atlases, chosen.others)
    return Project(*lazy.each.with_folders(chosen, given))


class Project:
    """Its tables are made once, so that a look-up costs the same however many atlases there are."""

    def __init__(
        self,
        atlases: list[AtlasConfig],
        others: Iterable[AtlasConfig] = (),
        each_sources: Iterable[EachSource] = (),
        gone: Iterable[AtlasConfig] = (),
    ) -> None:
        self.atlases = atlases  # those that the user asked for
        self.all_atlases = [*atlases, *others]
        self.each_sources = list(each_sources)  # of the atlases that were asked for
        self.gone = list(gone)  # atlases that --each once made, and whose folders are gone
        self.locks = Locks()
        self._folder_keys: dict[str, str] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker makes its own tables. Ours are filled by one thread while another sends this."""
        others = self.all_atlases[len(self.atlases) :]
        return Project, (self.atlases, others, self.each_sources, self.gone)

    def owners_of(self, path: Path) -> list[str]:
        """The names of the atlases that write this file, letter case aside."""
        return self._owners.get(file_key(path), [])

    def claim(self, settings: Settings, outputs: Iterable[Path]) -> None:
        """Add the outputs that depend on an atlas's art, such as its second page."""
        self.locks.forget(settings.lock_path)  # it may have been written anew
        for path in outputs:
            self._owners.setdefault(file_key(path), [settings.name])

    def could_be_page(self, path: str) -> bool:
        """Whether a file lies where an atlas's pages go, under a name that one of them could have."""
        folder, _, name = path.rpartition(os.sep)
        if folder not in self._folder_keys:
            self._folder_keys[folder] = folder_key(os.path.dirname(path))
        names = self._page_names.get(self._folder_keys[folder])
        return names is not None and names.fullmatch(name) is not None

    def is_in_a_source(self, path: Path) -> bool:
        folder = Path(os.path.realpath(path.parent))
        return not self._real_sources.isdisjoint((folder, *folder.parents))

    def lock_at(self, path: Path) -> LockListing | None:
        return self.locks.at(path)

    def living_locks(self, paths: Iterable[Path]) -> list[LockListing]:
        """Without those of atlases that are gone: a build removes their files before it writes any."""
        return [lock for lock in map(self.locks.at, paths) if lock and lock.key not in self._locks_of_gone]

    @cached_property
    def locked_outputs(self) -> set[str]:
        """The file_key of every output that the locks of the project's atlases list."""
        locks = (self.locks.at(atlas.settings.lock_path) for atlas in self.all_atlases)
        return {key for lock in locks if lock for key in lock.outputs}

    @cached_property
    def _locks_of_gone(self) -> set[str]:
        return {file_key(atlas.settings.lock_path) for atlas in self.gone}

    @cached_property
    def _owners(self) -> dict[str, list[str]]:
        owners: dict[str, list[str]] = {}
        for atlas in self.all_atlases:
            with suppress(AtlasError):  # it is reported when that atlas is built
                for key in set(map(file_key, [atlas.settings.lock_path, *certain_outputs(atlas.settings)])):
                    owners.setdefault(key, []).append(atlas.settings.name)
        return owners

    @cached_property
    def _page_names(self) -> dict[str, re.Pattern[str]]:
        patterns: dict[str, list[str]] = {}
        for atlas in self.all_atlases:
            settings = atlas.settings
            patterns.setdefault(folder_key(settings.page_folder), []).append(page_name_pattern(settings))
        return {folder: re.compile("|".join(names), re.IGNORECASE) for folder, names in patterns.items()}

    @cached_property
    def _real_sources(self) -> set[Path]:
        sources = {
            atlas.each.source if atlas.each else atlas.source for atlas in (*self.all_atlases, *self.gone)
        }
        sources.update(atlas.source for atlas in self.all_atlases)  # a folder may be a link
        return {Path(os.path.realpath(source)) for source in sources}
