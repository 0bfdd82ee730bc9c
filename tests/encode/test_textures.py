import io
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from atlaspack.encode.textures.table import CONTAINERS, ENCODINGS, TextureOptions, texture_memory
from atlaspack.encode.textures.texture import decode_texture, encode_texture
from atlaspack.imaging.drawing import Drawing, Tile
from atlaspack.util.geometry import Rect, Size
from atlaspack.util.progress import SILENT
from tests.encode.texture_files import read_texture
from tests.support import slow_after

PAIRS = [(encoding, name) for name, container in CONTAINERS.items() for encoding in container.encodings]
LOSSY = [encoding for encoding in ENCODINGS if encoding != "rgba8"]
PLAIN = TextureOptions(encoding="rgba8", container="ktx")


def encode(pixels, areas=(), workers=1, **options):
    """The page is two tiles, which meet inside a band."""
    h, w, _ = pixels.shape
    tiles = [Tile(0, top, (w, end - top), pixels[top:end].tobytes()) for top, end in ((0, 5), (5, h))]
    return encode_texture(Drawing(Size(w, h), tiles), PLAIN._replace(**options), areas, workers, SILENT)


def decoded(pixels, **options):
    return decode_texture(encode(pixels, **options).data, PLAIN._replace(**options))


def levels_of(pixels, **options):
    return [level.astype(int) for level in read_texture(encode(pixels, **options).data).levels]


def glow(w=72, h=168):
    """A soft disc off the centre, on colours that differ in every direction."""
    y, x = np.mgrid[:h, :w]
    alpha = np.clip(400 - 10 * np.hypot(x - w / 3, (y - h / 3) / 1.5), 0, 255)
    return np.stack([250 - 2 * x, 20 + y, 10 + x // 2, alpha], axis=2).astype(np.uint8)


def noise(w, h):
    return np.random.default_rng(1).integers(0, 256, (h, w, 4), np.uint8)


def premultiplied(pixels):
    pixels = np.asarray(pixels, float)
    return np.dstack([np.round(pixels[..., :3] * pixels[..., 3:] / 255), pixels[..., 3]])


@pytest.mark.parametrize(("encoding", "container"), PAIRS)
def test_every_pair_holds_the_page_and_a_whole_mip_chain(encoding, container):
    data = encode(glow(), encoding=encoding, container=container, mipmaps=True).data
    texture = read_texture(data)
    assert texture.encoding == encoding
    assert [level.shape[0] for level in texture.levels] == [168, 84, 42, 21, 10, 5, 2, 1]
    assert abs(premultiplied(texture.levels[0]) - premultiplied(glow())).mean() < 1.5
    quarter = premultiplied(glow()).reshape(42, 4, 18, 4, 4).mean(axis=(1, 3))
    assert abs(premultiplied(texture.levels[2]) - quarter).mean() < 6
    assert 0 < len(data) - texture_memory(encoding, Size(72, 168), mipmaps=True) < 500
    assert data.startswith(CONTAINERS[container].magic)
    assert b"atlaspack" in data[:500]


@pytest.mark.parametrize("encoding", CONTAINERS["dds"].encodings)
def test_pillow_opens_a_dds_file(encoding):
    data = encode(glow(), encoding=encoding, container="dds", mipmaps=True).data
    assert abs(premultiplied(Image.open(io.BytesIO(data))) - premultiplied(glow())).mean() < 1.5


@pytest.mark.parametrize(
    ("container", "facts"),
    [
        ("ktx", {"KTXorientation": "S=r,T=u"}),
        ("ktx2", {"KTXorientation": "ru", "premultiplied": True}),
        ("dds", {"premultiplied": True}),
    ],
)
def test_a_file_states_its_flip_and_alpha_and_decodes_upright(container, facts):
    options = {"encoding": "bc7", "container": container, "flip": True, "premultiplied": True}
    data = encode(glow(), **options).data
    texture = read_texture(data)
    assert facts.items() <= texture.facts.items()
    assert abs(texture.levels[0] - premultiplied(glow())[::-1]).mean() < 1
    assert abs(premultiplied(decoded(glow(), mipmaps=True, **options)) - premultiplied(glow())).mean() < 1
    assert np.array_equal(decoded(glow(), container=container), glow())


@pytest.mark.parametrize("flip", [False, True])
def test_a_texel_is_the_mean_of_its_own_pixels_weighted_by_alpha(flip):
    pixels = noise(64, 192)
    for number, level in enumerate(levels_of(pixels, mipmaps=True, flip=flip)[1:7], 1):
        side = 2**number
        cells = pixels.astype(float).reshape(192 // side, side, 64 // side, side, 4)
        color = (cells[..., :3] * cells[..., 3:]).sum(axis=(1, 3)) / cells[..., 3:].sum(axis=(1, 3))
        expected = np.dstack([color, cells[..., 3].mean(axis=(1, 3))])
        assert abs((level[::-1] if flip else level) - expected).max() < 0.501


@pytest.mark.parametrize("size", [(45, 23), (1, 40), (44, 6)])
def test_levels_with_odd_sides_still_cover_the_whole_page(size):
    pixels = noise(*size)
    levels = levels_of(pixels, mipmaps=True, is_data=True)
    assert levels[-1].shape == (1, 1, 4)
    for level in levels:
        assert abs(level.mean(axis=(0, 1)) - pixels.mean(axis=(0, 1))).max() < 0.501


def test_bled_colour_reaches_lower_levels_without_tinting_what_is_visible():
    pixels = np.zeros((8, 16, 4), np.uint8)
    pixels[:, :9] = 0, 200, 0, 0
    pixels[:4, :4] = 200, 0, 0, 64
    assert levels_of(pixels, mipmaps=True)[3].tolist() == [[[200, 0, 0, 16], [0, 200, 0, 0]]]


@pytest.mark.parametrize("encoding", LOSSY)
def test_transparent_blocks_stay_transparent_and_keep_their_colour_beside_visible_pixels(encoding):
    side = ENCODINGS[encoding].block
    pixels = np.full((32 * side, 12 * side, 4), (201, 101, 51, 0), np.uint8)
    top, bottom = 8 * side, 16 * side  # the bottom is where two bands meet
    pixels[top:bottom, 4 * side : 8 * side, 3] = 255
    (level,) = levels_of(pixels, encoding=encoding)
    assert not level[pixels[..., 3] == 0, 3].any()
    around = level[top - 1 : bottom + 1, 4 * side - 1 : 8 * side + 1, :3]
    assert abs(around - (201, 101, 51)).max() <= 8
    assert not level[2 * side : 6 * side, :, :3].max() > 8, "blocks far from the art are not encoded"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_companion_keeps_its_channels_under_zero_alpha(encoding):
    options = {"encoding": encoding, "container": "ktx2", "is_data": True}
    texture = read_texture(encode(glow(), mipmaps=True, **options).data)
    assert abs(texture.levels[0].astype(int) - glow()).mean() < 3
    assert abs(texture.levels[1] - glow().reshape(84, 2, 36, 2, 4).mean(axis=(1, 3))).mean() < 4


def test_a_premultiplied_page_gives_either_alpha():
    page = premultiplied(glow()).astype(np.uint8)
    assert np.array_equal(levels_of(page, page_is_premultiplied=True, premultiplied=True)[0], page)
    assert abs(premultiplied(levels_of(page, page_is_premultiplied=True)[0]) - page).max() <= 1


def test_an_indexed_page_is_stored_in_its_colours():
    page = Drawing(Size(4, 1), [Tile(1, 0, (2, 1), b"\1\2")], palette=bytes(4) + b"abcdefgh")
    (level,) = read_texture(encode_texture(page, PLAIN, [], 1, SILENT).data).levels
    assert level.tobytes() == bytes(4) + b"abcdefgh" + bytes(4)


@pytest.mark.parametrize("options", [{}, {"flip": True}, {"premultiplied": True}, {"is_data": True}])
@pytest.mark.parametrize("encoding", ["bc7", "etc2", "astc6x6"])
def test_the_error_is_that_of_the_decoded_file(encoding, options):
    pixels = noise(48, 144)
    pixels[100:, :, 3] = 0
    areas = [Rect(0, 0, 48, 144), Rect(3, 50, 20, 61), Rect(40, 1, 8, 3)]
    encoded = encode(pixels, areas, encoding=encoding, **options)
    (level,) = read_texture(encoded.data).levels
    level = level[::-1] if "flip" in options else level
    if "is_data" in options:
        counted, difference = np.ones((144, 48), bool), level.astype(int) - pixels
    else:
        counted = (level[..., 3] | pixels[..., 3]) > 0
        difference = (level if "premultiplied" in options else premultiplied(level)) - premultiplied(pixels)
    for (x, y, w, h), error in zip(areas, encoded.area_errors, strict=True):
        squares = difference[y : y + h, x : x + w][counted[y : y + h, x : x + w]] ** 2
        # Decoders may round ASTC differently.
        assert error == pytest.approx((squares.sum(), squares.size), rel=0.02 if "astc" in encoding else 0)
        assert error.psnr == pytest.approx(10 * np.log10(255**2 / squares.mean()), abs=0.1)
    assert encoded.error == encoded.area_errors[0]


@pytest.mark.parametrize("encoding", ["astc6x6", "astc8x8"])
def test_a_page_may_end_inside_an_astc_block(encoding):
    options = {"encoding": encoding, "flip": True, "mipmaps": True}
    encoded = encode(glow(70, 163), **options)
    assert encoded.error.psnr > 35
    for picture in read_texture(encoded.data).levels[0][::-1], decoded(glow(70, 163), **options):
        assert abs(premultiplied(picture) - premultiplied(glow(70, 163))).mean() < 1.5


def test_plain_rgba_has_no_error():
    assert encode(glow()).error.psnr is None


@pytest.mark.parametrize("encoding", ["bc7", "astc4x4"])
def test_more_effort_gives_less_error(encoding):
    fast, normal, best = (
        encode(noise(48, 48), encoding=encoding, effort=effort, is_data=True).error.total
        for effort in ("fast", "normal", "best")
    )
    assert fast > normal > best


@pytest.mark.parametrize("encoding", slow_after(2, ["bc7", "etc2", "astc4x4"]))
def test_the_bytes_do_not_depend_on_the_workers(encoding):
    pixels = np.zeros((1024, 1024, 4), np.uint8)  # large enough for worker processes
    pixels[:, :16] = noise(16, 1024)
    one, several = (encode(pixels, workers=n, encoding=encoding, mipmaps=True) for n in (1, 3))
    assert one == several


def test_a_companion_s_texture_is_never_premultiplied_or_srgb(pack):
    files = dict.fromkeys(["a.png", "a_n.png"], Image.fromarray(glow()))
    pack(files, "--companion _n --texture rgba8.ktx2 --texture-alpha premultiplied")
    textures = [read_texture(Path(f"out/{name}.rgba8.ktx2").read_bytes()) for name in ("atlas", "atlas_n")]
    assert [texture.facts["premultiplied"] for texture in textures] == [True, False]
    assert [texture.facts["srgb"] for texture in textures] == [True, False]


def test_a_missing_library_is_named_with_the_commands_that_add_it(refused, monkeypatch):
    monkeypatch.setitem(sys.modules, "astc_encoder", None)  # as if it were not installed
    said = refused({"a.png": Image.fromarray(glow())}, "--texture bc7 --texture astc4x4")
    assert "textures in astc4x4 need" in said
    assert "`pip install astc-encoder-py`" in said
    assert "`pipx inject atlaspack astc-encoder-py`" in said
