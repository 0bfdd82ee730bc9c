"""TexturePacker's JSON with the frames in a list: a file for each page."""

from atlaspack.export.base import PNG_OR_WEBP, Export, Format, Target
from atlaspack.export.texturepacker import linked_files, named_entry
from atlaspack.records import Atlas


def _write(atlas: Atlas, target: Target) -> Export:
    return linked_files(atlas, target, lambda frames: [named_entry(frame, "pivot") for frame in frames])


FORMAT = Format(
    extension=".json",
    write=_write,
    premultiplied=True,
    image_formats=PNG_OR_WEBP,
    pattern="",
    carries=frozenset({"anchors"}),
    rotation=True,
    pieces=False,
    textures=None,
)
