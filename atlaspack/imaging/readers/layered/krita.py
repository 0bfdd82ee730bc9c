"""Krita files. Only Krita can draw their layers, so this reads the picture that it merged."""

from collections.abc import Iterator

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.layered.archive import MERGED_IMAGE, Archive
from atlaspack.imaging.readers.records import Header, Picture, header_of

NAME = "Krita"

_NO_LAYER_RULES = (
    "layers, skip_layers and split_layers do not work on a Krita file, of which only the merged picture is "
    "read; save it as OpenRaster (.ora), or keep the rule away from it"
)


def read_header(data: bytes) -> Header:
    return header_of(_open(data).image_size(MERGED_IMAGE))._replace(why_no_layer_rules=_NO_LAYER_RULES)


def read_pictures(data: bytes) -> Iterator[Picture]:
    archive = _open(data)
    yield Picture(archive.image(MERGED_IMAGE), archive.profile(MERGED_IMAGE))


def _open(data: bytes) -> Archive:
    archive = Archive(NAME, data)
    if not archive.has(MERGED_IMAGE):
        raise AtlasError(
            "this Krita file holds no merged picture; open it in Krita and save it as .kra again"
        )
    return archive
