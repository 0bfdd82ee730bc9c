"""From a PSD file's flat list of layer records to the tree of its layers."""

from collections.abc import Callable
from functools import partial

from PIL import Image
from psd_tools.constants import ChannelID, ColorMode, SectionDivider, Tag
from psd_tools.psd.document import PSD
from psd_tools.psd.header import FileHeader
from psd_tools.psd.layer_and_mask import ChannelDataList, LayerRecord

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.layered.tree import Layer, Mask, Raster, clipping_runs, walk_layers
from atlaspack.imaging.readers.psd.channels import NAME, Planes, color_channels, decode_plane, rgba_of
from atlaspack.imaging.readers.psd.document import layer_info
from atlaspack.imaging.readers.psd.undrawable import fill_opacity, why_undrawable
from atlaspack.imaging.readers.refusals import check_group_depth, damaged
from atlaspack.util.geometry import Rect, Size


def read_layers(psd: PSD) -> tuple[Layer, ...]:
    """The records go from the bottom up. A divider opens each group, and the group's own record ends it."""
    info = layer_info(psd)
    levels: list[list[tuple[Layer, LayerRecord]]] = [[]]
    for record, stored in zip(info.layer_records, info.channel_image_data, strict=True):
        blocks = record.tagged_blocks
        divider = blocks.get_data(Tag.SECTION_DIVIDER_SETTING) or blocks.get_data(
            Tag.NESTED_SECTION_DIVIDER_SETTING
        )
        kind = divider.kind if divider else SectionDivider.OTHER
        if kind == SectionDivider.BOUNDING_SECTION_DIVIDER:
            check_group_depth(len(levels))
            levels.append([])
            continue
        children = None
        if kind != SectionDivider.OTHER:
            if len(levels) == 1:
                raise damaged(NAME, f'the group "{record.name}" has no beginning')
            children = _with_clipping(levels.pop())
        mode = ((divider and divider.blend_mode) or record.blend_mode).name.lower().replace("_", " ")
        levels[-1].append((_layer(psd.header, record, stored, mode, children), record))
    if len(levels) > 1:
        raise damaged(NAME, "a group of layers has no end")
    return _with_clipping(levels[0])


def _layer(
    header: FileHeader,
    record: LayerRecord,
    stored: ChannelDataList,
    mode: str,
    children: tuple[Layer, ...] | None,
) -> Layer:
    name = record.tagged_blocks.get_data(Tag.UNICODE_LAYER_NAME, record.name).rstrip("\0")
    area = Rect(record.left, record.top, record.width, record.height)
    channels = {int(channel.id): data for channel, data in zip(record.channel_info, stored, strict=True)}

    def plane(number: int, size: Size = area.size) -> Image.Image:
        if (channel := channels.get(number)) is None:
            raise damaged(NAME, f'layer "{name}" lacks a channel')
        return decode_plane(Planes(f'layer "{name}"', header, size, channel.compression, channel.data))

    def decode() -> Image.Image:
        if header.color_mode == ColorMode.CMYK:
            raise AtlasError(
                "atlaspack does not blend CMYK layers; convert the file to RGB, or export it as PNG"
            )
        alpha = plane(ChannelID.TRANSPARENCY_MASK) if ChannelID.TRANSPARENCY_MASK in channels else None
        return rgba_of([plane(number) for number in range(color_channels(header))], alpha)

    return Layer(
        name=name,
        visible=record.flags.visible,
        opacity=record.opacity / 255 * fill_opacity(record),
        blend_mode="normal" if mode == "pass through" else mode,
        raster=Raster(area, decode) if children is None else None,
        children=children,
        passes_through=children is not None and mode == "pass through",
        mask=_mask(record, partial(plane, ChannelID.USER_LAYER_MASK)),
        clipped=bool(record.clipping),
        undrawable=why_undrawable(record, mode, is_group=children is not None),
    )


def _with_clipping(siblings: list[tuple[Layer, LayerRecord]]) -> tuple[Layer, ...]:
    """Passes on to each clipped layer what its base means for it."""
    layers: list[Layer] = []
    for base, *clipped in clipping_runs([layer for layer, _ in siblings]):
        record = siblings[len(layers)][1]
        as_group = record.tagged_blocks.get_data(Tag.BLEND_CLIPPING_ELEMENTS, 1) and fill_opacity(record) == 1
        reason = "" if as_group else f'is clipped to "{base.name}" with advanced blending options'
        if base.passes_through and any(layer.blend_mode != "normal" for _, layer in walk_layers([base])):
            reason = f'is clipped to "{base.name}", a pass-through group with blend modes in it'
        layers.append(base._replace(clipped=False))
        layers += [
            layer._replace(visible=layer.visible and base.visible, undrawable=layer.undrawable or reason)
            for layer in clipped
        ]
    return tuple(layers)


def _mask(record: LayerRecord, decode: Callable[[Size], Image.Image]) -> Mask | None:
    mask = record.mask_data
    if not mask or mask.flags.mask_disabled or mask.flags.user_mask_from_render:
        return None
    area = Rect(mask.left, mask.top, mask.width, mask.height)
    density = mask.parameters.user_mask_density if mask.parameters else None
    raster = Raster(area, partial(decode, area.size))
    return Mask(raster, outside=mask.background_color, density=1 if density is None else density / 255)
