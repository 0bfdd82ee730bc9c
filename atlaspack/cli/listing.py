"""`list` as a tree of sets, animations and orientations."""

import sys
from itertools import groupby

from atlaspack.cli.terminal import can_show, safe, say, styled
from atlaspack.records import DEFAULT, Plan, Sequence
from atlaspack.util.geometry import tidy_number
from atlaspack.util.text import counted

_WIDEST_COLUMN = 32


def say_tree(plan: Plan) -> None:
    fancy = can_show("├└│─", sys.stdout)
    branch, last, stem = ("├─ ", "└─ ", "│  ") if fancy else ("|- ", "`- ", "|  ")
    sets = {name: list(group) for name, group in groupby(plan.sequences, lambda sequence: sequence.set)}
    for set_name, sequences in sets.items():
        say(styled(set_name, "bold"))
        animations = {name: list(group) for name, group in groupby(sequences, lambda s: s.animation)}
        width = min(max(map(len, animations)), _WIDEST_COLUMN)
        for position, (animation, facings) in enumerate(animations.items(), 1):
            lead, below = (last, "   ") if position == len(animations) else (branch, stem)
            # Orientations that play alike share a line.
            alike: dict[str, list[str]] = {}
            for sequence in facings:
                alike.setdefault(_described(sequence, plan), []).append(sequence.orientation)
            lines = [
                f"{'' if names == [DEFAULT] else styled(' '.join(names), 'cyan') + '  '}{safe(described)}"
                for described, names in alike.items()
            ]
            if len(lines) == 1:
                say(f"{styled(lead, 'dim')}{safe(animation.ljust(width))}  {lines[0]}")
                continue
            say(f"{styled(lead, 'dim')}{safe(animation)}")
            for number, line in enumerate(lines, 1):
                say(f"{styled(below + (last if number == len(lines) else branch), 'dim')}{line}")
    totals = (
        counted(len(plan.frames), "frame"),
        counted(len(plan.sequences), "sequence"),
        counted(len(sets), "set"),
    )
    say(styled("\n{} in {} of {}".format(*totals), "dim"))


def _described(sequence: Sequence, plan: Plan) -> str:
    durations = [step.duration for step in sequence.steps]
    frames = [plan.frames[step.frame] for step in sequence.steps]
    facts = [counted(len(frames), "frame")]
    if len(frames) > 1 or sequence.next != sequence.animation:
        shown = durations[:1] if len(set(durations)) == 1 else durations
        times = "/".join(f"{round(duration, 1):g}" for duration in shown[:8])
        facts.append(
            f"{times} ms" if len(shown) <= 8 else f"{times}/... ms, {tidy_number(sum(durations))} in all"
        )
        facts.append({None: "once", sequence.animation: "loops"}.get(sequence.next, f"then {sequence.next}"))
    anchors = {frame.marks.anchor for frame in frames}
    if len(anchors) > 1:
        facts.append("anchor per frame")
    elif anchor := anchors.pop():
        facts.append(f"anchor {anchor.x},{anchor.y}")
    if points := sorted({name for frame in frames for name in frame.marks.points}):
        facts.append(f"points: {' '.join(points)}")
    if any(frame.marks.nine_slice for frame in frames):
        facts.append("nine-slice")
    return ", ".join(facts)
