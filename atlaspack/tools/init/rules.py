"""All the [[files]] rules that the pixels call for."""

from collections import Counter

from atlaspack.imaging.backdrop import has_number
from atlaspack.tools.init.color_keys import color_key_rules
from atlaspack.tools.init.globs import Tree
from atlaspack.tools.init.rule_text import Rule
from atlaspack.tools.init.stills import stills_rules
from atlaspack.tools.init.thumbnails import thumbnails_of
from atlaspack.tools.listing import Listing


def rules_for(listing: Listing, workers: int) -> list[Rule]:
    """Those that are sure come first."""
    frames = listing.plan.frame_sources
    files = {frame.source.file.name: frame.source.file for frame in frames}
    keyed = {frame.source.file.name for frame in frames if frame.color_key}
    numbered_frames = Counter(frame.source.file.name for frame in frames if has_number(frame.name))
    tree, thumbnails = Tree(files), thumbnails_of(list(files.values()), workers)
    unkeyed = {name: thumbnail for name, thumbnail in thumbnails.items() if name not in keyed}
    rules = [
        *stills_rules(listing.guessed, thumbnails, tree),
        *color_key_rules(unkeyed, numbered_frames, tree),
    ]
    return sorted(rules, key=lambda rule: not rule.is_sure)
