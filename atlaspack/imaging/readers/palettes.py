"""The colour tables of indexed images, as RGBA."""

OPAQUE_BLACK = b"\0\0\0\xff"


def rgba_palette(entries: bytes, stride: int = 3, rgb_offsets: tuple[int, int, int] = (0, 1, 2)) -> bytearray:
    """256 opaque RGBA entries. Those that the file leaves out are black, as browsers show them."""
    count = min(len(entries) // stride, 256)
    palette = bytearray(OPAQUE_BLACK * 256)
    for channel, offset in enumerate(rgb_offsets):
        palette[channel : 4 * count : 4] = entries[offset : stride * count : stride]
    return palette
