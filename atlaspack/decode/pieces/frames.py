"""Between the cutter, which sees distinct sprites, and the frames that show them. This loads no numpy."""

from collections.abc import Iterable

from atlaspack.decode.duplicates import frame_edges
from atlaspack.decode.pieces.rules import Cut, Cutting
from atlaspack.records import DecodedFrames, Piece, Sprite
from atlaspack.util.geometry import Rect, Size


def caps_of(whole: DecodedFrames) -> list[int]:
    """The most pieces for each sprite: the lowest cap of the frames that show it."""
    caps: dict[int, int] = {}
    for frame, (piece,) in zip(whole.frame_sources, whole.pieces, strict=True):
        cap = frame.most_pieces if frame.may_be_split else 1
        caps[piece.sprite] = min(cap, caps.get(piece.sprite, cap))
    return [caps[index] for index in range(len(whole.sprites))]


def apart_by_edges(whole: DecodedFrames) -> DecodedFrames:
    """Frames that end at different sides of one sprite need different rings, so each kind is cut by itself.

    Their pieces then share what lies away from those sides.
    """
    caps = caps_of(whole)
    pieces: list[tuple[Piece, ...]] = []
    numbers: dict[tuple[int, int], int] = {}
    for frame, (piece,) in zip(whole.frame_sources, whole.pieces, strict=True):
        sprite = whole.sprites[piece.sprite]
        if (edges := sprite.frame_edges) and caps[piece.sprite] > 1:
            edges = frame_edges(Rect(*piece.offset, *sprite.size), frame.size_at(whole.scale), piece.flipped)
        number = numbers.setdefault((piece.sprite, edges), len(numbers))
        pieces.append((Piece(number, piece.offset, piece.flipped),))
    sprites = [whole.sprites[index]._replace(frame_edges=edges) for index, edges in numbers]
    return whole._replace(pieces=pieces, sprites=sprites)


def frames_in_pieces(whole: DecodedFrames, cutting: Cutting) -> DecodedFrames:
    """A sprite that has no cuts stays as it is, and is one again where `apart_by_edges` made it several."""
    sprites: list[Sprite] = list(cutting.stored)
    uncut: dict[int, int] = {}
    pieces = []
    for (piece,) in whole.pieces:
        sprite = whole.sprites[piece.sprite]
        if cuts := cutting.cuts[piece.sprite]:
            pieces.append(_pieces(cuts, piece, sprite.size))
            continue
        if (number := uncut.setdefault(sprite.source_index, len(sprites))) == len(sprites):
            sprites.append(sprite)
        sprites[number] = sprite._replace(frame_edges=sprite.frame_edges | sprites[number].frame_edges)
        pieces.append((piece._replace(sprite=number),))
    return whole._replace(pieces=pieces, sprites=sprites)


def cuts_from(pieces: Iterable[Piece], whole: Piece, size: Size) -> tuple[Cut, ...]:
    """The other way round: from a frame's pieces, the cuts of the sprite that it shows."""
    cuts = []
    for piece in pieces:
        assert piece.crop is not None
        x, y = piece.offset[0] - whole.offset[0], piece.offset[1] - whole.offset[1]
        x = _across(x, piece.crop, whole, size)
        cuts.append(Cut(piece.sprite, piece.crop, (x, y), piece.flipped != whole.flipped))
    return tuple(cuts)


def _pieces(cuts: tuple[Cut, ...], whole: Piece, size: Size) -> tuple[Piece, ...]:
    left, top = whole.offset
    return tuple(
        [
            Piece(
                sprite=stored,
                offset=(left + _across(x, crop, whole, size), top + y),
                flipped=flipped != whole.flipped,
                crop=crop,
            )
            for stored, crop, (x, y), flipped in cuts
        ]
    )


def _across(x: int, crop: Rect, whole: Piece, size: Size) -> int:
    """A frame may show its sprite flipped."""
    return size.w - x - crop.w if whole.flipped else x
