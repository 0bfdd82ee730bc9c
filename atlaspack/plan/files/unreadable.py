"""The files that cannot be read: which of them stop the build, and what their names alone say."""

import re

from atlaspack.config.rules import Rules, SequenceRule
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError
from atlaspack.plan.files.names import is_whole
from atlaspack.plan.files.rules import MergedRules, PathReader
from atlaspack.plan.records import Clip
from atlaspack.records import ClipFrame, FrameSource, Source
from atlaspack.util.geometry import Size
from atlaspack.util.ranges import expand_ranges
from atlaspack.util.text import counted, some


class Unreadable:
    """A file that would not be packed anyway does not stop the build."""

    def __init__(self, rules: Rules, settings: Settings, paths: PathReader) -> None:
        self._sequence_rules, self._prefix, self._paths = rules.sequences, settings.prefix or "", paths
        self.problems: list[str] = []
        self.placeholders: list[Clip] = []
        self.ignored: list[Clip] = []
        self.whole_files: dict[str, MergedRules] = {}  # a damaged file must not change how others are read

    def add(self, source: Source, rules: MergedRules, error: AtlasError, *, has_header: bool = True) -> None:
        if _is_surely_unlisted(source.file.name, rules, self._sequence_rules, self._prefix):
            self.ignored.append(_placeholder(source, rules, self._paths))
            return
        self.problems += error.problems
        if not has_header:
            self.placeholders.append(_placeholder(source, rules, self._paths))
            if is_whole(source.file.name, rules):
                self.whole_files[source.file.name] = rules

    def notes(self) -> list[str]:
        names = sorted({clip.file_name for clip in self.ignored})
        note = f"{counted(len(names), 'file')} that no rule lists could not be read ({some(names)})"
        return [note] if names else []


def _placeholder(source: Source, rules: MergedRules, paths: PathReader) -> Clip:
    reading = paths.read(source.file.name, source.file.name.rpartition(".")[0], rules)
    frame = ClipFrame(frame_source=FrameSource(source=source, part="", size=Size(1, 1)))
    return Clip(
        reading=reading, frames=[frame], allow=rules.allow, only_listed=rules.values.get("only_listed", False)
    )


def _is_surely_unlisted(
    name: str, rules: MergedRules, sequence_rules: list[SequenceRule], prefix: str
) -> bool:
    """Whatever frames the file has, none would be packed. In doubt it is false, so that none is lost."""
    if not rules.values.get("only_listed") or rules.values.get("tileset"):
        return False
    # Each frame's name begins like this, even with --strip-extension.
    stem = re.sub(r"(\.9)?\.[^./]+\Z", "", name)
    return not any(
        _may_match(glob.lower(), start.removeprefix(rule.origin.folder).lower())
        for rule in sequence_rules
        if name.startswith(rule.origin.folder)
        for written in rule.frames
        for glob in (written, *expand_ranges(written))
        for start in (stem, prefix + stem)
    )


def _may_match(glob: str, stem: str) -> bool:
    plain, *wild = re.split(r"[*?[]", glob, maxsplit=1)
    return (
        plain == stem or plain.startswith((f"{stem}.", f"{stem}#")) or (bool(wild) and stem.startswith(plain))
    )
