"""A rebuild takes unchanged frames from the last pages. test_random_edits.py checks the results."""

import os
import shutil
import struct
import zlib
from hashlib import sha256
from pathlib import Path

import pytest
from PIL import Image

from tests.pieces.art import portraits
from tests.support import Packed, noise, reseal, save, slow_after, snapshot, visible

ART = {f"run_{n}.png": noise(12, 12, n) for n in range(8)}


def assert_as_fresh(cli, flags):
    shutil.rmtree("fresh", ignore_errors=True)
    cli(f"build art -o fresh {flags}")
    assert snapshot("out") == snapshot("fresh")


def swap_unseen(name, picture):
    """Repaints a file, and makes the lock say that it was like that already. Only decoding it would show."""
    path = Path("art", name)
    before = sha256(path.read_bytes()).hexdigest()[:16]
    picture.save(path)
    reseal(Path("out/atlas.lock").read_text().replace(before, sha256(path.read_bytes()).hexdigest()[:16]))


@pytest.mark.parametrize(
    ("flags", "is_decoded"),
    [
        *((flags, False) for flags in ("", "--rotate --flip --extrude 1", "--alpha bleed", "--pieces 4")),
        *((flags, False) for flags in ("--image-format webp", "--texture rgba8 --mip-levels 1")),
        *((flags, True) for flags in ("--full", "--force", "--alpha keep")),
    ],
)
def test_a_new_layout_decodes_only_the_new_file(pack, flags, is_decoded):
    flags += " --effort fast"
    pack(ART | portraits(3, 30, 40), flags)
    swap_unseen("run_3.png", other := noise(12, 12, "other"))
    packed = pack({"boss.png": noise(33, 21)}, flags)
    assert visible(packed.picture("run_3.png")) == visible(other if is_decoded else ART["run_3.png"])


def test_a_file_that_was_only_saved_again_changes_no_page(cli, pack):
    pack(ART)
    ART["run_3.png"].save("art/run_3.png", compress_level=0)
    cli("check art -o out")


def test_equal_frames_that_change_places_change_no_page(cli, pack):
    pack(dict.fromkeys(ART, noise(12, 12)), "--no-dedupe")
    Path("art/run_0.png").rename("art/run_99.png")
    assert "atlas.png" not in cli("check art -o out --no-dedupe", code=1).out


@pytest.mark.parametrize("densities", [["@2x"], ["", "@2x"]])
def test_frames_that_are_named_after_another_file_keep_their_places(cli, densities):
    flags = "--scale 2 --keep-layout --max-size 26x512"
    for density in densities:
        side = 24 if density else 12
        save("art", {f"{name}{density}.png": noise(side, side, name) for name in "abcde"})
    cli(f"build art -o out {flags}")
    before = Packed("out/atlas@2x.json")
    _, x, y, w, h = before.place("b.png")
    for density in densities:
        os.remove(f"art/b{density}.png")
    cli(f"build art -o out {flags}")
    after = Packed("out/atlas@2x.json")
    assert all(after.place(name) == before.place(name) for name in after.frames)
    assert not after.page().crop((x, y, x + w, y + h)).getbbox()
    cli(f"check art -o out --full {flags}")


@pytest.mark.parametrize("flags", slow_after(1, ["--image-format webp --quality 80", "--colors 16"]))
def test_a_lossy_page_is_no_source_of_pixels(cli, pack, flags):
    pack(ART, flags)
    pack({"run_7.png": noise(12, 12, "repainted")}, flags)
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
