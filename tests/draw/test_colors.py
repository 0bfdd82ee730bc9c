"""`--colors` and `--dither`."""

import os
import re
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.support import Packed, noise, reseal, run, save, slow_after, visible

ALPHA_MODES = ["clear", "keep", "bleed", "premultiply"]


def painted(side=48, seed=0):
    return noise(4, 4, seed).resize((side, side), Image.Resampling.BICUBIC)


def glow(side=48):
    """An opaque core that fades to a wide veil of alpha 1, in a transparent margin that has colour."""
    y, x = np.mgrid[:side, :side] - side // 2
    alpha = np.maximum(1, np.minimum(255, 4000 // (1 + x * x + y * y) - 8))
    alpha[:, :3] = 0
    picture = painted(side, seed=1)
    picture.putalpha(Image.fromarray(alpha.astype(np.uint8)))
    return picture


def channels(picture):
    return np.asarray(picture).astype(int)


def drawn(picture):
    return channels(Image.frombytes("RGBA", picture.size, picture.convert("RGBa").tobytes()))


def rms(differences):
    return np.sqrt(np.mean(np.square(differences)))


@pytest.mark.parametrize("dither", ["", "--dither"])
@pytest.mark.parametrize("alpha", ALPHA_MODES)
@pytest.mark.parametrize("colors", slow_after(1, [40, 2]))
def test_transparent_faint_and_opaque_pixels_stay_so(pack, colors, alpha, dither):
    files = {"glow.png": glow(), "paint.png": painted()}
    packed = pack(files, f"--colors {colors} --alpha {alpha} --no-trim --border 3 {dither}")
    for name, picture in files.items():
        old, new = channels(picture)[..., 3], channels(packed.picture(name))[..., 3]
        assert (new[old == 0] == 0).all()
        assert (new[old == 255] == 255).all()
        assert (new <= 2 * old + 1).all()
    page = channels(packed.page())
    assert not page[0, :, 3].any()
    assert len(packed.page().getcolors()) <= colors
    if alpha == "premultiply":
        assert (page[..., :3] <= page[..., 3:]).all()
    if alpha == "clear":
        assert not page[page[..., 3] == 0].any()


def test_a_faint_veil_is_kept_where_there_is_room(pack):
    new = channels(pack({"a.png": glow(), "b.png": painted()}, "--colors 256 --alpha clear").picture("a.png"))
    assert set(new[channels(glow())[..., 3] == 1][:, 3]) == {1}


@pytest.mark.parametrize("colors", slow_after(1, [8, 64, 256]))
def test_the_error_is_below_pillows_and_is_reported(pack, colors):
    picture = painted(96)
    packed = pack({"a.png": picture}, f"--colors {colors}")
    errors = channels(packed.page()) - channels(picture)
    pillows = picture.convert("RGB").quantize(colors, dither=Image.Dither.NONE).convert("RGBA")
    assert rms(errors) < 0.95 * rms(channels(pillows) - channels(picture))
    assert f"{rms(errors):.1f} (RMS) and at most {abs(errors).max()} of 255" in packed.out


def test_the_error_of_a_faint_pixel_counts_as_it_is_drawn(pack):
    packed = pack({"a.png": glow()}, "--colors 16 --no-trim")
    worst = abs(drawn(packed.page()) - drawn(glow())).max()
    assert int(re.search(r"at most (\d+)", packed.out)[1]) == worst


def test_a_small_frame_keeps_its_own_colour(pack):
    grey = Image.merge(
        "RGB", [band.point(lambda value: 96 + value // 4) for band in noise(300, 300).split()[:3]]
    )
    packed = pack({"grey.png": grey, "eye.png": Image.new("RGB", (3, 3), "red")}, "--colors 256")
    assert packed.picture("eye.png").getcolors() == [(9, (255, 0, 0, 255))]


def test_hidden_colours_take_only_the_entries_that_are_left(pack):
    picture = noise(40, 40)
    picture.putalpha(0)
    picture.paste(noise(6, 10), (9, 9))
    page = pack({"a.png": picture}, "--colors 64 --alpha keep --no-trim").page()
    assert page.crop((9, 9, 15, 19)).tobytes() == noise(6, 10).tobytes()
    assert len(page.getcolors()) == 64


def test_bled_colours_get_a_small_share(pack):
    packed = pack({"a.png": painted().crop((-1, -1, 200, 200))}, "--colors 64 --alpha bleed --border 1")
    assert sum(color[3] == 0 for _, color in packed.page().getcolors()) == 4
    page = channels(packed.page())[..., :3]
    assert rms(page[0] - page[1]) < rms(page[1]) / 2  # nearer to the edge than black would be


def test_frames_with_nothing_visible(pack):
    picture = noise(20, 20)
    picture.putalpha(0)
    page = pack({"a.png": picture}, "--colors 4 --alpha keep --no-trim --dither").page()
    assert [color[3] for _, color in page.getcolors()] == [0] * 4


def test_colours_that_fit_are_neither_changed_nor_dithered(pack):
    picture = noise(8, 8, opaque=False)
    assert pack({"a.png": picture}, "--colors 64 --dither").page().tobytes() == picture.tobytes()


def test_dithering_hides_the_bands_of_a_gradient(pack):
    ramp = Image.linear_gradient("L").resize((16, 256)).convert("RGBA")

    def banding(flags):
        page = pack({"a.png": ramp}, f"--colors 6 {flags}").page()
        return rms((channels(page.reduce(8)) - channels(ramp.reduce(8)))[3:-3, :, 0])

    assert banding("--dither") < banding("") / 4


def test_what_stands_still_is_dithered_alike_however_it_is_trimmed_or_rotated(pack):
    files = {}
    for number in range(7):
        files[f"go{number}.png"] = frame = Image.new("RGBA", (70, 40))
        frame.paste(painted().crop((0, 0, 45, 20)), (20, 15))
        frame.putpixel((2 * number, number), (255, 255, 255, 255))
    packed = pack(files, "--colors 8 --dither --rotate --max-size 120 --extrude 2")
    assert {frame["rotated"] for frame in packed.frames.values()} == {False, True}
    assert len({packed.picture(name).crop((20, 15, 65, 35)).tobytes() for name in files}) == 1


def test_the_ring_around_a_piece_is_dithered_as_the_frame_is(pack):
    picture = painted(96)
    picture.paste(0, (21, 0, 96, 75))
    packed = pack({"a.png": picture}, "--colors 40 --dither --pieces 4 --border 1")
    whole, pieces = packed.picture("a.png"), packed.frames["a.png"]["pieces"]
    assert len(pieces) > 1
    for piece in pieces:
        (x, y, w, h), (left, top) = map(piece["rectangle"].get, "xywh"), map(piece["offset"].get, "xy")
        box = max(left - 1, 0), max(top - 1, 0), min(left + w + 1, 96), min(top + h + 1, 96)
        on_page = packed.page().crop(
            [edge + shift for edge, shift in zip(box, (x - left, y - top) * 2, strict=True)]
        )
        assert visible(on_page) == visible(whole.crop(box))


def test_extrusion_repeats_the_dithered_edge(pack):
    page = channels(pack({"a.png": painted()}, "--colors 8 --dither --extrude 2").page())
    assert (page == np.pad(page[2:-2, 2:-2], ((2, 2), (2, 2), (0, 0)), "edge")).all()


def test_a_full_check_notices_other_pixels_than_went_into_the_page(pack, cli):
    pack({"a.png": painted()}, "--colors 40")
    old_hash = sha256(Path("art/a.png").read_bytes()).hexdigest()[:16]
    save("art", {"a.png": painted(seed=2)})
    new_hash = sha256(Path("art/a.png").read_bytes()).hexdigest()[:16]
    reseal(Path("out/atlas.lock").read_text().replace(old_hash, new_hash))
    cli("check art -o out --colors 40")
    cli("check art -o out --colors 40 --full", code=1)


def test_a_reduced_page_may_be_recompressed(pack, cli):
    pack({"a.png": painted(), "b.png": glow()}, "--colors 40 --dither")
    with Image.open("out/atlas.png") as page:
        page.load()
    page.save("out/atlas.png", compress_level=1)
    cli("check art -o out --colors 40 --dither --full")


def test_dither_needs_colors(refused):
    assert "--colors" in refused({"a.png": painted()}, "--dither")


@pytest.mark.parametrize(
    "environment", slow_after(1, [{"OPENBLAS_CORETYPE": "NEHALEM", "OPENBLAS_NUM_THREADS": "1"}, {}])
)
def test_every_machine_gives_these_pixels(tmp_path, environment):
    """If they change on purpose, raise DRAWING in store/lock.py."""
    save(tmp_path / "art", {"a.png": noise(90, 90, opaque=False)})
    done = run(
        "build", "art", "-o", "out", "--colors", 24, "--dither", cwd=tmp_path, env=os.environ | environment
    )
    assert done.returncode == 0, done.stderr
    assert sha256(Packed(tmp_path / "out/atlas.json").page().tobytes()).hexdigest()[:16] == "68804f4778f82bb3"
