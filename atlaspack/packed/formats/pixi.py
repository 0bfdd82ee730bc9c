"""What PixiJS sheets add to TexturePacker's JSON: animations, and our meshes for frames of several pieces."""

from itertools import zip_longest

from atlaspack.packed.reading.fields import Fields
from atlaspack.packed.reading.polygons import in_pixels, mesh_pieces
from atlaspack.packed.records import PackedAtlas
from atlaspack.records import Marks, PackedFrame, PackedSequence, PackedStep
from atlaspack.util.geometry import Point, Size


def read_meshes(atlas: PackedAtlas, root: Fields, meta: Fields, page: int) -> None:
    """Positions are measured from the anchor, in pixels of scale 1."""
    for name, mesh in root.named_parts("meshes"):
        positions, uvs, indices = map(mesh.reals_in_list, ("positions", "uvs", "indices"))
        size, scale = Size(*mesh.pair("sourceSize", "wh")), meta.real("scale", 1)
        x, y = mesh.part("anchor").point() if "anchor" in mesh else (0, 0)
        anchor = Point(x * size.w, y * size.h)
        vertices = [position * scale + anchor[n % 2] for n, position in enumerate(positions)]
        uvs = in_pixels(uvs, Size(*meta.pair("size", "wh")))
        pieces = mesh_pieces(mesh.label, size, vertices=vertices, uvs=uvs, indices=indices)
        marks = Marks(anchor=anchor if "anchor" in mesh else None)
        atlas.add_frame(PackedFrame(name=name, page=page, size=size, pieces=pieces, marks=marks))


def read_animations(atlas: PackedAtlas, root: Fields) -> None:
    durations, loops = root.table("durations"), root.table("loops")
    for animations in (root.table("animations"), root.table("meshAnimations")):
        for key in animations.values:
            with atlas.optional():
                names = animations.items(key)
                times = durations.reals_in_list(key, len(names)) if key in durations else []
                steps = tuple(PackedStep(str(name), time) for name, time in zip_longest(names, times))
                atlas.add_sequence(PackedSequence(key=key, steps=steps, loops=loops.flag(key, default=True)))
