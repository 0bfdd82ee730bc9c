"""Between the cutter, which sees distinct sprites, and the frames that show them. This loads no numpy."""

from collections.abc import Iterable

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


def frames_in_pieces(whole: DecodedFrames, cutting: Cutting) -> DecodedFrames:
    """A sprite that has no cuts stays as it is."""
    sprites: list[Sprite] = list(cutting.stored)
    uncut: dict[int, int] = {}
    pieces = []
    for (piece,) in whole.pieces:
        sprite = whole.sprites[piece.sprite]
        if cuts := cutting.cuts[piece.sprite]:
            pieces.append(_pieces(cuts, piece, sprite.size))
            continue
        if piece.sprite not in uncut:
            uncut[piece.sprite] = len(sprites)
            sprites.append(sprite)
        pieces.append((piece._replace(sprite=uncut[piece.sprite]),))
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
