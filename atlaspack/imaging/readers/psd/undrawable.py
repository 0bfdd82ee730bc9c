"""What a PSD layer may have that only Photoshop can draw."""

from typing import Any

from psd_tools.constants import ChannelID, Tag
from psd_tools.psd.layer_and_mask import LayerRecord

from atlaspack.imaging.readers.layered.blend_modes import BLEND_MODES

_ADJUSTMENTS = b"blnc blwh brit clrL curv expA grdm hue2 levl mixr nvrt phfl post selc thrs vibA CgEd".split()
_FILLS = (b"SoCo", b"GdFl", b"PtFl", b"vscg")
_VECTOR_MASKS = (b"vmsk", b"vsms")
_EFFECTS = (b"lmfx", b"lfx2", b"lfxs")
_ARTBOARDS = (b"artb", b"artd", b"abdd")
# In these modes, Photoshop's fill is not just another opacity.
_MODES_THAT_FILL_CHANGES = (
    "color burn",
    "linear burn",
    "color dodge",
    "linear dodge",
    "linear light",
    "difference",
)


def why_undrawable(record: LayerRecord, mode: str, is_group: bool) -> str:
    """The reason, or nothing for a layer that can be drawn."""
    blocks = record.tagged_blocks
    if any(key in blocks for key in _ADJUSTMENTS):
        return "is an adjustment layer"
    if any(key in blocks for key in _ARTBOARDS):
        return "is an artboard"
    if _has_effects(record):
        return "has layer effects"
    if mode not in ("normal", "pass through", *BLEND_MODES):
        return f"uses the blend mode {mode}"
    if _has_advanced_blending(record, mode):
        return "uses advanced blending options"
    # Text, shapes and smart objects are drawn from the pixels that Photoshop stores with them.
    if not is_group and record.width * record.height == 0 and any(key in blocks for key in _FILLS):
        return "is a fill or a shape that was saved without its pixels"
    return _why_no_mask(record)


def fill_opacity(record: LayerRecord) -> float:
    return int(record.tagged_blocks.get_data(Tag.BLEND_FILL_OPACITY, 255)) / 255


def _has_effects(record: LayerRecord) -> bool:
    blocks = record.tagged_blocks
    key = next((key for key in _EFFECTS if key in blocks), None)
    if key is None:
        return Tag.EFFECTS_LAYER in blocks  # Photoshop 5's
    effects = blocks.get_data(key)
    return effects is None or (bool(effects.get(b"masterFXSwitch", True)) and _any_enabled(effects))


def _any_enabled(effects: Any) -> bool:
    # An effect is a descriptor. Those of which a layer can have several are in a list.
    each = [
        effect
        for value in effects.values()
        for effect in (value if getattr(value, "ostype", None) == b"VlLs" else [value])
    ]
    return any(effect.get(b"enab", True) for effect in each if hasattr(effect, "get"))


def _has_advanced_blending(record: LayerRecord, mode: str) -> bool:
    blocks, ranges = record.tagged_blocks, record.blending_ranges
    blend_if = [
        *(ranges.composite_ranges or ()),
        *(pair for pairs in ranges.channel_ranges or () for pair in pairs),
    ]
    shapes_layer = blocks.get_data(Tag.TRANSPARENCY_SHAPES_LAYER, 1)
    return bool(
        blocks.get_data(Tag.KNOCKOUT_SETTING)
        or blocks.get_data(Tag.CHANNEL_BLENDING_RESTRICTIONS_SETTING)
        or any(tuple(pair) != (0, 0xFFFF) for pair in blend_if)
        or (mode in _MODES_THAT_FILL_CHANGES and (fill_opacity(record) < 1 or not shapes_layer))
    )


def _why_no_mask(record: LayerRecord) -> str:
    blocks, mask = record.tagged_blocks, record.mask_data
    vector = next((blocks.get_data(key) for key in _VECTOR_MASKS if key in blocks), None)
    is_shape = any(key in blocks for key in _FILLS)
    if vector and not vector.disable and not is_shape:
        return "has a vector mask"
    if (
        mask
        and mask.parameters
        and (mask.parameters.user_mask_feather or mask.parameters.vector_mask_feather)
    ):
        return "has a feathered mask"
    if any(channel.id == ChannelID.REAL_USER_LAYER_MASK for channel in record.channel_info):
        return "has both a vector mask and a layer mask"
    return ""
