"""The whole atlas, built in memory: what it would change on disk, and the lock that describes it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from atlaspack.building import pipeline
from atlaspack.building.inputs import Inputs
from atlaspack.building.outputs.old_pages import pages_left_behind
from atlaspack.building.outputs.overwrite import (
    files_to_back_up,
    obsolete_outputs,
    refuse_collisions,
    refuse_taking_from_neighbours,
)
from atlaspack.building.project.atlases import Project
from atlaspack.building.rebuild.up_to_date import output_digest
from atlaspack.building.records import BuiltScale, Output, Planned, RunOptions, TextureReport
from atlaspack.errors import AtlasWarning
from atlaspack.store.changes import Change, input_changes
from atlaspack.store.findings import findings_entry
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
    outputs = built.outputs
    paths = [output.path for output in outputs]
    refuse_collisions(inputs.settings, paths, project)
    new = [output for output in outputs if output.is_new]
    refuse_taking_from_neighbours([output.path for output in new], inputs.settings, project)
    to_back_up = files_to_back_up(new, inputs, project)
    obsolete = obsolete_outputs(inputs, paths)
    changes = [
        *(
            output.change._replace(detail=f"{_why_kept('it', editor)}, so a build keeps it as a .bak file")
            if (editor := to_back_up.get(output.path)) is not None
            else output.change
            for output in outputs
            if output.change
        ),
        *(Change("obsolete", str(path), "no longer made") for path in obsolete),
        *(
            Change("leftover", str(path), "from a build that was interrupted")
            for path in inputs.last_build.leftovers
        ),
    ]
    if changes or inputs.setting_changes:
        changes = [*inputs.setting_changes, *_causes(inputs), *changes]
    lock = built.lock._replace(
        fingerprint=inputs.fingerprint,
        outputs={inputs.name_in_lock(o.path): o.digest or output_digest(o.data) for o in outputs},
        old_pages=pages_left_behind(inputs, [*paths, *obsolete], project),
    )
    return Comparison(
        outputs=outputs,
        obsolete=obsolete,
        to_back_up={path: _why_kept(str(path), editor) for path, editor in to_back_up.items()},
        changes=changes,
        textures=built.textures,
        lock=lock,
        renamed=built.renamed,
        preview=built.preview,
    )


def _why_kept(file: str, editor: str) -> str:
    return f"{file} may have been edited in {editor}" if editor else f"atlaspack did not write {file}"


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
        findings={name: findings_entry(found) for name, found in planned.findings.items()},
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
