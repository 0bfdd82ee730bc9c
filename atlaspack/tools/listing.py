"""How every name was read, without packing anything."""

from typing import Any, NamedTuple

from atlaspack.building.project.atlases import Project
from atlaspack.building.records import RunOptions
from atlaspack.building.stages.scanning import scan_atlas
from atlaspack.config.load import AtlasConfig
from atlaspack.config.rules import parse_rules
from atlaspack.errors import AtlasWarning
from atlaspack.plan.make import make_plan
from atlaspack.plan.names.groups import Readings
from atlaspack.records import Plan, Reading
from atlaspack.util.text import natural_key


class Listing(NamedTuple):
    name: str  # the atlas's
    plan: Plan
    readings: list[dict[str, Any]]  # for each frame, what its name says, before any [[sequences]] rule
    warnings: list[AtlasWarning]
    notes: list[str]
    problems: list[str]  # they would stop a build, but the names can be shown all the same
    guessed: Readings  # the files of one frame that no pattern or rule speaks of
    beside: dict[str, str]  # by image, the path of the data file that seems to describe it


def list_atlas(atlas: AtlasConfig, project: Project, run: RunOptions) -> Listing:
    inputs = scan_atlas(atlas, project, run)
    rules = parse_rules(inputs.scan.rules)
    result = make_plan(inputs.scan.sources, rules, inputs.settings, run.workers, keep_going=True)
    packed = {frame_source.name for frame_source in result.plan.frame_sources}
    readings: list[dict[str, Any]] = [
        {
            "file": name,
            **(reading._asdict() if reading else dict.fromkeys(Reading._fields)),
            "atlas": inputs.settings.name,
            "packed": name in packed,
        }
        for name, reading in result.readings()
    ]
    readings.sort(key=lambda reading: natural_key(reading["file"]))
    return Listing(
        name=inputs.settings.name,
        # Only the preview needs the editable sequences, and a worker cannot send them.
        plan=result.plan._replace(editable=dict),
        readings=readings,
        warnings=inputs.scan.warnings + result.warnings,
        notes=result.notes,
        problems=result.problems,
        guessed=result.guessed(),
        beside=inputs.scan.beside,
    )
