"""Joining the plan, the frames' pieces and the layout into the atlas that exporters see."""

from collections.abc import Mapping

from atlaspack.config.settings import Settings
from atlaspack.records import (
    NO_MARKS,
    Atlas,
    DecodedFrames,
    Frame,
    Layout,
    Marks,
    Page,
    Piece,
    Place,
    PlacedPiece,
    Plan,
)


def finished_atlas(
    plan: Plan,
    measured: Mapping[str, Marks],
    decoded: DecodedFrames,
    layout: Layout,
    pages: list[Page],
    settings: Settings,
) -> Atlas:
    """`measured` has the boxes and outlines that were measured on the pixels of this scale."""
    frames = {}
    for name, planned in plan.frames.items():
        index = planned.source_index
        source, marks, places = plan.frame_sources[index], planned.marks, layout.places[index]
        size = source.size_at(decoded.scale)
        if marks is not NO_MARKS:
            marks = marks.scaled(source.size, size)  # this also rounds them, so scale 1 needs it too
        if name in measured:
            boxes = dict(sorted({**marks.boxes, **measured[name].boxes}.items()))
            marks = marks._replace(boxes=boxes, outline=measured[name].outline)
        pieces = tuple(map(_placed, decoded.pieces[index], places))
        frames[name] = Frame(name=name, image=places[0].page, pieces=pieces, size=size, marks=marks)
    has_densities = any(frame.by_density for frame in plan.frame_sources)
    return Atlas(
        name=settings.name,
        scale=decoded.scale,
        alpha=settings.alpha or "clear",
        pages=pages,
        frames=frames,
        sequences=plan.sequences,
        densities=tuple(sorted(settings.scales)) if "source_scale" in settings.given or has_densities else (),
        filter=settings.filter or "nearest",
        has_mipmaps=settings.mip_levels > 0,
        premultiplied_textures=settings.has_premultiplied_textures,
        flipped_textures=settings.texture_flip,
        tilesets=layout.tilesets,
    )


def _placed(piece: Piece, place: Place) -> PlacedPiece:
    rectangle = place.area_of(piece.crop) if piece.crop else place.rectangle
    return PlacedPiece(rectangle=rectangle, rotated=place.rotated, flipped=piece.flipped, offset=piece.offset)
