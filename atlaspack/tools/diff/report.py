"""A comparison as plain values, for scripts, and as the words that the terminal and the pages share."""

from collections.abc import Callable
from typing import Any

from atlaspack.tools.diff import AtlasDiff
from atlaspack.tools.diff.animations import ChangedAnimation
from atlaspack.tools.diff.costs import Cost, Costs
from atlaspack.util.text import bytes_text, counted, some

HEADINGS = ("Set", "Pixels", "GPU memory", "File size")


def as_json(diffs: list[AtlasDiff], since: str) -> dict[str, Any]:
    total = _sum([diff.costs.change for diff in diffs])
    atlases = [
        {
            "name": diff.name,
            "changed": diff.has_changed,
            **diff.costs.change._asdict(),
            "before": diff.costs.before._asdict() if diff.before else None,
            "after": diff.costs.after._asdict() if diff.after else None,
            "sets": [{"set": name, **cost._asdict()} for name, cost in diff.costs.sets.items()],
            "animations": [
                {
                    **dict(zip(("set", "animation", "orientation"), one.key, strict=True)),
                    "changes": one.changes,
                    "repainted": one.repainted,
                }
                for one in diff.animations
            ],
            "settings": diff.settings,
            "notes": diff.notes,
        }
        for diff in diffs
    ]
    changed = any(diff.has_changed for diff in diffs)
    return {"since": since, "changed": changed, **total._asdict(), "atlases": atlases}


def headline(diff: AtlasDiff) -> str:
    count = f"{counted(len(diff.animations), 'animation')} changed" if diff.animations else "no art changed"
    return f"{count}; now {bytes_text(diff.costs.after.memory)} on the GPU" if diff.after else "removed"


def described(changed: ChangedAnimation) -> str:
    """Such as "repainted (frames 2, 3), retimed (300 to 450 ms), boxes"."""
    sides = [side.steps for side in (changed.before, changed.after) if side]
    times = [round(sum(step.duration or 0 for step in steps)) for steps in sides]
    frames = counted(len(sides[-1]), "frame")
    details = {"added": frames, "removed": frames}
    if len(sides[0]) != len(sides[-1]):
        details["repainted"] = details["retimed"] = f"{len(sides[0]):,} to {frames}"
    elif len(sides[0]) > 1:
        numbers = [str(number + 1) for number in changed.repainted]
        details["repainted"] = f"frame{'s' * (len(numbers) > 1)} {some(numbers, 8)}"
    if times[0] != times[-1]:
        details["retimed"] = f"{times[0]:,} to {times[-1]:,} ms"
    return ", ".join(f"{word} ({details[word]})" if word in details else word for word in changed.changes)


def cost_rows(costs: Costs, most: int | None, quoted: Callable[[str], str] = str) -> list[tuple[str, ...]]:
    """For each of the largest sets; then, if there are more, for the rest; and last the total."""
    rows = [(quoted(name), cost) for name, cost in costs.sets.items()][:most]
    if rest := list(costs.sets.values())[len(rows) :]:
        rows.append((counted(len(rest), "other set"), _sum(rest)))
    return [
        (name, f"{pixels:+,}" if pixels else "0", _signed(memory), _signed(size))
        for name, (pixels, memory, size) in [*rows, ("Total", costs.change)]
    ]


def _sum(costs: list[Cost]) -> Cost:
    return Cost(*map(sum, zip(*costs, strict=True)))


def _signed(count: int) -> str:
    return f"{'+' if count > 0 else '-'}{bytes_text(abs(count))}" if count else "0"
