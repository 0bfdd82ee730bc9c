"""Giving transparent pixels the colour of visible ones, so that a filter mixes no black into an edge."""

from PIL import Image

from atlaspack.imaging.drawing import Tile
from atlaspack.imaging.pixels import pasted_rows, view_of, visible_mask
from atlaspack.util.geometry import Rect
from atlaspack.util.parallel import map_in_threads

_BATCH_BYTES = 1 << 18  # a batch stays in the processor's cache


def with_bled_edges(tiles: list[Tile], areas: list[Rect], workers: int) -> list[Tile]:
    """Each transparent pixel that touches a visible one takes its colour. A tile grows to its area for that.

    Most tiles are so small that calling Pillow costs more than the work, so those of one width are stacked.
    """
    alike: dict[tuple[int, int], list[int]] = {}
    for index, (tile, area) in enumerate(zip(tiles, areas, strict=True)):
        if tile.pixels:  # one that is copied from an old page is bled already
            alike.setdefault((tile.size[0], tile.x - area.x), []).append(index)
    batches = []
    for (width, margin), indices in alike.items():
        count = max(1, _BATCH_BYTES * len(indices) // sum(len(tiles[index].pixels) for index in indices))
        batches += [(width, margin, indices[n : n + count]) for n in range(0, len(indices), count)]
    bled = list(tiles)

    def bleed(batch: tuple[int, int, list[int]]) -> None:
        width, margin, indices = batch
        gap = 2 * margin + 1  # rows, so that no tile takes a colour from the next
        stack = bytes(4 * width * gap).join([tiles[index].pixels for index in indices])
        rows = memoryview(_bled_once(view_of(stack, "RGBA", (width, len(stack) // (4 * width))), margin))
        start = 0
        for index in indices:
            x, y, w, h = areas[index]
            bled[index] = Tile(x, y, (w, h), rows[start : start + 4 * w * h])
            start += 4 * w * (h + 1)

    map_in_threads(bleed, batches, workers)
    return bled


def _bled_once(image: Image.Image, margin: int) -> bytearray:
    """Sideways and then up and down, which reaches the corners too. Later pastes win."""
    size, mask = (image.width + 2 * margin, image.height + 2 * margin), visible_mask(image)
    pastes = [(image, (margin + across, margin), only) for across, only in ((-1, None), (1, mask), (0, mask))]
    wider = view_of(pasted_rows("RGBA", size, pastes), "RGBA", size)
    mask = visible_mask(wider)
    rows = pasted_rows("RGBA", size, [(wider, (0, -1), None), (wider, (0, 1), mask), (wider, (0, 0), mask)])
    rows[3::4] = pasted_rows("L", size, [(image.getchannel("A"), (margin, margin), None)])
    return rows
