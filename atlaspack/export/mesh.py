"""A frame as triangles, for the engines that draw pieces as one mesh."""

from typing import NamedTuple

from atlaspack.records import Frame

_TWO_TRIANGLES = (0, 1, 2, 0, 2, 3)


class Mesh(NamedTuple):
    """Flat lists. Each piece has four vertices, clockwise from its top-left corner."""

    vertices: list[int]  # x and y in the untrimmed frame
    uvs: list[int]  # x and y on the page, in pixels
    triangles: list[int]


def mesh_of(frame: Frame) -> Mesh:
    mesh = Mesh(vertices=[], uvs=[], triangles=[])
    for number, piece in enumerate(frame.pieces):
        (left, top), (w, h) = piece.offset, piece.size
        for x, y in (0, 0), (w, 0), (w, h), (0, h):
            mesh.vertices.extend((left + x, top + y))
            stored_x = w - x if piece.flipped else x
            across, down = (h - y, stored_x) if piece.rotated else (stored_x, y)
            mesh.uvs.extend((piece.rectangle.x + across, piece.rectangle.y + down))
        mesh.triangles.extend(4 * number + corner for corner in _TWO_TRIANGLES)
    return mesh


def uv_fractions(mesh: Mesh, page_size: tuple[int, int]) -> list[float]:
    return [pixels / page_size[index % 2] for index, pixels in enumerate(mesh.uvs)]
