"""Reading the texts of places.py back. A text that makes no sense is left out."""

import re
from collections.abc import Mapping

from atlaspack.records import ON_OLD_PAGE, LastSprite, Piece, Place, Trimmed
from atlaspack.store.places import LockedFiles, LockedFrame, corner_text
from atlaspack.util.geometry import Rect

_NUMBER = r"(\d{1,6})"
_AREA = f"{_NUMBER},{_NUMBER} {_NUMBER}x{_NUMBER}"
_PLACE = f"{_NUMBER}:{_AREA}( turned)?"
_CHECKSUM = "([0-9a-f]{8})"
_PIECE = re.compile(
    rf"{_PLACE}(?:(?: of (\d+:\d+,\d+))?(?: crop {_AREA})?( flipped)? at {_NUMBER},{_NUMBER})?"
)
_TRIM = re.compile(
    f"{_NUMBER},{_NUMBER} {_CHECKSUM}(?: {_NUMBER}x{_NUMBER})?(?: mirror {_CHECKSUM})?( flipped)?"
    f"(?: of {_PLACE})?(?: extrude {_NUMBER})?(?: edges {_NUMBER})?(?: on ([0-9a-f]{{6}}))?"
    "(?: by ([0-9a-f]+))?"
)
_FRAME = re.compile(rf"([^@#]+?)(?: @([0-9.]+))?(?: {_CHECKSUM} (#.*))?", re.S)
_PLAIN_FRAME = re.compile(rf"{_NUMBER}:{_AREA} \+ trim {_NUMBER},{_NUMBER} {_CHECKSUM}(?: edges {_NUMBER})?")


def locked_frames(places: Mapping[str, list[str]], scale: float) -> LockedFiles:
    files: LockedFiles = {}
    numbers: dict[tuple[str, int, int], int] = {}
    for source, texts in places.items():
        files[source] = frames = {}
        for text in texts:
            if not isinstance(text, str):
                continue
            if plain := _PLAIN_FRAME.fullmatch(text):  # as most are, and this takes a third of the time
                if scale == 1:
                    frames[""] = _plain_frame(plain)
            elif (found := _FRAME.fullmatch(text)) and (found[2] or "1") == str(scale):
                pieces, _, trim = found[1].partition(" + trim ")
                frame = _frame(pieces, int(found[3], 16) if found[3] else None, numbers)
                frames[found[4] or ""] = _with_trim(frame, _TRIM.fullmatch(trim))
    return files


def _plain_frame(found: re.Match[str]) -> LockedFrame:
    page, x, y, w, h, left, top = map(int, found.group(1, 2, 3, 4, 5, 6, 7))
    place = Place(page, Rect(x, y, w, h), False)
    trimmed = Trimmed(Rect(left, top, w, h), ON_OLD_PAGE, int(found[8], 16), LastSprite(place))
    return LockedFrame([place], [], trimmed, frame_edges=int(found[9] or 0))


def _frame(text: str, checksum: int | None, numbers: dict[tuple[str, int, int], int]) -> LockedFrame:
    frame = LockedFrame(places=[], pieces=[], checksum=checksum)
    for piece in filter(None, map(_PIECE.fullmatch, text.split(" + "))):
        frame.places.append(place := _place(piece, 1))
        if piece[13]:
            crop = Rect(*map(int, piece.group(8, 9, 10, 11))) if piece[8] else Rect(0, 0, *place.size)
            sprite = numbers.setdefault((piece[7] or corner_text(place), *place.size), len(numbers))
            offset = int(piece[13]), int(piece[14])
            frame.pieces.append(Piece(sprite=sprite, offset=offset, flipped=bool(piece[12]), crop=crop))
    return frame


def _with_trim(frame: LockedFrame, found: re.Match[str] | None) -> LockedFrame:
    if not (found and frame.places):
        return frame
    left, top, checksum, w, h, mirror, flipped = found.group(1, 2, 3, 4, 5, 6, 7)
    extrude, edges, backdrop, frames_key = found.group(14, 15, 16, 17)
    area = Rect(int(left), int(top), *((int(w), int(h)) if w else frame.places[0].size))
    pieces = tuple(
        (place, piece._replace(offset=(piece.offset[0] - area.x, piece.offset[1] - area.y)))
        for place, piece in zip(frame.places, frame.pieces, strict=False)
    )
    trimmed = Trimmed(
        area=area,
        planes=ON_OLD_PAGE,
        checksum=int(checksum, 16),
        old=LastSprite(
            place=_place(found, 8) if found[8] else frame.places[0], flipped=bool(flipped), pieces=pieces
        ),
        mirror_checksum=int(mirror, 16) if mirror else None,
        backdrop=bytes.fromhex(backdrop) if backdrop else None,
    )
    return frame._replace(
        trimmed=trimmed, extrude=int(extrude or 0), frame_edges=int(edges or 0), frames_key=frames_key or ""
    )


def _place(found: re.Match[str], first_group: int) -> Place:
    *numbers, turned = found.groups()[first_group - 1 : first_group + 5]
    page, x, y, w, h = map(int, numbers)
    return Place(page=page, rectangle=Rect(x, y, w, h), rotated=bool(turned))
