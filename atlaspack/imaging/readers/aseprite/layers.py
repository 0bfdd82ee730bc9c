"""Work out from the flat list of layer chunks what each layer inherits from its groups."""

from itertools import count
from typing import NamedTuple

from atlaspack.imaging.readers import records
from atlaspack.imaging.readers.aseprite.cursor import Cursor
from atlaspack.imaging.readers.aseprite.document import BLEND_MODES, NAME, Layer
from atlaspack.imaging.readers.refusals import check_group_depth, damaged
from atlaspack.records import LayerChoice

_OPACITY_IS_VALID, _GROUPS_ARE_COMPOSED = 1, 2  # flags of the file
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64  # flags of a layer
_IMAGE, _GROUP, _TILEMAP = range(3)


class _Level(NamedTuple):
    """What the children of a group share."""

    group: Layer | None
    groups: tuple[Layer, ...]
    ranks: "count[int]"


class LayerTree:
    def __init__(self, file_flags: int, choice: LayerChoice | None) -> None:
        self.layers: list[Layer] = []
        self._file_flags = file_flags
        self._choice = choice
        self._levels = [_Level(group=None, groups=(), ranks=count())]

    def add(self, chunk: Cursor) -> None:
        flags, kind, depth, mode, opacity = chunk.fields("HHH4xHB3x")
        name = chunk.text()
        level = self._go_up_to(depth, name)
        group, number = level.group, len(self.layers)
        listed = records.Layer(
            path=f"{group.listed.path}/{name}" if group else name,
            visible=flags & (_VISIBLE | _REFERENCE) == _VISIBLE,
            is_group=kind == _GROUP,
            group=group.number if group else None,
        )
        is_visible = listed.visible and (group is None or group.shown)
        is_composed_group = kind == _GROUP and bool(self._file_flags & _GROUPS_ARE_COMPOSED)
        if flags & _BACKGROUND or (kind == _GROUP and not is_composed_group):
            mode, opacity = 0, 255
        layer = Layer(
            name=name,
            listed=listed,
            number=number,
            rank=next(level.ranks),
            shown=is_visible if self._choice is None else number in self._choice,
            is_background=bool(flags & _BACKGROUND),
            obstacle=_obstacle(flags, kind, mode),
            blend_mode=BLEND_MODES[mode if mode < len(BLEND_MODES) else 0],
            opacity=opacity if self._file_flags & _OPACITY_IS_VALID else 255,
            tileset_id=chunk.fields("I")[0] if kind == _TILEMAP else None,
            groups=level.groups,
        )
        self.layers.append(layer)
        if is_composed_group:
            self._levels.append(_Level(group=layer, groups=(*level.groups, layer), ranks=count()))
        elif kind == _GROUP:
            self._levels.append(level._replace(group=layer))

    def _go_up_to(self, depth: int, name: str) -> _Level:
        if depth >= len(self._levels):
            raise damaged(NAME, f'layer "{name}" is inside a group that is not there')
        check_group_depth(depth)
        del self._levels[depth + 1 :]
        return self._levels[depth]


def _obstacle(flags: int, kind: int, mode: int) -> str | None:
    if flags & _REFERENCE:
        return "is a reference layer"
    if kind not in (_IMAGE, _GROUP, _TILEMAP):
        return f"is of type {kind}"
    return f"uses the blend mode number {mode}" if mode >= len(BLEND_MODES) else None
