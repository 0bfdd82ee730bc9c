"""Seeded art under seeded settings, read back with none of the writer's code."""

import itertools
import os
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.draw.surroundings import assert_bled_edges, assert_rings
from tests.pieces.art import assert_sound_pieces, figure, with_face
from tests.plan.sheet_art import described, scattered, sheet_of, walk
from tests.support import Packed, assert_apart, noise, run, save, slow_after, snapshot, visible

MIRROR = '[[sequences]]\nmirror = { left = "right" }\n'
SHEET_RULES = "".join(
    f'[[files]]\nmatch = "s/{name}.png"\n{key}\n'
    for name, key in [
        ("listed", 'frames_from = "*.json"'),
        ("islands", 'regions = "auto"'),
        ("found", 'grid = "auto"'),
    ]
)


def some_art(chance, largest=24):
    files = {}
    for set_name, animation in itertools.product("ab", ("run_right", "idle", "hit")):
        for number in range(chance.randint(1, 5)):
            margins = [chance.choice((0, 0, 1, 3)) for _ in range(4)]
            size = chance.randint(1, largest), chance.randint(1, largest)
            picture = noise(*size, len(files), margins, opaque=chance.random() < 0.5)
            if files and (roll := chance.random()) < 0.25:
                twin = chance.choice(list(files.values()))
                picture = (
                    twin if roll < 0.1 else ImageOps.mirror(twin) if roll < 0.2 else Image.new("RGBA", size)
                )
            files[f"{set_name}/{animation}_{number}.png"] = picture
    return files


def some_sheets(chance):
    """Files that SHEET_RULES cut, and the frames that they give."""

    def frames(*names, margins=(0, 0, 0, 0), size=None):
        sizes = (size or (chance.randint(2, 9), chance.randint(2, 9)) for _ in names)
        return {name: noise(*size, chance.random(), margins) for name, size in zip(names, sizes, strict=True)}

    listed = frames("run_right_0", "run_right_1", "gem", margins=(1, 0, 2, 1))
    cells, islands = frames("0", "1", "2", size=(4, 6)), frames("0", "1", "2")
    walked = dict(zip("0123", walk(4, (16, 16)), strict=True))
    sheet, data = described(listed, "listed.png", turned=chance.sample(list(listed), 2))
    sheets = {
        "s/listed.png": (sheet, listed),
        "s/hop_4x6.png": (sheet_of(list(cells.values()), chance.choice([1, 3])), cells),
        "s/islands.png": (scattered({(12 * int(n), 0): one for n, one in islands.items()}, (36, 9)), islands),
        "s/found.png": (sheet_of(list(walked.values())), walked),
    }
    files = {name: picture for name, (picture, _) in sheets.items()} | {"s/listed.json": data}
    return files, {f"{name}#{part}": one for name, (_, cut) in sheets.items() for part, one in cut.items()}


def art_for_pieces(chance, largest):
    """Shapes with transparent corners, and near copies of them: moved, mirrored or partly repainted."""
    files = {}
    for set_name in "ab":
        body = figure(chance.randint(largest // 2, largest), chance.randint(largest // 2, largest), set_name)
        for name in ("run_right_7", "run_right_8", "idle_7", "hit_7", "hit_8"):
            picture = with_face(body, chance.randrange(4))
            if chance.random() < 0.3:
                picture = picture.crop((chance.randint(-2, 2), -2, body.width, body.height - 1))
                picture.putpixel((0, 0), (1, 2, 3, 4))
            files[f"{set_name}/{name}.png"] = ImageOps.mirror(picture) if chance.random() < 0.3 else picture
    return files


def some_settings(chance):
    options = {
        "max-size": ["4096", "4096", "80", "64x128", "150x64"],
        "padding": [0, 1, 2, 2, 2, 5],
        "border": [0, 0, 3],
        "extrude": [0, 0, 1, 3],
        "group": ["sequence", "set", "none"],
        "packer": ["auto"] * 5 + ["maxrects", "skyline", "guillotine", "grid"],
        "effort": ["fast", "normal"],
        "multiple-of": [1, 1, 4],
        "alpha": ["bleed-edges"] * 4 + ["clear", "keep", "bleed", "premultiply"],
        "image-format": ["png", "png", "webp"],
        "align": [1, 1, 1, 2, 4, 8],
        "mip-levels": [0, 0, 0, 1, 2],
        "trim-margin": [0, 0, 1, 2],
    }
    settings = {key: chance.choice(values) for key, values in options.items()}
    switches = ["power-of-two", "square", "no-trim", "no-dedupe"]
    switches += ["rotate", "flip", "keep-layout"] * 2 * (settings["packer"] != "grid")
    settings |= dict.fromkeys(chance.sample(switches, chance.randint(0, 4)))
    return settings | {"pieces": 1 if settings["packer"] == "grid" else chance.choice([1, 1, 1, 1, 2, 8, 64])}


def as_flags(settings):
    return " ".join(f"--{key}" if value is None else f"--{key} {value}" for key, value in settings.items())


def assert_layout(packed, settings):
    most = [int(side) for side in settings["max-size"].split("x")]
    padding, border, extrude = settings["padding"], settings["border"], settings["extrude"]
    for index, (w, h) in enumerate(packed.sizes):
        assert packed.page(index).size == (w, h)
        assert w <= most[0] and h <= most[-1]
        assert w % settings["multiple-of"] == h % settings["multiple-of"] == 0
        assert w == h or "square" not in settings
        assert w.bit_count() == h.bit_count() == 1 or "power-of-two" not in settings
    if packed.data["version"] == 2:
        step = 1 << settings["mip-levels"]
        ring = step if step > 1 or padding >= 2 else 0
        assert_sound_pieces(packed, settings["pieces"], ring, max(ring, settings["trim-margin"]), step)
        for page, x, y, w, h in {place for name in packed.frames for place in packed.places(name)}:
            assert min(x, y, packed.sizes[page][0] - x - w, packed.sizes[page][1] - y - h) >= border
        return
    places = {packed.place(name) for name in packed.frames}
    for page, x, y, w, h in places:
        assert min(x, y, packed.sizes[page][0] - x - w, packed.sizes[page][1] - y - h) >= border + extrude
        shown = packed.page(page)
        for across, down in itertools.product((-extrude, 0, w - 1 + extrude), (-extrude, 0, h - 1 + extrude)):
            outer = shown.getpixel((x + across, y + down))
            edge = shown.getpixel((x + min(max(across, 0), w - 1), y + min(max(down, 0), h - 1)))
            assert outer == edge or outer[3] == edge[3] == 0
    for (page, x, y, w, h), (other_page, x2, y2, w2, h2) in itertools.combinations(places, 2):
        gap = max(x2 - x - w, x - x2 - w2, y2 - y - h, y - y2 - h2)
        assert page != other_page or gap >= padding + 2 * extrude
    assert_apart(packed, settings["align"], extrude)
    if settings["mip-levels"]:
        assert_apart(packed, 1 << settings["mip-levels"], extrude, empty_between=1)


def assert_pixels(packed, files, settings, scale=1):
    wanted = {name: picture for name, picture in files.items() if "_n." not in name}
    wanted |= {
        f"{name}#left": ImageOps.mirror(picture) for name, picture in wanted.items() if "right" in name
    }
    assert set(packed.frames) == set(wanted)
    has_rings = (settings["padding"] >= 2 or settings["mip-levels"]) and not settings["extrude"]
    if settings["alpha"] == "bleed-edges" and not settings["mip-levels"]:
        assert_bled_edges(packed, settings["extrude"] or int(settings["padding"] >= 2))
    for name, picture in wanted.items():
        picture = picture.resize((picture.width * scale, picture.height * scale), Image.Resampling.NEAREST)
        if settings["alpha"] == "premultiply":
            pixels = np.array(picture)
            pixels[..., :3] = np.round(pixels[..., :3] * (pixels[..., 3:] / 255))
            picture = Image.fromarray(pixels)
        assert visible(packed.picture(name)) == visible(picture), name
        if has_rings and picture.getbbox():
            assert_rings(packed, {name: picture}, hidden_colors_too=settings["alpha"] == "keep")
        rotated, flipped = (
            any(piece[key] for piece in packed.pieces(name)) for key in ("rotated", "flipped")
        )
        assert "rotate" in settings or not rotated
        assert "flip" in settings or not flipped
        if companion := files.get(name.replace(".png", "_n.png")):
            assert not (rotated or flipped)
            companion = companion.resize(picture.size, Image.Resampling.NEAREST)
            for (x, y), cut in packed.upright_pieces(name, "_n"):
                assert visible(cut) == visible(companion.crop((x, y, x + cut.width, y + cut.height)))
            if has_rings and picture.getbbox():
                assert_rings(packed, {name: companion}, "_n")


@pytest.mark.parametrize("seed", slow_after(3, range(72)))
def test_any_art_under_any_settings(cli, pack, seed):
    chance = random.Random(seed)
    is_scaled = seed % 4 == 0
    files, settings = some_art(chance, 12 if is_scaled else 24), some_settings(chance)
    flags = as_flags(settings) + " --scale 1 --scale 2 --scale-filter nearest" * is_scaled
    if settings["pieces"] > 1:
        files |= art_for_pieces(chance, 14 if is_scaled else 32)
    if seed % 3 == 0:
        flags += " --companion _n"
        files |= {name.replace(".", "_n."): noise(*files[name].size) for name in files if "a/hit_7" in name}
        files["a/idle_0_n.png"] = noise(*files["a/idle_0.png"].size, "normal")
    for _ in range(2):
        sheets, cut = some_sheets(random.Random(chance.random())) if seed % 5 < 2 else ({}, {})
        packed = pack(files | sheets, flags, MIRROR + SHEET_RULES * bool(sheets))
        for atlas, scale in [(packed, 1), *[(Packed("out/atlas@2x.json"), 2) for _ in range(is_scaled)]]:
            assert_layout(atlas, settings)
            assert_pixels(atlas, files | cut, settings, scale)
        cli(f"check art -o out --full {flags}")
        files["b/hit_0.png"], files["b/hit_9.png"] = noise(7, 9, "repainted"), noise(11, 3, "new")
        if "b/idle_7.png" in files:
            files["b/idle_7.png"] = with_face(files["b/idle_7.png"], "repainted")


@pytest.mark.parametrize("seed", slow_after(1, range(12)))
@pytest.mark.parametrize("group", ["sequence", "set"])
def test_groups_stay_on_one_page(pack, seed, group):
    chance = random.Random(seed)
    blank = Image.new("RGBA", (3, 3))  # shared by every sequence, which must not tie them all together
    files = {
        f"{set_name}/{animation}{n}.png": noise(chance.randint(8, 20), chance.randint(8, 20), n)
        if n
        else blank
        for set_name, animation, n in itertools.product("abcdefg", ("go", "hit"), range(4))
    }
    packed = pack(files, f"--max-size 72 --group {group}")
    pages = {}
    for key in packed.sequences:
        group_key = key if group == "sequence" else key[0]
        pages.setdefault(group_key, set()).update(packed.place(name)[0] for name in packed.played(*key))
    assert len(packed.images) > 1
    assert all(len(found) == 1 for found in pages.values())


def test_a_sequence_too_big_for_a_page_is_split(pack):
    files = {f"run{n}.png": noise(40, 40, n) for n in range(3)} | {"other.png": noise(9, 9)}
    assert len(pack(files, "--max-size 64").images) == 3


@pytest.mark.parametrize("prefixes", slow_after(1, ["Y", "xyzXY"]))
def test_the_output_does_not_depend_on_the_machine(tmp_path, prefixes):
    chance = random.Random(5)
    files = {
        f"{prefix}{name}": picture for prefix in prefixes for name, picture in some_art(chance, 90).items()
    }
    files = {name.replace("X", "İ").replace("Y", "ä"): picture for name, picture in files.items()}
    outputs = []
    for number, (jobs, locale) in enumerate([(1, "C.UTF-8"), (2, "tr_TR.UTF-8"), (5, "C")]):
        folder = tmp_path / f"clone {number}"
        save(
            folder / "art", dict(chance.sample(list(files.items()), len(files))) | {"atlaspack.toml": MIRROR}
        )
        env = os.environ | {"PYTHONHASHSEED": str(number), "LC_ALL": locale}
        flags = ["-f", "json", "-f", "xml", "--rotate", "--flip", "--max-size", "600", "--jobs", jobs]
        assert run("build", "art", "-o", "out", *flags, cwd=folder, env=env).returncode == 0
        outputs.append(snapshot(folder / "out"))
    assert outputs[0] == outputs[1] == outputs[2]


def test_the_output_does_not_depend_on_the_listing_order(pack, monkeypatch):
    pack(some_art(random.Random(1)))
    first = snapshot("out")
    shutil.rmtree("out")
    scandir = os.scandir

    class Reversed(list):
        def __enter__(self):
            return self

        def __exit__(self, *_):
            pass

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", lambda path: Reversed(reversed(list(scandir(path)))))
        pack()
    assert snapshot("out") == first
    assert Path("out/atlas.png").exists()


@pytest.mark.parametrize("seed", slow_after(1, range(25)))
def test_any_change_of_settings_gives_what_a_fresh_build_gives(cli, seed):
    chance = random.Random(seed)
    save("art", some_art(chance) | art_for_pieces(chance, 32))
    save(
        "art", {"a/idle_0_n.png": noise(5, 5, "n"), "a/idle_0.png": noise(5, 5), "b/dot@2x.png": noise(7, 5)}
    )
    extras = [{}, {"colors": 16}, {"companion": "_n"}, {"scale": 0.5}, {"format": "xml"}, {"fps": 5}]
    extras += [{"colors": 40, "dither": None}, {"format": "names=atlas.ts"}]
    extras += [{"source-scale": 2}, {"source-scale": "name"}]
    settings = some_settings(chance)
    for step in range(4):
        other = some_settings(chance)
        key = "alpha" if step == 1 else chance.choice([key for key in other if key != "packer"])
        settings = {k: v for k, v in (settings | {key: other[key]}).items() if k != "keep-layout"}
        if settings["packer"] == "grid":
            settings = {k: v for k, v in settings.items() if k not in ("rotate", "flip", "pieces")}
        flags = as_flags(settings | chance.choice(extras))
        cli(f"build art -o out {flags}")
        cli(f"build art -o fresh{step} {flags}")
        assert snapshot("out") == snapshot(f"fresh{step}"), flags


@pytest.mark.parametrize("lock", ["kept", "removed"])
def test_a_bled_page_is_not_kept_by_a_plain_build(cli, lock):
    save("art", {"a.png": figure(15, 15), "b.png": noise(3, 3)})
    cli("build art -o out --alpha bleed")
    if lock == "removed":
        Path("out/atlas.lock").unlink()
    cli("check art -o out", code=1)
    cli("build art -o out")
    cli("build art -o fresh")
    assert snapshot("out") == snapshot("fresh")
