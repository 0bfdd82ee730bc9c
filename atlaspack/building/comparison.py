"""The whole atlas, built in memory: what it would change on disk, and the lock that describes it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from atlaspack.building import pipeline
from atlaspack.building.inputs import Inputs
from atlaspack.building.outputs.backups import backups_of, backups_of_replaced, refuse_replacing_user_files
from atlaspack.building.outputs.old_files import obsolete_files, read_old_files
from atlaspack.building.outputs.old_pages import pages_left_behind
from atlaspack.building.outputs.ownership import Neighbours, refuse_collisions
from atlaspack.building.project.atlases import Project
from atlaspack.building.rebuild.up_to_date import output_digest
from atlaspack.building.records import BuiltScale, Output, Planned, RunOptions, TextureReport
from atlaspack.errors import AtlasWarning
from atlaspack.store.cells_and_marks import cells_and_marks_entry
from atlaspack.store.changes import Change, input_changes
from atlaspack.store.lock import Lock, Summary


class Comparison(NamedTuple):
    outputs: list[Output]  # the pages, then the metadata
    obsolete: list[Path]
    to_back_up: dict[Path, str]  # each with the reason
    changes: list[Change]
    textures: list[TextureReport]
    lock: Lock
    renamed: list[AtlasWarning]
    preview: object


class _Built(NamedTuple):
    outputs: list[Output]
    lock: Lock  # its fingerprint and outputs are still to be set
    textures: list[TextureReport]
    renamed: list[AtlasWarning]
    preview: object = None


def compare_with_disk(inputs: Inputs, project: Project, run: RunOptions) -> Comparison:
    built = _whole_atlas(inputs, run)
    settings, last_build, outputs = inputs.settings, inputs.last_build, built.outputs
    paths = [output.path for output in outputs]
    refuse_collisions(settings, paths, project)
    metadata = [output.path for output in outputs if not output.is_page]
    neighbours = Neighbours(inputs.source, settings, project, metadata)
    replaced = read_old_files([output.path for output in outputs if output.is_new], last_build)
    neighbours.refuse_replacing(replaced)
    refuse_replacing_user_files(replaced, outputs, inputs, project)
    removed = [old for old in obsolete_files(settings, last_build, paths) if not neighbours.owner_of(old)]
    obsolete = [old.path for old in removed]
    to_back_up = backups_of_replaced(replaced, outputs, inputs) | backups_of(removed, last_build)
    lock = built.lock._replace(
        fingerprint=inputs.fingerprint,
        outputs={inputs.name_in_lock(o.path): o.digest or output_digest(o.data) for o in outputs},
        pixels={inputs.name_in_lock(output.path): output.pixels for output in outputs if output.pixels},
        old_pages=pages_left_behind(inputs, [*paths, *obsolete], project),
    )
    return Comparison(
        outputs=outputs,
        obsolete=obsolete,
        to_back_up=to_back_up,
        changes=_changes(inputs, outputs, obsolete, to_back_up),
        textures=built.textures,
        lock=lock,
        renamed=built.renamed,
        preview=built.preview,
    )


def _changes(
    inputs: Inputs, outputs: list[Output], obsolete: list[Path], to_back_up: dict[Path, str]
) -> list[Change]:
    """Why the atlas is stale. An input that has changed only counts if an output does too."""
    changes = {output.path: output.change for output in outputs if output.change}
    changes |= {path: Change("obsolete", str(path), "no longer made") for path in obsolete}
    for path in to_back_up.keys() & changes.keys():
        changes[path] = changes[path]._replace(
            detail=f"it {to_back_up[path]}, so a build keeps it as a .bak file"
        )
    for path in inputs.last_build.leftovers:
        changes[path] = Change("leftover", str(path), "from a build that was interrupted")
    if not (changes or inputs.setting_changes):
        return []
    return [*inputs.setting_changes, *_causes(inputs), *changes.values()]


def _whole_atlas(inputs: Inputs, run: RunOptions) -> _Built:
    planned = pipeline.plan_atlas(inputs, run)
    scales, preview = [], None
    for scale in sorted(inputs.settings.scales, reverse=True):
        scales.append(pipeline.build_scale(inputs, planned, scale, run))
        if run.preview and scale == inputs.settings.shown_scale:
            preview = run.preview(inputs, planned, scales[-1], run)
        scales[-1] = scales[-1]._replace(page_files=[])  # frees the pixels
    outputs = sorted((output for built in scales for output in built.outputs), key=lambda o: not o.is_page)
    return _Built(
        outputs=outputs,
        lock=_new_lock(inputs, planned, scales, outputs),
        textures=[report for built in scales for report in built.textures],
        renamed=planned.renamed,
        preview=preview,
    )


def _causes(inputs: Inputs) -> Iterator[Change]:
    if lock := inputs.last_build.lock:
        yield from input_changes(lock.fingerprint, inputs.fingerprint)
    else:
        state = "missing" if inputs.last_build.lock_bytes is None else "damaged, perhaps by a merge"
        yield Change("lock", str(inputs.settings.lock_path), state)


def _new_lock(inputs: Inputs, planned: Planned, scales: list[BuiltScale], outputs: list[Output]) -> Lock:
    places: dict[str, list[str]] = {}
    for built in scales:
        for name, texts in built.lock_entries.places.items():
            places.setdefault(name, []).extend(texts)
    used, saved = sum(b.packed.used_area for b in scales), sum(b.packed.saved_area for b in scales)
    pieces = [len(frame.pieces) for built in scales for frame in built.atlas.frames.values()]
    notes = [*(note for built in scales for note in built.notes), *planned.notes]
    warnings = [*planned.warnings, *(warning for built in scales for warning in built.warnings)]
    return Lock(
        fingerprint=inputs.fingerprint,
        outputs={},
        layouts={str(built.atlas.scale): built.lock_entries.layout for built in scales},
        lossy={inputs.name_in_lock(output.path): output.lossy for output in outputs if output.lossy},
        places=places,
        cells_and_marks={
            name: cells_and_marks_entry(found) for name, found in planned.cells_and_marks.items()
        },
        warnings=list(dict.fromkeys(warnings)),
        summary=Summary(
            frames=len(planned.plan.frames),
            sequences=len(planned.plan.sequences),
            duplicates=scales[0].duplicates,
            fill=round(used / sum(built.packed.page_area for built in scales), 4),
            notes=list(dict.fromkeys(notes)),
            pieces=round(sum(pieces) / len(pieces), 4),
            saved=round(saved / (used + saved), 4),
        ),
    )
