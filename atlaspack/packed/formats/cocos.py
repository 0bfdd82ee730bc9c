"""Cocos2d property lists of formats 0 to 3, as XML or binary."""

import plistlib
from pathlib import Path

from atlaspack.errors import AtlasError
from atlaspack.packed.reading.fields import Fields, frame_fields
from atlaspack.packed.reading.files import damaged, unparsable
from atlaspack.packed.reading.page_files import find_page
from atlaspack.packed.reading.polygons import mesh_pieces
from atlaspack.packed.records import PackedAtlas, upright_piece
from atlaspack.records import Marks, PackedFrame, PackedPiece
from atlaspack.util.geometry import Point, Rect, Size


def read(atlas: PackedAtlas, file: Path, data: bytes) -> None:
    is_binary = data.startswith(b"bplist")
    try:
        document = plistlib.loads(data, fmt=plistlib.FMT_BINARY if is_binary else plistlib.FMT_XML)
    except Exception as error:  # plistlib lets many kinds through; it refuses entities by itself
        raise (damaged(file, error) if is_binary else unparsable(file, data, error)) from None
    root = Fields(str(file), document)
    meta = root.table("metadata")
    key = next((key for key in ("textureFileName", "realTextureFileName") if meta.values.get(key)), None)
    page = find_page(atlas, file, meta.text(key) if key else None)
    index = atlas.add_page(page._replace(premultiplied=meta.flag("premultiplyAlpha")))
    for name, values in root.part("frames").values.items():
        if not isinstance(name, str):
            raise damaged(file, "a frame's name is not text")
        entry = frame_fields(file, name, values)
        # A binary list can use one text, or one whole entry, any number of times.
        lengths = (len(one) if isinstance(one, str | list) else 1 for one in entry.values.values())
        atlas.count_work(sum(lengths))
        frame = _frame(name, index, entry)
        atlas.add_frame(frame)
        for alias in entry.texts("aliases"):
            atlas.add_frame(frame._replace(name=alias))


def _frame(name: str, page: int, entry: Fields) -> PackedFrame:
    """The keys tell the formats apart, also in a file that states none."""
    if "triangles" in entry:
        size = _size(entry, "spriteSourceSize")
        vertices, uvs, indices = map(entry.reals_in_text, ("vertices", "verticesUV", "triangles"))
        pieces = mesh_pieces(entry.label, size, vertices=vertices, uvs=uvs, indices=indices)
    elif "textureRect" in entry:
        area, size = _area(entry, "textureRect"), _size(entry, "spriteSourceSize")
        area = Rect(area.x, area.y, *_size(entry, "spriteSize")) if "spriteSize" in entry else area
        shift = entry.reals_in_text("spriteOffset", 2)
        pieces = (_piece(entry, area, size, shift, entry.flag("textureRotated")),)
    elif "frame" in entry:
        area, size = _area(entry, "frame"), _size(entry, "sourceSize")
        pieces = (_piece(entry, area, size, entry.reals_in_text("offset", 2), entry.flag("rotated")),)
    elif "width" in entry:
        area = Rect(*map(entry.number, ("x", "y", "width", "height")))
        w, h = (abs(round(entry.real(key, 0))) for key in ("originalWidth", "originalHeight"))
        size = Size(w or area.w, h or area.h)
        pieces = (_piece(entry, area, size, [entry.real("offsetX", 0), entry.real("offsetY", 0)], False),)
    else:
        raise AtlasError(f"{entry.label} has no rectangle: neither 'textureRect' nor 'frame'")
    anchor = None
    if "anchor" in entry:
        x, y = entry.reals_in_text("anchor", 2)
        anchor = Point(x * size.w, (1 - y) * size.h)
    return PackedFrame(name=name, page=page, size=size, pieces=pieces, marks=Marks(anchor=anchor))


def _piece(entry: Fields, area: Rect, size: Size, shift: list[float], rotated: bool) -> PackedPiece:
    """`shift` leads from the centre of the whole frame to that of the kept pixels, with y up."""
    exact = (size.w - area.w) / 2 + shift[0], (size.h - area.h) / 2 - shift[1]
    left, top = int(exact[0]), int(exact[1])
    # Some packers round the shift to whole pixels, and also give the rectangle that they kept.
    for key in ("sourceColorRect", "spriteColorRect"):
        if key in entry:
            kept = _area(entry, key)
            if kept.size == area.size and max(abs(kept.x - exact[0]), abs(kept.y - exact[1])) < 1:
                left, top = kept.x, kept.y
    return upright_piece(area, (left, top), 90 if rotated else 0)


def _size(entry: Fields, key: str) -> Size:
    return Size(*entry.pixels_in_text(key, 2))


def _area(entry: Fields, key: str) -> Rect:
    return Rect(*entry.pixels_in_text(key, 4))
