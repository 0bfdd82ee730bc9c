"""A small game's art with every case that an exporter can get wrong, and what the engines should see."""

from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from types import SimpleNamespace

from PIL import Image, ImageOps

from atlaspack.cli import run
from tests.support import noise, save, visible

ODD_KEY = 'odd/1 "q" \\ <b>&\'é'

_RULES = r"""
max_size = "56x36"
allow = ["split"]

[[files]]
match = "ui/panel.png"
nine_slice = [2, 4, 6, 8]

[[files]]
match = "odd/*"
animation = "1 \"q\" \\ <b>&'é"

[[sequences]]
set = "hero"
animation = "walk"
duration = [250, 100, 30]
anchor = [7, 12]
points.hand = [3, 5]
mirror = { W = "E" }

[[sequences]]
set = "hero"
animation = "die"
duration = [60, 140]
order = [0, 1, 0]
play = "once"
"""

_FILES = {
    "hero/walk_e1.png": noise(9, 7, margins=(2, 1, 10, 8)),
    "hero/walk_e2.png": noise(12, 5, margins=(0, 6, 9, 5)),
    "hero/walk_e3.png": noise(6, 11, margins=(14, 5, 1, 0)),
    "hero/die1.png": noise(8, 6, margins=(1, 2, 3, 4)),
    "hero/die2.png": noise(5, 5),
    "boss/roar1.png": noise(44, 28, 1, margins=(1, 0, 2, 3)),  # no page holds two of these
    "boss/roar2.png": noise(44, 28, 2),
    "twin.png": noise(9, 7, margins=(5, 3, 0, 2)),  # shares a rectangle with walk_e1
    "blank.png": Image.new("RGBA", (10, 6)),
    "ui/panel.png": noise(14, 18, margins=(2, 0, 0, 2)),
    "odd/1 a&b'é%#1.png": noise(4, 6, margins=(1, 1, 0, 0)),
    "odd/1 a&b'é%#2.png": noise(7, 3),
}
_TOO_TALL = {"pole.png": noise(5, 42, margins=(3, 1, 2, 4))}  # fits a page only when turned

_WALK = [("hero/walk_e1.png", 250), ("hero/walk_e2.png", 100), ("hero/walk_e3.png", 30)]
_MIRRORS = {f"{name}#W": ImageOps.mirror(_FILES[name]) for name, _ in _WALK}

PANEL_INSETS = [2, 4, 6, 8]
ANCHORS = {name: (7, 12) for name, _ in _WALK} | dict.fromkeys(_MIRRORS, (21 - 7, 12))
ANIMATIONS = {  # the steps, and whether they loop
    "hero/walk/E": (_WALK, True),
    "hero/walk/W": ([(f"{name}#W", ms) for name, ms in _WALK], True),
    "hero/die": ([("hero/die1.png", 60), ("hero/die2.png", 140), ("hero/die1.png", 60)], False),
    "boss/roar": ([("boss/roar1.png", 100), ("boss/roar2.png", 100)], True),
    ODD_KEY: ([("odd/1 a&b'é%#1.png", 100), ("odd/1 a&b'é%#2.png", 100)], True),
}


def draw_art(folder, turned=False):
    """Write gfx/ below the folder, and return the picture of every frame by name."""
    files = _FILES | _TOO_TALL if turned else _FILES
    save(folder / "gfx", {**files, "atlaspack.toml": _RULES})
    return files | _MIRRORS


def draw_split_art(folder):
    """The same art, with frames that are worth splitting."""
    files = _FILES | _TOO_TALL
    first, second = (files[f"boss/roar{n}.png"].copy() for n in (1, 2))
    for frame in first, second:
        frame.paste(0, (8, 7, frame.width, frame.height))
    files = files | {"boss/roar1.png": first, "boss/roar2.png": second}
    files |= {f"bars{n}.png": _bars(n) for n in range(4)}
    save(folder / "gfx", {**files, "atlaspack.toml": _RULES})
    return files | _MIRRORS


def _bars(seed):
    """Two thin bars at a right angle. The odd ones are mirror images of the even."""
    bars = noise(40, 32, seed // 2)
    bars.paste(0, (4, 5, 40, 32))
    return ImageOps.mirror(bars) if seed % 2 else bars


def _portrait(face):
    frame = noise(60, 60, margins=(7, 4, 5, 8))
    frame.paste(noise(14, 14, face), (28, 20))
    return frame


PORTRAITS = {f"face{n}.png": _portrait(n) for n in range(4)}  # they differ only in a patch


def around(picture, anchor):
    """The visible pixels, and where their corner is drawn when the anchor is at 0, 0."""
    box = picture.getchannel("A").getbbox()
    return box and (visible(picture.crop(box)), round(box[0] - anchor[0], 3), round(box[1] - anchor[1], 3))


def run_in(folder, *arguments, status=0):
    """Run a command line in this process, and give what it printed."""
    out, err = StringIO(), StringIO()
    with chdir(folder), redirect_stdout(out), redirect_stderr(err):
        assert run(list(map(str, arguments))) == status, err.getvalue()
    assert "Traceback" not in err.getvalue()
    return SimpleNamespace(stdout=out.getvalue(), stderr=err.getvalue())


def build(folder, *arguments, status=0):
    """Pack gfx/ into assets/."""
    return run_in(folder, "build", "gfx", "-o", "assets", *arguments, status=status)


def assets(folder, pattern):
    """The built files as a game names them, the first page's first."""
    names = [path.relative_to(folder).as_posix() for path in (folder / "assets").glob(pattern)]
    return sorted(names, key=lambda name: (len(name), name))
