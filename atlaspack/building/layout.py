"""Between sprites and the packer's integers: the problem, the lock's layout, and the errors with names."""

import json
from typing import NamedTuple

from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.export.targets import lacking
from atlaspack.pack.problem import Claim, PageRules, Problem, Solution, area_of, fits
from atlaspack.pack.solve import solve
from atlaspack.pack.verify import fault_in
from atlaspack.records import FrameSource, Layout, Piece, Place, Plan, Sprite
from atlaspack.store.lock import Lock, Packing, places_at
from atlaspack.util.files import digest_of
from atlaspack.util.geometry import Rect, Size
from atlaspack.util.progress import Progress
from atlaspack.util.text import some

_EFFORTS = ("fast", "normal", "best")
_WORTH_REPACKING = 0.8  # a fresh layout takes at most this much of a kept one's area


class Packable(NamedTuple):
    """One scale's pictures, decoded."""

    pictures: list[FrameSource]
    sprites: list[Sprite]
    cutouts: list[tuple[Piece, ...]]
    scale: float

    @property
    def duplicates(self) -> int:
        return len(self.pictures) - len(self.sprites)


class Arrangement(NamedTuple):
    layout: Layout
    packing: Packing
    used_area: int  # of the distinct rectangles, and of the pages, both with padding
    page_area: int
    notes: list[str]
    warnings: list[AtlasWarning]


def shapes_of(settings: Settings) -> PageRules:
    spacing = settings.multiple_of, settings.padding, settings.border
    shapes = PageRules(
        settings.size or settings.max_size, False, settings.power_of_two, settings.square, *spacing
    )
    w, h = map(shapes.side_down, shapes.largest)
    shapes = shapes._replace(largest=Size(min(w, h), min(w, h)) if settings.square else Size(w, h))
    if settings.power_of_two and settings.multiple_of.bit_count() > 1:
        raise AtlasError(f"no power of two is a multiple of {settings.multiple_of}; leave out one of the two")
    rules = "--power-of-two, --square or --multiple-of"
    if settings.size and shapes.largest != settings.size:
        raise AtlasError(f"--size {settings.size} does not meet {rules}; the nearest is {shapes.largest}")
    if min(shapes.largest) <= 2 * settings.border:
        page = settings.size or settings.max_size
        cause = f"a --border of {settings.border}" if min(shapes.largest) else rules
        raise AtlasError(f"a page of at most {page} has no room left after {cause}; make it larger")
    return shapes._replace(is_fixed=settings.size is not None)


def oversized(packable: Packable, settings: Settings, shapes: PageRules) -> list[str]:
    room = shapes.room(shapes.largest)
    cells = _cells(packable.sprites, settings)
    too_big = {index for index, cell in enumerate(cells) if not fits(cell, room)}
    problems = []
    for picture, (cutout,) in zip(packable.pictures, packable.cutouts, strict=True) if too_big else ():
        if cutout.sprite in too_big:
            (w, h, _), sprite = cells[cutout.sprite], packable.sprites[cutout.sprite]
            margin = 2 * (sprite.extrude + settings.border)
            size = f"{sprite.size}{' after trimming' * picture.trim}"
            size += f" at scale {packable.scale}" * (packable.scale != 1)
            size += f", and needs {margin} px more for --extrude and --border," * bool(margin) or ","
            may_turn = fits((w, h, not sprite.stays_upright), room) and not lacking(settings, "rotation")
            problems.append(
                f"{picture.source.file.path}{picture.part}: is {size} but pages are at most "
                f"{shapes.largest}; raise {_size_flag(settings)}{', allow --rotate' * may_turn} or shrink it"
            )
    return problems


def arrange(
    packable: Packable,
    plan: Plan,
    settings: Settings,
    shapes: PageRules,
    lock: Lock | None,
    jobs: int,
    progress: Progress,
) -> Arrangement:
    problem = Problem(
        _cells(packable.sprites, settings),
        [cutout.sprite for (cutout,) in packable.cutouts],
        _bonds(plan, settings.group),
        shapes,
        settings.single_page,
        settings.packer,
        _EFFORTS.index(settings.effort),
    )
    warnings = _slow_packer(problem, progress)
    names = "\0".join([picture.name for picture in packable.pictures])
    # Locks hold this hash, so a later release must make the same one for the same input.
    digest = digest_of(json.dumps([problem, settings.keep_layout, names], check_circular=False).encode())
    solution = lock and _from_lock(lock, digest, problem, packable, settings)
    solution = solution or solve(problem, jobs, progress)
    if solution is None:
        raise AtlasError(_not_on_one_page(problem, settings))
    if fault := fault_in(problem, solution):
        raise AtlasError(f"the {settings.packer} packer made a bad layout: {fault}; try another --packer")
    layout = Layout(solution.pages, [(p,) for p in _places(problem, solution, packable, settings)])
    used = sum(
        [(w + shapes.padding) * (h + shapes.padding) for ((_, (_, _, w, h), _),) in set(layout.places)]
    )
    whole = sum((w + shapes.padding) * (h + shapes.padding) for w, h in layout.pages)
    notes: list[str] = []
    if settings.keep_layout:
        notes, split = _cost_of_keeping(problem, solution, plan, jobs)
        warnings += split
    return Arrangement(layout, Packing(digest, layout.pages), used, whole, notes, warnings)


def _cells(sprites: list[Sprite], settings: Settings) -> list[tuple[int, int, bool]]:
    padding, rotate = settings.padding, settings.rotate
    return [
        (w + 2 * extrude + padding, h + 2 * extrude + padding, rotate and not upright)
        for (w, h), _, extrude, upright, _ in sprites
    ]


def _bonds(plan: Plan, group: str) -> list[list[list[int]]]:
    sequences = [
        [plan.frames[step[0]].source_index for step in sequence.steps] for sequence in plan.sequences
    ]
    if group != "set":
        return [sequences] if group == "sequence" else []
    sets: dict[str, list[int]] = {}
    for sequence, pictures in zip(plan.sequences, sequences, strict=True):
        sets.setdefault(sequence.set, []).extend(pictures)
    return [list(sets.values()), sequences]


def _places(problem: Problem, solution: Solution, packable: Packable, settings: Settings) -> list[Place]:
    places = []
    for index, (page, x, y, turned) in zip(problem.sprite_of_piece, solution.spots, strict=True):
        (w, h), _, extrude, _, _ = packable.sprites[index]
        inset = settings.border + extrude
        places.append(Place(page, Rect(x + inset, y + inset, h if turned else w, w if turned else h), turned))
    return places


def _from_lock(
    lock: Lock, digest: str, problem: Problem, packable: Packable, settings: Settings
) -> Solution | None:
    """The lock's layout if the packer's input is the same; with --keep-layout, as much of it as holds."""
    packing = lock.packings.get(str(packable.scale))
    if packing is None or not (packing.input == digest or settings.keep_layout):
        return None
    claims = _claims(lock, packable, settings.border)
    same = Solution(packing.pages, [claim.spot for claim in claims])
    if packing.input == digest and not fault_in(problem, same):
        return same
    if not settings.keep_layout:
        return None
    from atlaspack.pack.keep import keep_layout

    kept = keep_layout(problem, packing.pages, claims)
    if kept and problem.single_page and len(kept.pages) > 1:
        raise AtlasError(
            f"with --keep-layout, the new frames find no room on the one page of at most "
            f"{problem.page_rules.largest}; build with --force, or raise {_size_flag(settings)}"
        )
    return kept


def _claims(lock: Lock, packable: Packable, border: int) -> list[Claim]:
    """Where the lock has each picture whose size is unchanged."""
    old, claims = places_at(lock, packable.scale), []
    for index, (picture, (cutout,)) in enumerate(zip(packable.pictures, packable.cutouts, strict=True)):
        file, sprite = picture.source.file, packable.sprites[cutout.sprite]
        if entry := old.get((file.name, picture.part)):
            (page, (x, y, w, h), turned), checksum = entry
            if sprite.size == ((h, w) if turned else (w, h)):
                inset = border + sprite.extrude
                is_unchanged = (
                    checksum == sprite.checksum or lock.fingerprint.sources.get(file.name) == file.digest
                )
                claims.append(Claim(index, (page, x - inset, y - inset, turned), is_unchanged))
    return claims


def _cost_of_keeping(
    problem: Problem, kept: Solution, plan: Plan, jobs: int
) -> tuple[list[str], list[AtlasWarning]]:
    """What a quick fresh layout does better. It is only tried where there is something to gain."""

    def split(solution: Solution) -> list[str]:
        bonds = (
            zip(plan.sequences, problem.same_page_groups[-1], strict=True) if problem.same_page_groups else ()
        )
        return ["/".join(s[:3]) for s, bond in bonds if len({solution.spots[p][0] for p in bond}) > 1]

    area = sum(problem.page_rules.room(page).area for page in kept.pages)
    if area_of(problem.sizes) > _WORTH_REPACKING * area and not split(kept):
        return [], []
    fresh = solve(problem._replace(packer="auto", effort=0), jobs, Progress())
    if fresh is None:
        return [], []
    share = sum(problem.page_rules.room(page).area for page in fresh.pages) / area
    note = f"keeping the layout wastes space: --force would pack afresh and save about {1 - share:.0%}"
    apart = sorted(set(split(kept)) - set(split(fresh)))
    message = f"--keep-layout leaves {some(apart)} on several pages; --force would pack afresh"
    return [note] * (share <= _WORTH_REPACKING), [AtlasWarning("split", message)] * bool(apart)


def _slow_packer(problem: Problem, progress: Progress) -> list[AtlasWarning]:
    from atlaspack.pack.classic import SLOW_FROM

    count = len(problem.sizes)
    if count < SLOW_FROM.get(problem.packer, count + 1):
        return []
    message = f"--packer {problem.packer} can take minutes for {count:,} frames; auto is far quicker"
    progress.foresee(warning := AtlasWarning("slow-packer", message))
    return [warning]


def _not_on_one_page(problem: Problem, settings: Settings) -> str:
    obstacle = lacking(settings, "many_pages")
    reason = f"{obstacle} holds only one" if obstacle else "--single-page allows only one"
    share = area_of(problem.sizes) / problem.page_rules.room(problem.page_rules.largest).area
    return (
        f"the frames do not fit a page of {problem.page_rules.largest} (they cover {share:.0%} of one), and "
        f"{reason}; raise {_size_flag(settings)}, or split the art into several atlases"
    )


def _size_flag(settings: Settings) -> str:
    limit = " (WebP allows 16,383 px, PNG 16,384)" * (settings.image_format == "webp")
    return ("--size" if settings.size else "--max-size") + limit
