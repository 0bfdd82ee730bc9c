"""The search for schemes, and the note that a build gives about them."""

from collections.abc import Iterator
from itertools import chain, groupby
from operator import attrgetter

from atlaspack.config.rules import SequenceRule
from atlaspack.plan.names.directions import direction_schemes
from atlaspack.plan.names.numbers import angle_schemes, suffix_schemes, symbol_schemes
from atlaspack.plan.names.records import Groups, Scheme
from atlaspack.plan.names.stills import has_lettered_siblings, numbered_sequences, with_unrelated_sizes
from atlaspack.plan.records import Clip
from atlaspack.util.globs import any_matches_path
from atlaspack.util.ranges import expand_ranges

_KEY = attrgetter("reading.set", "reading.animation", "reading.orientation")


def open_groups(clips: list[Clip], rules: list[SequenceRule]) -> Groups:
    """The sequences that only the built-in reading speaks of. `clips` are those that no file rule names."""
    if listed := tuple(
        rule.origin.folder + name
        for rule in rules
        for glob in rule.frames
        for name in (glob, *expand_ranges(glob))
    ):
        clips = [clip for clip in clips if not _is_listed(clip.file_name, listed)]
    groups: Groups = {}
    for key, run in groupby(clips, _KEY):
        groups.setdefault(key, []).extend(run)
    named = {
        name.casefold() for rule in rules for name in (rule.animation, rule.next, rule.made_from) if name
    }
    return (
        {key: group for key, group in groups.items() if key[1].casefold() not in named} if named else groups
    )


def find_schemes(groups: Groups) -> Iterator[Scheme]:
    """Made on demand. If two schemes claim a file, the first is the likelier."""
    finders = symbol_schemes, angle_schemes, direction_schemes, suffix_schemes
    return chain.from_iterable(find(groups) for find in finders)


def scheme_notes(groups: Groups) -> list[str]:
    """At most one note, and only for what `init` is sure of."""
    for scheme in find_schemes(groups):
        if scheme.is_sure:
            example = next(file for file in scheme.files if file.reading != file.clip.reading).clip
            return [
                f"names such as {example.file_name} seem to have {scheme.kind.value}; "
                "`atlaspack init` writes the pattern that reads them"
            ]
    numbered = numbered_sequences(groups)
    lettered = (clips for clips in numbered if has_lettered_siblings(clips, groups))
    if clips := next(lettered, None) or next(iter(with_unrelated_sizes(numbered)), None):
        return [
            f"numbered files such as {clips[1].file_name} play as an animation, but seem to be stills; "
            "`atlaspack init` writes the rule that keeps them apart"
        ]
    return []


def _is_listed(name: str, globs: tuple[str, ...]) -> bool:
    return any_matches_path(globs, name) or any_matches_path(globs, name.rpartition(".")[0])
