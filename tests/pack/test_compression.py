"""The bands of a PNG, which are deflated one by one and must still make one stream."""

import random
import zlib
from pathlib import Path

import png
import pytest
from PIL import Image

from atlaspack.encode.deflating import deflate_tightly
from tests.support import slow_after, visible


def some_bytes(rng):
    """Noise, zeros and text, for which deflate writes stored, fixed and dynamic blocks."""
    parts = []
    for _ in range(rng.randint(1, 4)):
        length = rng.choice([1, 3, 40, 700, 20_000]) + rng.randrange(9)
        parts.append(
            rng.choice([rng.randbytes(length), bytes(length), bytes(rng.choices(b"abcde", k=length))])
        )
    return b"".join(parts)


def test_tightly_deflated_bands_join_into_one_stream():
    rng, inflater = random.Random(0), zlib.decompressobj(-15)
    for rows in [*(some_bytes(rng) for _ in range(80)), rng.randbytes(150_000), bytes(1 << 20)]:
        band = deflate_tightly(rows, 10)
        assert inflater.decompress(band) == rows
        assert zlib.decompress(band + b"\x03\x00", -15) == rows
    assert not inflater.eof


@pytest.mark.parametrize("flags", slow_after(1, ["", "--colors 16"]))
def test_the_best_effort_makes_a_smaller_file_of_the_same_pixels(pack, flags):
    picture = Image.effect_mandelbrot((600, 500), (-2, -1.2, 1, 1.2), 60).convert("RGBA")  # two bands
    normal = visible(pack({"a.png": picture}, flags).page())
    normal_bytes = Path("out/atlas.png").stat().st_size
    assert visible(pack(flags=f"{flags} --effort best --force").page()) == normal
    best = Path("out/atlas.png").read_bytes()
    assert len(best) < normal_bytes
    *bands, ending = [body for kind, body in png.Reader(bytes=best).chunks() if kind == b"IDAT"]
    assert (len(bands), len(ending)) == (2, 6)
    assert len(zlib.decompress(b"".join([*bands, ending]))) == 500 * (1 + 600 * (1 if flags else 4))
