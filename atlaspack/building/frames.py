"""Running the plan and decode stages so that one error names every bad file."""

from atlaspack.building.inputs import Inputs
from atlaspack.building.layout.page_rules import page_rules_of, too_large_frames
from atlaspack.building.rebuild.reuse import Reuse, known_cells_and_marks
from atlaspack.building.records import Planned, RunOptions
from atlaspack.building.settings import find_obstacle
from atlaspack.config.rules import parse_rules
from atlaspack.config.settings import Settings
from atlaspack.decode.sprites import Decoding, decode, with_pixels
from atlaspack.errors import collecting, raise_all
from atlaspack.export.targets import destinations, omissions
from atlaspack.imaging.last_pages import LastPages
from atlaspack.plan.make import UnreadableFilesError, make_plan, renamed_since
from atlaspack.records import DecodedFrames, FrameSource, Marks, Plan


def plan_frames(inputs: Inputs, run: RunOptions) -> Planned:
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
                decode_frames(error.readable, settings, max(settings.scales), run)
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
    """Those that gave frames to the last build, if it had the same settings and rules."""
    lock, now = inputs.last_build.lock, inputs.fingerprint
    if not lock or lock.fingerprint._replace(sources=now.sources) != now:
        return []
    return [name for name, places in lock.places.items() if places]


def decode_frames(
    frames: list[FrameSource], settings: Settings, scale: float, run: RunOptions, reuse: Reuse | None = None
) -> Decoding:
    known, last_pages = (reuse.frames, reuse.pages) if reuse else ({}, None)
    decoding = decode(frames, settings, scale, run.workers, run.progress, known, last_pages)
    raise_all(decoding.problems + too_large_frames(decoding.frames, settings))
    return decoding


def with_needed_pixels(
    whole: DecodedFrames, plan: Plan, settings: Settings, last_pages: LastPages | None, workers: int
) -> DecodedFrames:
    """Packing and drawing do without a sprite's pixels while an old page holds them. Other work does not."""
    if last_pages and (plan.is_cut or plan.measures_pixels or settings.has_palette):
        return with_pixels(whole, last_pages, workers)
    return whole


def measure_frames(plan: Plan, whole: DecodedFrames) -> dict[str, Marks]:
    """The "visible" boxes and the outlines, by frame name. Without any, no pixel is looked at."""
    if not plan.measures_pixels:
        return {}
    from atlaspack.decode.visible import measure_visible

    return measure_visible(plan, whole)
