"""The preview shows textures and lossy pages as they will ship."""

import json

import pytest
from PIL import Image, ImageChops

from tests.in_process import run
from tests.support import Packed, noise, save

ROCK = noise(16, 12)


def largest_difference(one, other):
    assert one.size == other.size
    return max(high for _, high in ImageChops.difference(one, other).getextrema())


def area_of(packed, name):
    _, x, y, w, h = packed.place(name)
    return x, y, x + w, y + h


def test_both_views_switch_between_the_page_and_each_texture(tab, tmp_path):
    decoder = pytest.importorskip("texture2ddecoder")
    pytest.importorskip("ispc_texcomp")
    save(tmp_path, {"art/rock.png": ROCK, "art/rock_normal.png": noise(16, 12, 1)})
    options = "art", "--companion", "_normal", "--texture", "bc3.dds", "--texture", "rgba8", "--texture-flip"
    [atlas] = json.loads(run("build", *options, "--json", cwd=tmp_path).stdout)["atlases"]
    psnrs = {report["file"]: report["psnr"] for report in atlas["textures"]}
    packed = Packed(tmp_path / "atlas.json")
    size, area = packed.sizes[0], area_of(packed, "rock.png")

    def decoded(file):
        blocks = (tmp_path / file).read_bytes()[-size[0] * size[1] :]
        return Image.frombytes("RGBA", size, decoder.decode_bc3(blocks, *size), "raw", "BGRA", 0, -1).crop(
            area
        )

    tab.preview(tmp_path, *options)
    tab.hide_overlays()
    assert tab.texts("#stage-encodings button") == ["PNG", "bc3.dds", "rgba8.ktx"]
    assert tab.shows(ROCK)
    tab.show_encoding("bc3.dds")
    # Decoders may round a block's colours differently.
    assert largest_difference(tab.picture(), decoded("atlas.bc3.dds")) <= 1
    assert largest_difference(tab.picture(), ROCK) > 50
    memory, error = f"{size[0] * size[1]} bytes", f"{psnrs['atlas.bc3.dds']:.1f} dB"
    assert tab.text("#stage-encodings p") == f"atlas.bc3.dds · {memory} on the GPU · {error}"

    tab.press("2")
    assert largest_difference(tab.picture("#page").crop(area), decoded("atlas.bc3.dds")) <= 1
    assert tab.texts("#costs [aria-pressed=true] span")[2:] == [memory, error]
    assert tab.texts("#worst dd") == ["rock.png"]
    assert tab.texts("#figures dd")[2] == f"{2 * size[0] * size[1]} bytes"
    tab("dispatchEvent", "#page-list button >> nth=1", "click")
    assert largest_difference(tab.picture("#page").crop(area), decoded("atlas_normal.bc3.dds")) <= 1

    tab.press("t", "1")
    tab("waitForSelector", "#stage-encodings p:has-text('exact')")
    assert tab.shows(ROCK)


def test_a_lossy_page_is_shown_as_it_ships_beside_its_original(tab, tmp_path):
    options = "art", "--image-format", "webp", "--quality", 20
    run("build", *options, cwd=save(tmp_path, {"art/rock.png": ROCK}))
    shipped = Packed(tmp_path / "atlas.json").picture("rock.png")
    assert largest_difference(shipped, ROCK) > 50
    tab.preview(tmp_path, *options)
    tab.hide_overlays()
    assert largest_difference(tab.picture(), shipped) <= 1
    tab.show_encoding("Original")
    assert tab.shows(ROCK)
