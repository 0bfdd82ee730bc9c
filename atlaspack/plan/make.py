"""The entry to the plan stage."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from atlaspack.config.rules import Rules
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.plan.files.read import read_files
from atlaspack.plan.limits import check_limits
from atlaspack.plan.names.records import Groups
from atlaspack.plan.names.search import open_groups, scheme_notes
from atlaspack.plan.records import Clip
from atlaspack.plan.sequences.assemble import assemble
from atlaspack.records import Findings, FrameSource, Plan, Reading, Source


class PlanResult(NamedTuple):
    plan: Plan
    warnings: list[AtlasWarning]
    notes: list[str]
    problems: list[str]  # the files that cannot be read; empty unless `keep_going` was asked for
    clips: list[Clip]
    open_groups: Groups  # the sequences that only the built-in reading speaks of
    findings: dict[str, Findings]  # by file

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
    known: Mapping[str, Findings] = {},
) -> PlanResult:
    """With `keep_going`, a file that cannot be read is planned from its name, so that it can be listed."""
    read = read_files(sources, rules, settings, workers, known)
    if read.problems and not keep_going:
        raise _unreadable(read.problems, read.clips, settings)
    clips = read.clips + read.placeholders
    plan, warnings = assemble(clips, rules.sequences, settings)
    groups = open_groups(read.open_clips, rules.sequences)
    return PlanResult(
        plan=plan,
        warnings=read.warnings + warnings,
        notes=read.notes + scheme_notes(groups),
        problems=read.problems,
        clips=clips,
        open_groups=groups,
        findings=read.findings,
    )


def _unreadable(problems: list[str], clips: list[Clip], settings: Settings) -> UnreadableFilesError:
    packed = [clip for clip in clips if not clip.only_listed]  # the others may well be left out
    by_name = {frame.frame_source.name: frame.frame_source for clip in packed for frame in clip.frames}
    readable = list(by_name.values())
    try:
        check_limits(readable, len(readable), settings.scales, settings.max_pixels)
    except AtlasError as error:  # too much to decode
        problems, readable = [*problems, *error.problems], []
    return UnreadableFilesError(*dict.fromkeys(problems), readable=readable)
