"""Seeded edits under seeded settings. After each, a rebuild must equal a build without shortcuts."""

import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from atlaspack.cli import run as run_command
from tests.pack.test_properties import (
    SHEET_RULES,
    art_for_pieces,
    as_flags,
    some_art,
    some_settings,
    some_sheets,
)
from tests.pieces.art import with_face
from tests.readers.builders import ase_cel, ase_layer, aseprite, rows_of
from tests.store.test_writes import KILLED_BUILD
from tests.support import noise, save, slow_after, snapshot

MARKERS = '[markers]\nanchor = "#ff00ff"\nhand = "#00ffff"\n'
SHEETS = '[[files]]\nmatch = "c/sheet.png"\ngrid = { cell = [8, 8] }\n'
RULES = [
    '[[sequences]]\nmirror = { left = "right" }\n',
    '[[files]]\nmatch = "a/hit*"\ntrim = false\n',
    '[[files]]\nmatch = "b/*"\ncolor_key = "corner"\n',
    '[[files]]\nmatch = "a/idle*"\nextrude = 2\n',
    '[[files]]\nmatch = "c/sheet.png"\ngrid = { cell = [4, 8] }\n',
    '[[files]]\nmatch = "c/sheet.png"\ntileset = true\n',
    '[[files]]\nmatch = "b/hit*"\nboxes.hurt = "visible"\noutline = 5\n',
    '[[files]]\nmatch = "c/*.aseprite"\nskip_layers = "top"\n',
    '[[files]]\nmatch = "s/islands.png"\ngap = 9\n',
    '[[files]]\nmatch = ["s/hop*", "s/found.png"]\ngrid = false\n',
    '[[sequences]]\nset = "a"\nduration = 40\n',
]
EXTRAS = [
    *[""] * 6,
    *["--companion _n"] * 2,
    "--scale 1 --scale 0.5",
    "--source-scale 2",
    "--texture bc7",
    "--texture astc6x6.ktx2 --texture-flip",
    "--texture etc2 --texture bc3.dds --companion _n",
    "--colors 32",
    "--image-url {file}?v={hash}",
    "--trim-threshold 100",
    "-f xml",
    "-f json -f godot-scene --companion _n",
    "-f json -f names=names.h",
    "--scale 1 --scale 2",
    # A page needs a megabyte before it has several bands.
    "--max-size 1024 --extrude 60",
    "--max-size 1024 --padding 130",
]


def frames():
    return sorted(
        path for path in Path("art").glob("[ab]/*.png") if not path.stem.endswith(("_n", ".points"))
    )


def opened(path):
    with Image.open(path) as picture:
        return picture.convert("RGBA")


def recolored(picture, chance):
    colors = noise(*picture.size, chance.random())
    colors.putalpha(picture.getchannel("A"))
    return Image.composite(colors, picture, picture.getchannel("A").point(lambda alpha: 255 * bool(alpha)))


def replace(path, picture):
    """Its companion and its marker layer go if they no longer fit."""
    for sidecar in (path.with_stem(f"{path.stem}_n"), path.with_stem(f"{path.stem}.points")):
        if sidecar.exists() and opened(sidecar).size != picture.size:
            sidecar.unlink()
    picture.save(path)


def repaint(chance):
    for path in chance.sample(frames(), chance.choice([1, 1, 2])):
        replace(
            path, chance.choice([recolored(opened(path), chance), with_face(opened(path), chance.random())])
        )


def paint_on_a_key_colour(chance):
    """Whether the frames seem to lie on a key colour decides a note."""
    for number in range(2):
        picture = Image.new("RGBA", (12, 12), chance.choice([(255, 0, 255, 255)] * 3 + [(9, 99, 9, 255)]))
        side = chance.choice([4, 11])
        picture.paste(noise(side, side, chance.random()), (12 - side - side % 3, 1))
        replace(Path(f"art/b/keyed_{number}.png"), picture)


def save_again(chance):
    path = chance.choice(frames())
    opened(path).save(path, compress_level=chance.randrange(9))


def make_a_duplicate(chance):
    original = opened(chance.choice(frames()))
    replace(chance.choice(frames()), chance.choice([original, ImageOps.mirror(original)]))


def repaint_as_a_duplicate(chance):
    """In two steps, of which the second changes no size."""
    twin = Path("art/a/twin_1.png")
    picture = noise(9, 7, "twin", (1, 0, 2, 1))
    replace(Path("art/a/twin_0.png"), picture)
    replace(twin, chance.choice([picture, ImageOps.mirror(picture), recolored(picture, chance)]))


def resize(chance):
    margins = [chance.randint(0, 2) for _ in range(4)]
    replace(
        chance.choice(frames()), noise(chance.randint(1, 20), chance.randint(1, 20), chance.random(), margins)
    )


def add(chance):
    replace(Path(f"art/b/new_{chance.randrange(3)}.png"), noise(chance.randint(4, 24), 9, chance.random()))


def remove(chance):
    path = chance.choice(frames())
    for file in path.parent.glob(f"{path.stem}[._]*"):
        file.unlink()


def rename(chance):
    path, stem = chance.choice(frames()), f"moved_{chance.randrange(1000)}"
    for file in sorted(path.parent.glob(f"{path.stem}[._]*")):
        file.rename(Path("art", "b", file.name.replace(path.stem, stem)))


def paint_a_marker(chance):
    path = chance.choice(frames()[:2])
    layer = Image.new("RGBA", opened(path).size)
    color = chance.choice([(255, 0, 255, 255), (0, 255, 255, 255)])
    layer.putpixel((chance.randrange(layer.width), chance.randrange(layer.height)), color)
    layer.save(path.with_stem(f"{path.stem}.points"))


def paint_a_companion(chance):
    path = chance.choice(frames()[:3])
    noise(*opened(path).size, chance.random(), opaque=False).save(path.with_stem(f"{path.stem}_n"))


def repaint_a_cell(chance):
    sheet, corner = opened("art/c/sheet.png"), (8 * chance.randrange(3), 8 * chance.randrange(2))
    cell = chance.choice([noise(6, 6, chance.random(), (1, 1, 1, 1))] * 2 + [Image.new("RGBA", (8, 8))])
    sheet.paste(cell, corner)
    sheet.save("art/c/sheet.png")


def replace_a_downloaded_sheet(chance):
    files, _ = some_sheets(chance)
    stem = chance.choice(["s/listed", "s/hop", "s/islands"]) if Path("art/s").exists() else ""
    save("art", {name: content for name, content in files.items() if name.startswith(stem)})


def edit_a_data_file(chance):
    """Its sheet stays the same, and so do the names and the sizes of the frames."""
    data = json.loads(Path("art/s/listed.json").read_bytes())
    entry = chance.choice(list(data["frames"].values()))
    part, key, values = chance.choice(
        [("frame", "x", [0]), ("spriteSourceSize", "x", [0, 2]), ("pivot", "y", [0, 0.5])]
    )
    entry[part][key] = chance.choice(values)
    save("art", {"s/listed.json": json.dumps(data)})


def repaint_a_layered_file(chance):
    def cel(layer):
        return ase_cel(rows_of(noise(4, 4, chance.randrange(3))), layer=layer, at=(1 + layer, 1))

    steps = [[ase_layer("base"), ase_layer("top"), cel(0), cel(1)], [cel(0)]]
    save("art", {"c/slime.aseprite": aseprite((8, 8), steps, [100, chance.choice([100, 100, 50])])})


def change_the_rules(chance):
    save(
        "art",
        {
            "atlaspack.toml": MARKERS
            + SHEETS
            + SHEET_RULES
            + "".join(chance.sample(RULES, chance.randint(0, 3)))
        },
    )


def an_output(chance, pattern):
    return chance.choice(sorted(Path("out").glob(pattern)) or [None])


def damage_an_output(chance):
    if path := an_output(chance, "atlas*"):
        data = bytearray(path.read_bytes())
        data[len(data) // 2] ^= 1
        chance.choice([path.unlink, lambda: path.write_bytes(data)])()


def paint_on_a_page(chance):
    if (path := an_output(chance, "*.png")) and _opens(path):
        with_face(opened(path), "stray").save(path)


def optimise_a_page(chance):
    """As some optimisers do, this changes the colours under zero alpha."""
    if (path := an_output(chance, "*.png")) and _opens(path):
        page = opened(path)
        page.paste((9, 8, 7, 0), mask=page.getchannel("A").point(lambda alpha: 255 * (not alpha)))
        page.save(path, optimize=True)


def _opens(path):
    try:
        return bool(opened(path))
    except (OSError, SyntaxError):
        return False


EDITS = [
    *[repaint] * 5,
    *[repaint_as_a_duplicate, repaint_a_cell, paint_a_companion, paint_on_a_key_colour, change_the_rules] * 2,
    *(save_again, make_a_duplicate, resize, add, remove, rename, paint_a_marker, repaint_a_layered_file),
    *[replace_a_downloaded_sheet, edit_a_data_file] * 2,
    *(damage_an_output, paint_on_a_page, optimise_a_page, optimise_a_page),
]


def a_project(chance):
    """Saves the art, and gives the flags."""
    settings = some_settings(chance) | {"max-size": chance.choice(["4096", "4096", "96", "64x128"])}
    files = some_art(chance, 16)
    if settings["pieces"] > 1:
        files |= art_for_pieces(chance, 24)
    save("art", files | {"c/sheet.png": Image.new("RGBA", (24, 16))})
    for edit in (
        repaint_a_cell,
        repaint_a_cell,
        replace_a_downloaded_sheet,
        repaint_a_layered_file,
        repaint_as_a_duplicate,
        change_the_rules,
    ):
        edit(chance)
    extra = chance.choice(EXTRAS)
    if "astc6x6" in extra:
        settings.pop("power-of-two", None)
    if "--texture" in extra:
        del settings["align"]
    return f"{as_flags(settings)} {extra} --jobs 1".split()


def result_of(command, folder, flags, capsys):
    """The exit code and all that it reports, as if the folder were `out`."""
    code = run_command([command, "art", "-o", folder, "--json", *flags])
    printed = capsys.readouterr()
    atlases = json.loads(printed.out.replace(folder, "out")).get("atlases") if printed.out else None
    return code, [{k: v for k, v in atlas.items() if k != "seconds"} for atlas in atlases or ()]


def assert_rebuild_matches(flags, capsys, story, cache=()):
    shutil.rmtree("no-shortcut", ignore_errors=True)
    if Path("out").exists():
        shutil.copytree("out", "no-shortcut")
    was_built = Path("out/atlas.lock").exists()
    checked = result_of("check", "out", [*flags, *cache], capsys)
    built = result_of("build", "out", [*flags, *cache], capsys)
    expected = result_of("build", "no-shortcut", [*flags, "--full"], capsys)
    assert built[0] == expected[0], story
    assert snapshot("out") == snapshot("no-shortcut"), story
    for report in (built[1], checked[1]) if was_built and built[0] == 0 else ():
        for key in ("changes", "notes", "warnings"):
            assert report[0][key] == expected[1][0][key] or "kept as" in str(expected), story


def assert_rebuilds_match(seed, capsys, steps, kills=False):
    chance = random.Random(seed)
    flags = a_project(chance)
    for step in range(steps):
        edits = chance.sample(EDITS, chance.choice([1, 1, 1, 2])) if step else []
        for edit in edits:
            edit(chance)
        if step and chance.random() < 0.1:
            flags += chance.choice(
                [["--padding", "3"], ["--alpha", "keep"], ["--fps", "7"], ["--trim-margin", "1"]]
            )
        if kills and step % 3 == 2:
            arguments = [str(chance.randrange(8)), "art", "-o", "out", *flags]
            subprocess.run([sys.executable, "-c", KILLED_BUILD, *arguments], capture_output=True, check=False)
            repaint(chance)
        cache = ["--frame-cache", "0"] if (seed + step) % 3 == 0 else []
        story = f"step {step}: {[edit.__name__ for edit in edits]} with {' '.join(flags + cache)}"
        assert_rebuild_matches(flags, capsys, story, cache)


@pytest.mark.parametrize("seed", slow_after(1, range(16)))
def test_any_edits(cli, capsys, seed):
    assert_rebuilds_match(seed, capsys, steps=7)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 124))
def test_any_edits_and_kills(cli, capsys, seed):
    assert_rebuilds_match(seed, capsys, steps=7, kills=True)
