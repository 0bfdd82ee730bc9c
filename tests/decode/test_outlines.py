"""Outlines and "visible" boxes, against the pixels that a game would read back."""

import random
from fractions import Fraction

import pytest
from PIL import Image, ImageDraw

from tests.support import Packed, slow_after


def shape(rng):
    size = rng.randint(1, 30), rng.randint(1, 30)
    picture = Image.new("RGBA", size)
    draw = ImageDraw.Draw(picture)
    for _ in range(rng.randint(0, 3)):
        spots = [(rng.randrange(size[0]), rng.randrange(size[1])) for _ in range(3)]
        color = (*rng.randbytes(3), rng.choice([1, 128, 255]))
        xs, ys = map(sorted, zip(*spots[:2], strict=True))
        if rng.random() < 0.4:
            draw.ellipse((xs[0], ys[0], xs[1], ys[1]), color)
        else:
            rng.choice([draw.polygon, draw.line, draw.point])(spots, color)
    return picture


def outline_of(frame):
    return [(Fraction(str(vertex["x"])), Fraction(str(vertex["y"]))) for vertex in frame["outline"]]


def area(outline):
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(outline, outline[1:] + outline[:1], strict=True)) / 2


def assert_measured(packed, name, max_corners):
    frame, alpha = packed.frames[name], packed.picture(name).getchannel("A")
    if not (bounds := alpha.getbbox()):
        assert not {"outline", "boxes"} & set(frame)
        return
    left, top, right, bottom = bounds
    assert frame["boxes"] == {"body": {"x": left, "y": top, "w": right - left, "h": bottom - top}}
    outline = [(int(x * 10_000), int(y * 10_000)) for x, y in outline_of(frame)]
    assert 3 <= len(outline) <= max_corners
    rows = [(y, alpha.crop((0, y, alpha.width, y + 1)).getbbox()) for y in range(alpha.height)]
    corners = {
        (x * 10_000, (y + down) * 10_000) for y, row in rows if row for x in row[::2] for down in (0, 1)
    }
    for a, b in zip(outline, outline[1:] + outline[:1], strict=True):
        side = {
            (x, y): (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]) for x, y in (*corners, *outline)
        }
        assert all(side[corner] >= 0 for corner in corners), "a visible pixel is outside"
        assert all(side[vertex] > 0 for vertex in outline if vertex not in (a, b)), "not convex and clockwise"
    if max_corners > 3:
        assert all(0 <= x <= alpha.width and 0 <= y <= alpha.height for x, y in outline_of(frame))
        assert area(outline_of(frame)) <= (right - left) * (bottom - top)


FLAGS = ["", "--flip --rotate", "--pieces 4", "--trim-margin 2 --scale-filter nearest", "--source-scale 1.5"]


@pytest.mark.parametrize("seed", slow_after(1, range(20)))
def test_an_outline_holds_every_visible_pixel_at_every_scale(pack, seed):
    rng = random.Random(seed)
    corners = {f"s{n}": rng.choice([3, 4, 5, 6, 8, 64]) for n in range(12)}
    rules = '[[sequences]]\nboxes.body = "visible"\nmirror = { left = "right" }\n' + "".join(
        f'[[files]]\nmatch = "{name}"\noutline = {most}\n' for name, most in corners.items()
    )
    art = {f"{name}/a_right.png": shape(rng) for name in corners}
    whole = pack(art, f"--scale 1 --scale 0.4 --scale 1.7 {FLAGS[seed % len(FLAGS)]}", rules)
    for packed in (whole, Packed("out/atlas@0.4x.json"), Packed("out/atlas@1.7x.json")):
        assert len(packed.frames) == 2 * len(art)
        for name in packed.frames:
            assert_measured(packed, name, corners[name.split("/")[0]])
    for name in art:
        right, left = whole.frames[name], whole.frames[f"{name}#left"]
        if "outline" in right:
            assert {(right["size"]["w"] - x, y) for x, y in outline_of(right)} == set(outline_of(left))


@pytest.mark.parametrize(("corners", "ratio"), [(4, 1.28), (6, 1.18), (8, 1.08), (16, 1.04)])
def test_the_outline_of_a_disc_is_close_to_it(pack, corners, ratio):
    disc = Image.new("RGBA", (140, 140))
    ImageDraw.Draw(disc).ellipse((20, 20, 119, 119), "red")
    packed = pack({"disc.png": disc}, rules=f"[[sequences]]\noutline = {corners}")
    outline = outline_of(packed.frames["disc.png"])
    assert len(outline) == corners
    assert area(outline) <= ratio * disc.getchannel("A").histogram()[255]


def test_four_corners_follow_a_slanted_sword(pack):
    sword = Image.new("RGBA", (80, 80))
    ImageDraw.Draw(sword).line((10, 10, 70, 70), "red", 4)
    packed = pack({"sword.png": sword}, rules="[[sequences]]\noutline = 4")
    assert area(outline_of(packed.frames["sword.png"])) < 600
