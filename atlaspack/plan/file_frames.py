"""The frames in one source file, with the marks that the file, its rules and its marker layer give them."""

from typing import NamedTuple

from atlaspack.config.rules import MarkerColors
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import Header, read_header
from atlaspack.plan.file_rules import MergedRules
from atlaspack.plan.input_frames import InputFrame, with_anchor, with_marks
from atlaspack.plan.layers import choose_layers, has_layer_rules
from atlaspack.plan.markers import marker_names, read_markers
from atlaspack.plan.sheets import STRIP, SheetCells, check_regions, drawn_cells, grid_cells, strip_cells
from atlaspack.records import NO_MARKS, FrameSource, LayerChoice, Marks, Source
from atlaspack.util.geometry import Insets, tidy_number
from atlaspack.util.text import counted


class OpenedFile(NamedTuple):
    """A source whose header has been read. With `split_layers`, there is one for each top-level layer."""

    source: Source
    rules: MergedRules
    header: Header
    stem: str  # the name without its extension and its _stripN
    sheet: SheetCells | None  # None unless a grid, a strip or regions cut it
    layers: LayerChoice | None = None
    split_layer: str | None = None  # the name of that top-level layer

    @property
    def own_set(self) -> str:
        """For a file that is a set, as one with tags is."""
        set_name: str = self.rules.naming.get("set", self.stem)
        return set_name if self.split_layer is None else f"{set_name}/{self.split_layer}"


def open_file(source: Source, rules: MergedRules) -> list[OpenedFile]:
    """Decodes no pixels. Errors name no file."""
    header = read_header(source.file.read(), source.file.name)
    stem, sheet = source.file.name.rpartition(".")[0], None
    grid, regions = rules.values.get("grid"), rules.values.get("regions")
    strip = STRIP.search(stem) if stem[-1].isdigit() and header.steps == 1 else None
    if grid or regions or strip:
        if header.steps > 1:
            raise AtlasError(f"has {header.steps} frames of its own, so a grid or regions cannot cut it")
        check_regions(header.size, regions or {})
        if grid:
            sheet = grid_cells(header.size, grid)
        elif strip:
            sheet = strip_cells(header.size, int(strip[1]))
        else:
            sheet = SheetCells(cells=[])
        if strip:
            stem = stem[: strip.start()]
        if regions:
            sheet = sheet._replace(remainders=())  # the regions may lie there
    file = OpenedFile(source=source, rules=rules, header=header, stem=stem, sheet=sheet)
    if header.why_no_layer_rules and has_layer_rules(rules.values):
        raise AtlasError(header.why_no_layer_rules)
    if not header.layers:
        return [file]
    choices = choose_layers(header.layers, rules.values)
    return [file._replace(layers=layers, split_layer=name) for name, layers in choices.items()]


def frames_or_error(
    file: OpenedFile, markers: list[MarkerColors], settings: Settings
) -> list[InputFrame] | AtlasError:
    """The error is returned, not raised, so that a worker goes on and all bad files are named at once."""
    being_read = file.source.file
    try:
        frames = _frames(file, settings)
        for being_read in filter(None, file.source.companions):
            _check_companion(read_header(being_read.read(), being_read.name), file)
        if file.source.marker:
            being_read = file.source.marker
            names = marker_names(file.source.file.name, markers)
            found = read_markers(
                being_read, [frame.frame_source for frame in frames], file.header.size, names
            )
            frames = [
                frame._replace(painted=Marks(anchor=points.pop("anchor", None), points=points))
                for frame, points in zip(frames, found, strict=True)
            ]
    except AtlasError as error:
        return AtlasError(*(f"{being_read.path}: {problem}" for problem in error.problems))
    return frames


def _frames(file: OpenedFile, settings: Settings) -> list[InputFrame]:
    values, header = file.rules.values, file.header
    whole = FrameSource(
        source=file.source,
        part="" if file.split_layer is None else f"#{file.split_layer}",
        size=header.size,
        layers=file.layers,
        color_key=values.get("color_key", settings.color_key),
        trim=values.get("trim", settings.trim),
        extrude=values.get("extrude", settings.extrude),
        most_pieces=values.get("pieces", settings.pieces),
    )
    if file.sheet:
        frames = _sheet_frames(whole, file.sheet, file)
    elif header.steps > 1 or header.marks:
        frames = [_step_frame(whole, header, step) for step in range(header.steps)]
    else:
        frames = [InputFrame(frame_source=whole)]
    # A top-left anchor is added last of all, or a mirror would move it to the right edge.
    if settings.anchor not in (None, "top-left"):
        frames = [frame if frame.marks.anchor else with_anchor(frame, settings.anchor) for frame in frames]
    for rule in file.rules.matching:
        frames = with_marks(frames, rule, "this file")
    if "nine_slice" in values:
        frames = [_with_nine_slice(frame, values["nine_slice"]) for frame in frames]
    return frames


def _sheet_frames(whole: FrameSource, sheet: SheetCells, file: OpenedFile) -> list[InputFrame]:
    """The cells, and then the regions."""
    cells = sheet.cells
    if cells:
        whole = whole._replace(key_corner=(cells[0].x, cells[0].y))
    if sheet.open_ended or sheet.remainders:
        cells = drawn_cells(whole, sheet)
    return [
        InputFrame(frame_source=whole._replace(part=f"{whole.part}#{name}", size=area.size, cut=area))
        for name, area in [*enumerate(cells), *file.rules.values.get("regions", {}).items()]
    ]


def _step_frame(whole: FrameSource, header: Header, step: int) -> InputFrame:
    duration = header.durations[step] if header.durations else None
    marks = header.marks[step] if header.marks else NO_MARKS
    frame = InputFrame(
        frame_source=whole._replace(part=f"{whole.part}#{step}", step=step) if header.steps > 1 else whole,
        duration=duration and tidy_number(duration),
        marks=marks,
    )
    return _with_nine_slice(frame, marks.nine_slice) if marks.nine_slice else frame


def _with_nine_slice(frame: InputFrame, insets: Insets) -> InputFrame:
    size = frame.frame_source.size
    if insets.left + insets.right > size.w or insets.top + insets.bottom > size.h:
        raise AtlasError(f"nine_slice = {list(insets)} (left, top, right, bottom) overlaps in {size}")
    return frame._replace(
        frame_source=frame.frame_source._replace(is_nine_slice=True, trim=False),
        marks=frame.marks._replace(nine_slice=insets),
    )


def _check_companion(companion: Header, file: OpenedFile) -> None:
    if companion.size != file.header.size or companion.steps != file.header.steps:
        raise AtlasError(
            f"this companion is {companion.size} with {counted(companion.steps, 'frame')}, but "
            f"{file.source.file.name} is {file.header.size} with {file.header.steps}; "
            "give both the same size and frame count"
        )
