"""The entry to the plan stage."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from atlaspack.config.rules import Rules
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.plan.files.names import earlier_names
from atlaspack.plan.files.read import read_files
from atlaspack.plan.limits import checked_pixel_count
from atlaspack.plan.names.groups import Readings
from atlaspack.plan.names.renamed import renamed_warnings
from atlaspack.plan.names.together import Names, read_together
from atlaspack.plan.records import Clip
from atlaspack.plan.sequences.assemble import assemble
from atlaspack.records import CellsAndMarks, FrameSource, Plan, Reading, Source


class PlanResult(NamedTuple):
    plan: Plan
    warnings: list[AtlasWarning]
    notes: list[str]
    problems: list[str]  # the files that cannot be read; empty unless `keep_going` was asked for
    clips: list[Clip]
    names: Names
    together: Readings  # what those names are read as
    cells_and_marks: dict[str, CellsAndMarks]  # by file

    def guessed(self) -> Readings:
        """The files of one frame that no pattern or rule speaks of."""
        named = {glob.casefold() for glob in self.names.asked_for}
        return {
            file: reading
            for file, reading in self.together.items()
            if file not in self.names.given and reading.animation.casefold() not in named
        }

    def readings(self) -> Iterator[tuple[str, Reading | None]]:
        """Each frame's name, and what its path or tag says before any [[sequences]] rule."""
        for clip in self.clips:
            for position, frame in enumerate(clip.frames):
                reading = clip.reading._replace(number=position) if len(clip.frames) > 1 else clip.reading
                yield frame.frame_source.name, None if clip.only_listed else reading


class UnreadableFilesError(AtlasError):
    """Some files cannot be read. The others may have bad pixels, so a caller can decode them to tell all."""

    def __init__(self, *problems: str, readable: list[FrameSource]) -> None:
        super().__init__(*problems)
        self.readable = readable


def make_plan(
    sources: list[Source],
    rules: Rules,
    settings: Settings,
    workers: int,
    *,
    keep_going: bool = False,
    known: Mapping[str, CellsAndMarks] = {},
) -> PlanResult:
    """With `keep_going`, a file that cannot be read is planned from its name, so that it can be listed."""
    read = read_files(sources, rules, settings, workers, known)
    if read.problems and not keep_going:
        raise _unreadable(read.problems, read.clips, settings)
    together = read_together(read.names)
    clips = [
        clip
        if (reading := together.get(clip.file_name, clip.reading)) == clip.reading
        else clip._replace(reading=reading)
        for clip in read.clips + read.placeholders
    ]
    plan, warnings = assemble(clips, rules.sequences, settings)
    return PlanResult(
        plan=plan,
        warnings=read.warnings + warnings,
        notes=read.notes,
        problems=read.problems,
        clips=clips,
        names=read.names,
        together=together,
        cells_and_marks=read.cells_and_marks,
    )


def renamed_since(
    last_files: Collection[str], result: PlanResult, rules: Rules, settings: Settings
) -> list[AtlasWarning]:
    """`last_files` are those that gave frames to the last build, which had the same rules and settings."""
    files = {clip.file_name for clip in result.clips} if last_files else set()
    kept = files.intersection(last_files)
    removed = [name for name in last_files if name not in files]
    if not kept or (not removed and result.together.keys() <= kept):
        return []
    earlier = earlier_names(result.names, kept, removed, rules, settings)
    allowed = {clip.file_name for clip in result.clips if "renamed" in clip.allow}
    before = {name: reading for name, reading in read_together(earlier).items() if name not in allowed}
    return list(renamed_warnings(before, result.together))


def _unreadable(problems: list[str], clips: list[Clip], settings: Settings) -> UnreadableFilesError:
    packed = [clip for clip in clips if not clip.only_listed]  # the others may well be left out
    by_name = {frame.frame_source.name: frame.frame_source for clip in packed for frame in clip.frames}
    readable = list(by_name.values())
    try:
        checked_pixel_count(readable, len(readable), settings.scales, settings.max_pixels)
    except AtlasError as error:  # too much to decode
        problems, readable = [*problems, *error.problems], []
    return UnreadableFilesError(*dict.fromkeys(problems), readable=readable)
