"""Work out from the flat list of layer chunks what each layer inherits from its groups."""

from atlaspack.imaging.readers import records
from atlaspack.imaging.readers.aseprite.cursor import Cursor
from atlaspack.imaging.readers.aseprite.document import BLEND_MODES, NAME, Layer
from atlaspack.imaging.readers.refusals import check_group_depth, damaged
from atlaspack.records import LayerChoice

_OPACITY_IS_VALID, _GROUPS_ARE_COMPOSED = 1, 2  # flags of the file
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64  # flags of a layer
_IMAGE, _GROUP, _TILEMAP = range(3)


def read_layer(chunk: Cursor, earlier: list[Layer], file_flags: int, choice: LayerChoice | None) -> Layer:
    flags, kind, depth, mode, opacity = chunk.fields("HHH4xHB3x")
    name, number = chunk.text(), len(earlier)
    lineage = (*earlier[-1].groups, earlier[-1]) if earlier else ()  # of the layer before this one
    groups = lineage[:depth]
    group = groups[-1] if groups else None
    if len(groups) < depth or (group and not group.listed.is_group):
        raise damaged(NAME, f'layer "{name}" is inside a group that is not there')
    check_group_depth(depth)
    listed = records.Layer(
        path=f"{group.listed.path}/{name}" if group else name,
        visible=flags & (_VISIBLE | _REFERENCE) == _VISIBLE,
        is_group=kind == _GROUP,
        group=group.number if group else None,
    )
    is_visible = listed.visible and (group is None or group.shown)
    composes_groups = bool(file_flags & _GROUPS_ARE_COMPOSED)
    among_siblings = lineage[depth].rank + 1 if depth < len(lineage) else 0
    if flags & _BACKGROUND or (kind == _GROUP and not composes_groups):
        mode, opacity = 0, 255
    return Layer(
        listed=listed,
        number=number,
        rank=among_siblings if composes_groups else number,
        shown=is_visible if choice is None else number in choice,
        is_background=bool(flags & _BACKGROUND),
        obstacle=_obstacle(flags, kind, mode),
        blend_mode=BLEND_MODES[mode if mode < len(BLEND_MODES) else 0],
        opacity=opacity if file_flags & _OPACITY_IS_VALID else 255,
        tileset_id=chunk.fields("I")[0] if kind == _TILEMAP else None,
        groups=groups,
        is_drawn_in_groups=composes_groups,
    )


def _obstacle(flags: int, kind: int, mode: int) -> str | None:
    if flags & _REFERENCE:
        return "is a reference layer"
    if kind not in (_IMAGE, _GROUP, _TILEMAP):
        return f"is of type {kind}"
    return f"uses the blend mode number {mode}" if mode >= len(BLEND_MODES) else None
