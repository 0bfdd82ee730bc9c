"""The plan: every frame named, and every sequence resolved and checked."""

from functools import lru_cache, partial

from atlaspack.config.rules import Rules
from atlaspack.config.settings import DEFAULTS, Settings
from atlaspack.errors import AtlasError, AtlasWarning, raise_all
from atlaspack.plan.bases import bases_of
from atlaspack.plan.budget import check_pictures, check_totals
from atlaspack.plan.drafts import Draft, Material, drafts_from, played, resolve
from atlaspack.plan.frames import Frames
from atlaspack.plan.lint import following, lint
from atlaspack.plan.read_files import Run
from atlaspack.plan.sequence_rules import Drafts, apply_rules
from atlaspack.records import Plan, Sequence, Step
from atlaspack.util.geometry import tidy_number
from atlaspack.util.text import natural_key


def assemble(runs: list[Run], rules: Rules, settings: Settings) -> tuple[Plan, list[AtlasWarning]]:
    frames = Frames(settings)
    read = [cell for run in runs for cell in run.cells]
    drafts = Drafts(drafts_from(runs))
    warnings = []
    if rules.sequences:
        cells = {cell.picture.name: cell for cell in read}
        final_names = {name: frames.plain_name(cell.picture) for name, cell in cells.items()}
        warnings = apply_rules(drafts, rules.sequences, cells, final_names)
    materials = _resolve_all(drafts.all, settings)

    default_ms = tidy_number(1000 / settings.fps)
    sequences: dict[Draft, Sequence] = {}
    problems: list[str] = []
    # The sequence that a frame was read into comes first, so that it keeps the frame's plain name.
    for draft in sorted(drafts.live.values(), key=lambda draft: draft.is_made):
        material = materials[draft]
        try:
            for cell in material.cells if material.order else ():
                frames.add(cell, draft)  # one that `order` leaves out still takes the rules' anchor
            cells_played = played(material, draft.label)
            steps = tuple(
                [Step(frames.add(cell, draft), cell.duration or default_ms) for cell in cells_played]
            )
            next_name = following(draft, material, drafts)
            sequences[draft] = Sequence(draft.set, draft.animation, draft.orientation, next_name, steps)
        except AtlasError as error:
            problems += error.problems
    raise_all(problems)

    pictures, planned = frames.finish(read)
    check_pictures(pictures, len(planned), settings)
    key = lru_cache(maxsize=None)(natural_key)
    ordered = sorted(sequences.values(), key=lambda s: (key(s.set), key(s.animation), key(s.orientation)))
    plan = Plan(pictures, planned, ordered, frozenset(), partial(bases_of, drafts, materials))
    features = _features(plan, default_ms, settings.fps != DEFAULTS.fps)
    return plan._replace(features=features), warnings + lint(runs, sequences, materials)


def _resolve_all(drafts: list[Draft], settings: Settings) -> dict[Draft, Material]:
    materials: dict[Draft, Material] = {}
    problems: list[str] = []
    mirrored = 0
    for draft in drafts:
        try:
            materials[draft] = resolve(draft, materials, draft.rules)
        except AtlasError as error:
            problems += error.problems
        except KeyError:
            if not problems:  # otherwise the draft that it comes from has failed, and that has been said
                raise
        if draft.original and draft in materials and not draft.is_made:
            mirrored += len(materials[draft].cells)
            check_totals(mirrored, 0, settings)
    raise_all(problems)
    return materials


def _features(plan: Plan, default_ms: float, own_fps: bool) -> frozenset[str]:
    frames, sequences = plan.frames.values(), plan.sequences
    used = {
        "durations": own_fps or any(step.duration != default_ms for s in sequences for step in s.steps),
        "play-once": any(sequence.next is None for sequence in sequences),
        "next": any(sequence.next not in (None, sequence.animation) for sequence in sequences),
        "anchors": any(frame.marks.anchor for frame in frames),
        "points": any(frame.marks.points for frame in frames),
        "nine-slices": any(frame.marks.nine_slice for frame in frames),
    }
    return frozenset(feature for feature, is_used in used.items() if is_used)
