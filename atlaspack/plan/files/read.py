"""From each file to its frames, and to the sequences that its name or its tags put them in."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from atlaspack.config.rules import Rules
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.plan.files.clips import clips_of
from atlaspack.plan.files.densities import density_families, density_notes, open_family
from atlaspack.plan.files.frames import cells_and_marks_in, frames_or_error
from atlaspack.plan.files.names import names_of
from atlaspack.plan.files.notes import file_notes, unmatched_names
from atlaspack.plan.files.opened import OpenedFile, open_file, without_sizes
from atlaspack.plan.files.rules import MergedRules, PathReader, rules_for_files
from atlaspack.plan.files.unreadable import Unreadable
from atlaspack.plan.limits import check_frame_count, check_pixel_count
from atlaspack.plan.names.together import Names
from atlaspack.plan.records import Clip
from atlaspack.records import CellsAndMarks, ClipFrame, Source
from atlaspack.util.parallel import map_in_processes

# A source, its rules, and the function that opens it.
_Opener = tuple[Source, MergedRules, Callable[[Source, MergedRules], list[OpenedFile]]]

_SECONDS_PER_FILE = 0.0003  # to read the pixels of a marker layer or a small sheet


class FilesRead(NamedTuple):
    clips: list[Clip]
    warnings: list[AtlasWarning]
    notes: list[str]
    problems: list[str]
    placeholders: list[Clip]  # for the files whose header cannot be read, from their names alone
    names: Names  # in the clips, each of these is still read alone
    cells_and_marks: dict[str, CellsAndMarks]  # by file


def read_files(
    sources: list[Source],
    rules: Rules,
    settings: Settings,
    workers: int,
    known: Mapping[str, CellsAndMarks] = {},
) -> FilesRead:
    """`known` is by file, for those that are unchanged since a build under the same rules."""
    openers, warnings = _openers(sources, rules, settings)
    paths = PathReader()
    unreadable = Unreadable(rules, settings, paths)
    files = without_sizes(_open_all(openers, settings, unreadable))
    if known:
        files = [f._replace(known=own) if (own := known.get(f.source.file.name)) else f for f in files]
    warnings += unmatched_names(files, rules.files)
    clips: list[Clip] = []
    whole_files: dict[str, MergedRules] = {}
    cells_and_marks: dict[str, CellsAndMarks] = {}
    for file, frames in zip(files, _frames_of_all(files, rules, settings, workers), strict=True):
        if isinstance(frames, AtlasError):
            unreadable.add(file.source, file.rules, frames)
            continue
        name = file.source.file.name
        if ((file.sheet and file.sheet.cells) or file.source.marker) and not file.by_density:
            cells_and_marks[name] = cells_and_marks_in(file, frames)
        try:
            own_clips, own_warnings = clips_of(file, frames, paths)
        except AtlasError as error:
            unreadable.add(file.source, file.rules, error.about(file.source.file.path))
        else:
            if file.rules.values.get("only_listed"):
                clips += [clip._replace(only_listed=True) for clip in own_clips]
                continue
            clips += own_clips
            warnings += own_warnings
            if file.is_plain:
                whole_files[name] = file.rules
    clips += unreadable.ignored
    problems = unreadable.problems
    if files and not (clips or problems):
        reasons = [warning.message for warning in warnings if warning.code == "unmatched"]
        nothing = "the rules leave no frame to pack; check tags, untagged and slices"
        raise AtlasError(*reasons, f"{files[0].source.file.path}: {nothing}")
    warnings += [
        _unused_pattern(text, sources) for text in settings.patterns if text not in paths.used_patterns
    ]
    notes = paths.notes() + unreadable.notes()
    if not problems:
        notes += file_notes(files, settings)
    if not settings.source_scale:
        notes += density_notes(sources)
    return FilesRead(
        clips=clips,
        warnings=warnings,
        notes=notes,
        problems=problems,
        placeholders=unreadable.placeholders,
        names=names_of(whole_files | unreadable.whole_files, paths, clips, rules.sequences),
        cells_and_marks=cells_and_marks,
    )


def _open_all(openers: list[_Opener], settings: Settings, unreadable: Unreadable) -> list[OpenedFile]:
    totals = _Totals(min(settings.scales), settings.max_pixels)
    files: list[OpenedFile] = []
    for source, rules, opener in openers:
        try:
            opened = opener(source, rules)
        except AtlasError as error:
            unreadable.add(source, rules, error, has_header=False)
        else:
            totals.add(opened)
            files += opened
    return files


def _openers(
    sources: list[Source], rules: Rules, settings: Settings
) -> tuple[list[_Opener], list[AtlasWarning]]:
    """A rule for one density, or for the name without a density, is for all the files of that picture."""
    families = density_families(sources, settings.source_scale)
    file_names = [source.file.name for source in sources]
    names = [[name] for name in file_names] + [[family.name, *family.file_names] for family in families]
    merged, warnings = rules_for_files(names, rules.files, settings.patterns)
    own_rules = dict(zip(file_names, merged, strict=False))
    in_families = {name for family in families for name in family.file_names}
    openers: list[_Opener] = [
        (source, own_rules[source.file.name], open_file)
        for source in sources
        if source.file.name not in in_families
    ]
    openers += [
        (family.source, its_rules, partial(open_family, family=family, own_rules=own_rules))
        for family, its_rules in zip(families, merged[len(sources) :], strict=True)
    ]
    return sorted(openers, key=lambda opener: opener[0].file.name), warnings


class _Totals:
    """A few small files can hold a great many frames, so the limits are checked before those are made."""

    def __init__(self, scale: float, max_pixels: int) -> None:
        self._scale, self._max_pixels = scale, max_pixels
        self._frames = self._pixels = 0

    def add(self, files: list[OpenedFile]) -> None:
        for file in files:
            if file.is_plain:
                continue
            count, size = file.header.steps, file.header.size
            if file.sheet:
                count = len(file.sheet.cells)
                size = file.sheet.cells[0].size if count else size
            density = file.by_density[-1][0] if file.by_density else 1
            self._frames += count * len(file.header.slices) if file.has_slice_frames else count
            self._pixels += count * size.scaled(self._scale / density).area
            check_frame_count(self._frames)
            check_pixel_count(self._pixels, self._max_pixels)


def _frames_of_all(
    files: list[OpenedFile], rules: Rules, settings: Settings, workers: int
) -> list[list[ClipFrame] | AtlasError]:
    """Only sheets and marker layers need their pixels decoded, so only those go to the workers."""
    read = partial(frames_or_error, markers=rules.markers, settings=settings)
    slow = [
        index
        for index, file in enumerate(files)
        if (file.sheet or file.source.marker) and file.known == CellsAndMarks()
    ]
    results = map_in_processes(read, [files[index] for index in slow], workers, len(slow) * _SECONDS_PER_FILE)
    done = dict(zip(slow, results, strict=True))
    return [done[index] if index in done else read(file) for index, file in enumerate(files)]


def _unused_pattern(text: str, sources: list[Source]) -> AtlasWarning:
    message = f"--pattern '{text}' matches no path; the extension is not part of a path"
    if sources:
        name = sources[0].file.name
        message += f", so that of {name} is {name.rpartition('.')[0]}"
    return AtlasWarning("unmatched", message)
