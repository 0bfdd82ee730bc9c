"""TexturePacker's JSON with the frames in a list: a file for each page."""

from atlaspack.export.base import Export, Target
from atlaspack.export.formats.json_hash import FORMAT as JSON_HASH
from atlaspack.export.texturepacker import linked_files, named_entry
from atlaspack.records import Atlas


def _write(atlas: Atlas, target: Target) -> Export:
    return linked_files(atlas, target, lambda frames: [named_entry(frame, "pivot") for frame in frames])


FORMAT = JSON_HASH._replace(write=_write)  # the same entries, so the same capabilities
