"""A source's header, and how its name and its rules divide it into frames."""

from typing import NamedTuple

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import Header, read_header
from atlaspack.plan.files.layers import choose_layers, has_layer_rules
from atlaspack.plan.files.nine_patch import NinePatch, read_nine_patch
from atlaspack.plan.files.rules import MergedRules
from atlaspack.plan.files.sheets import STRIP, SheetCells, as_tileset, check_regions, grid_cells, strip_cells
from atlaspack.records import NINE_PATCH_ENDING, CellsAndMarks, LayerChoice, Source


class OpenedFile(NamedTuple):
    """A source whose header has been read. With `split_layers`, there is one for each top-level layer."""

    source: Source
    rules: MergedRules
    header: Header
    stem: str  # the name without its extension, its .9 and its _stripN
    is_plain: bool  # it is one whole frame, and its name alone says which sequence that is in
    sheet: SheetCells | None = None  # None unless a grid, a strip or regions cut it
    nine_patch: NinePatch | None = None
    has_slice_frames: bool = False
    layers: LayerChoice | None = None
    split_layer: str | None = None  # the name of that top-level layer
    unsplit_layers: LayerChoice | None = None  # the layers of all the top-level layers together
    known: CellsAndMarks = CellsAndMarks()  # from the last build
    # With --source-scale, the files that show this picture, each with its density, from the smallest up.
    by_density: tuple[tuple[float, "OpenedFile"], ...] = ()

    @property
    def own_set(self) -> str:
        """For a file that is a set, as one with tags is."""
        set_name: str = self.rules.naming.get("set", self.stem)
        return set_name if self.split_layer is None else f"{set_name}/{self.split_layer}"


def open_file(source: Source, rules: MergedRules, name: str = "") -> list[OpenedFile]:
    """`name` replaces the file's own, where that has a density. Only a nine-patch has its pixels decoded."""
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
    is_plain = header.steps == 1 and not header.tags
    file = OpenedFile(source=source, rules=rules, header=header, stem=stem, is_plain=is_plain)
    if strip or rules.values.get("grid") or rules.values.get("regions"):
        sheet = _sheet_cells(header, rules, int(strip[1]) if strip else None)
        file = file._replace(stem=stem[: strip.start()] if strip else stem, is_plain=False, sheet=sheet)
    elif folded.endswith(NINE_PATCH_ENDING) and (nine_patch := read_nine_patch(source.file, header)):
        file = file._replace(stem=name[: -len(NINE_PATCH_ENDING)], is_plain=False, nine_patch=nine_patch)
    elif header.slices and rules.values.get("slices") == "frames":
        file = file._replace(is_plain=False, has_slice_frames=True)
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


def _sheet_cells(header: Header, rules: MergedRules, strip_count: int | None) -> SheetCells:
    grid, regions = rules.values.get("grid"), rules.values.get("regions")
    if header.steps > 1:
        raise AtlasError(f"has {header.steps} frames of its own, so a grid or regions cannot cut it")
    if header.slices and (keys := [key for key in ("slices", "anchor_slice") if key in rules.values]):
        raise AtlasError(f"is cut by a grid, a strip or regions, so {keys[0]} cannot apply; keep one of them")
    check_regions(header.size, regions or {})
    if grid:
        sheet = grid_cells(header.size, grid)
    else:
        sheet = strip_cells(header.size, strip_count) if strip_count else SheetCells(cells=[])
    return sheet._replace(remainders=()) if regions else sheet  # the regions may lie there
