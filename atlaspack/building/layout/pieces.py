"""--pieces: lay out the frames in pieces, or whole where that is no larger.

The lock holds the cuts as it holds the places. While the pixels and settings are the same, both are taken
from there. So such a build neither cuts nor packs.
"""

from atlaspack import lazy
from atlaspack.building.layout.kept import cuts_in, key_with_pieces, last_layout
from atlaspack.building.layout.packing import (
    Packing,
    from_lock,
    lay_out,
    packed_from,
    packing_of,
    solved,
    try_to_solve,
)
from atlaspack.building.layout.page_rules import page_rules_of, size_flag
from atlaspack.building.layout.spacing import cut_rules_of, slots_of
from atlaspack.building.records import LockedScale, Packed, RunOptions
from atlaspack.decode.pieces.frames import apart_by_edges, caps_of, frames_in_pieces
from atlaspack.decode.pieces.rules import OldCuts
from atlaspack.pack.problem import FAST, Problem, Solution, area_of, fits
from atlaspack.pack.solve import solve
from atlaspack.records import DecodedFrames
from atlaspack.util.progress import SILENT

_NO_GAIN = "that would not make the pages smaller"
_NO_GAIN_OR_KEPT = f"{_NO_GAIN}, or as --keep-layout keeps them whole; --force would try afresh"


def lay_out_in_pieces(plain: Packing, key: str, locked: LockedScale | None, run: RunOptions) -> Packed:
    """`plain` and its `key` are for the whole frames."""
    settings = plain.settings
    whole = apart_by_edges(plain.whole) if cut_rules_of(settings).ring else plain.whole
    caps = caps_of(whole)
    key = key_with_pieces(key, whole, caps, settings)
    last = last_layout(locked, key, whole, settings)
    if obstacle := _obstacle(plain, caps):
        return _noted(lay_out(plain, key, last, run), obstacle)
    no_gain = _NO_GAIN_OR_KEPT if settings.keep_layout else _NO_GAIN
    if last:
        old = cuts_in(last, whole, plain.problem.page_rules.largest)
        unchanged = [frame.source_index for frame in last.frames if frame.is_unchanged or last.has_same_key]
        stay_whole = {whole.pieces[index][0].sprite for index in unchanged} - old.cuts.keys()
        allowed = [1 if sprite in stay_whole else cap for sprite, cap in enumerate(caps)]
        packing = _cut(plain, whole, allowed, old, run) if old.cuts else None
        if packing and (solution := from_lock(packing, last)):
            return packed_from(packing, solution, key, run)
        if not packing and (solution := from_lock(plain, last)):
            return _noted(packed_from(plain, solution, key, run), no_gain)
    packing, solution = _smaller(_cut(plain, whole, caps, None, run), plain, run)
    packed = packed_from(packing, solution, key, run)
    return _noted(packed, no_gain) if packing is plain else packed


def _obstacle(plain: Packing, caps: list[int]) -> str | None:
    """Why no frame can be split, if that is known without trying."""
    if max(caps) == 1:
        return "nine-slices, and frames that are extruded or not trimmed, stay whole"
    whole, settings = plain.whole, plain.settings
    ring = cut_rules_of(settings).ring
    rules = page_rules_of(settings, ring)
    room = rules.room(rules.largest)
    sizes = slots_of(whole.sprites, settings, room, ring).sizes
    for frame, (piece,) in zip(whole.frame_sources, whole.pieces, strict=True):
        if not fits(sizes[piece.sprite], room):
            return f"{frame.name} leaves no room for the border that pieces need; raise {size_flag(settings)}"
    return None


def _cut(
    plain: Packing, whole: DecodedFrames, caps: list[int], old: OldCuts | None, run: RunOptions
) -> Packing | None:
    """None if no frame is split."""
    rules = cut_rules_of(plain.settings)
    run.progress.stage("cut")
    cutting = lazy.cutter.cut_sprites(whole.sprites, caps, rules, old, run.workers, run.progress)
    run.progress.stage("pack")
    if all(len(cuts) < 2 for cuts in cutting.cuts):
        return None
    packing = packing_of(plain.whole, frames_in_pieces(whole, cutting), plain.plan, plain.settings)
    too_large = {
        piece.sprite
        for (piece,), own in zip(whole.pieces, packing.decoded.pieces, strict=True)
        if cutting.cuts[piece.sprite] and not _fit_one_page({p.sprite for p in own}, packing.problem)
    }
    if not too_large:
        return packing
    kept = OldCuts(
        sizes={n: sprite.size for n, sprite in enumerate(cutting.stored)},
        cuts={n: cuts for n, cuts in enumerate(cutting.cuts) if cuts},
        unchanged=set(range(len(caps))),
    )
    return _cut(plain, whole, [1 if n in too_large else cap for n, cap in enumerate(caps)], kept, run)


def _fit_one_page(sprites: set[int], problem: Problem) -> bool:
    """A frame's sprites may hold more than it shows, and have more padding than the whole frame."""
    room = problem.page_rules.room(problem.page_rules.largest)
    sizes = [problem.sizes[sprite] for sprite in sorted(sprites)]
    widths, heights, _ = zip(*sizes, strict=True)
    if sum(widths) <= room.w and max(heights) <= room.h:
        return True
    alone = Problem(
        sizes=sizes,
        sprite_of_piece=[],
        same_page_groups=[],
        page_rules=problem.page_rules,
        single_page=True,
        packer="auto",
        effort=FAST,
    )
    return all(fits(size, room) for size in sizes) and solve(alone, 1, SILENT) is not None


def _smaller(cut: Packing | None, plain: Packing, run: RunOptions) -> tuple[Packing, Solution]:
    solution = cut and try_to_solve(cut, run)
    if cut is None or solution is None:
        return plain, solved(plain, run)
    # Mostly the pieces beat even a perfect packing of the whole frames, and those need not be packed.
    rules = plain.problem.page_rules
    pages = -(-area_of(plain.problem.sizes) // rules.room(rules.largest).area)
    if _beats(solution, pages, sum(sprite.size.area for sprite in plain.whole.sprites)):
        return cut, solution
    other = try_to_solve(plain, run)
    if other is None or _beats(solution, len(other.pages), sum(page.area for page in other.pages)):
        return cut, solution
    return plain, other


def _beats(solution: Solution, pages: int, area: int) -> bool:
    return len(solution.pages) <= pages and sum(page.area for page in solution.pages) < area


def _noted(packed: Packed, reason: str) -> Packed:
    return packed._replace(notes=[*packed.notes, f"no frame is split into pieces, as {reason}"])
