"""A sprite as it lies on the page: rotated, extruded, and with its colours bled outwards."""

from PIL import Image

from atlaspack.imaging.drawing import Tile
from atlaspack.imaging.pixels import crop, pixels_of, view_of
from atlaspack.records import Place, Spacing, Sprite
from atlaspack.util.geometry import Rect, Size

_NEIGHBOURS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_HAS_ALPHA = [0] + [255] * 255


def tile_of(sprite: Sprite, pixels: bytearray, place: Place, bleed: Spacing | None, is_data: bool) -> Tile:
    """Colours are spread over the room that `bleed` gives the sprite; None leaves transparent pixels alone.

    A companion's pixels are data, so its colours are only spread outside it.
    """
    area, size = place.rectangle, sprite.size
    if sprite.ring:
        area, size = area.grown(sprite.ring), Size(size.w + 2 * sprite.ring, size.h + 2 * sprite.ring)
    if not (place.rotated or sprite.extrude or bleed):
        return Tile(x=area.x, y=area.y, size=size, pixels=pixels)
    image = view_of(pixels, "RGBA", size)
    if place.rotated:
        image = image.transpose(Image.Transpose.ROTATE_270)
    if sprite.extrude:
        image, area = _extruded(image, sprite.extrude), area.grown(sprite.extrude)
    if bleed:
        known = Image.new("1", image.size, 255) if is_data else image.getchannel("A").point(_HAS_ALPHA, "1")
        inner, area = area, tile_area(place.rectangle, sprite.extrude, bleed)
        around = Rect(area.x - inner.x, area.y - inner.y, area.w, area.h)
        image = _bled(crop(image, around), crop(known, around))
    return Tile(x=area.x, y=area.y, size=image.size, pixels=pixels_of(image))


def tile_area(rectangle: Rect, extrude: int, bleed: Spacing | None) -> Rect:
    """What the tile of a sprite without a ring covers."""
    area = rectangle.grown(extrude) if extrude else rectangle
    return bleed.surroundings(area) if bleed else area


def _extruded(image: Image.Image, margin: int) -> Image.Image:
    w, h = image.size
    wider = crop(image, Rect(0, 0, w, h).grown(margin))

    def repeat(line: Rect, size: tuple[int, int], corner: tuple[int, int]) -> None:
        wider.paste(crop(wider, line).resize(size, Image.Resampling.NEAREST), corner)

    for source, target in ((margin, 0), (margin + w - 1, margin + w)):
        repeat(Rect(source, 0, 1, wider.height), (margin, wider.height), (target, 0))
    for source, target in ((margin, 0), (margin + h - 1, margin + h)):
        repeat(Rect(0, source, wider.width, 1), (wider.width, margin), (0, target))
    return wider


def _bled(image: Image.Image, known: Image.Image) -> Image.Image:
    """Each other pixel takes the colour of a `known` one nearby. The reach doubles each round."""
    alpha = image.getchannel("A")
    if not known.getbbox():
        return image
    image.putalpha(known)  # so that one paste moves both a colour and the fact that it is known
    rounds = 0
    while known.getextrema()[0] == 0:
        reach = 1 << max(0, rounds - 1)
        before = image.copy()
        # Later pastes win: diagonal neighbours, then straight ones, then the pixels that were known.
        for across, down in (*reversed(_NEIGHBOURS), (0, 0)):
            image.paste(before, (across * reach, down * reach), known)
        known = image.getchannel("A").convert("1", dither=Image.Dither.NONE)
        rounds = rounds + 1 if reach < max(image.size) else 0
    image.putalpha(alpha)
    return image
