"""What the names and sizes of the animations suggest: that some play once, and an anchor."""

import re
from collections.abc import Iterator

from atlaspack.plan.names.built_in import read_name
from atlaspack.plan.names.groups import Readings
from atlaspack.records import DEFAULT, Plan, Sequence
from atlaspack.tools.init.globs import Tree, globs_for
from atlaspack.tools.init.rule_text import Rule
from atlaspack.tools.toml_text import toml_value
from atlaspack.util.globs import glob_for, matches
from atlaspack.util.text import counted

_ENDING = re.compile(
    r"dies?|died|dying|dead|death|explod(?:e|es|ing)|explosion|destroy(?:ed)?|shatter|vanish"
    r"|(?:dis)?appear(?:ing)?|(?:de)?spawn"
)
_ACTION = re.compile(r"idle|stand(?:ing)?|walk(?:ing)?|run(?:ning)?|jump(?:ing)?|attack(?:ing)?")
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_MOST_RULES = 12


def sequence_rules(plan: Plan, guessed: Readings) -> list[Rule]:
    """`guessed` are the files whose names no rule speaks of."""
    return [*_once_rules(plan, guessed), *_anchor_rules(plan)]


def _word_in(name: str, words: re.Pattern[str]) -> str | None:
    return next(filter(words.fullmatch, map(str.lower, _WORDS.findall(name))), None)


def _once_rules(plan: Plan, guessed: Readings) -> Iterator[Rule]:
    ending: dict[str, list[Sequence]] = {}
    for sequence in plan.sequences:
        if len(sequence.steps) > 1 and sequence.next == sequence.animation:
            name = sequence.set.rpartition("/")[2] if sequence.animation == DEFAULT else sequence.animation
            if word := _word_in(name, _ENDING):
                ending.setdefault(word, []).append(sequence)
    looping = {s.animation for s in plan.sequences if len(s.steps) > 1 and not _word_in(s.animation, _ENDING)}
    # A rule that selects a file by the name that it has alone would keep it from being read with the others.
    alone = {
        (read_name(file.rpartition(".")[0]).animation, reading.animation)
        for file, reading in guessed.items()
        if any(word in file.lower() for word in ending)
    }

    def is_safe(glob: str) -> bool:
        if any(matches(glob, before) and not matches(glob, after) for before, after in alone):
            return False
        return not any(matches(glob, name) for name in looping)

    selectors: dict[tuple[tuple[str, str], ...], Sequence] = {}
    for word, sequences in ending.items():
        is_one = len({sequence.animation.lower() for sequence in sequences}) == 1
        globs = () if is_one else (f"*{word}*", f"*{word}", f"*[ _-]{word}*", f"{word}*")
        wide = list(filter(is_safe, globs))
        for sequence in sequences:
            own = glob_for(sequence.animation)
            if sequence.animation == DEFAULT:
                selectors[("set", glob_for(sequence.set)), ("animation", own)] = sequence
            elif glob := next((g for g in wide if matches(g, sequence.animation)), is_safe(own) and own):
                selectors.setdefault((("animation", glob),), sequence)
    for selector, sequence in list(selectors.items())[:_MOST_RULES]:
        yield Rule(
            remark="By its name, this animation plays once.",
            example=f"{toml_value(sequence.steps[-1].frame)} stays on the screen.",
            match=[],
            values={**dict(selector), "play": "once"},
            is_sure=True,
        )


def _anchor_rules(plan: Plan) -> Iterator[Rule]:
    """Without an anchor, a character jumps aside whenever it changes to an animation on another canvas."""
    by_set: dict[str, list[Sequence]] = {}
    for sequence in plan.sequences:
        if len(sequence.steps) > 1:
            by_set.setdefault(sequence.set, []).append(sequence)
    files: set[str] = set()
    example, count = "", 0
    for name, sequences in by_set.items():
        actions = [sequence for sequence in sequences if _word_in(sequence.animation, _ACTION)]
        frames = [plan.frames[step.frame] for sequence in sequences for step in sequence.steps]
        sizes = {plan.frame_sources[plan.frames[one.steps[0].frame].source_index].size for one in actions}
        words = [_word_in(animation, _ACTION) for animation in {one.animation for one in actions}]
        is_one_character = 2 * len(set(words)) >= len(words)
        if len(sizes) > 1 and is_one_character and not any(frame.marks.anchor for frame in frames):
            files.update(plan.frame_sources[frame.source_index].source.file.name for frame in frames)
            count += 1
            example = example or f"{toml_value(name)} has frames of {min(sizes)} and of {max(sizes)}."
    tree = Tree({frame.source.file.name for frame in plan.frame_sources})
    if globs := globs_for(files, tree):
        yield Rule(
            remark=f"An anchor would keep {counted(count, 'character')} in place on canvases that differ.",
            example=example,
            match=globs,
            values={"anchor": "bottom-center"},
            is_sure=False,
        )
