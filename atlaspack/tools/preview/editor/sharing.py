"""Which atlases read a config file, so that a rule for one of them does not harm the others."""

import os
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from atlaspack.building.project.atlases import Project
from atlaspack.config.load import AtlasConfig
from atlaspack.config.settings import Settings
from atlaspack.config.toml_file import CONFIG_NAME
from atlaspack.scan.selection import is_folder_excluded
from atlaspack.util.files import folder_key
from atlaspack.util.globs import globs_inside


class Reader(NamedTuple):
    atlas: AtlasConfig
    folder: str  # of the file, below that atlas's SOURCE and ending in "/"; empty for SOURCE and above


class ConfigReaders:
    """It goes by paths and settings, and scans no folder."""

    def __init__(self, project: Project) -> None:
        self._by_name = {atlas.settings.name: atlas for atlas in project.all_atlases}
        self._by_file: dict[str, list[AtlasConfig]] = defaultdict(list)
        self._by_source: dict[str, list[AtlasConfig]] = defaultdict(list)
        key_of = cache(folder_key)  # a thousand atlases may read one file
        for atlas in project.all_atlases:
            self._by_source[folder_key(atlas.source)].append(atlas)
            files = [tables.config.path for tables in atlas.rules if not tables.key_prefix]
            for file in files + ([atlas.each.source / CONFIG_NAME] if atlas.each else []):
                self._by_file[key_of(file)].append(atlas)  # it may be a link

    def others(self, name: str, file: Path) -> list[Reader]:
        """Those besides the atlas of this name. The file need not exist yet."""
        readers = [Reader(atlas, "") for atlas in self._by_file.get(folder_key(file), ())]
        folder = Path(os.path.realpath(file.parent))
        for source in (folder, *folder.parents):
            parts = folder.relative_to(source).parts
            for atlas in self._by_source.get(folder_key(source), ()):
                if _looks_into(atlas.settings, parts):
                    readers.append(Reader(atlas, "".join(f"{part}/" for part in parts)))
        own = self._by_name[name]
        return list({r.atlas.settings.name: r for r in readers if not _are_kept_apart(own, r.atlas)}.values())


def _are_kept_apart(one: AtlasConfig, other: AtlasConfig) -> bool:
    """The atlases that --each finds share the rules in SOURCE, but there a rule names its atlas."""
    return one is other or bool(one.each and other.each and one.each.source == other.each.source)


def _looks_into(settings: Settings, parts: tuple[str, ...]) -> bool:
    included = list(settings.include or ["**"])
    for part in parts:
        included = [inner for glob in included for inner in globs_inside(glob, part)]
    return not parts or (bool(included) and not is_folder_excluded(settings, "/".join(parts) + "/"))
