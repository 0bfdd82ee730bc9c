"""Which decoded frames stay in memory. Past --frame-cache, only a frame's size and hashes do."""

from hashlib import sha256

from PIL import Image
from zlib_ng.zlib_ng import crc32

from atlaspack.imaging.pixels import pixels_of, view_of
from atlaspack.records import IN_ITS_FILE, PlaneHashes, Planes, Trimmed


class FrameCache:
    """First come, first held. Threads may share it, as no output depends on which frames are held."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._art: dict[int, bytearray | None] = {}  # by checksum

    def admit(self, trimmed: Trimmed) -> Trimmed:
        """Equal frames share their art, so that duplicates take no room."""
        if not (planes := trimmed.planes):
            return trimmed
        earlier = self._art.get(trimmed.checksum)
        is_duplicate = earlier is planes[0] or earlier == planes[0]
        size = sum(map(len, filter(None, planes[1:] if is_duplicate else planes)))
        if size > self._room:
            return trimmed._replace(planes=IN_ITS_FILE, hashes=_hashes_of(trimmed))
        self._room -= size
        if is_duplicate:
            return trimmed._replace(planes=(earlier, *planes[1:]))
        self._art[trimmed.checksum] = planes[0]
        return trimmed


def _hashes_of(trimmed: Trimmed) -> PlaneHashes:
    planes, may_flip = trimmed.planes, trimmed.mirror_checksum is not None
    return PlaneHashes(
        digest=planes_digest(planes),
        mirror_digest=planes_digest(mirrored(planes, trimmed.area.size)) if may_flip else b"",
        checksum=continued_checksum(trimmed.checksum, planes[1:]),
    )


def planes_digest(planes: Planes) -> bytes:
    """Equal only for equal planes, which a CRC does not prove."""
    state = sha256(bytes(plane is None for plane in planes))
    for plane in filter(None, planes):
        state.update(plane)
    return state.digest()


def continued_checksum(checksum: int, planes: Planes) -> int:
    for plane in filter(None, planes):
        checksum = crc32(plane, checksum)
    return checksum


def mirrored(planes: Planes, size: tuple[int, int]) -> Planes:
    """Only the art, since a frame with companions is never flipped."""
    assert planes[0] is not None
    return mirror_image(planes[0], size), *planes[1:]


def mirror_image(pixels: bytearray, size: tuple[int, int]) -> bytearray:
    return pixels_of(view_of(pixels, "RGBA", size).transpose(Image.Transpose.FLIP_LEFT_RIGHT))
