"""All the [[files]] rules that the pixels call for."""

from collections import Counter

from atlaspack.imaging.backdrop import has_number
from atlaspack.plan.names.groups import key_of
from atlaspack.tools.init.color_keys import color_key_rules
from atlaspack.tools.init.data_files import data_file_rules, described_sheets
from atlaspack.tools.init.globs import Tree
from atlaspack.tools.init.rule_text import Rule
from atlaspack.tools.init.sheets import island_rules, sheet_rules, sure_grids
from atlaspack.tools.init.stills import stills_rules
from atlaspack.tools.init.thumbnails import thumbnails_of
from atlaspack.tools.listing import Listing
from atlaspack.util.globs import any_matches_path

_LEAST_RUN = 3  # so many numbered files are frames or stills, unless they are surely sheets


def rules_for(listing: Listing, workers: int) -> list[Rule]:
    frames = listing.plan.frame_sources
    files = {frame.source.file.name: frame.source.file for frame in frames}
    tree, thumbnails = Tree(files), thumbnails_of(list(files.values()), workers)
    divided = {frame.source.file.name for frame in frames if frame.part or frame.is_nine_slice}
    described = described_sheets(listing.beside, {name: files[name] for name in files.keys() - divided})
    divided |= described.keys()
    whole = {name: one for name, one in thumbnails.items() if name not in divided}
    grids = sure_grids(whole)
    singles = {
        name: reading
        for name, reading in listing.guessed.items()
        if name not in grids and name not in described
    }
    lengths = Counter(map(key_of, singles.values()))
    in_runs = {name for name, reading in singles.items() if lengths[key_of(reading)] >= _LEAST_RUN}
    stills = stills_rules(singles, thumbnails, tree)

    keyed = {frame.source.file.name for frame in frames if frame.color_key}
    unkeyed = {name: thumbnail for name, thumbnail in thumbnails.items() if name not in keyed}
    numbered_frames = Counter(frame.source.file.name for frame in frames if has_number(frame.name))
    sheets = {name: sheet for name in grids if (sheet := thumbnails[name].sheet) and not sheet.is_tileset}
    numbered_frames.update({name: sheet.frames for name, sheet in sheets.items()})
    still_globs = tuple(glob for rule in stills for glob in rule.match)
    animated = {name for name in in_runs if not any_matches_path(still_globs, name)}
    animated.update(sheets, (frame.source.file.name for frame in frames if frame.part and not frame.tile))

    doubtful = [name for name in whole if name not in grids and name not in in_runs]
    return [
        *data_file_rules(described, tree),
        *sheet_rules(grids, doubtful, thumbnails, tree),
        *island_rules(doubtful, thumbnails, tree),
        *stills,
        *color_key_rules(unkeyed, numbered_frames, animated, tree),
    ]
