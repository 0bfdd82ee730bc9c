"""What PixiJS sheets add to TexturePacker's JSON: animations, and our meshes for frames of several pieces."""

from atlaspack.errors import AtlasError
from atlaspack.records import Marks
from atlaspack.tools.unpack.fields import Fields
from atlaspack.tools.unpack.polygons import in_pixels, mesh_pieces
from atlaspack.tools.unpack.records import PackedAtlas, PackedFrame, PackedSequence, PackedStep
from atlaspack.util.geometry import Point, Size


def read_meshes(atlas: PackedAtlas, root: Fields, meta: Fields, page: int) -> None:
    unsized = False
    for name, mesh in root.named_parts("meshes"):
        positions, uvs, indices = (
            mesh.reals(key, mesh.items(key)) for key in ("positions", "uvs", "indices")
        )
        scale = meta.real("scale", 1)
        from_anchor = [position * scale for position in positions]
        if len(from_anchor) < 2 or not 0 < scale < 1000:
            raise AtlasError(f"{mesh.label} is damaged: it has no positions, or the sheet no valid scale")
        if "sourceSize" in mesh:
            size = Size(*mesh.pair("sourceSize", "wh"))
            x, y = mesh.part("anchor").point() if "anchor" in mesh else (0, 0)
            anchor = Point(x * size.w, y * size.h)
        else:
            xs, ys, unsized = from_anchor[0::2], from_anchor[1::2], True
            anchor = Point(_margin(min(xs)), _margin(min(ys)))
            size = Size(round(max(xs) + anchor.x), round(max(ys) + anchor.y))
        vertices = [position + anchor[n % 2] for n, position in enumerate(from_anchor)]
        uvs = in_pixels(uvs, Size(*meta.pair("size", "wh")))
        pieces = mesh_pieces(mesh.label, size, vertices=vertices, uvs=uvs, indices=indices)
        marks = Marks(anchor=anchor if "anchor" in mesh or any(anchor) else None)
        atlas.add_frame(PackedFrame(name=name, page=page, size=size, pieces=pieces, marks=marks))
    if unsized:
        atlas.notes.append(f"{root.label} gives no size for its meshes, so those frames lack their margins")


def _margin(first: float) -> float:
    """How far the anchor must lie from the frame's edge for the first vertex to be on a pixel's corner."""
    return max(0, round(first)) - first


def read_animations(atlas: PackedAtlas, root: Fields) -> None:
    durations, loops, *tables = (
        Fields(f"{root.label}, {key}", root.values.get(key, {}))
        for key in ("durations", "loops", "animations", "meshAnimations")
    )
    for animations in tables:
        for key in animations.values:
            with atlas.optional():
                names = animations.items(key)
                times = durations.reals(key, durations.items(key), len(names)) if key in durations else None
                steps = tuple(
                    PackedStep(frame=str(name), duration=times[place] if times else None)
                    for place, name in enumerate(names)
                )
                atlas.add_sequence(PackedSequence(key=key, steps=steps, loops=loops.flag(key, default=True)))
