"""Sparrow XML, as Starling and HaxeFlixel read it: a file for each page."""

from atlaspack.export.base import Export, Format, Target, file_per_page, is_trimmed
from atlaspack.export.markup import attributes, xml_document
from atlaspack.records import Atlas, Frame, Page


def _write(atlas: Atlas, target: Target) -> Export:
    return Export(file_per_page(atlas, target, lambda number, frames: _document(atlas.pages[number], frames)))


def _document(page: Page, frames: list[Frame]) -> str:
    opening = f"<TextureAtlas{attributes(imagePath=page.file, width=page.size.w, height=page.size.h)}>"
    return xml_document([opening, *map(_sub_texture, frames), "</TextureAtlas>"], "sparrow")


def _sub_texture(frame: Frame) -> str:
    x, y, w, h = frame.only_piece.rectangle  # the area on the page, in a rotated frame too
    text = attributes(name=frame.name, x=x, y=y, width=w, height=h, rotated=frame.only_piece.rotated or None)
    if is_trimmed(frame):
        left, top = frame.only_piece.offset
        text += attributes(frameX=-left, frameY=-top, frameWidth=frame.size.w, frameHeight=frame.size.h)
    if frame.marks.anchor:
        text += attributes(pivotX=frame.marks.anchor.x, pivotY=frame.marks.anchor.y)
    return f"  <SubTexture{text}/>"


SPARROW = Format(
    extension=".xml",
    write=_write,
    needs_bleed="never",
    pattern=r'<TextureAtlas imagePath="[^"]*" width="\d+" height="\d+">\n  <SubTexture name="',
    carries=frozenset({"anchors"}),
    rotation=True,
)
