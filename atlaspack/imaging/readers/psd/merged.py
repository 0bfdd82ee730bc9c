"""The picture that the program itself merged, which it stores after the layers."""

import numpy as np
from PIL import Image, ImageChops
from psd_tools.constants import ColorMode, Resource, Tag
from psd_tools.psd.document import PSD

from atlaspack.imaging.pixels import apply_palette
from atlaspack.imaging.readers.layered.compose import compose
from atlaspack.imaging.readers.layered.mixing import Pixels, bands
from atlaspack.imaging.readers.layered.tree import layers_to_draw, walk_layers
from atlaspack.imaging.readers.psd.channels import NAME, Planes, color_channels, decode_plane, rgba_of
from atlaspack.imaging.readers.psd.document import canvas_size, layer_info
from atlaspack.imaging.readers.psd.layers import read_layers
from atlaspack.imaging.readers.records import Picture
from atlaspack.imaging.readers.refusals import check_length

_MATTE_ROUNDING = 2


def merged_picture(psd: PSD) -> Picture | None:
    """None if the layers give a truer picture than the one that is stored."""
    if layer_info(psd).layer_count == 0:
        return _stored_picture(psd)
    if version := psd.image_resources.get_data(Resource.VERSION_INFO):
        # Without "Maximize compatibility", Photoshop stores a blank, and says so.
        return _stored_picture(psd) if version.has_composite else None
    # Other programs store a blank without saying so, or a picture on white without its transparency.
    picture = _stored_picture(psd)
    is_blank = all(len(set(band.getextrema())) == 1 for band in picture.image.split())
    return None if is_blank or (not _has_transparency(psd) and _are_layers_truer(psd)) else picture


def _are_layers_truer(psd: PSD) -> bool:
    """Than an opaque picture: they leave some of the canvas transparent."""
    layers = layers_to_draw(read_layers(psd), None)
    if psd.header.color_mode == ColorMode.CMYK or any(layer.undrawable for _, layer in walk_layers(layers)):
        return False
    return any(compose(NAME, layers, canvas_size(psd)).getchannel("A").histogram()[:255])


def _stored_picture(psd: PSD) -> Picture:
    header, stored = psd.header, psd.image_data
    planes = Planes(
        what="its merged picture",
        header=header,
        size=canvas_size(psd),
        compression=stored.compression,
        data=stored.data,
        stored=header.channels,
    )
    count = color_channels(header)
    colors = [decode_plane(planes, index) for index in range(count)]
    if header.color_mode == ColorMode.INDEXED:
        return Picture(apply_palette(colors[0], _palette(psd)))
    alpha = decode_plane(planes, count) if _has_transparency(psd) else None
    if alpha and _is_on_white(pixels := np.dstack([np.asarray(plane) for plane in (*colors, alpha)])):
        _remove_white(pixels)
        colors = [Image.fromarray(pixels[..., index]) for index in range(count)]
    if header.color_mode != ColorMode.CMYK:
        return Picture(rgba_of(colors, alpha))
    inks = ImageChops.invert(Image.merge("CMYK", colors))  # the file stores 255 for no ink
    return Picture(rgba_of(inks.convert("RGB").split(), alpha), inks=inks)


def _palette(psd: PSD) -> bytes:
    table = psd.color_mode_data.value
    check_length(NAME, "its palette", len(table), 768)
    transparent = psd.image_resources.get_data(Resource.TRANSPARENCY_INDEX)
    return b"".join(
        table[index:768:256] + (b"\0" if index == transparent else b"\xff") for index in range(256)
    )


def _has_transparency(psd: PSD) -> bool:
    """Whether the first channel after the colours is the transparency, and not a saved selection."""
    if psd.header.channels == color_channels(psd.header):
        return False
    blocks = psd.layer_and_mask_information.tagged_blocks or ()
    count = layer_info(psd).layer_count
    if count < 0 or Tag.SAVING_MERGED_TRANSPARENCY in blocks or Tag.SAVING_MERGED_TRANSPARENCY16 in blocks:
        return True
    if identifiers := psd.image_resources.get_data(Resource.ALPHA_IDENTIFIERS):
        return bool(identifiers[0] == 0)
    return Resource.ALPHA_NAMES_PASCAL not in psd.image_resources


def _is_on_white(pixels: Pixels) -> bool:
    """Photoshop mixes white into what is not opaque. Some programs do not, and leave darker colours."""
    for rows in bands(pixels):
        alpha = pixels[rows, :, -1:].astype(np.int16)
        if ((alpha > 0) & (pixels[rows, :, :-1] + alpha < 255 - _MATTE_ROUNDING)).any():
            return False
    return True


def _remove_white(pixels: Pixels) -> None:
    for rows in bands(pixels):
        alpha = pixels[rows, :, -1:].astype(np.int32)
        premultiplied = np.clip(pixels[rows, :, :-1] + alpha - 255, 0, alpha)
        pixels[rows, :, :-1] = (premultiplied * 255 + alpha // 2) // np.maximum(alpha, 1)
