"""A frame as triangles, for the engines that draw pieces as one mesh.

Where a piece's corner lies on another piece's edge, that edge gets a vertex there too. Without it, the GPU
rounds the two sides differently, and single pixels of the background show through a rotated frame.
"""

from collections.abc import Iterator
from typing import NamedTuple

from atlaspack.records import Frame, PlacedPiece

_Vertex = tuple[int, int]


class Mesh(NamedTuple):
    """Flat lists. Pieces share no vertices, because they lie apart on the page."""

    vertices: list[int]  # x and y in the untrimmed frame
    uvs: list[int]  # x and y on the page, in pixels
    triangles: list[int]  # clockwise


def mesh_of(frame: Frame) -> Mesh:
    mesh = Mesh(vertices=[], uvs=[], triangles=[])
    corners = {corner for piece in frame.pieces for corner in _corners(piece)}
    for piece in frame.pieces:
        (left, top), _, (right, bottom), _ = _corners(piece)
        outline = [(x, y) for x, y in corners if left <= x <= right and top <= y <= bottom]
        outline.sort(key=lambda vertex: (sum(vertex), vertex))
        first = len(mesh.vertices) // 2
        for vertex in outline:
            mesh.vertices.extend(vertex)
            mesh.uvs.extend(_on_page(piece, vertex))
        mesh.triangles.extend(
            first + number for number in _strip([y == top or x == right for x, y in outline])
        )
    return mesh


def uv_fractions(mesh: Mesh, page_size: tuple[int, int]) -> list[float]:
    return [pixels / page_size[index % 2] for index, pixels in enumerate(mesh.uvs)]


def _corners(piece: PlacedPiece) -> list[_Vertex]:
    (x, y), (w, h) = piece.offset, piece.size
    return [(x, y), (x + w, y), (x + w, y + h), (x, y + h)]


def _on_page(piece: PlacedPiece, vertex: _Vertex) -> _Vertex:
    x, y = vertex[0] - piece.offset[0], vertex[1] - piece.offset[1]
    if piece.flipped:
        x = piece.size.w - x
    if piece.rotated:
        x, y = piece.size.h - y, x
    return piece.rectangle.x + x, piece.rectangle.y + y


def _strip(is_upper: list[bool]) -> Iterator[int]:
    """Triangles from the top-left corner to the bottom-right, between the upper and the lower way around."""
    last = len(is_upper) - 1
    upper, lower = is_upper.index(True, 1), is_upper.index(False)
    yield from (0, upper, lower)
    for number in range(1, last):
        if number > (upper if is_upper[number] else lower):
            yield from (upper, number, lower)
            upper, lower = (number, lower) if is_upper[number] else (upper, number)
    yield from (upper, last, lower)
