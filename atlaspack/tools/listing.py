"""How every name was read, without packing anything."""

from typing import Any, NamedTuple

from atlaspack.building.pipeline import scan_atlas
from atlaspack.building.project import Project
from atlaspack.building.records import RunOptions
from atlaspack.config.load import AtlasConfig
from atlaspack.config.rules import parse_rules
from atlaspack.errors import AtlasWarning
from atlaspack.plan.assemble import assemble
from atlaspack.plan.read_files import read_files
from atlaspack.records import Plan
from atlaspack.util.text import natural_key


class Listing(NamedTuple):
    plan: Plan
    readings: list[dict[str, Any]]  # for each frame, what its name says, before any [[sequences]] rule
    warnings: list[AtlasWarning]
    problems: list[str]  # they would stop a build, but the names can be shown all the same


def list_atlas(atlas: AtlasConfig, project: Project, run: RunOptions) -> Listing:
    survey = scan_atlas(atlas, project, run)
    settings, rules = survey.settings, parse_rules(survey.scan.rules)
    read = read_files(survey.scan.sources, rules, settings, run.workers)
    runs = read.runs + read.unreadable
    plan, warnings = assemble(runs, rules, settings)
    readings = [
        {
            "file": cell.picture.name,
            **clip.reading._asdict(),
            "number": position if len(clip.cells) > 1 else clip.reading.number,
        }
        for clip in runs
        for position, cell in enumerate(clip.cells)
    ]
    readings.sort(key=lambda reading: natural_key(reading["file"]))
    return Listing(
        plan=plan,
        readings=readings,
        warnings=survey.scan.warnings + read.warnings + warnings,
        problems=read.problems,
    )
