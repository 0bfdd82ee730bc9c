"""Running the plan and decode stages so that one error names every bad file."""

from atlaspack.building.effective import find_obstacle
from atlaspack.building.page_rules import page_rules_of, too_large_frames
from atlaspack.building.records import Planned, RunOptions
from atlaspack.config.rules import parse_rules
from atlaspack.config.settings import Settings
from atlaspack.decode.sprites import decode
from atlaspack.errors import collecting, raise_all
from atlaspack.export.targets import destinations, omissions
from atlaspack.plan.assemble import assemble
from atlaspack.plan.budget import check_pictures
from atlaspack.plan.read_files import read_files
from atlaspack.records import DecodedFrames, FrameSource
from atlaspack.scan.sources import Scan


def plan_frames(scan: Scan, settings: Settings, run: RunOptions) -> Planned:
    page_rules_of(settings)  # settings that contradict each other are reported before any art is read
    rules = parse_rules(scan.rules)
    if obstacle := find_obstacle(settings, "trim"):
        raise_all(
            f"{rule.origin.label}: {obstacle} cannot express trimmed frames; leave out trim = true"
            for rule in rules.files
            if rule.values.get("trim")
        )
    read = read_files(scan.sources, rules, settings, run.workers)
    if read.problems:
        with collecting() as attempt:
            with attempt():
                raise_all(read.problems)
            with attempt():  # the other files may be bad too
                frames = list({c.picture.name: c.picture for one in read.runs for c in one.cells}.values())
                check_pictures(frames, len(frames), settings)
                decode_frames(frames, settings, max(settings.scales), run)
    plan, warnings = assemble(read.runs, rules, settings)
    notes = omissions(destinations(settings), plan.features)
    return Planned(plan=plan, notes=notes, warnings=read.warnings + warnings)


def decode_frames(
    frames: list[FrameSource], settings: Settings, scale: float, run: RunOptions
) -> tuple[DecodedFrames, list[str]]:
    """Also gives the notes."""
    decoding = decode(frames, settings, scale, run.workers, run.progress)
    raise_all(decoding.problems + too_large_frames(decoding.frames, settings))
    return decoding.frames, decoding.notes
