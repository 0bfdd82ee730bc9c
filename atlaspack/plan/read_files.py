"""From each file to its cells, and to the sequences that its name or its tags put them in."""

from functools import partial
from typing import NamedTuple

from atlaspack.config.rules import Rules
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError, AtlasWarning, raise_all
from atlaspack.imaging.readers import Header, read_header
from atlaspack.plan.budget import check_totals
from atlaspack.plan.cells import Cell, anchor_in, with_marks
from atlaspack.plan.file_rules import Treatment, read_path, renamed, treatments
from atlaspack.plan.markers import read_markers
from atlaspack.plan.names import read_tag
from atlaspack.plan.sheets import STRIP, Sheet, check_regions, drawn_cells, grid_cells, strip_cells
from atlaspack.records import DEFAULT, FrameSource, Marks, Reading, Source
from atlaspack.util.geometry import Insets, Size, tidy_number
from atlaspack.util.parallel import map_in_processes
from atlaspack.util.text import counted, nfc

_SECONDS_A_FILE = 0.0003  # to read the pixels of a marker layer or a small sheet


class Run(NamedTuple):
    """Cells that one name puts into one sequence: a still, a sheet's cells, an animated file or a tag."""

    reading: Reading
    cells: list[Cell]
    allow: frozenset[str]
    loops: bool = True


class _File(NamedTuple):
    source: Source
    treatment: Treatment
    header: Header
    stem: str  # the name less its extension and its _stripN
    sheet: Sheet | None


class Read(NamedTuple):
    runs: list[Run]
    warnings: list[AtlasWarning]
    problems: list[str]
    unreadable: list[Run]  # the files without a good header, by their names alone


def read_files(sources: list[Source], rules: Rules, settings: Settings, jobs: int) -> Read:
    how, warnings = treatments(sources, rules.files, settings)
    files, problems, unreadable = [], [], []
    used_patterns: set[str] = set()
    count = pixels = 0
    for source, treatment in zip(sources, how, strict=True):
        try:
            file = _look_at(source, treatment)
        except AtlasError as error:
            problems += [f"{source.file.path}: {problem}" for problem in error.problems]
            reading = read_path(source.file.name.rpartition(".")[0], treatment, used_patterns)
            unreadable.append(Run(reading, [Cell(FrameSource(source, "", Size(1, 1)))], treatment.allow))
            continue
        files.append(file)
        if file.sheet or file.header.steps > 1:
            # A few small files can stand for a great many frames: stop before they are all made.
            frames = len(file.sheet.cells) if file.sheet else file.header.steps
            size = file.sheet.cells[0].size if file.sheet and file.sheet.cells else Size(*file.header[:2])
            count, pixels = count + frames, pixels + frames * size.scaled(min(settings.scales)).area
            check_totals(count, pixels, settings)

    cut = partial(_cells_or_problems, rules=rules, settings=settings)
    slow = [index for index, file in enumerate(files) if file.sheet or file.source.marker]
    outcomes = map_in_processes(cut, [files[index] for index in slow], jobs, len(slow) * _SECONDS_A_FILE)
    ready = dict(zip(slow, outcomes, strict=True))
    runs: list[Run] = []
    for index, file in enumerate(files):
        cells = ready[index] if index in ready else cut(file)
        try:
            if isinstance(cells, AtlasError):
                raise cells
            runs += _runs(file, cells, used_patterns)
        except AtlasError as error:
            problems += error.problems
    warnings += [
        AtlasWarning("unmatched", f"--pattern '{text}' matches no path; extensions are not part of it")
        for text in settings.patterns
        if text not in used_patterns
    ]
    return Read(runs, warnings, problems, unreadable)


def _look_at(source: Source, treatment: Treatment) -> _File:
    header = read_header(source.file.read())
    stem, sheet = source.file.name.rpartition(".")[0], None
    grid, regions = treatment.values.get("grid"), treatment.values.get("regions")
    strip = STRIP.search(stem) if stem[-1].isdigit() and header.steps == 1 else None
    if grid or regions or strip:
        size = Size(header.width, header.height)
        if header.steps > 1:
            raise AtlasError(f"has {header.steps} frames of its own, so a grid or regions cannot cut it")
        check_regions(size, regions or {})
        if strip:
            stem = stem[: strip.start()]
        sheet = grid_cells(size, grid) if grid else strip_cells(size, int(strip[1])) if strip else Sheet([])
        if regions:
            sheet = sheet._replace(remainders=())  # that is where loose items lie
    return _File(source, treatment, header, stem, sheet)


def _cells_or_problems(file: _File, rules: Rules, settings: Settings) -> list[Cell] | AtlasError:
    culprit = file.source.file
    try:
        cells = _cells(file, settings)
        for culprit in filter(None, file.source.companions):
            _check_companion(read_header(culprit.read()), file)
        if file.source.marker:
            culprit = file.source.marker
            cells = _with_markers(cells, file, rules)
    except AtlasError as error:
        return AtlasError(*(f"{culprit.path}: {problem}" for problem in error.problems))
    return cells


def _cells(file: _File, settings: Settings) -> list[Cell]:
    source, (rules, values, *_), header, _, sheet = file
    whole = FrameSource(
        source,
        "",
        Size(header.width, header.height),
        color_key=values.get("color_key", settings.color_key),
        trim=values.get("trim", settings.trim),
        extrude=values.get("extrude", settings.extrude),
    )
    if sheet:
        cells = _sheet_cells(whole, sheet, file)
    elif header.steps > 1 or header.marks:
        cells = [_step_cell(whole, header, step) for step in range(header.steps)]
    else:
        cells = [Cell(whole)]
    # A mirror would move a top-left anchor to the right edge, and nobody who leaves the default wants that.
    if settings.anchor not in (None, "top-left"):
        cells = [
            c._replace(
                marks=c.marks._replace(anchor=c.marks.anchor or anchor_in(c.picture.size, settings.anchor))
            )
            for c in cells
        ]
    for rule in rules:
        cells = with_marks(cells, rule, "this file")
    if "nine_slice" in values:
        cells = [_sliced(cell, values["nine_slice"]) for cell in cells]
    return cells


def _sheet_cells(whole: FrameSource, sheet: Sheet, file: _File) -> list[Cell]:
    boxes = sheet.cells
    if boxes:
        whole = whole._replace(key_corner=boxes[0][:2])
    if sheet.open_ended or sheet.remainders:
        boxes = drawn_cells(file.source.file, sheet, whole.color_key)
    parts = [*enumerate(boxes), *file.treatment.values.get("regions", {}).items()]
    return [Cell(whole._replace(part=f"#{name}", size=box.size, cut=box)) for name, box in parts]


def _step_cell(whole: FrameSource, header: Header, step: int) -> Cell:
    picture = whole._replace(part=f"#{step}", step=step) if header.steps > 1 else whole
    duration = header.durations[step] if header.durations else None
    cell = Cell(picture, duration and tidy_number(duration))
    if not header.marks:
        return cell
    marks = header.marks[step]
    cell = cell._replace(marks=marks)
    return _sliced(cell, marks.nine_slice) if marks.nine_slice else cell


def _sliced(cell: Cell, insets: Insets) -> Cell:
    picture = cell.picture
    if insets.left + insets.right > picture.size.w or insets.top + insets.bottom > picture.size.h:
        raise AtlasError(f"nine_slice = {list(insets)} (left, top, right, bottom) overlaps in {picture.size}")
    return cell._replace(
        picture=picture._replace(is_nine_slice=True, trim=False), marks=cell.marks._replace(nine_slice=insets)
    )


def _check_companion(own: Header, file: _File) -> None:
    if own[:3] != file.header[:3]:
        raise AtlasError(
            f"this companion is {own.width}x{own.height} with {counted(own.steps, 'frame')}, but "
            f"{file.source.file.name} is {file.header.width}x{file.header.height} with {file.header.steps}; "
            "make them alike"
        )


def _with_markers(cells: list[Cell], file: _File, rules: Rules) -> list[Cell]:
    assert file.source.marker
    names: dict[str, str] = {}
    for folder, colors in rules.markers:
        if file.source.file.name.startswith(folder):
            names = {color: name for color, name in names.items() if name not in colors.values()} | colors
    marks = read_markers(file.source.marker, [cell.picture for cell in cells], Size(*file.header[:2]), names)
    return [
        cell._replace(painted=Marks(anchor=marked.pop("anchor", None), points=marked))
        for cell, marked in zip(cells, marks, strict=True)
    ]


def _runs(file: _File, cells: list[Cell], used_patterns: set[str]) -> list[Run]:
    _, treatment, header, stem, sheet = file
    try:
        reading = read_path(stem, treatment, used_patterns, numbered=not sheet and header.steps == 1)
    except AtlasError as error:
        raise_all(f"{file.source.file.path}: {problem}" for problem in error.problems)
    if header.tags and not sheet:
        return _tagged_runs(file, cells)
    regions = list(treatment.values.get("regions", ())) if sheet else []
    if not regions:
        return [Run(reading, cells, treatment.allow)]
    gridded, loose = cells[: -len(regions)], cells[-len(regions) :]
    return [Run(reading, gridded, treatment.allow)] * bool(gridded) + [
        Run(Reading(reading.set, name, DEFAULT, None), [cell], treatment.allow)
        for name, cell in zip(regions, loose, strict=True)
    ]


def _tagged_runs(file: _File, cells: list[Cell]) -> list[Run]:
    untagged = set(range(len(cells))).difference(*(tag.steps for tag in file.header.tags))
    tags = [(nfc(name), steps, loops) for name, steps, loops in file.header.tags]
    return [
        Run(
            renamed(Reading(file.stem, *read_tag(name), None), file.treatment),
            [cells[step] for step in steps],
            file.treatment.allow,
            loops,
        )
        for name, steps, loops in [*tags, ("", tuple(sorted(untagged)), True)]
        if steps
    ]
