"""What an atlas costs, and which sets have changed that."""

from typing import NamedTuple

from atlaspack.building.budget import apportioned, gpu_memory, shared_areas
from atlaspack.encode.formats import is_page_content
from atlaspack.imaging.readers import read_header
from atlaspack.tools.diff.animations import ChangedAnimation
from atlaspack.tools.diff.built import Built
from atlaspack.util.text import natural_key


class Cost(NamedTuple):
    pixels: int = 0  # that frames cover of the pages
    memory: int = 0  # on the GPU, at the scale that takes most
    bytes: int = 0  # of the pages, their companions and their textures, at all scales

    def minus(self, other: "Cost") -> "Cost":
        return Cost(*(mine - theirs for mine, theirs in zip(self, other, strict=True)))


class Costs(NamedTuple):
    before: Cost
    after: Cost
    sets: dict[str, Cost]  # the change of each, largest first. They add up to the atlas's

    @property
    def change(self) -> Cost:
        return self.after.minus(self.before)


def costs_of(before: Built | None, after: Built | None, changed: list[ChangedAnimation]) -> Costs:
    """A set pays the atlas's average for each pixel that it has gained.

    Free space and compression belong to no set. What they add is shared by the area of the `changed` art,
    or else by the size of all sets.
    """
    old, new = _pixels_by_set(before), _pixels_by_set(after)
    first, last = _cost(before, sum(old.values())), _cost(after, sum(new.values()))
    gained = {name: new.get(name, 0) - old.get(name, 0) for name in sorted(old | new, key=natural_key)}
    weights = {name: abs(pixels) for name, pixels in gained.items()}
    for one in changed:
        weights[one.key[0]] += sum(piece.size.area for step in one.new_or_gone for piece in step.frame.pieces)
    if not (changed and any(weights.values())):
        weights = {name: old.get(name, 0) + new.get(name, 0) or 1 for name in gained}
    typical = first if first.pixels > last.pixels else last

    def shares(change: int, whole: int) -> list[int]:
        own = {name: gained[name] * whole // (typical.pixels or 1) if change else 0 for name in weights}
        rest = apportioned(change - sum(own.values()), weights)
        return [own[name] + rest[name] for name in weights]

    total = last.minus(first)
    rows = zip(weights, shares(total.memory, typical.memory), shares(total.bytes, typical.bytes), strict=True)
    sets = {name: Cost(gained[name], memory, size) for name, memory, size in rows}
    in_order = sorted(sets, key=lambda name: (-abs(sets[name].memory), *(-abs(n) for n in sets[name])))
    return Costs(first, last, {name: sets[name] for name in in_order if any(sets[name])})


def _pixels_by_set(built: Built | None) -> dict[str, int]:
    return shared_areas(
        (key[0], step.frame.page, piece.rectangle)
        for key, animation in (built.animations.items() if built else ())
        for step in animation.steps
        for piece in step.frame.pieces
    )


def _cost(built: Built | None, pixels: int) -> Cost:
    if not built:
        return Cost()
    settings, lock, data, *_ = built.files
    if lock:
        scales = [layout.pages for layout in lock.layouts.values()]
    else:
        scales = [[read_header(data[file]).size for file in {page.file for page in built.pages}]]
    memory = max((gpu_memory(pages, settings) for pages in scales), default=0)
    return Cost(pixels, memory, sum(len(file) for file in data.values() if is_page_content(file)))
