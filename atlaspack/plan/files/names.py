"""Which files have their names read together, in this build and in the last."""

from collections.abc import Collection, Mapping

from atlaspack.config.rules import Rules, SequenceRule
from atlaspack.config.settings import Settings
from atlaspack.plan.files.rules import MergedRules, PathReader, rules_for_files
from atlaspack.plan.names.together import Names
from atlaspack.plan.records import Clip
from atlaspack.plan.sheets.names import STRIP
from atlaspack.records import NINE_PATCH_ENDING

_DIVIDING_KEYS = ("grid", "regions", "frames_from", "split_layers", "only_listed")


def names_of(
    whole_files: Mapping[str, MergedRules], paths: PathReader, clips: list[Clip], rules: list[SequenceRule]
) -> Names:
    """`whole_files` are one frame each. `paths` has read them."""
    alone = {name: paths.built_in[name] for name in whole_files if name in paths.built_in}
    return Names(
        alone=alone,
        given={
            name: own.naming for name in alone if (own := whole_files[name]).naming or "stills" in own.values
        },
        taken=[clip.reading for clip in clips if not (clip.only_listed or clip.file_name in alone)],
        asked_for=[
            glob
            for rule in rules
            for glob in (rule.made_from or (None if rule.frames else rule.animation), rule.next)
            if glob
        ],
    )


def is_whole(name: str, rules: MergedRules) -> bool:
    """Whether a file that cannot be opened is one frame, as far as its name and its rules tell."""
    is_divided = STRIP.search(name.rpartition(".")[0]) or name.lower().endswith(NINE_PATCH_ENDING)
    return not (is_divided or any(map(rules.values.get, _DIVIDING_KEYS)))


def earlier_names(
    now: Names, kept: Collection[str], removed: list[str], rules: Rules, settings: Settings
) -> Names:
    """As they were before files were added and removed."""
    merged, _ = rules_for_files([[name] for name in removed], rules.files, settings.patterns)
    whole_files = {name: own for name, own in zip(removed, merged, strict=True) if is_whole(name, own)}
    paths = PathReader()
    for name, own in whole_files.items():
        paths.read(name, name.rpartition(".")[0], own)
    gone = names_of(whole_files, paths, [], [])
    alone = {name: reading for name, reading in now.alone.items() if name in kept} | gone.alone
    given = {name: naming for name, naming in now.given.items() if name in kept}
    return now._replace(alone=dict(sorted(alone.items())), given={**given, **gone.given})
