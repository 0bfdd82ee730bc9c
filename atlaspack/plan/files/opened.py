"""A source's header, and how its name and its rules divide it into frames."""

from collections import Counter
from typing import NamedTuple

from atlaspack import lazy
from atlaspack.config.rules import AUTO, Grid
from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import Header, is_vector, read_header, read_steps
from atlaspack.plan.files.layers import choose_layers, has_layer_rules
from atlaspack.plan.files.nine_patch import NinePatch, read_nine_patch
from atlaspack.plan.files.rules import CUTTING_KEYS, MergedRules
from atlaspack.plan.sheets.cells import SheetCells, as_tileset, check_regions, grid_cells, strip_cells
from atlaspack.plan.sheets.names import STRIP, cell_in_name, is_named_as_tiles, without_size
from atlaspack.records import NINE_PATCH_ENDING, CellsAndMarks, LayerChoice, Source
from atlaspack.util.geometry import Rect


class OpenedFile(NamedTuple):
    """A source whose header has been read. With `split_layers`, there is one for each top-level layer."""

    source: Source
    rules: MergedRules
    header: Header
    stem: str  # the name without its extension, its .9 and its _stripN
    is_plain: bool  # it is one whole frame, and its name alone says which sequence that is in
    sheet: SheetCells | None = None  # None unless a grid, a strip, regions or a data file cut it
    is_cut_by_size: bool = False  # the one in its name
    nine_patch: NinePatch | None = None
    has_slice_frames: bool = False
    layers: LayerChoice | None = None
    split_layer: str | None = None  # the name of that top-level layer
    unsplit_layers: LayerChoice | None = None  # the layers of all the top-level layers together
    known: CellsAndMarks = CellsAndMarks()  # from the last build
    # With --source-scale, the files that show this picture, each with its density, from the smallest up.
    by_density: tuple[tuple[float, "OpenedFile"], ...] = ()

    @property
    def has_islands(self) -> bool:
        return self.rules.values.get("regions") == AUTO

    @property
    def regions(self) -> dict[str, Rect]:
        """Those that a rule names."""
        return {} if self.has_islands else self.rules.values.get("regions", {})

    @property
    def own_set(self) -> str:
        """For a file that is a set, as one with tags is."""
        set_name: str = self.rules.naming.get("set", self.stem)
        return set_name if self.split_layer is None else f"{set_name}/{self.split_layer}"


def open_file(source: Source, rules: MergedRules, name: str = "") -> list[OpenedFile]:
    """`name` replaces the file's own, where that has a density. Few files have their pixels decoded."""
    try:
        return _opened(source, rules, name or source.file.name)
    except AtlasError as error:
        raise error.about(source.file.path) from None


def _opened(source: Source, rules: MergedRules, name: str) -> list[OpenedFile]:
    header = read_header(source.file.read(), source.file.name)
    if header.why_no_layer_rules and has_layer_rules(rules.values):
        raise AtlasError(header.why_no_layer_rules)
    stem, folded = name.rpartition(".")[0], name.lower()
    strip = STRIP.search(stem) if "_strip" in folded and header.steps == 1 else None
    if strip and rules.values.get("grid") is False:
        strip = None
    is_plain = header.steps == 1 and not header.tags
    file = OpenedFile(source=source, rules=rules, header=header, stem=stem, is_plain=is_plain)
    if strip or any(map(rules.values.get, ("grid", "regions", "frames_from"))):
        sheet = _sheet_cells(file, int(strip[1]) if strip else None)
        file = file._replace(stem=stem[: strip.start()] if strip else stem, is_plain=False, sheet=sheet)
    elif folded.endswith(NINE_PATCH_ENDING) and (nine_patch := read_nine_patch(source.file, header)):
        file = file._replace(stem=name[: -len(NINE_PATCH_ENDING)], is_plain=False, nine_patch=nine_patch)
    elif header.slices and rules.values.get("slices") == "frames":
        file = file._replace(is_plain=False, has_slice_frames=True)
    elif "x" in folded and is_plain and (cells := _cells_by_name(file)):
        file = file._replace(is_plain=False, sheet=cells, is_cut_by_size=True)
    if rules.values.get("tileset"):
        file = file._replace(sheet=as_tileset(file.sheet))
    if not header.layers:
        return [file]
    choices = choose_layers(header.layers, rules.values)
    unsplit = frozenset().union(*filter(None, choices.values())) or None
    return [
        file._replace(
            is_plain=file.is_plain and layer is None, layers=layers, split_layer=layer, unsplit_layers=unsplit
        )
        for layer, layers in choices.items()
    ]


def _cells_by_name(file: OpenedFile) -> SheetCells | None:
    """Only one row or column is surely an animation. More may be a tileset, or one picture enlarged."""
    name, size, values = file.source.file.name, file.header.size, file.rules.values
    if (
        not (cell := cell_in_name(name, size))
        or file.header.slices
        or any(key in values for key in CUTTING_KEYS)
    ):
        return None
    is_strip = (cell.w == size.w or cell.h == size.h) and not is_named_as_tiles(name)
    return grid_cells(size, Grid(cell=cell)) if is_strip or values.get("tileset") else None


def without_sizes(files: list[OpenedFile]) -> list[OpenedFile]:
    """The size that cuts a file is no part of its animation's name, unless it tells two files apart."""
    short = {file.stem: without_size(file.stem) for file in files if file.is_cut_by_size}
    if not short:
        return files
    uses = Counter(short.get(stem, stem).casefold() for stem in {file.stem for file in files})
    return [
        file._replace(stem=short[file.stem])
        if file.is_cut_by_size and uses[short[file.stem].casefold()] == 1
        else file
        for file in files
    ]


def _sheet_cells(file: OpenedFile, strip_count: int | None) -> SheetCells:
    """Those of the grid. Islands and the frames of a data file come later, in place of any cells."""
    header, values, source = file.header, file.rules.values, file.source.file
    grid = values.get("grid")
    if header.steps > 1:
        raise AtlasError(f"has {header.steps} frames of its own, so it cannot be cut as a sheet")
    if header.slices and (keys := [key for key in ("slices", "anchor_slice") if key in values]):
        raise AtlasError(f"is cut by a grid, a strip or regions, so {keys[0]} cannot apply; keep one of them")
    if file.has_islands or "frames_from" in values:
        _check_free_cuts(file)
        return SheetCells(cells=[])
    check_regions(header.size, file.regions)
    if grid == AUTO and not strip_count:
        if cell := cell_in_name(source.name, header.size):
            grid = Grid(cell=cell)
        else:
            grid = lazy.find_grid.sure_grid(next(read_steps(source.read(), file_name=source.name)))
    if isinstance(grid, Grid):
        sheet = grid_cells(header.size, grid)
    else:
        sheet = strip_cells(header.size, strip_count) if strip_count else SheetCells(cells=[])
    return sheet._replace(remainders=()) if file.regions else sheet  # the regions may lie there


def _check_free_cuts(file: OpenedFile) -> None:
    values, source = file.rules.values, file.source
    way = "frames_from" if "frames_from" in values else 'regions = "auto"'
    if values.get("grid"):
        raise AtlasError(
            f"has both a grid and {way}; keep one of them, or add grid = false to the later rule"
        )
    if is_vector(source.file.read(), source.file.name):
        raise AtlasError(f"{way} cannot cut a vector file; give it regions, or export it as PNG")
    if "frames_from" not in values:
        return
    if values.get("regions") or source.marker:
        other = "a marker layer" if source.marker else "regions"
        raise AtlasError(f"has both {other} and frames_from; keep one of them")
    if not source.data:
        raise AtlasError("frames_from needs a rule that matches this file with the density in its name")
