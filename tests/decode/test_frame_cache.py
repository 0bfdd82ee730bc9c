"""Art that does not fit --frame-cache is decoded again for each page, and gives the same atlas."""

import os
import random
import subprocess
import sys
import tracemalloc
import zlib

import pytest
from PIL import Image, ImageOps

from tests.pack.test_properties import as_flags, some_art, some_settings
from tests.support import noise, save, slow_after, snapshot

# Runs a build in which a file is overwritten just before it is opened for the Nth time.
DISTURBED_BUILD = """
import os, shutil, sys
from atlaspack.cli import run
name, left = sys.argv[1], int(sys.argv[2])
def overwrite_in_time(event, arguments):
    global left
    if event == "open" and os.path.basename(str(arguments[0])) == name:
        left -= 1
        if left == 0:
            shutil.copyfile("other.png", arguments[0])
sys.addaudithook(overwrite_in_time)
sys.exit(run(["build", *sys.argv[3:]]))
"""
SVG_SHEET = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10">'
    '<circle cx="5" cy="5" r="4" fill="red"/><circle cx="15" cy="5" r="4" fill="blue"/></svg>'
)


def same_whatever_the_cache(cli, flags, caches=("--frame-cache 0 -j 1", "--frame-cache 0 -j 3")):
    cli(f"build art -o out {flags}")
    for number, cache in enumerate(caches):
        cli(f"build art -o out{number} {flags} {cache}")
        assert snapshot(f"out{number}") == snapshot("out")
        cli(f"check art -o out {flags} {cache} --full")


@pytest.mark.parametrize("seed", slow_after(1, range(24)))
def test_any_settings(cli, seed):
    chance = random.Random(seed)
    flags = as_flags(some_settings(chance) | {"pieces": 1})
    save("art", some_art(chance, 16))
    extra = chance.choice(["", "--companion _n", "--scale 1 --scale 0.5", "--image-url {file}?v={hash}"])
    same_whatever_the_cache(cli, f"{flags} {extra}")


def test_sheets_and_animated_files_over_several_pages(cli):
    steps = [noise(12, 12, step % 5).convert("P") for step in range(8)]
    save(
        "art",
        {
            "sheet.png": noise(48, 24),
            "atlaspack.toml": '[[files]]\nmatch = "*.png"\ngrid = { cell = [12, 12] }',
        },
    )
    steps[0].save("art/spin.gif", save_all=True, append_images=steps[1:])
    same_whatever_the_cache(cli, "--max-size 32 --group none")


def test_a_vector_sheet_is_drawn_alike_for_each_page(cli):
    """Only one region is cut through a pixel at this scale, and that decides how the whole file is drawn."""
    rules = '[[files]]\nmatch = "*.svg"\nregions = { a = [0, 0, 10, 10], b = [11, 1, 9, 9] }'
    save("art", {"sheet.svg": SVG_SHEET, "atlaspack.toml": rules})
    same_whatever_the_cache(cli, "--read svg --scale 1.5 --max-size 18 --group none")


def test_outlines_and_visible_boxes(cli):
    rules = '[[sequences]]\noutline = 6\nboxes = { body = "visible" }'
    save("art", some_art(random.Random(1), 16) | {"atlaspack.toml": rules})
    same_whatever_the_cache(cli, "--flip --scale 1 --scale 0.5 --effort fast")
    assert b'"outline"' in snapshot("out")["atlas.json"]


def test_duplicates_are_found_where_only_some_frames_are_held(cli):
    pictures = [noise(16, 16, n).resize((300, 300), Image.Resampling.NEAREST) for n in range(4)]
    pictures += [*pictures, *map(ImageOps.mirror, pictures)]
    save("art", {f"walk_{n}.png": picture for n, picture in enumerate(pictures)})
    same_whatever_the_cache(cli, "--flip --max-size 700", ["--frame-cache 1"])
    assert "8 duplicates" in cli("build art -o out --flip --force --frame-cache 1").out


def test_frames_with_one_checksum_stay_apart(pack):
    def with_zero_crc(start):
        return Image.frombytes("RGBA", (3, 1), start + zlib.crc32(start).to_bytes(4, "little"))

    frames = {f"{n}.png": with_zero_crc(bytes([n, 0, 0, 255] * 2)) for n in (1, 2)}
    assert len({zlib.crc32(frame.tobytes()) for frame in frames.values()}) == 1
    packed = pack(frames, "--frame-cache 0 --alpha keep --no-trim")
    assert packed.place("1.png") != packed.place("2.png")


@pytest.mark.slow
def test_a_file_that_changes_between_the_two_reads_writes_nothing(pack):
    def save_large():
        save(".", {"other.png": noise(8, 8, "other"), "art/a.png": noise(8, 8, "a")})
        os.truncate("art/a.png", 20 << 20)  # too large to stay in memory after it is hashed

    pack({"b.png": noise(8, 8)})
    before = snapshot("out")
    save_large()
    # It is read for its hash, its size and its pixels, and then again for its page.
    command = [sys.executable, "-c", DISTURBED_BUILD, "a.png", "4", "art", "-o", "out", "-j", "1"]
    failed = subprocess.run([*command, "--frame-cache", "0"], capture_output=True, text=True, check=False)
    assert failed.returncode == 2
    assert "a.png: changed while it was being read; build again" in failed.stderr
    assert snapshot("out") == before
    save_large()
    subprocess.run(command, capture_output=True, check=True)  # a frame that is held is not read again


@pytest.mark.slow
@pytest.mark.parametrize("flags", ["", "--companion _n --scale 1 --scale 0.5", "--texture bc3"])
def test_memory_does_not_follow_the_amount_of_art(cli, flags):
    def peak_of(command):
        tracemalloc.start()
        cli(f"{command} art -o out --max-size 512 --frame-cache 1 -j 1 --alpha clear --effort fast {flags}")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    def peaks_with(count):
        names = [f"still{chr(97 + n // 26)}{chr(97 + n % 26)}{end}" for n in range(count) for end in ends]
        save("art", {f"{name}.png": noise(25, 25, name).resize((250, 250), 0) for name in names})
        cold = peak_of("build --force")
        save("art", {f"{names[0]}.png": noise(25, 24, count).resize((250, 250), 0)})
        return cold, peak_of("build"), peak_of("check --full")

    ends = ["", "_n"] if "_n" in flags else [""]
    save("art", {"atlaspack.toml": '[[sequences]]\nboxes = { body = "visible" }'})
    peaks_with(4)  # imports
    for few, many in zip(peaks_with(12), peaks_with(60), strict=True):
        assert many < few + 2e6 * len(ends)  # the 48 more frames have 12 MB of pixels in each plane
