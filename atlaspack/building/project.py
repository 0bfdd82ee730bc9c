"""All the atlases of a run, and which of them owns which output."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from atlaspack.building.naming import certain_outputs, page_name_pattern
from atlaspack.config.load import AtlasConfig, load_atlases
from atlaspack.errors import AtlasError
from atlaspack.util.files import file_key, folder_key


def load_project(source: Path | None, given: Mapping[str, Any], config: Path | None = None) -> "Project":
    """`given` holds parsed settings, from flags or keywords."""
    return Project(*load_atlases(source, given, config))


class Project:
    """Its tables are made once, so that a look-up costs the same however many atlases there are."""

    def __init__(self, atlases: list[AtlasConfig], others: Iterable[AtlasConfig] = ()) -> None:
        self.atlases = atlases  # those that the user asked for
        self.all_atlases = [*atlases, *others]
        self._folder_keys: dict[str, str] = {}

    def owners_of(self, path: Path) -> list[str]:
        """The names of the atlases that write this file, letter case aside."""
        return self._owners.get(file_key(path), [])

    def claim(self, name: str, outputs: Iterable[Path]) -> None:
        """Add the outputs that depend on an atlas's art, such as its second page."""
        for path in outputs:
            self._owners.setdefault(file_key(path), [name])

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

    @cached_property
    def _owners(self) -> dict[str, list[str]]:
        owners: dict[str, list[str]] = {}
        for atlas in self.all_atlases:
            with suppress(AtlasError):  # that atlas reports it when its own turn comes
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
        return {Path(os.path.realpath(atlas.source)) for atlas in self.all_atlases}
