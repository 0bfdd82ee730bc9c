"""What storing a built atlas would change on disk, and why."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from atlaspack.building.inputs import Inputs
from atlaspack.building.outputs.backups import backups_of_build, refuse_replacing_user_files
from atlaspack.building.outputs.old_files import obsolete_files, read_old_files
from atlaspack.building.outputs.ownership import Neighbours, refuse_collisions
from atlaspack.building.project.atlases import Project
from atlaspack.building.records import Output
from atlaspack.store.changes import Change, input_changes


class DiskChanges(NamedTuple):
    obsolete: list[Path]
    to_back_up: dict[Path, str]  # each with the reason
    reasons: list[Change]  # none if the atlas is up to date


def changes_on_disk(outputs: list[Output], inputs: Inputs, project: Project) -> DiskChanges:
    """It refuses to replace a file that is not this atlas's own."""
    settings, last_build = inputs.settings, inputs.last_build
    paths = [output.path for output in outputs]
    refuse_collisions(settings, paths, project)
    metadata = [output.path for output in outputs if not output.is_page]
    neighbours = Neighbours(inputs.source, settings, project, metadata)
    replaced = read_old_files([output.path for output in outputs if output.is_new], last_build)
    neighbours.refuse_replacing(replaced)
    refuse_replacing_user_files(replaced, outputs, inputs, project)
    removed = [
        old
        for old in obsolete_files(settings, last_build, paths)
        if (old.hashes or not project.owners_of(old.path)) and not neighbours.owner_of(old)
    ]
    obsolete = [old.path for old in removed]
    to_back_up = backups_of_build(replaced, removed, outputs, inputs)
    return DiskChanges(obsolete, to_back_up, _changes(inputs, outputs, obsolete, to_back_up))


def _changes(
    inputs: Inputs, outputs: list[Output], obsolete: list[Path], to_back_up: dict[Path, str]
) -> list[Change]:
    """Why the atlas is stale. An input that has changed only counts if an output does too."""
    changes = {output.path: output.change for output in outputs if output.change}
    for path in obsolete:
        reason = "no metadata names it" if path in inputs.last_build.strays else "no longer made"
        changes[path] = Change("obsolete", str(path), reason)
    for path in to_back_up.keys() & changes.keys():
        changes[path] = changes[path]._replace(
            detail=f"it {to_back_up[path]}, so a build keeps it as a .bak file"
        )
    for path in inputs.last_build.leftovers:
        changes[path] = Change("leftover", str(path), "from a build that was interrupted")
    if not (changes or inputs.setting_changes):
        return []
    return [*inputs.setting_changes, *_causes(inputs), *changes.values()]


def _causes(inputs: Inputs) -> Iterator[Change]:
    if lock := inputs.last_build.lock:
        yield from input_changes(lock.fingerprint, inputs.fingerprint)
    else:
        state = "missing" if inputs.last_build.lock_bytes is None else "damaged, perhaps by a merge"
        yield Change("lock", str(inputs.settings.lock_path), state)
