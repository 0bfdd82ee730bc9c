"""What a rebuild decodes and encodes. test_random_edits.py shows that the results are right."""

import io
import os
import shutil
import struct
import zlib
from pathlib import Path

import png as pypng
import pytest
from PIL import Image

from atlaspack.building import pipeline
from atlaspack.decode import sprites
from atlaspack.draw import changes
from atlaspack.encode import png
from atlaspack.encode.textures import blocks
from atlaspack.imaging.readers import png_pixels
from tests.pieces.art import portraits, with_face
from tests.support import ROOT, Packed, noise, save, snapshot, visible

ART = {f"run_{n}.png": noise(12, 12, n) for n in range(30)}
TALL = "--max-size 56x512 --jobs 1"


class Work:
    def __init__(self):
        self.decoded, self.bands, self.blocks, self.plans, self.compared = [], 0, 0, 0, 0


@pytest.fixture
def work_of(cli, monkeypatch):
    """Runs a command, and counts the work that it did."""

    def run(command, code=0):
        work = Work()

        def spy(patch, module, name, count):
            real = getattr(module, name)
            patch.setattr(module, name, lambda *given, **named: (count(*given), real(*given, **named))[1])

        def add(name, amount):
            setattr(work, name, getattr(work, name) + amount)

        with monkeypatch.context() as patch:
            spy(patch, sprites, "trim_file", lambda frames: work.decoded.append(frames[0].source.file.name))
            spy(patch, png, "_encode_band", lambda *_: add("bands", 1))
            spy(patch, blocks, "compress", lambda _, strip, __: add("blocks", strip.shape[1] // 4 - 1))
            spy(patch, pipeline, "plan_atlas", lambda *_: add("plans", 1))
            spy(patch, changes, "_differences", lambda *_: add("compared", 1))
            cli(command, code=code)
        return work

    return run


def assert_as_fresh(cli, flags):
    shutil.rmtree("fresh", ignore_errors=True)
    cli(f"build art -o fresh {flags}")
    assert snapshot("out") == snapshot("fresh")


def test_a_repaint_costs_one_file_and_its_bands(cli, work_of):
    save("art", ART)
    assert work_of(f"build art -o out {TALL}").bands >= 7
    save("art", {"run_7.png": with_face(ART["run_7.png"], "repainted")})
    checked = work_of(f"check art -o out {TALL}", code=1)
    built = work_of(f"build art -o out {TALL}")
    assert checked.decoded == built.decoded == ["run_7.png"]
    assert checked.plans == built.plans == checked.bands == 0
    assert 1 <= built.bands <= 2
    assert_as_fresh(cli, TALL)


def test_a_file_that_was_only_saved_again_changes_no_page(work_of):
    save("art", ART)
    work_of(f"build art -o out {TALL}")
    ART["run_3.png"].save("art/run_3.png", compress_level=0)
    work_of(f"check art -o out {TALL}")
    assert work_of(f"build art -o out {TALL}").bands == 0


def test_one_repainted_cell_of_a_sheet_costs_its_bands(cli, work_of):
    sheet = noise(48, 96)
    save(
        "art", {"sheet.png": sheet, "atlaspack.toml": '[[files]]\nmatch = "*"\ngrid = { cell = [12, 12] }\n'}
    )
    work_of(f"build art -o out {TALL}")
    sheet.putpixel((30, 50), (1, 2, 3, 255))
    sheet.save("art/sheet.png")
    assert work_of(f"build art -o out {TALL}").bands == 1
    assert_as_fresh(cli, TALL)


@pytest.mark.parametrize(
    "flags",
    ["", "--rotate --flip --extrude 1", "--alpha bleed", "--image-format webp", "--pieces 4", "--scale 2"],
)
def test_a_new_layout_decodes_only_the_new_file(cli, work_of, flags):
    save("art", ART | portraits(3, 30, 40))
    work_of(f"build art -o out --jobs 1 {flags}")
    save("art", {"boss.png": noise(33, 21)})
    Path("art/run_0.png").rename("art/walk_0.png")
    assert work_of(f"build art -o out --jobs 1 {flags}").decoded == ["boss.png"]
    assert_as_fresh(cli, flags)


@pytest.mark.parametrize("is_smooth", [False, True], ids=["rows without a filter", "filtered rows"])
def test_a_page_that_is_packed_anew_is_not_compared_band_by_band(cli, work_of, is_smooth):
    stripes = {name: picture.crop((0, 0, 12, 1)).resize((12, 12)) for name, picture in ART.items()}
    save("art", stripes if is_smooth else ART)
    work_of(f"build art -o out {TALL}")
    assert (b"\2" in row_filters("out/atlas.png")) == is_smooth
    save("art", {"boss.png": noise(33, 21)})
    work = work_of(f"build art -o out {TALL}")
    assert work.bands >= 7 and work.compared <= 2
    assert_as_fresh(cli, TALL)


def row_filters(path):
    reader = pypng.Reader(filename=path)
    rows = zlib.decompress(b"".join(body for kind, body in reader.chunks() if kind == b"IDAT"))
    return rows[:: 1 + 4 * Image.open(path).width]


def test_equal_frames_that_change_places_change_no_page(cli, work_of):
    save("art", dict.fromkeys(ART, noise(12, 12)))
    work_of(f"build art -o out --no-dedupe {TALL}")
    Path("art/run_0.png").rename("art/run_99.png")
    assert "atlas.png" not in cli(f"check art -o out --no-dedupe {TALL}", code=1).out
    assert work_of(f"build art -o out --no-dedupe {TALL}").bands == 0


def test_unchanged_sheets_and_marker_layers_are_not_decoded_for_the_plan(cli, monkeypatch):
    marker = Image.new("RGBA", (24, 8))
    marker.putpixel((10, 3), (255, 0, 255, 255))
    rules = '[markers]\nanchor = "#ff00ff"\n[[files]]\nmatch = "run.png"\ngrid = { cell = [8, 8] }\n'
    save("art", {"run.png": noise(16, 8, 0, (0, 0, 8, 0)), "run.points.png": marker, "atlaspack.toml": rules})
    cli("build art -o out")
    save("art", {"rock.png": noise(5, 5)})
    decoded, real = [], png_pixels.decode
    with monkeypatch.context() as patch:
        patch.setattr(png_pixels, "decode", lambda *given: (decoded.append(given[1]), real(*given))[1])
        cli("build art -o out --jobs 1")
    assert (24, 8) not in decoded and (5, 5) in decoded
    assert Packed("out/atlas.json").frames["run.png#1"]["anchor"] == {"x": 2, "y": 3}
    assert_as_fresh(cli, "")


@pytest.mark.parametrize("densities", [["@2x"], ["", "@2x"]])
def test_frames_that_are_named_after_another_file_keep_their_places(cli, work_of, densities):
    flags = "--source-scale name --scale 2 --keep-layout --max-size 26x512 --jobs 1"
    for density in densities:
        side = 24 if density else 12
        save("art", {f"{name}{density}.png": noise(side, side, name) for name in "abcde"})
    cli(f"build art -o out {flags}")
    before = Packed("out/atlas@2x.json")
    _, x, y, w, h = before.place("b.png")
    for density in densities:
        os.remove(f"art/b{density}.png")
    work = work_of(f"build art -o out {flags}")
    after = Packed("out/atlas@2x.json")
    assert all(after.place(name) == before.place(name) for name in after.frames)
    assert not after.page().crop((x, y, x + w, y + h)).getbbox()
    assert work.decoded == []
    cli(f"check art -o out --full {flags}")


def test_a_kept_page_that_grows_keeps_its_bands(work_of):
    save("art", {f"{n}.png": noise(12, 12, n) for n in range(32)})
    work_of(f"build art -o out --keep-layout {TALL}")
    (before,) = Packed("out/atlas.json").sizes
    save("art", {"new.png": noise(12, 12, "new")})
    built = work_of(f"build art -o out --keep-layout {TALL}")
    packed = Packed("out/atlas.json")
    assert packed.sizes[0][1] > before[1]
    assert (built.decoded, built.bands) == (["new.png"], 2)
    assert visible(packed.picture("new.png")) == visible(noise(12, 12, "new"))


@pytest.mark.parametrize("flags", ["--texture bc7", "--texture bc7.ktx2 --mip-levels 2 --texture-flip"])
def test_a_texture_keeps_the_blocks_that_did_not_change(cli, work_of, flags):
    save("art", {f"{n}.png": noise(40, 40, n) for n in range(12)})
    cold = work_of(f"build art -o out --jobs 1 {flags}")
    save("art", {"5.png": with_face(noise(40, 40, 5), "new")})
    built = work_of(f"build art -o out --jobs 1 {flags}")
    assert built.decoded == ["5.png"]
    assert 0 < built.blocks < cold.blocks / 10
    assert_as_fresh(cli, flags)


def test_only_the_frames_of_a_damaged_page_are_decoded(cli, work_of):
    save("art", {f"{name}.png": noise(30, 30, name) for name in "abc"})
    work_of("build art -o out --max-size 40")
    (on_second,) = (name for name, frame in Packed("out/atlas.json").frames.items() if frame["image"] == 1)
    noise(30, 30, "stray").save("out/atlas-1.png")
    assert work_of("build art -o out --max-size 40").decoded == [on_second]
    assert_as_fresh(cli, "--max-size 40")


@pytest.mark.parametrize("flags", ["--full", "--force", "--trim-margin 1"])
def test_what_takes_no_shortcut(work_of, flags):
    save("art", ART)
    cold = work_of(f"build art -o out {TALL}")
    save("art", {"run_7.png": noise(12, 12, "repainted")})
    built = work_of(f"build art -o out {TALL} {flags}")
    assert (len(built.decoded), built.bands) == (len(ART), cold.bands)


@pytest.mark.parametrize("flags", ["--colors 16", "--image-format webp --quality 80"])
def test_a_lossy_page_is_no_source_of_pixels(cli, work_of, flags):
    save("art", ART)
    work_of(f"build art -o out --jobs 1 {flags}")
    save("art", {"run_7.png": noise(12, 12, "repainted")})
    assert len(work_of(f"build art -o out --jobs 1 {flags}").decoded) == len(ART)
    assert_as_fresh(cli, flags)


def test_a_page_that_dropped_hidden_colours_is_found_out(cli):
    """A given palette drops them, yet they keep these two frames apart."""
    frames = {name: Image.new("RGBA", (3, 1), (255, 0, 0, 255)) for name in ("a.png", "b.png", "c.png")}
    for number, frame in enumerate(frames.values()):
        frame.putpixel((1, 0), (number, 9, 9, 0))
    save(".", {"colors.hex": "ff0000\n"})
    flags = "--palette colors.hex --alpha keep"
    for files in ({name: frames[name] for name in ("a.png", "b.png")}, frames):
        save("art", files)
        cli(f"build art -o out {flags}")
    assert_as_fresh(cli, flags)


def test_frames_with_one_checksum_stay_apart(cli):
    """CRC-32 is linear, so changing the pixels by its own polynomial leaves it as it is."""
    first = noise(4, 1)
    change = bytes(7) + struct.pack("<Q", 0x1DB710641) + bytes(1)
    second = Image.frombytes(
        "RGBA", (4, 1), bytes(a ^ b for a, b in zip(first.tobytes(), change, strict=True))
    )
    assert zlib.crc32(first.tobytes()) == zlib.crc32(second.tobytes())
    for files in ({"a.png": first}, {"a.png": second}, {"b.png": first}, {"c.png": noise(2, 2)}):
        save("art", files)
        cli("build art -o out")
        assert_as_fresh(cli, "")


def test_a_lock_of_release_1_costs_one_full_build(work_of):
    shutil.copytree(ROOT / "tests/fixtures/v1", ".", dirs_exist_ok=True)
    frames = sorted(path for path in Path("art").rglob("*.png") if "." not in path.stem)
    decoded = []
    for path in frames[:2]:
        Image.open(io.BytesIO(path.read_bytes())).save(path, compress_level=0)
        decoded.append(len(set(work_of("build --jobs 1").decoded)))
    assert decoded[0] > 5 and decoded[1] == 1
