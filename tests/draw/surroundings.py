"""What a filter finds around each rectangle, held against the loose frames."""

from collections import Counter

import numpy as np
from PIL import Image

_AROUND = [(y, x) for y in (0, 1, 2) for x in (0, 1, 2)]


def seen(pixels):
    return np.where(pixels[..., 3:] > 0, pixels, 0)


def assert_rings(packed, pictures, companion=None, hidden_colors_too=False):
    """Each ring shows its loose frame, with the edge repeated where that ends. A sharer's repeat may win."""
    sharers = Counter(place for name in packed.frames for place in packed.places(name))
    shown = (lambda pixels: pixels) if companion or hidden_colors_too else seen
    for name, picture in pictures.items():
        loose = np.pad(np.asarray(picture.convert("RGBA")), ((1, 1), (1, 1), (0, 0)), "edge")
        rings = packed.upright_pieces(name, companion, ring=1)
        for piece, place, ((x, y), cut) in zip(packed.pieces(name), packed.places(name), rings, strict=True):
            got, wanted = np.asarray(cut), loose[y + 1 : y + 1 + cut.height, x + 1 : x + 1 + cut.width]
            wrong = (shown(got) != shown(wanted)).any(axis=2) & _on_page(packed, piece, place)
            if sharers[place] > 1 or packed.data["version"] == 2:
                may_yield = np.zeros_like(wrong)
                may_yield[0], may_yield[-1] = y >= 0, y + cut.height <= picture.height
                may_yield[:, 0] |= x >= 0
                may_yield[:, -1] |= x + cut.width <= picture.width
                repeated = np.pad(got[1:-1, 1:-1], ((1, 1), (1, 1), (0, 0)), "edge")
                is_repeat = (shown(got) == shown(repeated)).all(axis=2)
                is_repeat[:: cut.height - 1, :: cut.width - 1] = True  # a corner follows either side
                # Of frames whose hidden surroundings differ, the first one's are drawn.
                wrong &= ~(may_yield & (is_repeat | bool(companion or hidden_colors_too)))
            assert not wrong.any(), f"{name} at {np.argwhere(wrong)[:4].tolist()}"


def _on_page(packed, piece, place):
    """Which pixels of the upright piece and its ring the page has."""
    page, x, y, w, h = place
    mask = Image.new("1", (w + 2, h + 2))
    mask.paste(1, (1 - x, 1 - y, 1 - x + packed.sizes[page][0], 1 - y + packed.sizes[page][1]))
    if piece["rotated"]:
        mask = mask.transpose(Image.Transpose.ROTATE_90)
    return np.asarray(mask.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if piece["flipped"] else mask)


def assert_bled_edges(packed, margin=1):
    """A transparent pixel that touches visible ones has the colour of one. Other hidden colour is zero."""
    pages = [np.asarray(packed.page(number)) for number in range(len(packed.images))]
    unused = [page.copy() for page in pages]
    is_whole = packed.data["version"] == 1  # a piece shows only a part of what is stored with it
    for number, x, y, w, h in {place for name in packed.frames for place in packed.places(name)}:
        area = np.s_[max(0, y - margin) : y + h + margin, max(0, x - margin) : x + w + margin]
        tile, unused[number][area] = pages[number][area], 0
        padded = np.pad(tile, ((1, 1), (1, 1), (0, 0)))
        neighbours = np.stack([padded[y : y + len(tile), x : x + tile.shape[1]] for y, x in _AROUND])
        is_visible = neighbours[..., 3] > 0
        has_its_color = (is_visible & (neighbours[..., :3] == tile[..., :3]).all(axis=3)).any(axis=0)
        is_right = np.where(is_visible.any(axis=0), has_its_color, ~tile.any(axis=2) | (not is_whole))
        # The neighbour of a pixel on the tile's rim may lie beyond a piece, or beyond the page.
        is_cut_off = not is_whole or tile.shape[:2] != (h + 2 * margin, w + 2 * margin)
        assert (is_right[1:-1, 1:-1] if is_cut_off else is_right).all(), (number, x, y)
    assert not (is_whole and any(page.any() for page in unused))
