"""Which files a build may replace or remove, so that the user never loses one."""

import os
from collections.abc import Iterable
from pathlib import Path

from atlaspack.building.file_names import certain_outputs, could_be_output
from atlaspack.building.inputs import Inputs, LastBuild, output_folders
from atlaspack.building.outputs.ownership import has_signed_page, is_foreign
from atlaspack.building.project.atlases import Project
from atlaspack.building.rebuild.up_to_date import output_digest
from atlaspack.building.records import Output
from atlaspack.config.load import same_path
from atlaspack.config.settings import DEFAULTS, Settings
from atlaspack.errors import AtlasError, raise_all
from atlaspack.scan.walk import IMAGE_EXTENSIONS
from atlaspack.store.listed_files import LOCK_SIGNATURE
from atlaspack.store.lock import each_source_of
from atlaspack.util.files import file_key, read_if_present
from atlaspack.util.text import nfc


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


def refuse_taking_from_neighbours(outputs: Iterable[Path], settings: Settings, project: Project) -> None:
    """Atlases that are built by separate commands know of each other only through their locks."""
    folders = [settings.lock_path.parent, *output_folders(settings)]
    own_name, own_key = settings.name.casefold(), file_key(settings.lock_path)
    neighbours = [
        lock
        for lock in project.locks_in(folders)
        if lock.atlas_name.casefold() != own_name and lock.key != own_key
    ]
    raise_all(
        f"{path}: belongs to the atlas {lock.atlas_name}, so it is not replaced; choose another --name or "
        f"folder, or remove {lock.path} if that atlas is no longer built"
        for path, key in ((path, file_key(path)) for path in outputs)
        for lock in neighbours
        if key in lock.outputs and (lock.outputs[key].name == path.name or same_path(lock.outputs[key], path))
    )


def refuse_taking_over(inputs: Inputs) -> None:
    """With --each, whoever names a folder names an atlas, and may not know that the name is taken."""
    lock, path, here = inputs.last_build.lock, inputs.settings.lock_path, inputs.scan.each_source
    if not (lock and here):
        return
    if there := each_source_of(lock, path):
        has_folder = (
            os.path.isdir(there / inputs.settings.name) or nfc(there.resolve().name) == inputs.settings.name
        )
        is_taken = has_folder and os.path.isdir(there) and not same_path(there, here)
        owner = f"the atlas that --each made in {os.path.normpath(there)}"
    else:
        is_taken = lock.fingerprint.sources.keys().isdisjoint(inputs.fingerprint.sources)
        owner = "an atlas of other art"
    if is_taken:
        raise AtlasError(
            f"{path}: belongs to {owner}, so {inputs.source} does not replace it; rename the folder, "
            "choose another --out, or remove the lock if that atlas is no longer built"
        )


def files_to_back_up(outputs: list[Output], inputs: Inputs, project: Project) -> dict[Path, str]:
    """Each with the editor whose work it may hold, or with "" if it was never ours."""
    edited = {output.path: output.edited_in for output in outputs if output.edited_in}
    return edited | dict.fromkeys(_foreign_files(outputs, inputs, project), "")


def _foreign_files(outputs: list[Output], inputs: Inputs, project: Project) -> list[Path]:
    """The user's files that these outputs, or the lock, would replace. Raises for those that must stay."""
    lock_path, last_build = inputs.settings.lock_path, inputs.last_build
    foreign = [output.path for output in outputs if is_foreign(output, inputs)]
    has_odd_lock = last_build.lock_bytes and LOCK_SIGNATURE not in last_build.lock_bytes
    if not (foreign or has_odd_lock):
        return []
    pages = {output.path for output in outputs if output.is_page}
    being_read = {os.path.realpath(path).casefold() for path in inputs.input_paths}
    linked_into_source = set(map(file_key, inputs.scan.pages_in_source.values()))

    def problem(path: Path) -> str | None:
        if file_key(path) in being_read:
            return "is an input, and an output would replace it; give the output another name"
        if path in pages:
            if project.is_in_a_source(path) or file_key(path) in linked_into_source:
                return (
                    "lies in SOURCE and was not written by atlaspack, so it is not replaced; "
                    "rename or remove it, or choose another --name or --image-dir"
                )
        elif path.suffix[1:].lower() in IMAGE_EXTENSIONS:
            return "is an image, and metadata would replace it; give the output another name"
        elif path == lock_path and not _could_be_our_lock(inputs.settings):
            return "is not an atlaspack lock, so it is not replaced; remove it, or choose another --lock"
        return None

    doubtful = [*foreign, lock_path] if has_odd_lock else foreign
    raise_all(f"{path}: {text}" for path in doubtful if (text := problem(path)))
    return foreign if has_signed_page(inputs) else doubtful


def obsolete_outputs(inputs: Inputs, made: Iterable[Path]) -> list[Path]:
    return removable_outputs(inputs.settings, inputs.last_build, made)


def removable_outputs(settings: Settings, last_build: LastBuild, made: Iterable[Path]) -> list[Path]:
    """The only files that are removed: listed, no longer made, ours by place and name, and unchanged."""
    kept = {file_key(path) for path in made}
    folders = {os.path.realpath(folder): folder for folder in output_folders(settings)}
    companions = list(settings.companions)
    for lock in last_build.locks:
        if isinstance(before := lock.fingerprint.settings.get("companions"), list):
            companions += map(str, before)
    found = {}
    for listed, digest in last_build.digests:
        folder = folders.get(os.path.realpath(listed.parent))
        if folder is None or file_key(listed) in kept:
            continue
        path = folder / listed.name
        if could_be_output(path.name, settings.name, companions) and not path.is_symlink():
            data = read_if_present(path)
            if data is not None and output_digest(data) == digest:
                found[path] = True
    return list(found)


def _could_be_our_lock(settings: Settings) -> bool:
    """A damaged lock may hold anything, but it lies beside its atlas. Cargo.lock and poetry.lock do not."""
    has_atlas = settings.name == DEFAULTS.name or any(map(os.path.exists, certain_outputs(settings)))
    return has_atlas and settings.lock_path.name == f"{settings.name}.lock"
