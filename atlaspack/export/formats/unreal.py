"""The .paper2dsprites that Unreal's Paper 2D imports: TexturePacker's JSON, with a file for each page.

The importer accepts rotated frames, but does not rotate their pivots with them, so we do not rotate.
"""

from atlaspack.errors import raise_all
from atlaspack.export.base import Export, Format, Target, clashing_names
from atlaspack.export.formats.texturepacker import frames_by_name, linked_files
from atlaspack.records import Atlas


def _write(atlas: Atlas, target: Target) -> Export:
    raise_all(
        f"{first} and {second} have the same name in the unreal format, which ignores letter case; rename one"
        for first, second in clashing_names(atlas.frames, str.lower)
    )
    return linked_files(atlas, target, frames_by_name, more_meta={"target": "paper2d"})


UNREAL = Format(
    extension=".paper2dsprites",
    write=_write,
    needs_bleed="if filtered",  # Paper 2D imports into the texture group 2D Pixels, which is unfiltered
    carries=frozenset({"anchors"}),
)
