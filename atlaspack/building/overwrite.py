"""Which files a build may replace or remove, so that the user never loses one."""

import os
from collections.abc import Iterable
from pathlib import Path

from atlaspack.building.freshness import output_digest
from atlaspack.building.naming import certain_outputs, could_be_output
from atlaspack.building.project import Project
from atlaspack.building.records import Output
from atlaspack.building.survey import Survey, output_folders
from atlaspack.config.settings import DEFAULTS, Settings
from atlaspack.errors import AtlasWarning, raise_all
from atlaspack.imaging.signature import is_signed
from atlaspack.scan.walk import IMAGE_EXTENSIONS
from atlaspack.store.lock import read_lock
from atlaspack.util.files import file_key, read_if_present


def refuse_collisions(settings: Settings, outputs: Iterable[Path], project: Project) -> None:
    """Letter case is ignored, as the atlas may be checked out on Windows or macOS."""
    problems, own = [], set()
    for path in (*outputs, settings.lock_path):
        others = list(project.owners_of(path))
        if settings.name in others:
            others.remove(settings.name)
        if others:
            problems.append(
                f"{path}: the atlases {others[0]} and {settings.name} would both write it, letter case "
                "aside; give them other names or folders"
            )
        elif file_key(path) in own:
            problems.append(f"{path}: two outputs would have this name; give one another, as in -f xml=FILE")
        own.add(file_key(path))
    raise_all(problems)


def refuse_overwriting(outputs: list[Output], survey: Survey, project: Project) -> None:
    """These outputs are about to be written, and the lock with them."""
    lock_path, last_build = survey.settings.lock_path, survey.last_build
    pages = {output.path for output in outputs if output.is_page}
    foreign = [output.path for output in outputs if not _is_ours_or_absent(output.path, survey)]
    if last_build.lock_bytes and not last_build.lock:
        foreign.append(lock_path)
    if not foreign:
        return
    inputs = {os.path.realpath(path).casefold() for path in survey.input_paths}
    linked_into_source = set(map(file_key, survey.scan.pages_in_source.values()))

    def problem(path: Path) -> str | None:
        if file_key(path) in inputs:
            return "is an input, and an output would replace it; give the output another name"
        if path in pages:
            if project.is_in_a_source(path) or file_key(path) in linked_into_source:
                return (
                    "lies in SOURCE and was not written by atlaspack, so it is not replaced; "
                    "rename or remove it, or choose another --name or --image-dir"
                )
        elif path.suffix[1:].lower() in IMAGE_EXTENSIONS:
            return "is an image, and metadata would replace it; give the output another name"
        elif path == lock_path and not _could_be_our_lock(survey):
            return "is not an atlaspack lock, so it is not replaced; remove it, or choose another --lock"
        return None

    raise_all(f"{path}: {text}" for path in foreign if (text := problem(path)))


def obsolete_outputs(survey: Survey, made: Iterable[Path]) -> list[Path]:
    """The only files that are removed: listed, no longer made, ours by place and name, and unchanged."""
    settings = survey.settings
    kept = {file_key(path) for path in made}
    folders = {os.path.realpath(folder): folder for folder in output_folders(settings)}
    found = {}
    for lock in survey.last_build.locks:
        before = lock.fingerprint.settings.get("companions")
        companions = [*settings.companions, *map(str, before if isinstance(before, list) else ())]
        for listed, digest in lock.output_paths(settings.lock_path.parent).items():
            folder = folders.get(os.path.realpath(listed.parent))
            if folder is None or file_key(listed) in kept:
                continue
            path = folder / listed.name
            if could_be_output(path.name, settings.name, companions) and not path.is_symlink():
                data = read_if_present(path)
                if data is not None and output_digest(data) == digest:
                    found[path] = True
    return list(found)


def skipped_art_warnings(survey: Survey, outputs: Iterable[Path], project: Project) -> list[AtlasWarning]:
    """For the images that are left out because they have a page's name, although they are not pages."""
    if not survey.scan.pages_in_source:
        return []
    known = set(map(file_key, outputs))
    for atlas in project.all_atlases:
        if lock := read_lock(atlas.settings.lock_path)[1]:
            known.update(map(file_key, lock.output_paths(atlas.settings.lock_path.parent)))
    return [
        AtlasWarning("output-name", f"{name} is not packed, as a page could have its name; rename it")
        for name, path in survey.scan.pages_in_source.items()
        if file_key(path) not in known and not _is_ours_or_absent(Path(path), survey)
    ]


def _is_ours_or_absent(path: Path, survey: Survey) -> bool:
    if not os.path.isfile(path):
        return True
    listed = survey.last_build.outputs
    if any(output.name == path.name and file_key(output) == file_key(path) for output in listed):
        return True
    return is_signed(read_if_present(path) or b"")


def _could_be_our_lock(survey: Survey) -> bool:
    """A damaged lock may hold anything, but it lies beside its atlas. Cargo.lock and poetry.lock do not."""
    settings = survey.settings
    if b"atlaspack-lock" in (survey.last_build.lock_bytes or b""):
        return True
    has_atlas = settings.name == DEFAULTS.name or any(map(os.path.exists, certain_outputs(settings)))
    return has_atlas and settings.lock_path.name == f"{settings.name}.lock"
