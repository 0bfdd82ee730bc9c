"""The outputs of an atlas whose folder is gone. They are removed by the same rules as an old page."""

import os
from contextlib import nullcontext

from atlaspack.building.inputs import output_folders, read_last_build
from atlaspack.building.outputs.overwrite import removable_outputs
from atlaspack.building.project.atlases import Project
from atlaspack.building.records import Outcome, RunOptions
from atlaspack.config.load import AtlasConfig, same_path
from atlaspack.scan.walk import IMAGE_EXTENSIONS
from atlaspack.store.changes import Change
from atlaspack.store.commit import commit
from atlaspack.store.lock import Summary, each_source_of
from atlaspack.store.mutex import build_mutex, mutex_path
from atlaspack.util.files import file_key


def clear_away(atlas: AtlasConfig, project: Project, run: RunOptions) -> Outcome | None:
    """None if nothing is left to remove."""
    settings = atlas.settings
    mutex = build_mutex(mutex_path(settings.out, settings.name), lambda: run.progress.waiting(settings.name))
    with mutex if run.writes else nullcontext():
        last_build = read_last_build(settings)
        source = last_build.lock and each_source_of(last_build.lock, settings.lock_path)
        if not (source and same_path(source, atlas.source.parent)):  # another build has been quicker
            return None
        neighbours = project.locks_in(output_folders(settings))
        not_ours = [
            path
            for key, path in last_build.outputs.items()
            if any(key in lock.outputs and same_path(lock.outputs[key], path) for lock in neighbours)
        ]
        obsolete = removable_outputs(settings, last_build, not_ours)
        listed = (last_build.outputs | last_build.old_pages).values()
        dealt_with = set(map(file_key, [*obsolete, *not_ours]))
        kept = [path for path in listed if file_key(path) not in dealt_with and os.path.isfile(path)]
        # Without the lock, a page that stays in SOURCE would be taken for art.
        if not any(path.suffix[1:] in IMAGE_EXTENSIONS and project.is_in_a_source(path) for path in kept):
            obsolete.append(settings.lock_path)  # last, so that a build that is killed can be taken up again
        if not obsolete:
            return None
        if run.writes:
            commit(settings.name, {}, settings.lock_path, [*last_build.leftovers, *obsolete])
            project.claim(settings, ())
    return Outcome(
        name=settings.name,
        summary=Summary(frames=0, sequences=0, duplicates=0, fill=0, notes=[]),
        notes=tuple(f"{path} is not removed, as it has changed or lies elsewhere" for path in kept),
        warnings=(),
        pages=(),
        page_bytes=0,
        outputs=(),
        changes=tuple(Change("obsolete", str(path), f"{atlas.source} is gone or empty") for path in obsolete),
        removed=tuple(obsolete) if run.writes else (),
        is_gone=True,
    )
