"""How the lock writes where a frame lies, as one text for each frame and scale.

    0:12,40 30x20 turned @2 1a2b3c4d #3              page, place and size; scale; checksum and part of a file
    0:12,40 30x20 at 22,4 + 0:90,7 44x38 crop 2,0 20x18 flipped at 10,22           a frame that was cut

A piece gives the place of its sprite, the crop of it that it shows, and its offset in the frame. Where a
sprite is on several pages, `of 0:12,40` names its first place.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from atlaspack.records import Piece, Place
from atlaspack.util.geometry import Rect

_AREA = r"(\d{1,6}),(\d{1,6}) (\d{1,6})x(\d{1,6})"
_PIECE = re.compile(
    rf"(\d{{1,6}}):{_AREA}( turned)?"
    rf"(?:(?: of (\d+:\d+,\d+))?(?: crop {_AREA})?( flipped)? at (\d{{1,6}}),(\d{{1,6}}))?"
)
_FRAME = re.compile(r"([^@#]+?)(?: @([0-9.]+))?(?: ([0-9a-f]{8}) (#.*))?", re.S)


class LockedFrame(NamedTuple):
    places: list[Place]
    pieces: list[Piece]  # none for a frame that was not cut; sprites are numbered as they are met
    checksum: int | None


def piece_text(piece: Piece, place: Place, first_place: Place) -> str:
    x, y, w, h = place.rectangle
    text = f"{place.page}:{x},{y} {w}x{h}"
    if place.rotated:
        text += " turned"
    if piece.crop is None:
        return text
    if first_place != place:
        text += f" of {_corner_text(first_place)}"
    if piece.crop.w * piece.crop.h < w * h:
        text += f" crop {piece.crop.x},{piece.crop.y} {piece.crop.w}x{piece.crop.h}"
    if piece.flipped:
        text += " flipped"
    return f"{text} at {piece.offset[0]},{piece.offset[1]}"


def frame_text(piece_texts: Iterable[str], scale: float, part: str, checksum: int) -> str:
    """A file's hash cannot tell which of its parts was repainted, so a part has a checksum of its own."""
    text = " + ".join(piece_texts)
    if scale != 1:
        text += f" @{scale}"
    return f"{text} {checksum:08x} {part}" if part else text


def locked_frames(places: Mapping[str, list[str]], scale: float) -> dict[tuple[str, str], LockedFrame]:
    """By source and part."""
    frames = {}
    numbers: dict[tuple[str, int, int], int] = {}
    for source, texts in places.items():
        for text in texts:
            found = _FRAME.fullmatch(text) if isinstance(text, str) else None
            if not found or (found[2] or "1") != str(scale):
                continue
            frame = LockedFrame(places=[], pieces=[], checksum=int(found[3], 16) if found[3] else None)
            for piece in filter(None, map(_PIECE.fullmatch, found[1].split(" + "))):
                page, x, y, w, h = map(int, piece.group(1, 2, 3, 4, 5))
                place = Place(page=page, rectangle=Rect(x, y, w, h), rotated=bool(piece[6]))
                frame.places.append(place)
                if piece[13]:
                    crop = Rect(*map(int, piece.group(8, 9, 10, 11))) if piece[8] else Rect(0, 0, *place.size)
                    sprite = numbers.setdefault((piece[7] or _corner_text(place), *place.size), len(numbers))
                    offset = int(piece[13]), int(piece[14])
                    frame.pieces.append(
                        Piece(sprite=sprite, offset=offset, flipped=bool(piece[12]), crop=crop)
                    )
            frames[source, found[4] or ""] = frame
    return frames


def _corner_text(place: Place) -> str:
    return f"{place.page}:{place.rectangle.x},{place.rectangle.y}"
