"""AVIF, still and animated. libavif decodes it."""

from collections.abc import Iterator

from PIL.AvifImagePlugin import AvifImageFile

from atlaspack.imaging.readers.exif import make_upright, read_orientation, upright_size
from atlaspack.imaging.readers.raster.pillow import check_codec, opened, picture_of, pillow_errors
from atlaspack.imaging.readers.records import Header, Picture, header_of
from atlaspack.imaging.readers.refusals import check_step_count
from atlaspack.util.geometry import Size

NAME = "AVIF"


def read_header(data: bytes) -> Header:
    file, orientation = _open(data)
    # Pillow only tells a frame's duration once it has decoded the frame.
    steps = range(file.n_frames) if file.n_frames > 1 else ()
    durations = [_decoded(file, step).info["duration"] or None for step in steps]
    return header_of(upright_size(Size(*file.size), orientation), durations)


def read_pictures(data: bytes) -> Iterator[Picture]:
    file, orientation = _open(data)
    for step in range(file.n_frames):
        yield picture_of(make_upright(_decoded(file, step), orientation), file.info.get("icc_profile", b""))


def _open(data: bytes) -> tuple[AvifImageFile, int]:
    """Also gives the orientation, for which Pillow turns AVIF's own boxes into EXIF."""
    check_codec(NAME)
    file = opened(NAME, AvifImageFile, data)
    check_step_count(NAME, file.n_frames)
    return file, read_orientation(file.info.get("exif", b""))


def _decoded(file: AvifImageFile, step: int) -> AvifImageFile:
    with pillow_errors(NAME):
        file.seek(step)
        file.load()
    return file
