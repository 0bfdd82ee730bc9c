"""The outputs of an atlas whose folder is gone. They are removed by the same rules as an old page."""

import os
from contextlib import nullcontext

from atlaspack.building.inputs import read_last_build
from atlaspack.building.outputs.backups import backups_of
from atlaspack.building.outputs.old_files import obsolete_files
from atlaspack.building.outputs.ownership import Neighbours
from atlaspack.building.project.atlases import Project
from atlaspack.building.records import Outcome, RunOptions
from atlaspack.config.load import AtlasConfig, same_path
from atlaspack.scan.walk import IMAGE_EXTENSIONS
from atlaspack.store.changes import Change
from atlaspack.store.commit import commit
from atlaspack.store.lock import Summary, each_source_of
from atlaspack.store.mutex import build_mutex, mutex_path
from atlaspack.util.files import file_key


def remove_atlas(atlas: AtlasConfig, project: Project, run: RunOptions) -> Outcome | None:
    """None if nothing is left to remove."""
    settings = atlas.settings
    mutex = build_mutex(mutex_path(settings.out, settings.name), lambda: run.progress.waiting(settings.name))
    with mutex if run.writes else nullcontext():
        last_build = read_last_build(settings)
        source = last_build.our_lock and each_source_of(last_build.our_lock, settings.lock_path)
        if not (source and atlas.each and same_path(source, atlas.each.source)):
            return None  # another build has been quicker
        files, neighbours = (
            obsolete_files(settings, last_build, made=()),
            Neighbours(atlas.source, settings, project),
        )
        own = [old for old in files if not neighbours.owner_of(old)]
        obsolete, dealt_with = [old.path for old in own], {file_key(old.path) for old in files}
        listed = last_build.outputs | last_build.old_pages
        elsewhere = [path for key, path in listed.items() if key not in dealt_with and os.path.isfile(path)]
        notes = [f"{path} is not removed, as its name or folder is not this atlas's" for path in elsewhere]
        # Without the lock, a page that stays in SOURCE would be taken for art.
        if not any(
            path.suffix[1:] in IMAGE_EXTENSIONS and project.is_in_a_source(path) for path in elsewhere
        ):
            obsolete.append(settings.lock_path)  # last, so that a build that is killed can be taken up again
        if not obsolete:
            return None
        if run.writes:
            remove = [*last_build.leftovers, *obsolete]
            notes += commit(settings.name, {}, settings.lock_path, remove, backups_of(own, last_build))
            project.claim(settings, ())
    return Outcome(
        name=settings.name,
        summary=Summary(frames=0, sequences=0, duplicates=0, fill=0, notes=[]),
        notes=tuple(notes),
        warnings=(),
        pages=(),
        page_bytes=0,
        outputs=(),
        changes=tuple(Change("obsolete", str(path), f"{atlas.source} is gone or empty") for path in obsolete),
        removed=tuple(obsolete) if run.writes else (),
        is_gone=True,
    )
