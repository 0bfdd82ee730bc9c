"""Joining the plan, the frames' pieces and the layout into the atlas that exporters see."""

from atlaspack.config.settings import Settings
from atlaspack.records import Atlas, DecodedFrames, Frame, Layout, Page, Piece, Place, PlacedPiece, Plan


def finished_atlas(
    plan: Plan, decoded: DecodedFrames, layout: Layout, pages: list[Page], settings: Settings
) -> Atlas:
    frames = {}
    for name, planned in plan.frames.items():
        index = planned.source_index
        size, marks, places = plan.frame_sources[index].size, planned.marks, layout.places[index]
        if decoded.scale != 1:
            scaled_size = size.scaled(decoded.scale)
            size, marks = scaled_size, marks.scaled(size, scaled_size)
        pieces = tuple(map(_placed, decoded.pieces[index], places))
        frames[name] = Frame(name=name, image=places[0].page, pieces=pieces, size=size, marks=marks)
    return Atlas(
        name=settings.name,
        scale=decoded.scale,
        premultiplied=settings.alpha == "premultiply",
        pages=pages,
        frames=frames,
        sequences=plan.sequences,
        filter=settings.filter or "nearest",
        has_mipmaps=settings.mip_levels > 0,
        premultiplied_textures=settings.has_premultiplied_textures,
        flipped_textures=settings.texture_flip,
    )


def _placed(piece: Piece, place: Place) -> PlacedPiece:
    rectangle = place.area_of(piece.part) if piece.part else place.rectangle
    return PlacedPiece(rectangle=rectangle, rotated=place.rotated, flipped=piece.flipped, offset=piece.offset)
