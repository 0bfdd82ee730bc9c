"""How the lock writes where a frame lies, as one text for each frame and scale.

    0:12,40 30x20 turned @2 1a2b3c4d #3              page, place and size; scale; checksum and part of a file
    0:12,40 30x20 at 22,4 + 0:90,7 44x38 crop 2,0 20x18 flipped at 10,22           a frame that was cut
    0:12,40 30x20 + trim 3,4 5e6f7a8b                what decoding gave: the offset, and the pixels' checksum

A piece gives the place of its sprite, the crop of it that it shows, and its offset in the frame. Where a
sprite is on several pages, `of 0:12,40` names its first place.

`trim` lets the next build take the frame from the page, in place of decoding it. Where they apply, it goes on
with the size of a frame that was cut, `mirror` and the checksum of its mirror image, `flipped`, `of` and the
first place, `extrude`, `edges` and the sides on which the frame ends, `on` and the colour of an opaque
frame's corner, and `by` and the hash of how the file's frames are made.
"""

from typing import NamedTuple

from atlaspack.records import Piece, Place, Sprite, Trimmed


class LockedFrame(NamedTuple):
    places: list[Place]
    pieces: list[Piece]  # none for a frame that was not cut; sprites are numbered as they are met
    trimmed: Trimmed | None = None  # without its pixels
    checksum: int | None = None
    extrude: int = 0
    frame_edges: int = 0
    frames_key: str = ""  # the hash of how a file's frames are made, on the first of them


LockedFiles = dict[str, dict[str, LockedFrame]]  # by source, and then by part


def first_frame(file: dict[str, LockedFrame]) -> LockedFrame:
    """The one that has `frames_key`."""
    return next(iter(file.values()))


def piece_text(piece: Piece, place: Place, first_place: Place) -> str:
    text = place_text(place)
    if piece.crop is None:
        return text
    if first_place != place:
        text += f" of {corner_text(first_place)}"
    if piece.crop.w * piece.crop.h < place.rectangle.w * place.rectangle.h:
        text += f" crop {piece.crop.x},{piece.crop.y} {piece.crop.w}x{piece.crop.h}"
    if piece.flipped:
        text += " flipped"
    return f"{text} at {piece.offset[0]},{piece.offset[1]}"


def trim_text(trimmed: Trimmed, piece: Piece, elsewhere: Place | None, sprite: Sprite) -> str:
    """`piece` is the frame's first, and `elsewhere` its sprite's first place, if that is another."""
    x, y, w, h = trimmed.area
    text = f" + trim {x},{y} {trimmed.checksum:08x}"
    if piece.crop:
        text += f" {w}x{h}"
    if trimmed.mirror_checksum is not None:
        text += f" mirror {trimmed.mirror_checksum:08x}"
    if piece.flipped and not piece.crop:
        text += " flipped"
    if elsewhere:
        text += f" of {place_text(elsewhere)}"
    if sprite.extrude:
        text += f" extrude {sprite.extrude}"
    if sprite.frame_edges:
        text += f" edges {sprite.frame_edges}"
    return f"{text} on {trimmed.backdrop.hex()}" if trimmed.backdrop else text


def frame_text(text: str, scale: float, part: str, checksum: int) -> str:
    """A file's hash cannot tell which of its parts was repainted, so a part has a checksum of its own."""
    if scale != 1:
        text += f" @{scale}"
    return f"{text} {checksum:08x} {part}" if part else text


def place_text(place: Place) -> str:
    x, y, w, h = place.rectangle
    return f"{place.page}:{x},{y} {w}x{h} turned" if place.rotated else f"{place.page}:{x},{y} {w}x{h}"


def corner_text(place: Place) -> str:
    return f"{place.page}:{place.rectangle.x},{place.rectangle.y}"
