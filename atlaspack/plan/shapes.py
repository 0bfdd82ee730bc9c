"""A file's shape: all that the plan takes from its content. While that stays, so does the plan."""

from functools import lru_cache

from atlaspack.imaging.readers import Header
from atlaspack.plan.input_frames import InputFrame
from atlaspack.plan.opened_files import OpenedFile
from atlaspack.util.files import digest_of


def shape_of(file: OpenedFile, frames: list[InputFrame], earlier: str | None) -> str:
    """`earlier` is the shape so far of a file whose layers are split. For most files it is just the size."""
    if file.is_plain and not (file.source.marker or earlier) and (size := _plain_size(file.header)):
        return size
    from_pixels = [(frame.frame_source.part, frame.painted) for frame in frames]
    return digest_of(repr((earlier, file.header, file.nine_patch, from_pixels)).encode())


@lru_cache(maxsize=256)
def _plain_size(header: Header) -> str | None:
    return str(header.size) if header == Header(width=header.width, height=header.height) else None
