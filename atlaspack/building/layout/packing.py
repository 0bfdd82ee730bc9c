"""From sprites to their places: the lock's layout where that still holds, and otherwise the packer's."""

from collections.abc import Iterable
from itertools import accumulate, islice, pairwise, starmap
from typing import NamedTuple

from atlaspack import lazy
from atlaspack.building.file_names import page_path
from atlaspack.building.layout.kept import LastLayout, claims_in, old_pages_in
from atlaspack.building.layout.page_rules import page_rules_of, size_flag
from atlaspack.building.layout.spacing import Slots, slots_of
from atlaspack.building.records import Areas, Packed, RunOptions
from atlaspack.building.settings import find_obstacle
from atlaspack.building.warnings import in_atlas
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.export.requirements import keeps_pages, needs_equal_pages
from atlaspack.pack.classic import SLOW_FROM
from atlaspack.pack.problem import BEST, FAST, NORMAL, Problem, Solution, Spot, area_of
from atlaspack.pack.solve import solve
from atlaspack.pack.verify import fault_in
from atlaspack.records import DecodedFrames, Layout, Place, Plan
from atlaspack.util.geometry import Rect, Size
from atlaspack.util.progress import SILENT
from atlaspack.util.text import some

_EFFORTS = {"fast": FAST, "normal": NORMAL, "best": BEST}
_WORTH_REPACKING = 0.8  # a fresh layout takes at most this much of a kept one's area


class Packing(NamedTuple):
    """Frames, whole or in pieces, and the packer's problem for them."""

    whole: DecodedFrames
    decoded: DecodedFrames  # what is laid out
    plan: Plan
    settings: Settings
    slots: Slots
    problem: Problem


def packing_of(whole: DecodedFrames, decoded: DecodedFrames, plan: Plan, settings: Settings) -> Packing:
    ring = max(sprite.ring for sprite in decoded.sprites)
    rules = page_rules_of(settings, ring)
    slots = slots_of(decoded.sprites, settings, rules.room(rules.largest), ring)
    frames = list(starmap(range, pairwise(accumulate(map(len, decoded.pieces), initial=0))))
    problem = Problem(
        sizes=slots.sizes,
        sprite_of_piece=[piece.sprite for pieces in decoded.pieces for piece in pieces],
        same_page_groups=_same_page_groups(frames, plan, settings.group),
        page_rules=rules,
        single_page=settings.single_page,
        packer=settings.packer,
        effort=_EFFORTS[settings.effort],
        split_frames=[frame for frame in frames if len(frame) > 1],
    )
    return Packing(whole=whole, decoded=decoded, plan=plan, settings=settings, slots=slots, problem=problem)


def lay_out(packing: Packing, key: str, last: LastLayout | None, run: RunOptions) -> Packed:
    solution = last and from_lock(packing, last)
    return packed_from(packing, solution or solved(packing, run), key, run)


def solved(packing: Packing, run: RunOptions) -> Solution:
    if solution := try_to_solve(packing, run):
        return solution
    raise AtlasError(_not_on_one_page(packing.problem, packing.settings))


def try_to_solve(packing: Packing, run: RunOptions) -> Solution | None:
    for warning in _slow_packer_warnings(packing):
        run.progress.warn_early(in_atlas(warning, packing.settings))
    solution = solve(packing.problem, run.workers, run.progress)
    return solution and _checked(solution, packing)


def _checked(solution: Solution, packing: Packing) -> Solution:
    if fault := fault_in(packing.problem, solution):
        packer = packing.settings.packer
        raise AtlasError(f"the {packer} packer made a bad layout: {fault}; try another --packer")
    return solution


def packed_from(packing: Packing, solution: Solution, key: str, run: RunOptions) -> Packed:
    problem, decoded, settings = packing.problem, packing.decoded, packing.settings
    if needs_equal_pages(settings):
        largest = Size(max(w for w, _ in solution.pages), max(h for _, h in solution.pages))
        solution = solution._replace(pages=[largest] * len(solution.pages))
    notes: list[str] = []
    warnings = _slow_packer_warnings(packing)
    if settings.keep_layout:
        notes, split = _cost_of_keeping(problem, solution, packing.plan, run.workers)
        warnings += split
    drawn = list(zip(problem.sprite_of_piece, solution.spots, strict=True))
    places = _places_of(dict.fromkeys(drawn), packing)
    in_order = map(places.__getitem__, drawn)
    layout = Layout(
        pages=solution.pages,
        spacing=packing.slots.spacing,
        places=[tuple(islice(in_order, len(own))) for own in decoded.pieces],
    )
    padding = settings.padding

    def padded_area(sizes: Iterable[Size]) -> int:
        return sum([(w + padding) * (h + padding) for w, h in sizes])

    used_area = padded_area([decoded.sprites[sprite].size for sprite, _ in places])
    whole_area = padded_area(s.size for s in packing.whole.sprites) if problem.split_frames else used_area
    return Packed(
        frames=decoded,
        layout=layout,
        key=key,
        areas=Areas(used=used_area, saved=max(0, whole_area - used_area), pages=padded_area(layout.pages)),
        notes=notes,
        warnings=warnings,
    )


def _same_page_groups(frames: list[range], plan: Plan, group: str) -> list[list[list[int]]]:
    """The pieces of each set, if that is asked for, and then those of each sequence."""
    if group == "none":
        return []
    pieces_of = {name: frames[frame.source_index] for name, frame in plan.frames.items()}
    sequences = [[piece for step in s.steps for piece in pieces_of[step.frame]] for s in plan.sequences]
    if group == "sequence":
        return [sequences]
    sets: dict[str, list[int]] = {}
    for sequence, pieces in zip(plan.sequences, sequences, strict=True):
        sets.setdefault(sequence.set, []).extend(pieces)
    return [list(sets.values()), sequences]


def _places_of(spots: Iterable[tuple[int, Spot]], packing: Packing) -> dict[tuple[int, Spot], Place]:
    """By sprite and spot."""
    sprites, insets, border = packing.decoded.sprites, packing.slots.insets, packing.problem.page_rules.border
    places = {}
    for one in spots:
        sprite, (page, x, y, rotated) = one
        (w, h), (left, top) = sprites[sprite].size, insets[sprite]
        x, y = border + x + left, border + y + top
        places[one] = Place(page, Rect(x, y, h, w) if rotated else Rect(x, y, w, h), rotated)
    return places


def from_lock(packing: Packing, last: LastLayout) -> Solution | None:
    """The lock's layout if the packer's input is the same; with --keep-layout, as much of it as fits."""
    problem, settings = packing.problem, packing.settings
    claims = claims_in(last, packing.decoded, packing.slots, problem.page_rules.border)
    same = Solution(pages=last.pages, spots=[claim.spot for claim in claims])
    if last.has_same_key and not fault_in(problem, same):
        return same
    if not settings.keep_layout:
        return None
    homes = old_pages_in(last, packing.decoded) if keeps_pages(settings) else {}
    kept = lazy.keep.keep_layout(problem, last.pages, claims, homes)
    if kept and problem.single_page and len(kept.pages) > 1:
        raise AtlasError(
            f"with --keep-layout, the new frames find no room on the one page of at most "
            f"{problem.page_rules.largest}; build with --force to pack afresh, or raise {size_flag(settings)}"
        )
    return kept and _checked(kept, packing)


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


def _slow_packer_warnings(packing: Packing) -> list[AtlasWarning]:
    problem, settings = packing.problem, packing.settings
    count = len(problem.sizes)
    if count < SLOW_FROM.get(problem.packer, count + 1):
        return []
    page = page_path(settings, max(settings.scales), 0).name
    message = f"{page}: --packer {problem.packer} can take minutes for {count:,} frames; auto is far quicker"
    return [AtlasWarning("slow-packer", message)]


def _not_on_one_page(problem: Problem, settings: Settings) -> str:
    obstacle, largest = find_obstacle(settings, "many_pages"), problem.page_rules.largest
    reason = f"{obstacle} holds only one" if obstacle else "--single-page allows only one"
    share = area_of(problem.sizes) / problem.page_rules.room(largest).area
    return (
        f"the frames do not fit a page of {largest} (they cover {share:.0%} of one), and {reason}; "
        f"raise {size_flag(settings)}, or split the art into several atlases"
    )
