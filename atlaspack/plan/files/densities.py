"""--source-scale: the files that show one picture at several densities become one set of frames."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from atlaspack.config.rules import AUTO, Grid
from atlaspack.errors import AtlasError
from atlaspack.plan.files.opened import OpenedFile, open_file
from atlaspack.plan.files.rules import MergedRules
from atlaspack.records import NO_MARKS, ClipFrame, DensityFrame, Marks, Source
from atlaspack.util.densities import split_density
from atlaspack.util.geometry import Rect, Size, round_half_up
from atlaspack.util.text import counted


class Family(NamedTuple):
    """The drawings of one picture."""

    name: str  # without a density
    by_density: list[tuple[float, Source]]  # each with its density, from the smallest up

    @property
    def source(self) -> Source:
        """The largest drawing under the family's name, so that the frames are named after the family."""
        _, largest = self.by_density[-1]
        return largest._replace(file=largest.file._replace(name=self.name))

    @property
    def file_names(self) -> list[str]:
        return [source.file.name for _, source in self.by_density]


def density_families(sources: list[Source], source_scale: float | str | None) -> list[Family]:
    """A picture that is only drawn at scale 1 has no family, and is read like any other file."""
    if source_scale is None or source_scale == 1:
        return []
    if not isinstance(source_scale, str):
        return [Family(source.file.name, [(source_scale, source)]) for source in sources]
    by_name: dict[str, list[tuple[float, Source]]] = {}
    for source in sources:
        name, density = split_density(source.file.name)
        if density:
            by_name.setdefault(name, []).append((density, source))
    for source in sources:
        if source.file.name in by_name:
            by_name[source.file.name].insert(0, (1, source))
    return [
        Family(name, sorted(drawings, key=lambda drawing: drawing[0])) for name, drawings in by_name.items()
    ]


def open_family(
    joined: Source, rules: MergedRules, family: Family, own_rules: Mapping[str, MergedRules]
) -> list[OpenedFile]:
    """`joined` is the family's source, and `rules` match any of its names. `own_rules` match one file's."""
    densities = [density for density, _ in family.by_density]
    rules_of_drawings = [own_rules[name] for name in family.file_names]
    _check_family(family)
    opened = []
    for density, source in family.by_density:
        try:
            cuts = _cuts_at(density, densities, rules, rules_of_drawings)
        except AtlasError as error:
            raise error.about(source.file.path) from None
        opened.append(open_file(source, rules._replace(values={**rules.values, **cuts}), family.name))
    for files in opened:
        if [file.split_layer for file in files] != [file.split_layer for file in opened[-1]]:
            raise AtlasError(f"{_paths(files[0], opened[-1][0])} have different layers; give both the same")
    return [
        files[-1]._replace(source=joined, by_density=tuple(zip(densities, files, strict=True)))
        for files in zip(*opened, strict=True)
    ]


def joined_frames(file: OpenedFile, frames_by_drawing: list[list[ClipFrame]]) -> list[ClipFrame]:
    """One frame, in pixels of scale 1, for each that the drawings have in common."""
    _, largest = file.by_density[-1]
    parts = [[frame.frame_source.part for frame in frames] for frames in frames_by_drawing]
    for (_, drawing), own_parts in zip(file.by_density, parts, strict=True):
        if own_parts != parts[-1]:
            own, other = len(own_parts), len(parts[-1])
            how = "their names differ" if own == other else f"they have {own} and {other}"
            raise AtlasError(
                f"{_paths(drawing, largest)} do not hold the same frames: {how}; "
                "check their grids, regions and slices"
            )
        if drawing.header.tags and not largest.header.tags:
            raise AtlasError(
                f"{drawing.source.file.path}: its tags would be lost, because they are read from the largest "
                f"drawing; add them to {largest.source.file.name}"
            )
    densities = [density for density, _ in file.by_density]
    return [_joined(file.source, densities, frames) for frames in zip(*frames_by_drawing, strict=True)]


def density_notes(sources: list[Source]) -> Iterator[str]:
    """For a build with no other scale than 1, and no --source-scale."""
    names = [source.file.name for source in sources if split_density(source.file.name)[1] not in (None, 1)]
    if names:
        plain, density = split_density(names[0])
        yield (
            f"a file named for a density is a frame of its own ({counted(len(names), 'file')}); to make "
            f"{names[0]} the frame {plain} at {density:g} times the size, add --scale 1 --scale {density:g}"
        )


def _paths(*files: OpenedFile) -> str:
    return " and ".join(file.source.file.path for file in files)


def _check_family(family: Family) -> None:
    first_at: dict[float, Source] = {}
    _, smallest = family.by_density[0]
    for density, source in family.by_density:
        if (first := first_at.setdefault(density, source)) is not source:
            raise AtlasError(f"{first.file.path} and {source.file.path} have the same density; remove one")
        for own, other in zip(source.companions, smallest.companions, strict=True):
            if (companion := own or other) and not (own and other):
                raise AtlasError(
                    f"{(smallest if own else source).file.path}: lacks a companion like {companion.name}; "
                    "draw the companion at this density too, or exclude this file"
                )


def _cuts_at(
    density: float, densities: list[float], rules: MergedRules, own_rules: list[MergedRules]
) -> dict[str, Any]:
    """The grid and the regions of one drawing.

    A rule counts in the pixels of the smallest drawing that it matches. A drawing that is not the smallest of
    any rule is cut in proportion.
    """
    cuts = {}
    for key, resized in _RESIZERS.items():
        written_for: dict[float, Any] = {}
        for rule in rules.matching:
            if key in rule.values:
                matched = (d for d, own in zip(densities, own_rules, strict=True) if rule in own.matching)
                last = next(matched, densities[0])
                written_for[last] = rule.values[key]
        if written_for:
            cuts[key] = written_for.get(density, written_for[last])
            if density not in written_for and cuts[key] not in (AUTO, False):
                cuts[key] = resized(cuts[key], density / last)
    return cuts


def _resized_grid(grid: Grid, ratio: float) -> Grid:
    def resized(pair: tuple[int, int]) -> tuple[int, int]:
        across, down = (round(length * ratio, 6) for length in pair)
        if across % 1 or down % 1:
            raise AtlasError(
                f"the grid of its other drawing is not in whole pixels at {ratio:g} times the size; "
                "give this file a grid of its own"
            )
        return int(across), int(down)

    cell = grid.cell and Size(*resized(grid.cell))
    return grid._replace(cell=cell, margin=resized(grid.margin), spacing=resized(grid.spacing))


def _resized_regions(regions: dict[str, Rect], ratio: float) -> dict[str, Rect]:
    def resized(area: Rect) -> Rect:
        left, top, right, bottom = (round_half_up(edge * ratio) for edge in area.corners)
        return Rect(left, top, max(right - left, 1), max(bottom - top, 1))

    return {name: resized(area) for name, area in regions.items()}


_RESIZERS: dict[str, Callable[[Any, float], Any]] = {"grid": _resized_grid, "regions": _resized_regions}


def _joined(source: Source, densities: list[float], frames: tuple[ClipFrame, ...]) -> ClipFrame:
    """Marks come from the largest drawing that has any, as that one places them most exactly."""
    drawings = tuple(
        DensityFrame(density, frame.frame_source) for density, frame in zip(densities, frames, strict=True)
    )
    for drawing in drawings[:-1]:
        _check_size(drawing, drawings[-1])
    marked = next((frame for frame in reversed(frames) if frame.marks != NO_MARKS), frames[-1])
    painted = next((frame for frame in reversed(frames) if frame.painted != NO_MARKS), frames[-1])
    joined = marked.frame_source._replace(source=source, by_density=drawings)
    size = joined.size_at(1)

    def at_scale_1(marks: Marks, frame: ClipFrame) -> Marks:
        return marks.scaled(frame.frame_source.size, size, exact=True)

    return frames[-1]._replace(
        frame_source=joined._replace(size=size),
        marks=at_scale_1(marked.marks, marked),
        painted=at_scale_1(painted.painted, painted),
    )


def _check_size(drawing: DensityFrame, largest: DensityFrame) -> None:
    """An export may round a side either way."""
    size, expected = drawing.frame.size, largest.frame.size.scaled(drawing.density / largest.density)
    if abs(size.w - expected.w) > 1 or abs(size.h - expected.h) > 1:
        raise AtlasError(
            f"{drawing.frame.source.file.path}{drawing.frame.part}: is {size}, but {largest.frame.name} is "
            f"{largest.frame.size}, which is {expected} at this density; resize or rename one of them, "
            "or keep each file a frame of its own with --source-scale 1"
        )
