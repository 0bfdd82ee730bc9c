"""The pages of the last build at one scale, and how a sprite's pixels are taken back from them."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from PIL import Image
from zlib_ng.zlib_ng import crc32

from atlaspack.errors import UnusablePageError
from atlaspack.imaging.last_page import LastPage, decode_bands
from atlaspack.imaging.pixels import pasted_rows, pixels_of, view_of
from atlaspack.records import ON_OLD_PAGE, LastSprite, Place, Planes, Spacing, Sprite, Trimmed
from atlaspack.util.geometry import Rect, Size


class LastTile(NamedTuple):
    """What lies in one place."""

    sprite: Place | None  # the first place of its sprite; None if it holds pieces
    extrude: int = 0
    frame_edges: int = 0


class LastPages(NamedTuple):
    by_companion: list[
        list[LastPage | None]
    ]  # the art's pages, then each companion's; None if it cannot be used
    labels: list[int | str]
    spacings: tuple[Spacing, ...]  # for each page
    tiles: dict[Place, LastTile]
    hidden_colors_are_bled: bool
    fit_in_memory: bool  # all at once. If not, each only serves the new page of its name

    def make_room(self) -> None:
        if not self.fit_in_memory:
            for page in filter(None, chain(*self.by_companion)):
                page.forget()

    def decode_bands(self, places: Iterable[Place], workers: int) -> None:
        """Those under these places, on all cores."""
        rows = {(number, y, h) for number, (_, y, _, h), _ in places}
        decode_bands(
            [(page, y, h) for pages in self.by_companion for n, y, h in rows if (page := pages[n])], workers
        )

    def taken_back(self, old: LastSprite, size: Size, checksum: int) -> Planes:
        """The pixels that decoding gave. The checksum proves that the page has lost none of them."""
        art = self._joined(old, size) if old.pieces else self._upright(old.place, None, old.flipped)
        if self.hidden_colors_are_bled:
            art = pixels_of(Image.alpha_composite(Image.new("RGBA", size), view_of(art, "RGBA", size)))
        self.make_room()
        if crc32(art) != checksum:
            raise UnusablePageError
        return (art,)

    def _joined(self, old: LastSprite, size: Size) -> bytearray:
        pastes = [
            (view_of(self._upright(place, crop, piece.flipped), "RGBA", crop.size), piece.offset, None)
            for place, piece in old.pieces
            if (crop := piece.crop)
        ]
        return pasted_rows("RGBA", size, pastes)

    def _upright(self, place: Place, crop: Rect | None, flipped: bool) -> bytearray:
        page, area = self.by_companion[0][place.page], place.area_of(crop) if crop else place.rectangle
        assert page is not None
        pixels = page.pixels_in(area)
        if not (place.rotated or flipped):
            return pixels
        image = view_of(pixels, "RGBA", area.size)
        if place.rotated:
            image = image.transpose(Image.Transpose.ROTATE_90)
        return pixels_of(image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if flipped else image)


def planes_of(one: Trimmed | Sprite, size: Size, last_pages: LastPages | None) -> Planes:
    """Its pixels, whether it holds them or an old page does."""
    if one.planes != ON_OLD_PAGE:
        return one.planes
    assert one.old and last_pages
    return last_pages.taken_back(one.old, size, one.checksum)
