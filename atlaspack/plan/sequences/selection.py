"""Finding the sequences and frames that a rule selects, without trying every rule on every one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from os.path import commonprefix

from atlaspack.config.rules import SequenceRule
from atlaspack.plan.names.built_in import normal_orientation
from atlaspack.plan.sequences.drafts import Draft, DraftKey
from atlaspack.records import DEFAULT, ClipFrame, FrameSource
from atlaspack.util.globs import GlobIndex, folders_of, matches
from atlaspack.util.ranges import expand_ranges
from atlaspack.util.text import natural_key

# What a rule can ask of a draft, such as ("animation", "walk*") or ("folder", "hero/").
_Condition = tuple[str, str]


class Drafts:
    """All the drafts of an atlas, indexed by the conditions that its rules ask."""

    def __init__(self, drafts: list[Draft], rules: list[SequenceRule]) -> None:
        self.all: list[Draft] = []  # parents come before the drafts that are made from them
        self.current: dict[DraftKey, Draft] = {}  # those that no rule has replaced or split
        self.animations: dict[str, dict[str, str]] = {}  # for each set, folded names to their spelling
        self._has_rules = bool(rules)
        self._set_globs = GlobIndex(rule.set.lstrip("/") for rule in rules if rule.set)
        self._animation_globs = GlobIndex(
            glob for rule in rules for glob in (rule.animation, rule.made_from) if glob
        )
        self._candidates: dict[_Condition, set[Draft]] = defaultdict(set)
        self._positions: dict[DraftKey, int] = {}  # in `current`
        self._counter = count()
        for draft in drafts:
            self.add(draft)

    def add(self, draft: Draft) -> Draft:
        """It takes the place of any draft with the same names."""
        key = draft.key
        draft.animation = self.animations.setdefault(key.set, {}).setdefault(key.animation, draft.animation)
        if replaced := self.current.get(key):
            self._unindex(replaced)
        else:
            self._positions[key] = next(self._counter)
        self.all.append(draft)
        self.current[key] = draft
        if self._has_rules:
            for condition in self._conditions_of(draft):
                self._candidates[condition].add(draft)
        return draft

    def remove(self, draft: Draft) -> None:
        self._unindex(self.current.pop(draft.key))

    def select(self, rule: SequenceRule, animation: str | None) -> list[Draft]:
        """The drafts that match the rule's set and orientation, and the `animation` glob."""
        folder = rule.origin.folder
        orientation = rule.orientation and normal_orientation(rule.orientation)
        # Without --each, the files directly in an atlas's folder would be in a set of the folder's name.
        own_set = rule.origin.atlas_folder
        takes_default = bool(own_set and rule.set and rule.set.casefold() == own_set.casefold())
        asked = {
            "set": None if takes_default else rule.set and rule.set.lstrip("/"),
            "animation": animation,
            "folder": folder,
        }
        groups = sorted((self._candidates[kind, value] for kind, value in asked.items() if value), key=len)
        candidates = set.intersection(*groups) if groups else self.current.values()
        selected = (
            draft
            for draft in candidates
            if (animation is None or matches(animation, draft.animation))
            and (orientation is None or matches(orientation, draft.orientation))
            and (
                rule.set is None
                or _set_matches(rule.set, draft.set, folder)
                or (takes_default and draft.set == DEFAULT)
            )
        )
        return sorted(selected, key=lambda draft: self._positions[draft.key])

    def _unindex(self, draft: Draft) -> None:
        for condition in self._conditions_of(draft):
            self._candidates[condition].discard(draft)

    def _conditions_of(self, draft: Draft) -> Iterator[_Condition]:
        """Every condition that the draft meets, and perhaps some globs that it does not match."""
        # A folder's rules name a set from that folder, and the folder's own set is ".".
        for name in (".", *(draft.set.removeprefix(folder) for folder in folders_of(draft.set))):
            yield from (("set", glob) for glob in self._set_globs.candidates(name))
        yield from (("animation", glob) for glob in self._animation_globs.candidates(draft.animation))
        shared = commonprefix(draft.files)  # noqa: RUF071 (only its folders are used)
        yield from (("folder", folder) for folder in folders_of(shared))


def _set_matches(glob: str, name: str, folder: str) -> bool:
    below = f"{name}/".removeprefix(folder).rstrip("/") or "."
    return matches(glob, below) or matches(glob.lstrip("/"), name)


class FrameFinder:
    """Finds the frames that `frames` lists, by their file's name or by their name in the atlas."""

    def __init__(
        self, frames: list[ClipFrame], rules: list[SequenceRule], final_name: Callable[[FrameSource], str]
    ) -> None:
        globs: dict[str, list[str]] = defaultdict(list)
        for rule in rules:
            for glob in rule.frames:
                globs[rule.origin.folder] += dict.fromkeys([glob, *expand_ranges(glob)])
        self._by_source_name = {folder: _NamedFrames(found) for folder, found in globs.items()}
        self._by_final_name = {folder: _NamedFrames(found) for folder, found in globs.items()}
        for frame in frames if globs else ():
            name = frame.frame_source.name
            for folder in folders_of(name):
                if folder in globs:
                    self._by_source_name[folder].frames[name.removeprefix(folder)] = frame
                    final = final_name(frame.frame_source).removeprefix(folder)
                    self._by_final_name[folder].frames[final] = frame

    def find(self, glob: str, folder: str) -> list[ClipFrame]:
        return self._by_source_name[folder].find(glob) or self._by_final_name[folder].find(glob)

    def find_all(self, globs: Iterable[str], folder: str) -> list[tuple[str, list[ClipFrame]]]:
        """Each name or glob, with its frames. Braces are a range only if no frame has them in its name."""
        return [
            (name, self.find(name, folder))
            for glob in globs
            for name in ([glob] if "{" not in glob or self.find(glob, folder) else expand_ranges(glob))
        ]

    def names_in(self, folder: str) -> Iterable[str]:
        return self._by_source_name[folder].frames


class _NamedFrames:
    def __init__(self, globs: list[str]) -> None:
        self.frames: dict[str, ClipFrame] = {}
        self._globs = globs
        self._candidates: dict[str, list[str]] | None = None  # most lists give exact names, and need none

    def find(self, glob: str) -> list[ClipFrame]:
        """A file's name stands for all the frames in it."""
        if glob in self.frames:
            return [self.frames[glob]]
        names = self._matching(glob) or self._matching(f"{glob}#*")
        return [self.frames[name] for name in sorted(names, key=natural_key)]

    def _matching(self, glob: str) -> list[str]:
        if self._candidates is None:
            index = GlobIndex([*self._globs, *(f"{listed}#*" for listed in self._globs)])
            self._candidates = defaultdict(list)
            for name in self.frames:
                for candidate in index.candidates(name):
                    self._candidates[candidate].append(name)
        return [name for name in self._candidates[glob] if matches(glob, name)]
