"""The .tpsheet of Unity's TexturePacker Importer. It holds only the trimmed pixels, and y runs up."""

import re
from pathlib import Path

from atlaspack.errors import AtlasError
from atlaspack.packed.reading.fields import Fields, frame_fields
from atlaspack.packed.reading.page_files import find_page, page_size, with_normal_map
from atlaspack.packed.reading.polygons import mesh_pieces
from atlaspack.packed.records import PackedAtlas
from atlaspack.records import Marks, PackedFrame, PackedPiece
from atlaspack.util.geometry import Insets, Point, Rect, Size, tidy_number

_COLUMNS = ("x", "y", "width", "height", "pivot x", "pivot y", "left", "right", "top", "bottom")
_ESCAPE = re.compile("%(23|25|3A|3B)")


def is_unity(opening: str) -> bool:
    return re.search(r"^:format=\d", opening, re.MULTILINE) is not None


def read(atlas: PackedAtlas, file: Path, text: str) -> None:
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    settings = dict(line[1:].partition("=")[::2] for line in lines if line.startswith(":"))
    page = find_page(atlas, file, settings.get("texture"))
    if "normalmap" in settings:
        page = with_normal_map(page, settings["normalmap"])
    page = page._replace(premultiplied=settings.get("alphahandling") == "PremultiplyAlpha")
    number, height = atlas.add_page(page), page_size(page).h
    for spelled, *values in (line.split(";") for line in lines if not line.startswith(":")):
        name = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), spelled)
        row = frame_fields(file, name, dict(zip(_COLUMNS, values, strict=False)))
        x, y, w, h = map(row.number, _COLUMNS[:4])
        area = Rect(x, height - y - h, w, h)
        pieces = _pieces(row, area, row.reals("polygon", values[len(_COLUMNS) :]))
        marks = _marks(row, area.size)
        atlas.add_frame(PackedFrame(name=name, page=number, size=area.size, pieces=pieces, marks=marks))


def _pieces(row: Fields, area: Rect, polygon: list[float]) -> tuple[PackedPiece, ...]:
    """A polygon is the count of its vertices, their x and y, the count of its triangles and their corners."""
    if not polygon:
        return (PackedPiece(rectangle=area),)
    end = 1 + 2 * round(polygon[0])
    if not 1 < end < len(polygon) or len(polygon) != end + 1 + 3 * polygon[end]:
        raise AtlasError(f"{row.label} is damaged: the counts in its polygon do not match its numbers")
    vertices = [area.h - value if n % 2 else value for n, value in enumerate(polygon[1:end])]
    uvs = [value + area[n % 2] for n, value in enumerate(vertices)]
    return mesh_pieces(row.label, area.size, vertices=vertices, uvs=uvs, indices=polygon[end + 1 :])


def _marks(row: Fields, size: Size) -> Marks:
    across, up = row.real("pivot x", 0.5), row.real("pivot y", 0.5)
    borders = Insets(*(round(row.real(side, 0)) for side in Insets._fields))
    anchor = Point(tidy_number(across * size.w), tidy_number((1 - up) * size.h))
    return Marks(anchor=anchor, nine_slice=borders if any(borders) else None)
