"""The plan stage. One error names every bad file."""

from atlaspack.building.inputs import Inputs
from atlaspack.building.layout.page_rules import page_rules_of
from atlaspack.building.rebuild.reuse import known_cells_and_marks
from atlaspack.building.records import Planned, RunOptions
from atlaspack.building.settings import find_obstacle
from atlaspack.building.stages.decoding import decode_checked
from atlaspack.config.rules import parse_rules
from atlaspack.errors import collecting, raise_all
from atlaspack.export.targets import destinations, omissions
from atlaspack.plan.make import UnreadableFilesError, make_plan, renamed_since


def plan_frames(inputs: Inputs, run: RunOptions) -> Planned:
    run.progress.stage("plan")
    scan, settings = inputs.scan, inputs.settings
    page_rules_of(settings)  # settings that contradict each other are reported before any art is read
    rules = parse_rules(scan.rules)
    if obstacle := find_obstacle(settings, "trim"):
        raise_all(
            f"{rule.origin.label}: {obstacle} cannot express trimmed frames; leave out trim = true"
            for rule in rules.files
            if rule.values.get("trim")
        )
    if obstacle := find_obstacle(settings, "pieces"):
        raise_all(
            f"{rule.origin.label}: {obstacle} cannot express frames in pieces; leave out one of them"
            for rule in rules.files
            if rule.values.get("pieces", 1) > 1
        )
    try:
        result = make_plan(
            scan.sources, rules, settings, run.workers, known=known_cells_and_marks(inputs, run)
        )
    except UnreadableFilesError as error:
        with collecting() as attempt:
            with attempt():
                raise_all(error.problems)
            with attempt():  # the other files may be bad too
                decode_checked(error.readable, max(settings.scales), settings, run)
        raise
    notes = result.notes + omissions(destinations(settings), result.plan.features)
    return Planned(
        plan=result.plan,
        cells_and_marks=result.cells_and_marks,
        notes=notes,
        warnings=result.warnings,
        renamed=renamed_since(_last_files(inputs), result, rules, settings),
    )


def _last_files(inputs: Inputs) -> list[str]:
    """Those that gave frames to the last build, if it had other files but the same settings and rules."""
    lock, now = inputs.last_build.lock, inputs.fingerprint
    if not lock or lock.fingerprint._replace(sources=now.sources) != now:
        return []
    if lock.fingerprint.sources.keys() == now.sources.keys():
        return []
    return [name for name, places in lock.places.items() if places]
