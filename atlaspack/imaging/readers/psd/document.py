"""Parsing a PSD file's records with psd-tools. No pixel is decoded."""

import logging
import struct
from functools import lru_cache

from psd_tools.constants import Tag
from psd_tools.psd.document import PSD
from psd_tools.psd.layer_and_mask import LayerInfo
from psd_tools.psd.parse_limits import ParseLimitError

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.psd.channels import NAME, color_channels
from atlaspack.imaging.readers.refusals import check_size, damaged
from atlaspack.util.geometry import Size

# Without a handler, Python would print psd-tools' remarks on every record that is new to it.
logging.getLogger("psd_tools").addHandler(logging.NullHandler())


@lru_cache(maxsize=1)  # with split_layers, one file is read once for each layer
def parse(data: bytes) -> PSD:
    height, width = struct.unpack_from(">14xII", data)
    check_size(NAME, width, height)
    try:
        psd = PSD.frombytes(data)
    except MemoryError:
        raise
    except ParseLimitError as error:
        raise AtlasError(f"its records are over a limit ({error}); merge some layers, or split it") from None
    except Exception as error:  # each of its parsers fails in its own way
        raise damaged(NAME, f"its records cannot be read ({str(error)[:100]})") from None
    color_channels(psd.header)
    return psd


def canvas_size(psd: PSD) -> Size:
    return Size(psd.header.width, psd.header.height)


def layer_info(psd: PSD) -> LayerInfo:
    section = psd.layer_and_mask_information
    deep = section.tagged_blocks.get_data(Tag.LAYER_16) if section.tagged_blocks else None
    return deep or section.layer_info or LayerInfo()
