"""All the [[files]] rules that the pixels call for."""

from collections import Counter

from atlaspack.imaging.backdrop import has_number
from atlaspack.tools.init.color_keys import color_key_rules
from atlaspack.tools.init.looks import looks_of
from atlaspack.tools.init.scope import Tree
from atlaspack.tools.init.stills import stills_rules
from atlaspack.tools.init.toml_text import Rule
from atlaspack.tools.listing import Listing


def rules_for(listing: Listing, workers: int) -> list[Rule]:
    """Those that are sure come first."""
    frames = listing.plan.frame_sources
    files = {frame.source.file.name: frame.source.file for frame in frames}
    keyed = {frame.source.file.name for frame in frames if frame.color_key}
    numbered_frames = Counter(frame.source.file.name for frame in frames if has_number(frame.name))
    tree, looks = Tree(files), looks_of(list(files.values()), workers)
    unkeyed = {name: look for name, look in looks.items() if name not in keyed}
    rules = [*stills_rules(listing.guessed, looks, tree), *color_key_rules(unkeyed, numbered_frames, tree)]
    return sorted(rules, key=lambda rule: not rule.is_sure)
