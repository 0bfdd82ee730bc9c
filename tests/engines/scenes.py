"""Smooth art that survives block compression, the poses in which engines draw it, and the checks on that."""

from PIL import Image, ImageChops, ImageFilter, ImageStat

from tests.engines.stage import decoded
from tests.support import save

BACKGROUND = 32, 48, 96
SCENE = {"width": 256, "height": 192, "background": "#{:02x}{:02x}{:02x}".format(*BACKGROUND)}


def pose(name, x, y, scale=1, degrees=0):
    return {"name": name, "x": x, "y": y, "scale": scale, "degrees": degrees}


def _glass(w, h, blue):
    """Redder to the right and more opaque further down, within uneven transparent margins."""
    pixels = [(60 + 4 * x, 230, blue, 70 + 4 * y) for y in range(h) for x in range(w)]
    frame = Image.new("RGBA", (56, 56))
    frame.paste(Image.frombytes("RGBA", (w, h), bytes(part for pixel in pixels for part in pixel)), (9, 3))
    return frame


GLASS = {"a.png": _glass(45, 42, 10), "b.png": _glass(38, 45, 120), "c.png": _glass(21, 30, 240)}
GLASS_POSES = [pose(name, 10 + 70 * n, 20) for n, name in enumerate(GLASS)]


def draw_glass(folder):
    """It takes two pages."""
    save(folder / "gfx", GLASS | {"atlaspack.toml": 'max_size = "96x72"'})


def assert_glass(picture, label):
    """A wrong alpha, a flip or a shift by one pixel all go well past these limits."""
    expected = Image.new("RGBA", (SCENE["width"], SCENE["height"]), BACKGROUND)
    for each in GLASS_POSES:
        expected.alpha_composite(GLASS[each["name"]], (each["x"], each["y"]))
    difference = ImageChops.difference(decoded(picture), expected).convert("RGB")
    assert max(difference.tobytes()) <= 48, label
    assert max(ImageStat.Stat(difference.crop((0, 20, 210, 76))).mean) < 2, label


def draw_loud_neighbours(folder):
    """Green frames of odd sizes among red ones. Gives poses for the green, at an eighth of their size."""
    sizes = [(35 + 3 * n, 61 - 2 * n) for n in range(12)]
    colors = ["#00ff00", "#ff0000", "#ff0000"] * 4
    files = {f"{n}.png": Image.new("RGBA", sizes[n], colors[n]) for n in range(12)}
    save(folder / "gfx", files)
    shifts = [step / 5 for step in range(5)]
    return [
        pose(f"{n}.png", 10 + 4 * n + across, 10 + 60 * across + down, 1 / 8)
        for n in range(0, 12, 3)
        for across, down in zip(shifts, reversed(shifts), strict=True)
    ]


def most_red(picture):
    """Beyond the background's."""
    (_, red), (_, green), *_ = decoded(picture).getextrema()
    assert green > 240, "the frames were not drawn"
    return red - BACKGROUND[0]


ENLARGED = [pose("face2.png", x, y, 2.5, degrees) for x, y, degrees in [(60.3, -20.6, 23), (340, 230, 131)]]
ENLARGED_SCENE = SCENE | {"width": 320, "height": 320}


def largest_difference(whole, other, rim):
    """Inside the frame. On its outline, a GPU may round a mesh and a sprite to different pixels."""
    whole, other = (decoded(run["picture"]).convert("RGB") for run in (whole, other))
    drawn = ImageChops.difference(whole, Image.new("RGB", whole.size, BACKGROUND)).convert("L")
    inside = drawn.point(lambda value: 255 if value else 0).filter(ImageFilter.MinFilter(2 * rim + 1))
    assert inside.histogram()[255] > 30_000, "the frames were not drawn"
    return max(high for _, high in ImageStat.Stat(ImageChops.difference(whole, other), inside).extrema)
