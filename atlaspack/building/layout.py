"""From sprites to their places: the lock's layout where that still holds, and otherwise the packer's."""

from itertools import accumulate, islice

from atlaspack.building.effective import find_obstacle
from atlaspack.building.locked_layout import claims_from_lock, layout_key, places_for_lock
from atlaspack.building.naming import page_path
from atlaspack.building.page_rules import page_rules_of, size_flag
from atlaspack.building.records import Packed, RunOptions
from atlaspack.building.spacing import Slots, slots_of
from atlaspack.building.warnings import in_atlas
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.pack.classic import SLOW_FROM
from atlaspack.pack.keep import keep_layout
from atlaspack.pack.problem import BEST, FAST, NORMAL, Problem, Solution, area_of
from atlaspack.pack.solve import solve
from atlaspack.pack.verify import alignment_fault, fault_in
from atlaspack.records import DecodedFrames, Layout, Place, Plan
from atlaspack.store.lock import Lock
from atlaspack.util.geometry import Rect
from atlaspack.util.progress import SILENT, Progress
from atlaspack.util.text import some

_EFFORTS = {"fast": FAST, "normal": NORMAL, "best": BEST}
_WORTH_REPACKING = 0.8  # a fresh layout takes at most this much of a kept one's area


def lay_out(
    decoded: DecodedFrames, plan: Plan, settings: Settings, lock: Lock | None, run: RunOptions
) -> Packed:
    rules = page_rules_of(settings)
    slots = slots_of(decoded.sprites, settings, rules.room(rules.largest))
    problem = Problem(
        sizes=slots.sizes,
        sprite_of_piece=[piece.sprite for pieces in decoded.pieces for piece in pieces],
        same_page_groups=_same_page_groups(decoded, plan, settings.group),
        page_rules=rules,
        single_page=settings.single_page,
        packer=settings.packer,
        effort=_EFFORTS[settings.effort],
    )
    warnings = _warn_of_slow_packer(problem, settings, run.progress)
    key = layout_key(problem, slots.spacing, decoded, settings)
    solution = lock and _from_lock(lock, key, problem, slots, decoded, settings)
    solution = solution or solve(problem, run.workers, run.progress)
    if solution is None:
        raise AtlasError(_not_on_one_page(problem, settings))
    if fault := fault_in(problem, solution) or alignment_fault(solution, slots.spacing.align):
        raise AtlasError(f"the {settings.packer} packer made a bad layout: {fault}; try another --packer")
    notes: list[str] = []
    if settings.keep_layout:
        notes, split = _cost_of_keeping(problem, solution, plan, run.workers)
        warnings += split
    layout, padding = _layout_of(solution, decoded, slots, rules.border), settings.padding
    rectangles = [place.rectangle for place in {place for places in layout.places for place in places}]
    return Packed(
        layout=layout,
        key=key,
        locked_places=places_for_lock(decoded, layout),
        used_area=sum([(w + padding) * (h + padding) for _, _, w, h in rectangles]),
        page_area=sum((w + padding) * (h + padding) for w, h in layout.pages),
        notes=notes,
        warnings=warnings,
    )


def _same_page_groups(decoded: DecodedFrames, plan: Plan, group: str) -> list[list[list[int]]]:
    """The pieces of each set, if that is asked for, and then those of each sequence."""
    if group == "none":
        return []
    starts = [0, *accumulate(map(len, decoded.pieces))]
    pieces_of = {
        name: range(starts[frame.source_index], starts[frame.source_index + 1])
        for name, frame in plan.frames.items()
    }
    sequences = [[piece for step in s.steps for piece in pieces_of[step.frame]] for s in plan.sequences]
    if group == "sequence":
        return [sequences]
    sets: dict[str, list[int]] = {}
    for sequence, pieces in zip(plan.sequences, sequences, strict=True):
        sets.setdefault(sequence.set, []).extend(pieces)
    return [list(sets.values()), sequences]


def _layout_of(solution: Solution, decoded: DecodedFrames, slots: Slots, border: int) -> Layout:
    places = []
    pieces = [piece for own in decoded.pieces for piece in own]
    for piece, (page, x, y, rotated) in zip(pieces, solution.spots, strict=True):
        (w, h), (left, top) = decoded.sprites[piece.sprite].size, slots.insets[piece.sprite]
        x, y = border + x + left, border + y + top
        rectangle = Rect(x, y, h, w) if rotated else Rect(x, y, w, h)
        places.append(Place(page=page, rectangle=rectangle, rotated=rotated))
    in_order = iter(places)
    return Layout(
        pages=solution.pages,
        spacing=slots.spacing,
        places=[tuple(islice(in_order, len(own))) for own in decoded.pieces],
    )


def _from_lock(
    lock: Lock, key: str, problem: Problem, slots: Slots, decoded: DecodedFrames, settings: Settings
) -> Solution | None:
    """The lock's layout if the packer's input is the same; with --keep-layout, as much of it as fits."""
    locked = lock.layouts.get(str(decoded.scale))
    if locked is None or not (locked.key == key or settings.keep_layout):
        return None
    claims = claims_from_lock(lock, decoded, slots, problem.page_rules.border)
    same = Solution(pages=locked.pages, spots=[claim.spot for claim in claims])
    ends_empty = all(spot[0] < len(same.pages) - 1 for spot in same.spots)  # release 1.0 kept such a page
    if locked.key == key and not ends_empty and not fault_in(problem, same):
        return same
    if not settings.keep_layout:
        return None
    kept = keep_layout(problem, locked.pages, claims)
    if kept and problem.single_page and len(kept.pages) > 1:
        raise AtlasError(
            f"with --keep-layout, the new frames find no room on the one page of at most "
            f"{problem.page_rules.largest}; build with --force to pack afresh, or raise {size_flag(settings)}"
        )
    return kept


def _cost_of_keeping(
    problem: Problem, kept: Solution, plan: Plan, workers: int
) -> tuple[list[str], list[AtlasWarning]]:
    """What a quick fresh layout does better. It is only tried where there is something to gain."""

    def split_sequences(solution: Solution) -> set[str]:
        if not problem.same_page_groups:
            return set()
        return {
            "/".join(sequence.key)
            for sequence, pieces in zip(plan.sequences, problem.same_page_groups[-1], strict=True)
            if len({solution.spots[piece][0] for piece in pieces}) > 1
        }

    def area(solution: Solution) -> int:
        return sum(problem.page_rules.room(page).area for page in solution.pages)

    if area_of(problem.sizes) > _WORTH_REPACKING * area(kept) and not split_sequences(kept):
        return [], []
    fresh = solve(problem._replace(packer="auto", effort=FAST), workers, SILENT)
    if fresh is None:
        return [], []
    notes, warnings = [], []
    if (share := area(fresh) / area(kept)) <= _WORTH_REPACKING:
        notes.append(
            f"keeping the layout wastes space: --force would pack afresh and save about {1 - share:.0%}"
        )
    if split := sorted(split_sequences(kept) - split_sequences(fresh)):
        first = next(sequence for sequence in plan.sequences if "/".join(sequence.key) == split[0])
        file = plan.frame_sources[plan.frames[first.steps[0].frame].source_index].source.file.name
        message = f"{file}: --keep-layout leaves {some(split)} on several pages; --force would pack afresh"
        warnings.append(AtlasWarning("split", message))
    return notes, warnings


def _warn_of_slow_packer(problem: Problem, settings: Settings, progress: Progress) -> list[AtlasWarning]:
    count = len(problem.sizes)
    if count < SLOW_FROM.get(problem.packer, count + 1):
        return []
    page = page_path(settings, max(settings.scales), 0).name
    message = f"{page}: --packer {problem.packer} can take minutes for {count:,} frames; auto is far quicker"
    warning = AtlasWarning("slow-packer", message)
    progress.warn_early(in_atlas(warning, settings))
    return [warning]


def _not_on_one_page(problem: Problem, settings: Settings) -> str:
    obstacle, largest = find_obstacle(settings, "many_pages"), problem.page_rules.largest
    reason = f"{obstacle} holds only one" if obstacle else "--single-page allows only one"
    share = area_of(problem.sizes) / problem.page_rules.room(largest).area
    return (
        f"the frames do not fit a page of {largest} (they cover {share:.0%} of one), and {reason}; "
        f"raise {size_flag(settings)}, or split the art into several atlases"
    )
