"""What SDL2 and pygame draw from a packed atlas is the source art."""

import json
import random
import shutil
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageOps

from atlaspack import runtime
from tests import support
from tests.runtimes.manuals import listing
from tests.runtimes.split_art import SPLIT_FLAGS, assert_varied, split_pictures
from tests.runtimes.toolchains import PROGRAMS, SDL_PACKAGES, build_atlas, compile_c, run
from tests.support import slow_after

SIDE, BACKGROUND = 96, (40, 90, 160)  # as in draw_sdl.c
STILLS = {"atlaspack.toml": "files = [{ match = '*', stills = true }]"}  # only first frames are drawn

# The alphas in the art, the build's --alpha, and how far a blended channel may be from Pillow's.
VARIANTS = {
    "exact": ((0, 255, 255), "clear", 0),
    "translucent": ((0, 60, 128, 255), "clear", 3),
    "premultiplied": ((0, 60, 128, 255), "premultiply", 3),
}


@dataclass(frozen=True)
class Packed:
    metadata: Path
    pictures: dict
    tolerance: int


def noise(rng, size, alphas):
    """Pixels that differ under any rotation or flip, inside uneven transparent margins."""
    pixels = bytes(v for _ in range(size[0] * size[1]) for v in (*rng.randbytes(3), rng.choice(alphas)))
    return ImageOps.expand(Image.frombytes("RGBA", size, pixels), tuple(rng.randrange(5) for _ in range(4)))


@pytest.fixture(scope="module", params=slow_after(2, ["split", "premultiplied", "exact", "translucent"]))
def packed(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawing")
    return pack_split(folder) if request.param == "split" else pack_whole(folder, *VARIANTS[request.param])


def pack_split(folder):
    """The pixels are half-transparent, so one that is drawn twice shows as well as one that is missed."""
    pictures = {f"{number}drawn.png": picture for number, picture in enumerate(split_pictures(opaque=False))}
    pictures["whole.png"] = support.noise(6, 7)
    build_atlas(
        support.save(folder / "art", pictures | STILLS), folder, "--anchor", "bottom-center", *SPLIT_FLAGS
    )
    assert_varied(support.Packed(folder / "atlas.json"))
    return Packed(folder / "atlas.json", pictures, 3)


def pack_whole(folder, alphas, alpha_mode, tolerance):
    rng = random.Random(4)
    # The tall ones fit the page only when rotated.
    sizes = [(5, 37), (6, 36), (1, 35), (9, 34), (37, 4), (1, 1)]
    sizes += [(rng.randint(2, 25), rng.randint(2, 25)) for _ in range(18)]
    pictures = {"blank.png": Image.new("RGBA", (7, 9))}
    for number, size in enumerate(sizes):
        pictures[f"{number}drawn.png"] = picture = noise(rng, size, alphas)
        pictures[f"{number}mirrored.png"] = ImageOps.mirror(picture)
    support.save(folder / "art", pictures | STILLS)
    flags = ["--rotate", "--flip", "--max-size", "48x32", "--anchor", "bottom-center", "--alpha", alpha_mode]
    build_atlas(folder / "art", folder / "data", "--image-dir", folder / "pagés", *flags)

    atlas = json.loads((folder / "data/atlas.json").read_text(encoding="utf-8"))
    assert len(atlas["images"]) >= 3
    assert len({(frame["rotated"], frame["flipped"]) for frame in atlas["frames"].values()}) == 4
    return Packed(folder / "data/atlas.json", pictures, tolerance)


def assert_drawn(packed, folder, how):
    for name, picture in packed.pictures.items():
        anchor_y = picture.height if how == "anchor" else picture.height // 2
        expected = Image.new("RGB", (SIDE, SIDE), BACKGROUND)
        expected.paste(picture, (SIDE // 2 - picture.width // 2, SIDE // 2 - anchor_y), picture)
        with Image.open(folder / f"{name}.{how}.bmp") as drawn:
            difference = ImageChops.difference(drawn.convert("RGB"), expected)
        assert max(high for _, high in difference.getextrema()) <= packed.tolerance, (name, how)


@pytest.fixture(scope="module")
def draw_sdl(tmp_path_factory, pytestconfig):
    sanitize = pytestconfig.getoption("--slow")
    return cache(
        lambda language: compile_c(
            PROGRAMS / "draw_sdl.c", tmp_path_factory.mktemp("sdl"), SDL_PACKAGES, language, sanitize
        )
    )


@pytest.mark.parametrize("language", slow_after(1, ["c", "c++"]))
def test_sdl_draws_the_source_frames(packed, draw_sdl, language, tmp_path):
    run([draw_sdl(language), packed.metadata, tmp_path])
    assert_drawn(packed, tmp_path, "anchor")
    assert_drawn(packed, tmp_path, "centered")


def test_sdl_names_a_file_that_is_missing_or_from_another_build(draw_sdl, tmp_path):
    images = [{"file": name, "w": 8, "h": 8} for name in ("good.png", "bad.png")]
    atlas = {"format": "atlaspack", "version": 1, "images": images, "frames": {}}
    (tmp_path / "atlas.json").write_text(json.dumps(atlas))
    Image.new("RGBA", (8, 8)).save(tmp_path / "good.png")
    assert "open gone.json" in run([draw_sdl("c"), "gone.json", "."], cwd=tmp_path, status=1).stderr
    command = [draw_sdl("c"), "atlas.json", "."]
    assert "atlas.json: image 1: bad.png: " in run(command, cwd=tmp_path, status=1).stderr
    Image.new("RGBA", (8, 4)).save(tmp_path / "bad.png")
    assert "bad.png is 8x4, not 8x8" in run(command, cwd=tmp_path, status=1).stderr


DRAW_EVERY_SEQUENCE = f"""
import sys
screen = pygame.display.set_mode(({SIDE}, {SIDE}))
atlas = Atlas.load(sys.argv[1])
pictures = load_pictures(atlas)
for sequence in atlas.sequences:
    sprite = Sprite(atlas, sequence.set, sequence.animation, sequence.orientation)
    sprite.x = sprite.y = {SIDE // 2 + 0.75}
    screen.fill({BACKGROUND})
    draw(screen, pictures, sprite)
    pygame.image.save(screen, sprite.frame.name + ".anchor.bmp")
"""


def test_the_python_manual_draws_the_source_frames(packed, tmp_path):
    pytest.importorskip("pygame")
    manual = listing("__init__.py", "Loading and drawing")
    shutil.copy(runtime.__file__, tmp_path / "atlaspack_runtime.py")
    (tmp_path / "manual.py").write_text(manual + DRAW_EVERY_SEQUENCE, encoding="utf-8")
    run([sys.executable, "manual.py", packed.metadata], cwd=tmp_path)
    assert_drawn(packed, tmp_path, "anchor")
