"""Work out from the flat list of layer chunks what each layer inherits from its groups."""

from itertools import count
from typing import NamedTuple

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.aseprite.cursor import Cursor
from atlaspack.imaging.readers.aseprite.document import BLEND_MODES, NAME, Layer
from atlaspack.imaging.readers.refusals import damaged, unsupported

MAX_GROUP_DEPTH = 64

_OPACITY_IS_VALID, _GROUPS_ARE_COMPOSED = 1, 2  # flags of the file
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64  # flags of a layer
_IMAGE, _GROUP, _TILEMAP = range(3)


class _Level(NamedTuple):
    """What the children of a group share."""

    shown: bool
    groups: tuple[Layer, ...]
    ranks: "count[int]"


class LayerTree:
    def __init__(self, file_flags: int) -> None:
        self.layers: list[Layer] = []
        self._file_flags = file_flags
        self._levels = [_Level(shown=True, groups=(), ranks=count())]

    def add(self, chunk: Cursor) -> None:
        flags, kind, depth, mode, opacity = chunk.fields("HHH4xHB3x")
        name = chunk.text()
        level = self._go_up_to(depth, name)
        shown = level.shown and flags & (_VISIBLE | _REFERENCE) == _VISIBLE
        if shown and kind not in (_IMAGE, _GROUP, _TILEMAP):
            raise unsupported(NAME, f'the layer "{name}" of type {kind}')
        is_composed_group = kind == _GROUP and bool(self._file_flags & _GROUPS_ARE_COMPOSED)
        if flags & _BACKGROUND or (kind == _GROUP and not is_composed_group):
            mode, opacity = 0, 255
        layer = Layer(
            name=name,
            number=len(self.layers),
            rank=next(level.ranks),
            shown=shown,
            is_background=bool(flags & _BACKGROUND),
            blend_mode=BLEND_MODES[mode] if mode < len(BLEND_MODES) else f"number {mode}",
            opacity=opacity if self._file_flags & _OPACITY_IS_VALID else 255,
            tileset_id=chunk.fields("I")[0] if kind == _TILEMAP else None,
            groups=level.groups,
        )
        self.layers.append(layer)
        if is_composed_group:
            self._levels.append(_Level(shown=shown, groups=(*level.groups, layer), ranks=count()))
        elif kind == _GROUP:
            self._levels.append(level._replace(shown=shown))

    def _go_up_to(self, depth: int, name: str) -> _Level:
        if depth >= len(self._levels):
            raise damaged(NAME, f'layer "{name}" is inside a group that is not there')
        if depth > MAX_GROUP_DEPTH:
            raise AtlasError(
                f'layer "{name}" is {depth} groups deep, over the limit of {MAX_GROUP_DEPTH}; flatten some'
            )
        del self._levels[depth + 1 :]
        return self._levels[depth]
