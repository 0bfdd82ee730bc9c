"""TexturePacker's JSON with the frames keyed by name: a file for each page."""

from atlaspack.export.base import PNG_OR_WEBP, Export, Format, Target
from atlaspack.export.texturepacker import frames_by_name, linked_files
from atlaspack.records import Atlas


def _write(atlas: Atlas, target: Target) -> Export:
    return linked_files(atlas, target, frames_by_name)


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
