"""From each file to its frames, and to the sequences that its name or its tags put them in."""

from functools import partial
from typing import NamedTuple

from atlaspack.config.rules import Rules
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.plan.file_frames import OpenedFile, frames_or_error, open_file
from atlaspack.plan.file_rules import MergedRules, PathReader, renamed, rules_for_files
from atlaspack.plan.input_frames import Clip, InputFrame
from atlaspack.plan.limits import check_frame_count, check_pixel_count
from atlaspack.plan.tags import tagged_clips
from atlaspack.plan.unmatched_names import unmatched_names
from atlaspack.records import DEFAULT, FrameSource, Reading, Source
from atlaspack.util.geometry import Size
from atlaspack.util.parallel import map_in_processes

_SECONDS_PER_FILE = 0.0003  # to read the pixels of a marker layer or a small sheet


class FilesRead(NamedTuple):
    clips: list[Clip]
    warnings: list[AtlasWarning]
    notes: list[str]
    problems: list[str]
    placeholders: list[Clip]  # for the files whose header cannot be read, from their names alone
    open_clips: list[Clip]  # the files of one frame that no pattern or file rule names


def read_files(sources: list[Source], rules: Rules, settings: Settings, workers: int) -> FilesRead:
    merged_rules, warnings = rules_for_files(sources, rules.files, settings.patterns)
    paths = PathReader()
    totals = _Totals(min(settings.scales), settings.max_pixels)
    files, problems, placeholders = [], [], []
    for source, merged in zip(sources, merged_rules, strict=True):
        try:
            opened = open_file(source, merged)
        except AtlasError as error:
            problems += [f"{source.file.path}: {problem}" for problem in error.problems]
            placeholders.append(_placeholder(source, merged, paths))
        else:
            for file in opened:
                totals.add(file)
            files += opened
    warnings += unmatched_names(files, rules.files)
    clips: list[Clip] = []
    open_clips = []
    for file, frames in zip(files, _frames_of_all(files, rules, settings, workers), strict=True):
        if isinstance(frames, AtlasError):
            problems += frames.problems
            continue
        try:
            reading = _reading_of(file, paths)
        except AtlasError as error:
            problems += error.problems
            continue
        if file.sheet:
            clips += _sheet_clips(file, frames, reading)
        elif file.header.tags:
            tagged, tag_warnings = tagged_clips(file, frames)
            clips += tagged
            warnings += tag_warnings
        else:
            clips.append(Clip(reading=reading, frames=frames, allow=file.rules.allow))
            if len(frames) == 1 and file.split_layer is None:
                open_clips.append(clips[-1])
    warnings += [
        _unused_pattern(text, sources) for text in settings.patterns if text not in paths.used_patterns
    ]
    if paths.ruled_files:
        open_clips = [clip for clip in open_clips if clip.file_name not in paths.ruled_files]
    return FilesRead(
        clips=clips,
        warnings=warnings,
        notes=paths.notes(),
        problems=problems,
        placeholders=placeholders,
        open_clips=open_clips,
    )


class _Totals:
    """A few small files can hold a great many frames, so the limits are checked before those are made."""

    def __init__(self, scale: float, max_pixels: int) -> None:
        self._scale, self._max_pixels = scale, max_pixels
        self._frames = self._pixels = 0

    def add(self, file: OpenedFile) -> None:
        if not file.sheet and file.header.steps == 1:
            return
        count = len(file.sheet.cells) if file.sheet else file.header.steps
        size = file.sheet.cells[0].size if file.sheet and count else file.header.size
        self._frames += count
        self._pixels += count * size.scaled(self._scale).area
        check_frame_count(self._frames)
        check_pixel_count(self._pixels, self._max_pixels)


def _placeholder(source: Source, rules: MergedRules, paths: PathReader) -> Clip:
    reading = paths.read(source.file.name, source.file.name.rpartition(".")[0], rules)
    frame = InputFrame(frame_source=FrameSource(source=source, part="", size=Size(1, 1)))
    return Clip(reading=reading, frames=[frame], allow=rules.allow)


def _frames_of_all(
    files: list[OpenedFile], rules: Rules, settings: Settings, workers: int
) -> list[list[InputFrame] | AtlasError]:
    """Only sheets and marker layers need their pixels decoded, so only those go to the workers."""
    read = partial(frames_or_error, markers=rules.markers, settings=settings)
    slow = [index for index, file in enumerate(files) if file.sheet or file.source.marker]
    results = map_in_processes(read, [files[index] for index in slow], workers, len(slow) * _SECONDS_PER_FILE)
    done = dict(zip(slow, results, strict=True))
    return [done[index] if index in done else read(file) for index, file in enumerate(files)]


def _reading_of(file: OpenedFile, paths: PathReader) -> Reading:
    if file.split_layer is not None:
        reading = Reading(set=DEFAULT, animation=DEFAULT, orientation=DEFAULT, number=None)
        return renamed(reading, file.rules)._replace(set=file.own_set)
    is_one_frame = not file.sheet and file.header.steps == 1
    try:
        return paths.read(file.source.file.name, file.stem, file.rules, numbered=is_one_frame)
    except AtlasError as error:
        raise AtlasError(*(f"{file.source.file.path}: {problem}" for problem in error.problems)) from None


def _sheet_clips(file: OpenedFile, frames: list[InputFrame], reading: Reading) -> list[Clip]:
    """The cells are one clip, and each region is a still."""
    regions = file.rules.values.get("regions", {})
    cell_count = len(frames) - len(regions)
    clips = [Clip(reading=reading, frames=frames[:cell_count], allow=file.rules.allow)] if cell_count else []
    for name, frame in zip(regions, frames[cell_count:], strict=True):
        still = Reading(set=reading.set, animation=name, orientation=DEFAULT, number=None)
        clips.append(Clip(reading=still, frames=[frame], allow=file.rules.allow))
    return clips


def _unused_pattern(text: str, sources: list[Source]) -> AtlasWarning:
    message = f"--pattern '{text}' matches no path; the extension is not part of a path"
    if sources:
        name = sources[0].file.name
        message += f", so that of {name} is {name.rpartition('.')[0]}"
    return AtlasWarning("unmatched", message)
