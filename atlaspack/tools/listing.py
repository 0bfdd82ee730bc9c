"""How every name was read, without packing anything."""

from typing import Any, NamedTuple

from atlaspack.building.freshness import survey
from atlaspack.config.load import Job
from atlaspack.config.rules import parse_rules
from atlaspack.errors import AtlasWarning
from atlaspack.plan.assemble import assemble
from atlaspack.plan.read_files import read_files
from atlaspack.records import Plan
from atlaspack.util.parallel import default_workers
from atlaspack.util.text import natural_key


class Listing(NamedTuple):
    plan: Plan
    readings: list[dict[str, Any]]  # for each frame, what its name says, before any [[sequences]] rule
    warnings: list[AtlasWarning]
    problems: list[str]  # they would stop a build, but the names can be shown all the same


def list_atlas(job: Job, jobs: int | None = None) -> Listing:
    surveyed = survey(job)
    settings, rules = surveyed.job.settings, parse_rules(surveyed.scan.rules)
    read = read_files(surveyed.scan.sources, rules, settings, jobs or default_workers())
    runs = read.runs + read.unreadable
    plan, warnings = assemble(runs, rules, settings)
    readings = [
        {
            "file": cell.picture.name,
            **run.reading._asdict(),
            "number": position if len(run.cells) > 1 else run.reading.number,
        }
        for run in runs
        for position, cell in enumerate(run.cells)
    ]
    readings.sort(key=lambda reading: natural_key(reading["file"]))
    return Listing(plan, readings, surveyed.scan.warnings + read.warnings + warnings, read.problems)
