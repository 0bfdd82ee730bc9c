"""Whether an `only_listed` file that cannot be read matters. Its frames' names are not known."""

import re

from atlaspack.config.rules import SequenceRule
from atlaspack.plan.files.rules import MergedRules
from atlaspack.util.ranges import expand_ranges


def is_surely_unlisted(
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
