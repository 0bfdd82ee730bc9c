"""The `list` command, which prints a tree of sets, animations and orientations."""

import json
import sys
from collections import Counter
from itertools import groupby

from atlaspack.building.project.parallel import for_each_atlas
from atlaspack.building.warnings import WarningFilter
from atlaspack.cli import terminal
from atlaspack.cli.options import JSON, SOURCE, STRICT, VERBOSE, Command, Options
from atlaspack.cli.settings import project_from, run_options_from
from atlaspack.cli.terminal import can_show, print_line, safe, styled
from atlaspack.config.load import AtlasConfig
from atlaspack.config.settings import NAMES, PLAYING
from atlaspack.errors import raise_all
from atlaspack.records import DEFAULT, Plan, PlannedTileset, Sequence
from atlaspack.tools.listing import Listing, list_atlas
from atlaspack.util.geometry import tidy_number
from atlaspack.util.text import counted

_WIDEST_COLUMN = 32
_MOST_UNPACKED = 10


def _list(options: Options) -> None:
    """Show how every name is read, and how it plays."""
    project, run, readings = project_from(options), run_options_from(options), []
    warning_filter = WarningFilter(project, run.strict)

    def judged(atlas: AtlasConfig, listing: Listing) -> Listing:
        raise_all(listing.problems if run.strict else ())
        return listing._replace(warnings=list(warning_filter.apply(listing.warnings, atlas.settings)))

    try:
        for listing in for_each_atlas(project, run, list_atlas, judged):
            readings += listing.readings
            _print_listing(listing, len(project.atlases) > 1 or bool(project.each_sources), options)
    finally:  # an atlas that fails takes nothing from the others
        if options["json"]:
            terminal.print_json(readings)


def _print_listing(listing: Listing, has_heading: bool, options: Options) -> None:
    if not options["json"]:
        if has_heading:
            print_line(styled(f"[atlas.{listing.name}]", "green"))
        _print_tree(listing.plan)
        _print_unpacked(listing, is_verbose=options["verbose"])
    terminal.print_warnings(listing.warnings, options["verbose"])
    for note in listing.notes:
        terminal.print_message(note, "note:", "cyan")
    for problem in listing.problems:
        terminal.print_message(f"{problem} (a build would fail)", "warning:", "yellow")


def _print_tree(plan: Plan) -> None:
    fancy = can_show("├└│─", sys.stdout)
    branch, last, stem = ("├─ ", "└─ ", "│  ") if fancy else ("|- ", "`- ", "|  ")
    sets = {name: list(group) for name, group in groupby(plan.sequences, lambda sequence: sequence.set)}
    tilesets = {tileset.name: tileset for tileset in plan.tilesets}
    for set_name, sequences in sets.items():
        print_line(styled(set_name, "bold"))
        if tileset := tilesets.get(set_name):
            sequences = _without_plain_tiles(sequences, tileset, plan)
            print_line(f"{styled(branch if sequences else last, 'dim')}{_described_tileset(tileset, plan)}")
        animations = {name: list(group) for name, group in groupby(sequences, lambda s: s.animation)}
        width = min(max(map(len, animations), default=0), _WIDEST_COLUMN)
        for position, (animation, orientations) in enumerate(animations.items(), 1):
            lead, below = (last, "   ") if position == len(animations) else (branch, stem)
            # Orientations that play alike share a line.
            alike: dict[str, list[str]] = {}
            for sequence in orientations:
                alike.setdefault(_described(sequence, plan), []).append(sequence.orientation)
            lines = [
                f"{'' if names == [DEFAULT] else styled(' '.join(names), 'cyan') + '  '}{safe(described)}"
                for described, names in alike.items()
            ]
            if len(lines) == 1:
                print_line(f"{styled(lead, 'dim')}{safe(animation.ljust(width))}  {lines[0]}")
                continue
            print_line(f"{styled(lead, 'dim')}{safe(animation)}")
            for number, line in enumerate(lines, 1):
                print_line(f"{styled(below + (last if number == len(lines) else branch), 'dim')}{line}")
    frames, played = counted(len(plan.frames), "frame"), counted(len(plan.sequences), "sequence")
    print_line("\n" + styled(f"{frames} in {played} of {counted(len(sets), 'set')}", "dim"))


def _print_unpacked(listing: Listing, *, is_verbose: bool) -> None:
    names = list(dict.fromkeys(row["file"] for row in listing.readings if not row["packed"]))
    if not names:
        return
    shown = names if is_verbose else names[:_MOST_UNPACKED]
    print_line(f"\nNot packed, because no rule lists them ({counted(len(names), 'frame')}):")
    for name in shown:
        print_line(f"  {safe(name)}")
    if len(shown) < len(names):
        print_line(styled(f"  and {len(names) - len(shown):,} more; -v shows all", "dim"))


def _without_plain_tiles(sequences: list[Sequence], tileset: PlannedTileset, plan: Plan) -> list[Sequence]:
    """A tile gets a line of its own only if there is more to say of it than of most tiles."""
    names = {str(number): name for number, name in enumerate(tileset.frames)}
    tiles = {s.key: _described(s, plan) for s in sequences if names.get(s.animation) == s.steps[0].frame}
    usual = Counter(tiles.values()).most_common(1)
    return [sequence for sequence in sequences if not usual or tiles.get(sequence.key) != usual[0][0]]


def _described_tileset(tileset: PlannedTileset, plan: Plan) -> str:
    size = plan.frame_sources[plan.frames[tileset.frames[0]].source_index].size
    return (
        f"tileset  {counted(len(tileset.frames), 'tile')} of {size}, in {counted(tileset.columns, 'column')}"
    )


def _described(sequence: Sequence, plan: Plan) -> str:
    durations = [step.duration for step in sequence.steps]
    marks = [plan.frames[step.frame].marks for step in sequence.steps]
    facts = [counted(len(marks), "frame")]
    if len(marks) > 1 or sequence.next != sequence.animation:
        shown = durations[:1] if len(set(durations)) == 1 else durations
        times = "/".join(f"{round(duration, 1):g}" for duration in shown[:8])
        facts.append(
            f"{times} ms" if len(shown) <= 8 else f"{times}/... ms, {tidy_number(sum(durations))} in all"
        )
        facts.append({None: "once", sequence.animation: "loops"}.get(sequence.next, f"then {sequence.next}"))
    anchors = {one.anchor for one in marks}
    if len(anchors) > 1:
        facts.append("anchor per frame")
    elif anchor := anchors.pop():
        facts.append(f"anchor {tidy_number(anchor.x)},{tidy_number(anchor.y)}")
    if points := sorted({name for one in marks for name in one.points}):
        facts.append(f"points: {' '.join(points)}")
    if boxes := sorted({name for one in marks for name in (*one.boxes, *one.visible_boxes)}):
        facts.append(f"boxes: {' '.join(boxes)}")
    if any(one.outline_corners for one in marks):
        facts.append("outline")
    if events := sorted({name for step in sequence.steps for name in step.events}):
        facts.append(f"events: {' '.join(events)}")
    if sequence.data:
        values = (f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in sequence.data)
        facts.append(f"data: {' '.join(values)}")
    if any(one.nine_slice for one in marks):
        facts.append("nine-slice")
    return ", ".join(facts)


LIST = Command(
    run=_list,
    argument=SOURCE,
    flags=(JSON, STRICT, VERBOSE),
    topics=(NAMES, PLAYING),
    examples=("dev/gfx", "art --pattern '{set}/{animation}/*_{frame}' --json"),
)
