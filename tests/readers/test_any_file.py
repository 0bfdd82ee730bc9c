"""What holds for every format: telling them apart, limits, ownership, and any bytes at all."""

import random
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import read_header, read_steps
from tests.readers import builders as make
from tests.readers.builders import BLUE, GREEN, RED, read_rows, rows_of
from tests.support import noise, slow_after

pytestmark = pytest.mark.filterwarnings("error")

ROWS = [[RED, GREEN, (1, 2, 3, 4)], [BLUE, RED, RED]]
INDICES = [[0, 1, 2], [2, 1, 0]]
PICTURE = make.picture_of(ROWS)
ASEPRITE_CHUNKS = [
    make.ase_palette([RED, GREEN, (9, 9, 9, 9)]),
    make.ase_tileset([[[0, 0]], [[1, 2]]]),
    make.ase_layer(group=True, opacity=200),
    make.ase_layer(depth=1, blend=1),
    make.ase_layer(tileset=0),
    make.ase_tags(make.ase_tag("walk", 0, 1, "pingpong", 2)),
    make.ase_slice("anchor", (0, 0, 3, 2), center=(1, 1, 1, 1), pivot=(1, 1)),
    make.ase_cel(INDICES, layer=1),
    make.ase_tilemap([[1, 1 | make.DIAGONAL_FLIP]], layer=2),
]
FILES = {
    "png": make.png(ROWS, make.png_chunk(b"eXIf", make.exif(6))),
    "png 16 bits": make.png(INDICES, make.png_chunk(b"tRNS", b"\0\1"), color_type=0, depth=16),
    "png palette": make.png(INDICES, make.png_chunk(b"PLTE", b"abcdef"), color_type=3, depth=2),
    "apng": make.apng((3, 2), [make.apng_frame(ROWS), make.apng_frame([[BLUE]], blend=True)]),
    "gif": make.gif((3, 2), [make.gif_frame(INDICES), make.gif_frame([[1]], dispose=2, colors=[RED])]),
    "bmp": make.saved(PICTURE, "BMP"),
    "bmp bit fields": make.bmp((2, 1), 16, b"abcd", 3, (0xF800, 0x07E0, 0x001F)),
    "bmp runs": make.bmp((3, 2), 4, bytes.fromhex("0003 0120 0000 0311 0001"), 2, colors=[RED, GREEN]),
    "tga": make.tga((2, 1), 16, b"abcd", descriptor=1),
    "tga runs": make.tga((3, 1), 8, b"\x81\0\0\1", image_type=9, color_map=(0, 24, b"abcdef")),
    "jpeg": make.saved(PICTURE.convert("RGB"), "JPEG", optimize=True, exif=b"Exif\0\0" + make.exif(8)),
    "webp": make.saved(PICTURE, "WEBP"),
    "animated webp": make.animated_webp((3, 2), [make.webp_frame(ROWS), make.webp_frame([[BLUE]])]),
    "tiff": make.tiff(ROWS, extra=1, depth=16, tags={274: [6]}),
    "ico": make.ico(make.icon_bitmap((1, 1), 24, b"abc\0", bytes(4)), make.png(ROWS)),
    "pcx": make.pcx((2, 1), 8, 3, 2, b"\xc3\xffabc"),
    "qoi": make.saved(PICTURE, "QOI"),
    "pnm": b"P6 2 1 255 abcdef",
    "avif": make.saved(PICTURE, "AVIF", speed=10),
    "aseprite": make.aseprite(
        (3, 2), [ASEPRITE_CHUNKS, [make.ase_old_palette([RED]), make.ase_link(0, layer=1)]], depth=8, flags=3
    ),
}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "Git LFS pointer"),
        (b"8BPS\0\1" + bytes(30), "PSD"),
        (b"gimp xcf v011\0" + bytes(30), "XCF"),
        (b'\xef\xbb\xbf<?xml version="1.0"?>\n<svg xmlns=""/>', "SVG"),
        (b"\0\0\0\x18ftypheic" + bytes(30), "HEIF"),
        (FILES["png"].replace(b"\r\n", b"\n"), "as if it were text"),
        (bytes(100), "not an image that atlaspack reads"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named(data, message):
    with pytest.raises(AtlasError, match=message):
        read_header(data)
    with pytest.raises(AtlasError, match=message):
        next(read_steps(data))


def test_an_aseprite_file_whose_size_spells_bm_is_no_bitmap():
    assert read_rows(b"BM" + FILES["aseprite"][2:]) == read_rows(FILES["aseprite"])


TOO_WIDE = {
    "png": make.png_file((16385, 1)),
    "gif": make.gif((16385, 1), [make.gif_frame([[0]])]),
    "gif frame": make.gif((1, 1), [make.gif_frame([[0]]), make.gif_frame([[0]], size=(16385, 1))]),
    "bmp": make.bmp((16385, 1), 24, b""),
    "tga": make.tga((16385, 1), 24, b""),
    "jpeg": make.saved(Image.new("L", (16385, 1)), "JPEG"),
    "webp": make.animated_webp((16385, 1), []),
    "tiff": make.tiff([[0]], 1, tags={256: [16385]}),
    "pcx": make.pcx((16385, 1), 8, 3, 16385, b""),
    "pnm": b"P5 16385 1 255 ",
    "ico": make.ico(make.png_file((16385, 1))),
    "aseprite": make.aseprite((16385, 1), [[]]),
}
TOO_LONG = {
    "apng": make.apng((1, 1), [make.apng_frame([[RED]])], announced=10_001),
    "gif": make.gif((1, 1), [make.gif_frame([[0]])] * 10_001),
    "webp": make.animated_webp((1, 1), [make.webp_frame([[RED]])] * 10_001),
    "aseprite": make.aseprite((1, 1), [[]] * 10_001),
}


def first_step(data):
    return next(read_steps(data))


@pytest.mark.parametrize("read", slow_after(1, [read_header, first_step]))
class TestLimits:
    @pytest.mark.parametrize("name", TOO_WIDE)
    def test_side(self, read, name):
        with pytest.raises(AtlasError, match="16385x1 px, over the limit of 16,384"):
            read(TOO_WIDE[name])

    @pytest.mark.parametrize("name", TOO_LONG)
    def test_frames(self, read, name):
        with pytest.raises(AtlasError, match="10,001 frames, over the limit of 10,000"):
            read(TOO_LONG[name])


@pytest.mark.parametrize("name", FILES)
def test_pillow_s_pixel_limit_neither_applies_nor_changes(name, monkeypatch):
    expected = read_rows(FILES[name])
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 0)
    assert read_rows(FILES[name]) == expected
    assert Image.MAX_IMAGE_PIXELS == 0


@pytest.mark.parametrize("name", FILES)
def test_the_caller_may_paint_over_a_picture(name):
    seen = []
    for picture in read_steps(FILES[name]):
        seen.append(rows_of(picture))
        picture.paste((7, 7, 7, 7), (0, 0, *picture.size))
    assert seen == read_rows(FILES[name])


def test_only_the_needed_modules_are_imported():
    cels = [make.ase_cel(ROWS, layer=layer) for layer in (0, 1)]
    soft_layers = make.aseprite((3, 2), [[make.ase_layer(), make.ase_layer(), *cels]])
    script = f"""
import sys
from atlaspack.imaging.readers import read_header, read_steps
def loaded(part):
    return sorted(name for name in sys.modules if part in name)
read_header({FILES["png"]!r}), read_header({FILES["apng"]!r})
print(loaded("PIL"))
list(read_steps({FILES["png"]!r}))
print(loaded("ImagePlugin"), loaded("aseprite"))
for data in {[soft_layers, *(data for name, data in FILES.items() if name not in ("tiff", "aseprite"))]!r}:
    list(read_steps(data))
print(loaded("numpy"), loaded("ImageCms"))
"""
    run = subprocess.run([sys.executable, "-"], input=script, capture_output=True, text=True, check=True)
    assert run.stdout.splitlines() == ["[]", "[] []", "[] []"]


PHOTO = noise(17, 9).convert("RGB")
JPEGS = {
    f"jpeg {' '.join(options)}": make.saved(PHOTO, "JPEG", quality=20, **dict.fromkeys(options, 1))
    for options in (["progressive"], ["restart_marker_blocks"], ["progressive", "restart_marker_blocks"])
}
# Each with the number of bytes that follow its last pixel.
ENDINGS = {
    "png": (FILES["png"], 20),
    "apng": (FILES["apng"], 20),
    "gif": (FILES["gif"], 4),
    "bmp runs": (FILES["bmp runs"], 2),
    "qoi": (FILES["qoi"], 8),
    "tiff": (FILES["tiff"], 4),
    "webp": (make.saved(PICTURE, "WEBP", xmp=b"<x/>."), 6),
    "jpeg": (FILES["jpeg"], 2),
    **{name: (data, 2) for name, data in JPEGS.items()},
}


@pytest.mark.parametrize("name", ENDINGS)
def test_a_file_with_all_its_pixels_needs_no_end_mark(name):
    data, spare = ENDINGS[name]
    whole = read_rows(data)
    assert [read_rows(data[:-lost]) for lost in range(1, spare + 1)] == [whole] * spare


@pytest.mark.parametrize("name", [*FILES, *JPEGS])
def test_a_cut_off_file_never_gives_a_partial_picture(name):
    data = (FILES | JPEGS)[name]
    whole = read_rows(data)
    for length in range(len(data)):
        try:
            read = read_rows(data[:length])
            # Nothing in a GIF file says how many frames it has.
            assert read == (whole[: len(read)] if name == "gif" else whole)
        except AtlasError as error:
            assert ";" in str(error), "the way out is missing"


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randrange(len(data))
        replaced, inserted = rng.choice([(1, 1), (1, 1), (1, 1), (2, 2), (4, 4), (1, 0), (0, 1)])
        data[at : at + replaced] = [rng.choice([0, 1, 2, 128, 255, rng.randrange(256)])] * inserted
    return with_fixed_crcs(data) if data.startswith(b"\x89PNG") else bytes(data)


def with_fixed_crcs(data):
    """So that the damage gets past the checksums, to the code behind them."""
    at = 8
    while (end := at + 8 + int.from_bytes(data[at : at + 4])) + 4 <= len(data):
        struct.pack_into(">I", data, end, zlib.crc32(data[at + 4 : end]))
        at = end + 4
    return bytes(data)


def is_read(data):
    try:
        header = read_header(data)
        assert len(header.durations) == (header.steps if header.steps > 1 else 0)
        assert all(tag.steps and max(tag.steps) < header.steps for tag in header.tags)
        if header.width * header.height <= 100_000:
            shapes = [(picture.mode, picture.size) for picture in read_steps(data)]
            assert shapes == [("RGBA", (header.width, header.height))] * header.steps
    except AtlasError:
        return False
    return True


@pytest.mark.parametrize("count", slow_after(1, [40, 1500]))
@pytest.mark.parametrize("name", FILES)
def test_any_mutation_gives_pictures_or_an_atlas_error(name, count):
    rng = random.Random(name)
    assert {is_read(mutated(FILES[name], rng)) for _ in range(count)} == {False, True}
