"""Sparrow XML, as Starling, HaxeFlixel, Adobe Animate and Kenney's packs have it."""

from pathlib import Path
from xml.etree.ElementTree import Element

from atlaspack.packed.reading.fields import Fields, named_rows
from atlaspack.packed.reading.page_files import find_page
from atlaspack.packed.records import PackedAtlas
from atlaspack.records import Marks, PackedFrame, PackedPiece
from atlaspack.util.geometry import Point, Rect, Size
from atlaspack.util.text import some


def read(atlas: PackedAtlas, file: Path, root: Element) -> None:
    page = atlas.add_page(find_page(atlas, file, root.get("imagePath")))
    enlarged: list[str] = []
    for name, row in named_rows(file, (element.attrib for element in root.iterfind("SubTexture")), "name"):
        atlas.add_frame(_frame(name, page, row, enlarged))
    if enlarged:
        atlas.notes.append(f"{some(enlarged)}: the pixels reach beyond the frame, so it was made larger")


def _frame(name: str, page: int, row: Fields, enlarged: list[str]) -> PackedFrame:
    area = Rect(*(round(row.real(key)) for key in ("x", "y", "width", "height")))
    piece = PackedPiece(rectangle=area, rotation=90 if row.flag("rotated") else 0)
    w, h = piece.size
    left, top = -round(row.real("frameX", 0)), -round(row.real("frameY", 0))
    whole = Size(round(row.real("frameWidth", 0)) or w, round(row.real("frameHeight", 0)) or h)
    # HaxeFlixel flips within the untrimmed frame. A flip from top to bottom is a mirror and half a rotation.
    if row.flag("flipX"):
        piece, left = piece._replace(flipped=True), whole.w - left - w
    if row.flag("flipY"):
        piece = piece._replace(flipped=not piece.flipped, rotation=piece.rotation + 180)
        top = whole.h - top - h
    # Engines draw all of the rectangle, and Adobe Animate lets it reach beyond the frame.
    more_left, more_top = max(0, -left), max(0, -top)
    size = Size(more_left + max(whole.w, left + w, 1), more_top + max(whole.h, top + h, 1))
    if size != whole and whole.area:
        enlarged.append(repr(name))
    anchor = None
    if "pivotX" in row or "pivotY" in row:
        anchor = Point(more_left + row.real("pivotX", 0), more_top + row.real("pivotY", 0))
    piece = piece._replace(offset=(more_left + left, more_top + top))
    return PackedFrame(name=name, page=page, size=size, pieces=(piece,), marks=Marks(anchor=anchor))
