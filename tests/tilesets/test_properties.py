"""Seeded tilesets among seeded art, under seeded settings."""

import copy
import itertools
import random
import shutil

import pytest
from PIL import Image

from tests.pack.test_properties import MIRROR, as_flags, assert_pixels, some_art, some_settings
from tests.support import Packed, assert_apart, noise, save, slow_after, snapshot, visible
from tests.tilesets.art import (
    assert_tile_set,
    assert_tiles,
    read_native,
    read_tsx,
    rule,
    sheet_of,
    some_tiles,
)


def assert_extruded(packed, tileset, reach):
    page = packed.page(tileset["image"])
    for name in tileset["frames"]:
        _, x, y, w, h = packed.place(name)
        for across, down in itertools.product((-reach, 0, w - 1, w - 1 + reach), (-reach, 1, h - 1 + reach)):
            outer = page.getpixel((x + across, y + down))
            edge = page.getpixel((x + min(max(across, 0), w - 1), y + min(max(down, 0), h - 1)))
            assert outer == edge or outer[3] == edge[3] == 0


def assert_page(packed, tileset, settings):
    (w, h), step = packed.sizes[tileset["image"]], 1 << settings["mip-levels"]
    assert w % settings["multiple-of"] == h % settings["multiple-of"] == 0
    assert w == h or "square" not in settings
    assert w.bit_count() == h.bit_count() == 1 or "power-of-two" not in settings
    reach = max(step, settings["extrude"])
    assert tileset["spacing"] >= settings["padding"]
    for _, x, y, across, down in map(packed.place, tileset["frames"]):
        assert min(x, y, w - x - across, h - y - down) >= settings["border"] + reach
    assert_extruded(packed, tileset, reach)
    tiles = only(packed, tileset["frames"])
    assert_apart(tiles, settings["align"], reach)
    assert_apart(tiles, step, empty_between=1)


def only(packed, names):
    part = copy.copy(packed)
    part.frames = {name: packed.frames[name] for name in names}
    return part


@pytest.mark.parametrize("seed", slow_after(3, range(40)))
def test_any_tilesets_under_any_settings(cli, seed):
    chance = random.Random(f"tiles {seed}")
    settings = some_settings(chance) | {"max-size": "1024"}
    if settings["alpha"] == "premultiply":
        settings["alpha"] = "bleed"
    scale = 2 if seed % 3 == 0 else 1
    flags = f"{as_flags(settings)} -f json -f godot --scale {scale} --scale-filter nearest"
    has_tiled = "square" not in settings  # a square page is too wide for a high sheet
    flags += " -f tiled" * has_tiled
    stem, art = "out/atlas@2x" if scale == 2 else "out/atlas", some_art(chance, 12) if seed % 5 else {}
    tilesets, files, rules = {}, {}, MIRROR if art else ""
    for name in ("a1", "m", "z")[: chance.randint(1, 3)]:
        w, columns, margin, spacing = (chance.choice(n) for n in ((3, 4, 8), (1, 2, 5), (0, 1), (0, 2)))
        h = chance.choice((w, w, 5, 12))
        tiles = some_tiles(chance.randint(1, 11), w, h, name)
        files[f"{name}.png"] = sheet_of(tiles, columns, margin, spacing)
        grid = (
            f"[{w}, {h}], columns = {columns}, count = {len(tiles)}, margin = {margin}, spacing = {spacing}"
        )
        rules += rule(f"{name}.png", grid)
        tilesets[name] = columns, [t.resize((w * scale, h * scale), Image.Resampling.NEAREST) for t in tiles]
    for _ in range(2):
        save("art", art | files | {"atlaspack.toml": rules})
        cli(f"build art -o out {flags}")
        packed = Packed(f"{stem}.json")
        assert [tileset["name"] for tileset in packed.data["tilesets"]] == list(tilesets)
        for tileset, (name, (columns, tiles)) in zip(packed.data["tilesets"], tilesets.items(), strict=True):
            assert_tiles(read_native(packed, name), tiles)
            if has_tiled:
                assert_tiles(read_tsx(f"{stem}.{name}.tsx"), tiles)
            assert_tile_set(f"{stem}.{tiles[0].width}x{tiles[0].height}.tres", name, tiles, columns)
            assert [visible(packed.picture(frame)) for frame in tileset["frames"]] == list(
                map(visible, tiles)
            )
            assert_page(packed, tileset, settings)
        others = only(packed, [name for name in packed.frames if "/" in name])
        others.images = packed.images[: -len(tilesets)]
        assert_pixels(others, art, settings, scale)
        cli(f"check art -o out --full {flags}")
        art |= {"b/hit_0.png": noise(7, 9, "repainted"), "b/hit_9.png": noise(11, 3, "new")}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(7))
def test_any_edit_gives_what_a_fresh_build_gives(cli, seed):
    """A rebuild takes pixels from the old pages, whose numbers and grids change here."""
    chance = random.Random(f"edits {seed}")
    choices = [
        "--alpha bleed",
        "--extrude 2",
        "--mip-levels 1",
        "--power-of-two",
        "--pieces 4",
        "--padding 0",
    ]
    choices += ["--companion _n", "--flip --rotate", "--scale 0.5", "--colors 32", "--image-format webp"]
    flags = "-f json -f godot --max-size 128 " + " ".join(chance.sample(choices, 2))
    art, tiles, rules = some_art(chance, 12), {"m": some_tiles(6)}, {"m": rule("m.png")}
    for step in range(6):
        shutil.rmtree("art", ignore_errors=True)
        sheets = {f"{name}.png": sheet_of(own, 3) for name, own in tiles.items()}
        sheets["m_n.png"] = noise(*sheets["m.png"].size)
        save("art", art | sheets | {"atlaspack.toml": "".join(rules.values()), "same.png": tiles["m"][0]})
        cli(f"build art -o out {flags}")
        cli(f"build art -o fresh{step} {flags}")
        assert snapshot("out") == snapshot(f"fresh{step}"), flags
        for edit in chance.sample(range(6), 2):
            if edit == 0:
                tiles["m"][chance.randrange(6)] = noise(8, 8, step, opaque=False)
            elif edit == 1:
                tiles["m"] = tiles["m"] + some_tiles(3, seed=step)
            elif edit == 2 and tiles.pop("a", None):
                del rules["a"]
            elif edit == 2:
                tiles["a"], rules["a"] = some_tiles(3), rule("a.png")
            elif edit == 3:
                art = {} if "big1.png" in art else art | {f"big{n}.png": noise(99, 99, n) for n in (1, 2)}
            elif edit == 4:
                rules["m"] = rule("m.png", more=f"extrude = {chance.randrange(3)}")
            else:
                rules["m"] = rule("m.png").replace("tileset = true", "trim = false\nextrude = 1")
