"""Warnings for the rules that name a layer, a tag or a slice which none of their files has."""

from collections.abc import Callable, Iterable, Iterator

from atlaspack.config.rules import FileRule
from atlaspack.errors import AtlasWarning
from atlaspack.imaging.readers import Header
from atlaspack.plan.files.opened import OpenedFile
from atlaspack.util.globs import matches
from atlaspack.util.text import did_you_mean, nfc, some

# For each key, the word for what it names, and the names of those in a file.
_NAMED_BY_KEY: dict[str, tuple[str, Callable[[Header], Iterable[str]]]] = {
    "layers": ("layer", lambda header: (layer.path for layer in header.layers)),
    "skip_layers": ("layer", lambda header: (layer.path for layer in header.layers)),
    "tags": ("tag", lambda header: (tag.name for tag in header.tags)),
    "anchor_slice": ("slice", lambda header: (one.name for one in header.slices)),
}
_NAMES_TO_SHOW = 12


def unmatched_names(files: list[OpenedFile], rules: list[FileRule]) -> Iterator[AtlasWarning]:
    """A rule may be for many files, so a name need only be in one of them."""
    naming_rules = [rule for rule in rules if not rule.values.keys().isdisjoint(_NAMED_BY_KEY)]
    files_of: dict[str, list[OpenedFile]] = {}
    for file in files if naming_rules else ():
        for rule in file.rules.matching:
            files_of.setdefault(rule.origin.label, []).append(file)
    for rule in naming_rules:
        if its_files := files_of.get(rule.origin.label):
            for problem in _problems(rule, its_files):
                yield from rule.origin.unmatched(problem)


def _problems(rule: FileRule, files: list[OpenedFile]) -> Iterator[str]:
    for key, (word, names_in) in _NAMED_BY_KEY.items():
        if globs := rule.values.get(key):
            names = list(dict.fromkeys(nfc(name) for file in files for name in names_in(file.header)))
            for glob in globs:
                if not any(matches(glob, name) for name in names):
                    where = some(list(dict.fromkeys(file.source.file.name for file in files)))
                    known = f"; the {word}s are {some(names, _NAMES_TO_SHOW)}" if names else ""
                    yield f"{key} '{glob}' matches no {word} in {where}{did_you_mean(glob, names) or known}"
