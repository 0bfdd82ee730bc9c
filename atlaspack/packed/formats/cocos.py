"""Cocos2d property lists of formats 0 to 3, as XML or binary."""

import plistlib
import re
from pathlib import Path

from atlaspack.errors import AtlasError, collecting
from atlaspack.packed.reading.fields import Fields, frame_fields
from atlaspack.packed.reading.files import damaged, unparsable
from atlaspack.packed.reading.page_files import find_page
from atlaspack.packed.reading.polygons import mesh_pieces
from atlaspack.packed.records import PackedAtlas, upright_piece
from atlaspack.records import Marks, PackedFrame, PackedPiece
from atlaspack.util.geometry import Point, Rect, Size

_WORDS = re.compile(r"[^{},\s]+")


def read(atlas: PackedAtlas, file: Path, data: bytes) -> None:
    is_binary = data.startswith(b"bplist")
    try:
        document = plistlib.loads(data, fmt=plistlib.FMT_BINARY if is_binary else plistlib.FMT_XML)
    except Exception as error:  # plistlib lets many kinds through; it refuses entities by itself
        raise (damaged(file, error) if is_binary else unparsable(file, data, error)) from None
    root = Fields(str(file), document)
    meta = Fields(f"{file}, metadata", root.values.get("metadata", {}))
    key = next((key for key in ("textureFileName", "realTextureFileName") if meta.values.get(key)), None)
    page = find_page(atlas, file, meta.text(key) if key else None)
    index = atlas.add_page(page._replace(premultiplied=meta.flag("premultiplyAlpha")))
    with collecting() as attempt:
        for name, values in root.part("frames").values.items():
            with attempt():
                if not isinstance(name, str):
                    raise damaged(file, "a frame's name is not text")
                entry = _Entry(atlas, frame_fields(file, name, values))
                frame = _frame(name, index, entry)
                atlas.add_frame(frame)
                for alias in entry.fields.items("aliases") if "aliases" in entry.fields else ():
                    atlas.count_work(1)
                    if isinstance(alias, str):
                        atlas.add_frame(frame._replace(name=alias))


class _Entry:
    """A frame's keys, whose numbers are spelled as text: "{{1,2},{3,4}}" or "1 2 3"."""

    def __init__(self, atlas: PackedAtlas, fields: Fields) -> None:
        self.fields, self._atlas = fields, atlas

    def numbers(self, key: str, count: int | None = None) -> list[float]:
        text = self.fields.text(key)
        self._atlas.count_work(len(text))  # a binary list can use one text any number of times
        return self.fields.reals(key, _WORDS.findall(text), count)

    def size(self, key: str) -> Size:
        return Size(*map(round, self.numbers(key, 2)))

    def rectangle(self, key: str) -> Rect:
        return Rect(*map(round, self.numbers(key, 4)))


def _frame(name: str, page: int, entry: _Entry) -> PackedFrame:
    """The keys tell the formats apart, also in a file that states none."""
    fields = entry.fields
    if "triangles" in fields:
        size = entry.size("spriteSourceSize")
        vertices, uvs, indices = map(entry.numbers, ("vertices", "verticesUV", "triangles"))
        pieces = mesh_pieces(fields.label, size, vertices=vertices, uvs=uvs, indices=indices)
    elif "textureRect" in fields:
        area, size = entry.rectangle("textureRect"), entry.size("spriteSourceSize")
        area = Rect(area.x, area.y, *entry.size("spriteSize")) if "spriteSize" in fields else area
        pieces = (_piece(entry, area, size, entry.numbers("spriteOffset", 2), fields.flag("textureRotated")),)
    elif "frame" in fields:
        area, size = entry.rectangle("frame"), entry.size("sourceSize")
        pieces = (_piece(entry, area, size, entry.numbers("offset", 2), fields.flag("rotated")),)
    elif "width" in fields:
        area = Rect(*map(fields.number, ("x", "y", "width", "height")))
        w, h = (abs(round(fields.real(key, 0))) for key in ("originalWidth", "originalHeight"))
        size = Size(w or area.w, h or area.h)
        pieces = (_piece(entry, area, size, [fields.real("offsetX", 0), fields.real("offsetY", 0)], False),)
    else:
        raise AtlasError(f"{fields.label} has no rectangle: neither 'textureRect' nor 'frame'")
    anchor = None
    if "anchor" in fields:
        x, y = entry.numbers("anchor", 2)
        anchor = Point(x * size.w, (1 - y) * size.h)
    return PackedFrame(name=name, page=page, size=size, pieces=pieces, marks=Marks(anchor=anchor))


def _piece(entry: _Entry, area: Rect, size: Size, shift: list[float], rotated: bool) -> PackedPiece:
    """`shift` leads from the centre of the whole frame to that of the kept pixels, with y up."""
    exact = (size.w - area.w) / 2 + shift[0], (size.h - area.h) / 2 - shift[1]
    left, top = int(exact[0]), int(exact[1])
    # Some packers round the shift to whole pixels, and also give the rectangle that they kept.
    for key in ("sourceColorRect", "spriteColorRect"):
        if key in entry.fields:
            kept = entry.rectangle(key)
            if kept.size == area.size and max(abs(kept.x - exact[0]), abs(kept.y - exact[1])) < 1:
                left, top = kept.x, kept.y
    return upright_piece(area, (left, top), 90 if rotated else 0)
