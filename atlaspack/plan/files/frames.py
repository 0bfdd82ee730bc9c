"""The frames in one source file, with the marks that the file, its rules and its marker layer give them."""

from atlaspack import lazy
from atlaspack.config.rules import MarkerColors
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import Header, read_header
from atlaspack.plan.files.densities import joined_frames
from atlaspack.plan.files.markers import marker_names, read_markers
from atlaspack.plan.files.opened import OpenedFile
from atlaspack.plan.files.slices import canvas_marks, slice_frames
from atlaspack.plan.records import with_anchor, with_marks
from atlaspack.plan.sheets.cells import SheetCells, drawn_cells, keyed_picture
from atlaspack.plan.sheets.names import without_extension
from atlaspack.records import (
    NO_MARKS,
    CellsAndMarks,
    ClipFrame,
    FrameSource,
    Marks,
    PackedPiece,
    SheetData,
    TileNumber,
)
from atlaspack.util.geometry import Insets, Rect, tidy_number
from atlaspack.util.text import counted


def frames_or_error(
    file: OpenedFile, markers: list[MarkerColors], settings: Settings
) -> list[ClipFrame] | AtlasError:
    """The error is returned, not raised, so that a worker goes on and all bad files are named at once."""
    try:
        if file.by_density:
            frames = joined_frames(file, [_own_frames(one, markers, settings) for _, one in file.by_density])
        else:
            frames = _own_frames(file, markers, settings)
    except AtlasError as error:
        return error
    try:
        return _with_rules(frames, file, settings)
    except AtlasError as error:
        return error.about(file.source.file.path)


def cells_and_marks_in(file: OpenedFile, frames: list[ClipFrame]) -> CellsAndMarks:
    """What `frames_or_error` found in the pixels of a file of one density."""
    cells = None
    if file.sheet and file.sheet.cells:
        number_of = {cell: number for number, cell in enumerate(file.sheet.cells)}
        cuts = [frame.frame_source.cut for frame in frames]
        cells = [number_of[cut] for cut in cuts[: len(cuts) - len(file.regions)] if cut]
    return CellsAndMarks(
        cells=cells, painted=[frame.painted for frame in frames] if file.source.marker else None
    )


def _own_frames(file: OpenedFile, markers: list[MarkerColors], settings: Settings) -> list[ClipFrame]:
    """In the file's own pixels, with the marks that it and its marker layer hold."""
    being_read = file.source.file
    try:
        frames = _frames(file, settings)
        for being_read in filter(None, file.source.companions):
            _check_companion(read_header(being_read.read(), being_read.name), file)
        if file.source.marker and frames:
            being_read = file.source.marker
            found = file.known.painted
            if found is None or len(found) != len(frames):
                names = marker_names(file.source.file.name, markers)
                found = read_markers(being_read, [frame.frame_source for frame in frames], file.header, names)
            frames = [frame._replace(painted=marks) for frame, marks in zip(frames, found, strict=True)]
    except AtlasError as error:
        raise error.about(being_read.path) from None
    return frames


def _with_rules(frames: list[ClipFrame], file: OpenedFile, settings: Settings) -> list[ClipFrame]:
    # A top-left anchor is added last of all, or a mirror would move it to the right edge.
    if settings.anchor and settings.anchor != "top-left":
        frames = [frame if frame.marks.anchor else with_anchor(frame, settings.anchor) for frame in frames]
    for rule in file.rules.matching:
        frames = with_marks(frames, rule, "this file")
    if insets := file.rules.values.get("nine_slice"):
        frames = [_with_nine_slice(frame, insets) for frame in frames]
    return frames


def _frames(file: OpenedFile, settings: Settings) -> list[ClipFrame]:
    values, header = file.rules.values, file.header
    whole = FrameSource(
        source=file.source,
        part="" if file.split_layer is None else f"#{file.split_layer}",
        size=header.size,
        layers=file.layers,
        color_key=values.get("color_key", settings.color_key),
        stripped_extensions=values.get("strip_extension", settings.strip_extension)
        * (2 if file.nine_patch else 1),
        trim=values.get("trim", settings.trim),
        extrude=values.get("extrude", settings.extrude),
        most_pieces=values.get("pieces", settings.pieces),
    )
    if data := file.source.data:
        return _described_frames(whole, data)
    if file.has_islands:
        return _island_frames(whole, file)
    if file.sheet:
        return _sheet_frames(whole, file.sheet, file)
    if patch := file.nine_patch:
        art = whole._replace(size=patch.area.size, cut=patch.area, key_corner=(1, 1))
        return [_step_frame(art, header, 0, patch.marks)]
    if file.has_slice_frames:
        return [
            _step_frame(_cut_from(whole, name, area), header, step, marks)._replace(section=name)
            for name, step, area, marks in slice_frames(header)
        ]
    if header.slices:
        return [_step_frame(whole, header, *marked) for marked in enumerate(canvas_marks(header, values))]
    if header.steps > 1:
        return [_step_frame(whole, header, step, NO_MARKS) for step in range(header.steps)]
    return [ClipFrame(frame_source=whole)]


def _sheet_frames(whole: FrameSource, sheet: SheetCells, file: OpenedFile) -> list[ClipFrame]:
    """The cells, and then the regions."""
    if sheet.cells:
        whole = whole._replace(key_corner=(sheet.cells[0].x, sheet.cells[0].y))
    numbers = file.known.cells
    if numbers is None or max(numbers, default=-1) >= len(sheet.cells):
        # Split layers keep the same cells, so that they stay in step.
        numbers = drawn_cells(whole._replace(layers=file.unsplit_layers), sheet)
    cells = [(str(number), sheet.cells[number], sheet.row_name_of(number)) for number in numbers]
    regions = [(name, area, name) for name, area in file.regions.items()]
    frames = [
        ClipFrame(frame_source=_cut_from(whole, name, area), section=section)
        for name, area, section in cells + regions
    ]
    if sheet.is_tileset:
        frames[: len(cells)] = _as_tiles(frames[: len(cells)], sheet, file)
    return frames


def _island_frames(whole: FrameSource, file: OpenedFile) -> list[ClipFrame]:
    picture = keyed_picture(whole._replace(layers=file.unsplit_layers))
    islands = lazy.islands.islands_in(picture, file.rules.values.get("gap", lazy.islands.DEFAULT_GAP))
    if not islands:
        raise AtlasError('regions = "auto" finds no visible pixel; check color_key, or exclude the file')
    return [
        ClipFrame(frame_source=_cut_from(whole, str(n), area)._replace(stored_as=pieces), section=str(n))
        for n, (area, pieces) in enumerate(islands)
    ]


def _described_frames(whole: FrameSource, data: SheetData) -> list[ClipFrame]:
    whole = whole._replace(
        color_key=whole.color_key or data.color_key, is_premultiplied=data.is_premultiplied
    )
    frames = []
    for one in data.frames:
        name = without_extension(one.name) if whole.stripped_extensions else one.name
        # A frame with no pieces is blank, and not the whole sheet.
        pieces = one.pieces or (PackedPiece(rectangle=Rect(0, 0, 0, 0)),)
        source = whole._replace(part=f"{whole.part}#{name}", size=one.size, stored_as=pieces)
        frame = ClipFrame(frame_source=source, marks=one.marks, section=one.name)
        frames.append(_with_nine_slice(frame, one.marks.nine_slice) if one.marks.nine_slice else frame)
    return frames


def _cut_from(whole: FrameSource, name: str, area: Rect) -> FrameSource:
    return whole._replace(part=f"{whole.part}#{name}", size=area.size, cut=area)


def _step_frame(whole: FrameSource, header: Header, step: int, marks: Marks) -> ClipFrame:
    duration = header.durations[step] if header.durations else None
    frame = ClipFrame(
        frame_source=whole._replace(part=f"{whole.part}#{step}", step=step) if header.steps > 1 else whole,
        duration=duration and tidy_number(duration),
        marks=marks,
    )
    return _with_nine_slice(frame, marks.nine_slice) if marks.nine_slice else frame


def _with_nine_slice(frame: ClipFrame, insets: Insets) -> ClipFrame:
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


def _as_tiles(cells: list[ClipFrame], sheet: SheetCells, file: OpenedFile) -> list[ClipFrame]:
    """`cells` are all those of the sheet. Only a file rule can turn their extrusion off."""
    if file.rules.values.get("only_listed"):
        raise AtlasError("a tileset keeps all its cells, so only_listed cannot apply; keep one of them")
    extrude = file.rules.values.get("extrude", max(1, cells[0].frame_source.extrude))

    def tile(number: int, cell: ClipFrame) -> ClipFrame:
        place = TileNumber(tileset=file.own_set, number=number, columns=sheet.columns)
        source = cell.frame_source._replace(tile=place, trim=False, extrude=extrude, most_pieces=1)
        return cell._replace(frame_source=source, section=str(number))

    return [tile(number, cell) for number, cell in enumerate(cells)]
