"""The cocos2d property list, format 3: a file for each page.

Not written with plistlib, which turns a carriage return in a name into a line feed.
"""

from collections.abc import Iterator, Mapping
from functools import partial

from atlaspack.export.base import PNG_OR_WEBP, Export, Format, Target, file_per_page
from atlaspack.export.markup import escaped, xml_document
from atlaspack.export.mesh import mesh_of
from atlaspack.records import Atlas, Frame, PlacedPiece
from atlaspack.util.geometry import Rect, Size

_DOCTYPE = (
    '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">'
)


def _write(atlas: Atlas, target: Target) -> Export:
    return Export(file_per_page(atlas, target, partial(_document, atlas)))


def _document(atlas: Atlas, number: int, frames: list[Frame]) -> str:
    page = atlas.pages[number]
    metadata = {
        "format": 3,
        "pixelFormat": "RGBA8888",
        "premultiplyAlpha": atlas.premultiplied,
        "realTextureFileName": page.file,
        "size": _pair(*page.size),
        "textureFileName": page.file,
    }
    root = _dictionary({"frames": {frame.name: _frame(frame) for frame in frames}, "metadata": metadata}, "")
    return xml_document([_DOCTYPE, '<plist version="1.0">', *root, "</plist>"], "cocos")


def _frame(frame: Frame) -> dict[str, object]:
    if len(frame.pieces) == 1:
        entry = _rectangle(frame.only_piece, frame.size)
    else:
        # The rectangle is empty, so an engine that does not know polygons draws nothing and no wrong part.
        empty = PlacedPiece(rectangle=Rect(0, 0, 0, 0), rotated=False, flipped=False, offset=(0, 0))
        mesh = mesh_of(frame)
        polygon = {"triangles": mesh.triangles, "vertices": mesh.vertices, "verticesUV": mesh.uvs}
        entry = _rectangle(empty, frame.size)
        entry |= {key: " ".join(map(str, numbers)) for key, numbers in polygon.items()}
    if anchor := frame.marks.anchor:
        entry["anchor"] = _pair(anchor.x / frame.size.w, 1 - anchor.y / frame.size.h)
    return entry


def _rectangle(piece: PlacedPiece, whole: Size) -> dict[str, object]:
    w, h = piece.size
    left, top = piece.offset
    return {
        "aliases": [],
        # From the whole frame's centre to that of the kept pixels. In cocos2d y runs up.
        "spriteOffset": _pair(left + (w - whole.w) / 2, (whole.h - h) / 2 - top),
        "spriteSize": _pair(w, h),
        "spriteSourceSize": _pair(*whole),
        "textureRect": f"{{{_pair(piece.rectangle.x, piece.rectangle.y)},{_pair(w, h)}}}",
        "textureRotated": piece.rotated,
    }


def _pair(*numbers: float) -> str:
    """Never with an exponent, which Cocos2d-JS reads as zero."""
    return "{" + ",".join(f"{number:.8f}".rstrip("0").rstrip(".") for number in numbers) + "}"


def _dictionary(entries: Mapping[str, object], indent: str) -> Iterator[str]:
    yield f"{indent}<dict>"
    for key, value in entries.items():
        label = f"{indent}  <key>{escaped(key)}</key>"
        if isinstance(value, dict):
            yield from (label, *_dictionary(value, indent + "  "))
        elif isinstance(value, bool):
            yield f"{label}<{str(value).lower()}/>"
        elif isinstance(value, int):
            yield f"{label}<integer>{value}</integer>"
        elif isinstance(value, str):
            yield f"{label}<string>{escaped(value)}</string>"
        else:
            yield f"{label}<array/>"
    yield f"{indent}</dict>"


COCOS = Format(
    extension=".plist",
    write=_write,
    needs_bleed="by default",  # Axmol premultiplies as it loads, but cocos2d-html5 does not
    image_formats=PNG_OR_WEBP,
    pattern="<key>pixelFormat</key><string>RGBA8888</string>",
    carries=frozenset({"anchors"}),
    rotation=True,
    pieces=True,
)
