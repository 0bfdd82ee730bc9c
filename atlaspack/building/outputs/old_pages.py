"""Pages that lie in SOURCE. They are never packed as art, even after the pages have moved elsewhere."""

import os
from collections.abc import Iterable
from pathlib import Path

from atlaspack.building.file_names import could_be_output
from atlaspack.building.inputs import Inputs, LastBuild
from atlaspack.building.project.atlases import Project
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasWarning
from atlaspack.imaging.signature import is_signed
from atlaspack.scan.sources import old_page_warning
from atlaspack.scan.walk import IMAGE_EXTENSIONS
from atlaspack.util.files import file_key, folder_key, read_if_present


class PageFinder:
    """Tells the scan which images are pages."""

    def __init__(self, settings: Settings, last_build: LastBuild, project: Project) -> None:
        self._project, self._lock_folder = project, os.fspath(settings.lock_path.parent)
        self._own = last_build.outputs | last_build.old_pages
        self._own_names = tuple(path.name for path in self._own.values())

    def is_page(self, path: str) -> bool:
        """By its path: one that an atlas of the project could write, or that a lock lists."""
        if self._project.could_be_page(path):
            return True
        if path.endswith(self._own_names) and file_key(path) in self._own:
            return True
        return self._project.locks.is_listed(path, self._lock_folder)

    def is_old_page(self, path: str) -> bool:
        """For an image with our signature. Once the user has renamed a page, it is art like any other."""
        folder, file = os.path.split(path)
        atlases = [(atlas.settings.name, atlas.settings.companions) for atlas in self._project.all_atlases]
        atlases += [(stem, ()) for stem in self._project.locks.paths_in(folder)]
        return any(could_be_output(file, name, companions) for name, companions in atlases)


def pages_left_behind(inputs: Inputs, dealt_with: Iterable[Path], project: Project) -> tuple[str, ...]:
    """For the lock to remember, because an optimiser may remove the signature that would give them away."""
    last_build, gone = inputs.last_build, set(map(file_key, dealt_with))
    names = sorted(
        inputs.name_in_lock(path)
        for key, path in (last_build.outputs | last_build.old_pages).items()
        if key not in gone
        and path.suffix[1:] in IMAGE_EXTENSIONS
        and os.path.isfile(path)
        and project.is_in_a_source(path)
        and not project.could_be_page(os.fspath(path))
    )
    return tuple(names)


def skipped_image_warnings(
    inputs: Inputs, old_pages: Iterable[str], outputs: Iterable[Path], project: Project
) -> list[AtlasWarning]:
    """For each image in SOURCE that is not packed, unless it is a page that is still in use."""
    if not inputs.scan.pages_in_source:
        return []
    left_behind = {file_key(inputs.settings.lock_path.parent / name) for name in old_pages}
    in_use = {*map(file_key, outputs), *inputs.last_build.outputs, *project.locked_outputs} - left_behind
    warnings = []
    for name, path in inputs.scan.pages_in_source.items():
        if file_key(path) in in_use or _may_be_in_use(path, inputs, project):
            continue
        if not project.could_be_page(path):
            warnings.append(old_page_warning(name))
        elif not is_signed(read_if_present(Path(path)) or b""):
            message = f"{name} is not packed, as a page could have its name; rename it"
            warnings.append(AtlasWarning("output-name", message))
    return warnings


def _may_be_in_use(path: str, inputs: Inputs, project: Project) -> bool:
    """By another atlas, which has no lock to say so. A tileset's page has a name that no setting tells."""
    folder, name = os.path.split(path)
    return any(
        other.name != inputs.settings.name
        and could_be_output(name, other.name, other.companions)
        and folder_key(folder) == folder_key(other.page_folder)
        and not project.lock_at(other.lock_path)
        and is_signed(read_if_present(Path(path)) or b"")
        for other in (atlas.settings for atlas in project.all_atlases)
    )
