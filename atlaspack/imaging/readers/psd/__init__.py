"""Photoshop files, PSD and PSB. psd-tools parses them."""

from collections.abc import Iterator

from psd_tools.constants import Resource

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.layered.compose import compose
from atlaspack.imaging.readers.layered.tree import layers_to_draw, listed
from atlaspack.imaging.readers.psd.channels import NAME
from atlaspack.imaging.readers.psd.document import canvas_size, parse
from atlaspack.imaging.readers.psd.layers import read_layers
from atlaspack.imaging.readers.psd.merged import merged_picture
from atlaspack.imaging.readers.records import Header, Picture, header_of
from atlaspack.records import LayerChoice

_NO_MERGED_PICTURE = (
    'it was saved without a merged picture, so its layers are drawn; save it with "Maximize compatibility" on'
)


def read_header(data: bytes) -> Header:
    psd = parse(data)
    return header_of(canvas_size(psd))._replace(layers=listed(read_layers(psd)))


def read_pictures(data: bytes, layers: LayerChoice | None = None) -> Iterator[Picture]:
    psd = parse(data)
    picture = merged_picture(psd) if layers is None else None
    try:
        picture = picture or Picture(
            compose(NAME, layers_to_draw(read_layers(psd), layers), canvas_size(psd))
        )
    except AtlasError as error:
        if layers is None:
            raise AtlasError(_NO_MERGED_PICTURE, *error.problems) from None
        raise
    yield picture._replace(profile=psd.image_resources.get_data(Resource.ICC_PROFILE, b""))
