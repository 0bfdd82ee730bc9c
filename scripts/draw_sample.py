"""Draws the pictures in samples/dev/gfx, the same on every run.

Usage: python scripts/draw_sample.py [FOLDER]
"""

import math
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps
from pixel_solids import OUTLINE, Ramp, Solid, Vector, add, glowing, moved, project, render, rod, solid

Pictures = Iterator[tuple[str, Image.Image]]

STEEL = ("#474b73", "#7b86ab", "#b9c6dc", "#f4f9ff")
IRON = ("#25233f", "#3a3b5e", "#565c82", "#8a94b8")
GOLD = ("#8f4d22", "#d08a2c", "#f7c545", "#fff3a8")
BLUE = ("#232c6b", "#2f4fa8", "#3f7fe0", "#7db8f7")
RED = ("#651a3a", "#ab2440", "#e8434a", "#ff9078")
CRIMSON = (RED[0], RED[0], RED[1], RED[2])
TEAL = ("#15444f", "#1a7a72", "#2bb896", "#8cf0c4")
ORANGE = ("#7a2f27", "#c9552a", "#f58a33", "#ffc870")
WOOD = ("#43262e", "#70402f", "#a1653a", "#c98f52")
LEAF = ("#1c4a44", "#27753f", "#47a843", "#93d65a")
STONE = ("#4a4a66", "#73738c", "#9d9db0", "#c9c9d1")
BLACK = (OUTLINE, OUTLINE, OUTLINE, OUTLINE)
WHITE = (STEEL[2], STEEL[3], STEEL[3], STEEL[3])
POLISHED = (GOLD[1], GOLD[2], GOLD[2], GOLD[3])
EYE = ("#7ff0ff", "#7ff0ff", "#d9ffff", "#d9ffff")
FLAME = ("#f5602e", "#ff9a33", "#ffe066", "#ffffff")
SWISH = ("#9fdcff", "#9fdcff", "#d9f4ff", "#ffffff")

# ---- The knight ----

KNIGHT_SIZE, KNIGHT_ANCHOR = (80, 80), (40, 60)
ORIENTATIONS = ("e", "ne", "n", "nw", "w", "sw", "s", "se")
MUZZLE_MARK = "#ff00ff"


@dataclass(frozen=True)
class Pose:
    stride: float | None = None  # the walk's phase, in radians
    crouch: float = 0
    lean: float = 0  # degrees backwards
    twist: float = 0  # degrees to the left
    reach: float = 0  # how far forward the weapon hand is
    aim: float | None = None  # the weapon's pitch, where it is not just carried
    flash: float = 0
    hurt: float = 0  # how strongly the picture is flushed red


def knight_poses(weapon: str) -> dict[str, list[Pose]]:
    shot = [Pose(aim=0, reach=2, flash=1), Pose(aim=14, lean=8, flash=0.5), Pose(aim=4, reach=1, lean=2)]
    slash = [
        Pose(aim=0, reach=4, lean=-8, twist=14, crouch=1, flash=1),
        Pose(aim=-8, reach=4, lean=-10, twist=48, crouch=1.5, flash=0.5),
        Pose(aim=30, reach=2, lean=-3, twist=16),
    ]
    return {
        "idle": [Pose(crouch=crouch) for crouch in (0, 0.55, 1.1)],
        "walk": [Pose(stride=i * math.tau / 6, crouch=(0, 1.1, 0.6)[i % 3], lean=-4) for i in range(6)],
        "fire": shot if weapon == "blaster" else slash,
        "been hit": [Pose(lean=16, hurt=0.7), Pose(lean=24, crouch=1, hurt=0.4), Pose(lean=8, crouch=1.5)],
    }


def helmet_paint(x: float, y: float, z: float) -> Ramp:
    if y > 0.3 and -0.2 < z < 0.24:
        return EYE if 0.22 < abs(x) < 0.58 and -0.1 < z < 0.16 else BLACK
    if y > 0 and abs(x) < 0.14 and z < 0:
        return BLACK
    return GOLD if abs(x) < 0.14 and z > -0.3 else STEEL


def cape_paint(x: float, _: float, z: float) -> Ramp | None:
    return None if z < 0 else GOLD if z < 0.1 else CRIMSON if 0.2 < abs(x) < 0.4 and z < 0.6 else RED


def shield_paint(x: float, y: float, _: float) -> Ramp:
    return GOLD if not 0.09 < x * x + y * y < 0.6 else BLUE


def legs(pose: Pose) -> Iterator[Solid]:
    for side in (-1, 1):
        swing = 0 if pose.stride is None else side * math.sin(pose.stride)
        lift = 0 if pose.stride is None else max(0, side * math.cos(pose.stride))
        foot = side * 3.0, 4.6 * swing, 1.8 + 2.6 * lift
        yield rod((side * 2.6, 0, 10 - pose.crouch), foot, 1.9, IRON)
        yield solid("ball", add(foot, (0, 1, 0)), (2.3, 3.3, 2.1), STEEL)


def sword(pose: Pose) -> list[Solid]:
    """Held at the origin and pointing forward. As with the blaster, the last part marks the muzzle."""
    return [
        solid("box", (0, 2.4, 0), (3.2, 0.8, 0.9), GOLD),
        solid("ball", (0, -2.6, 0), 1.2, GOLD),
        rod((0, 3, 0), (0, 15, 0), 1.2, SWISH if pose.flash else STEEL),
        solid("ball", (0, 15, 0), (1.1, 2.8, 1.1), SWISH if pose.flash else STEEL),
    ]


def blaster(pose: Pose) -> list[Solid]:
    size = pose.flash
    flash = (
        [solid("ball", (0, 13 + 3 * size, 1.6), (2.4 * size, 5 * size, 2.4 * size), FLAME)] if size else []
    )
    if size == 1:
        flash += [solid("ball", (0, 15, 1.6), radii, FLAME) for radii in ((5.5, 1.2, 1.2), (1.2, 1.2, 5.5))]
    return [
        *map(glowing, flash),
        solid("ball", (0, 2, 1.6), (2.7, 5.2, 2.9), ORANGE),
        solid("ball", (0, 2, 4.2), (1.2, 2.2, 1.2), EYE),
        rod((0, 5, 1.6), (0, 10, 1.6), 1.4, STEEL),
        rod((0, 9.5, 1.6), (0, 11.5, 1.6), 2.2, IRON),
    ]


def swish(pose: Pose) -> Iterator[Solid]:
    """The trail that the sword leaves behind it."""
    steps = int(40 * pose.flash)
    for i in range(steps):
        spark = glowing(solid("ball", (6.5, 22, 3), 1.9 - 1.4 * i / steps, SWISH))
        yield from moved([spark], yaw=-2 * i)


def knight(weapon: str, pose: Pose) -> tuple[list[Solid], Vector]:
    """The model, and where its muzzle is."""
    cloth, plume = (BLUE, RED) if weapon == "sword" else (TEAL, ORANGE)
    swing = 0 if pose.stride is None else 2.2 * math.sin(pose.stride)
    flutter = pose.crouch if pose.stride is None else 1 + pose.crouch
    left_hand, right_hand = (-7.2, 2.5 + swing, 2.5), (7.0, 3 + pose.reach - swing / 2, 3.0)
    body = [
        solid("ball", (0, 0, 4), (5.6, 4.6, 6.2), lambda x, y, z: WOOD if -0.55 < z < -0.25 else cloth),
        solid("ball", (0, 4, 1.6), (1.4, 1, 1.3), GOLD),
        solid("ball", (0, 0.4, 15), (7.2, 7, 6.8), helmet_paint),
        solid("ball", (0, -0.5, 23), (1.8, 3, 2.4), plume),
        solid("ball", (0, -4, 23.4 + flutter / 3), (2.2, 3.4, 2.6), plume),
        solid("ball", (0, -7.4 - flutter / 2, 20.5 + flutter / 2), (1.8, 2.2, 3.4), plume),
    ]
    for side, hand in ((-1, left_hand), (1, right_hand)):
        shoulder = side * 5.8, 0.0, 7.0
        body += [solid("ball", shoulder, 2.8, STEEL), rod(shoulder, hand, 1.5, IRON)]
        body.append(solid("ball", hand, 1.9, WOOD))
    if weapon == "sword":
        cape = solid("ball", (0, 0, -11), (6.6, 2.4, 13), cape_paint)
        body += moved([cape], (0, -3.6, 8), pitch=-14 - 7 * flutter)
        body += moved([rod((0, 1.4, 0.8), (0, 2.6, 0.8), 4.8, shield_paint)], left_hand, yaw=40)
        body += swish(pose)
        held = moved(
            sword(pose), right_hand, pitch=62 if pose.aim is None else pose.aim, yaw=-18 * (not pose.flash)
        )
    else:
        for x in (-2.4, 2.4):
            body += [rod((x, -5.6, 1), (x, -5.6, 7), 2.3, ORANGE), solid("ball", (x, -5.6, 7), 2.2, STEEL)]
        held = moved(blaster(pose), right_hand, pitch=-14 if pose.aim is None else pose.aim)
    upper = moved([*body, *held], (0, 0, 9.5 - pose.crouch), pitch=pose.lean, yaw=pose.twist)
    return [*legs(pose), *upper], upper[-1].center


def flushed(image: Image.Image, amount: float) -> Image.Image:
    red = ImageOps.colorize(
        image.convert("L"), RED[0], "#ffffff", mid="#ff6a5a", whitepoint=210, midpoint=100
    )
    opaque = image.getchannel("A").point(lambda alpha: round(255 * amount) if alpha == 255 else 0)
    return Image.composite(red.convert("RGBA"), image, opaque)


def marker_layer(muzzle: Vector, facing: float) -> Image.Image:
    x, y, _ = project(muzzle, facing)
    layer = Image.new("RGBA", KNIGHT_SIZE)
    ImageDraw.Draw(layer).point((KNIGHT_ANCHOR[0] + round(x), KNIGHT_ANCHOR[1] + round(y)), MUZZLE_MARK)
    return layer


def draw_knights() -> Pictures:
    for weapon in ("blaster", "sword"):
        for animation, poses in knight_poses(weapon).items():
            for number, pose in enumerate(poses, 1):
                parts, muzzle = knight(weapon, pose)
                for eighth, orientation in enumerate(ORIENTATIONS):
                    name = f"knight/{weapon}/{animation} {orientation}{number:04}"
                    picture = render(parts, KNIGHT_SIZE, KNIGHT_ANCHOR, 45 * eighth, shadow=9)
                    yield name, flushed(picture, pose.hurt)
                    if animation == "fire":
                        yield f"{name}.points", marker_layer(muzzle, 45 * eighth)


# ---- Other models ----


def shell_paint(x: float, y: float, z: float) -> Ramp | None:
    spots = (0.62, 0.42, 0.66), (0.9, -0.2, 0.38), (0.42, -0.45, 0.78)
    spotted = any(math.dist((abs(x), y, z), spot) < 0.24 for spot in spots)
    return None if z < -0.3 else IRON if spotted or abs(x) < 0.07 else RED


def beetle(phase: float) -> Iterator[Solid]:
    bob = 0.5 * math.cos(2 * phase)
    yield solid("ball", (0, -1, 5.5 + bob), (7, 8.5, 7), shell_paint)
    yield solid("ball", (0, 8, 6 + bob), 4, IRON)
    for side in (-1, 1):
        yield solid("ball", (side * 2.8, 9.6, 7.4 + bob), 1.9, WHITE)
        yield solid("ball", (side * 3.7, 10.6, 7.6 + bob), 1, BLACK)
        tip = side * 3.0, 12 + math.sin(phase + side), 14 + bob
        yield rod((side, 9, 9), tip, 0.55, IRON)
        yield solid("ball", tip, 1.2, GOLD)
        for pair in (-1, 0, 1):
            step = phase + math.pi * (pair + (side > 0))
            foot = side * 8.0, 5.5 * pair + 2 * math.sin(step), 1.4 * max(0, math.cos(step))
            yield rod((side * 5, 4 * pair, 4), foot, 0.8, IRON)


def chest(opening: float) -> list[Solid]:
    axes = (0, 5.6, 0), (0, 0, 3.4), (9.2, 0, 0)
    lid = Solid("cylinder", (0, 5.5, 0.6), axes, lambda x, y, z: GOLD if 0.55 < abs(z) < 0.8 else WOOD)
    coins = [solid("ball", (x, y, 8), (2.6, 2.4, 2), GOLD) for x, y in ((-5, 1), (0, 2), (5, 1), (2, -1))]
    return [
        solid("box", (0, 0, 4), (9, 5.5, 4), lambda x, y, z: GOLD if 0.55 < abs(x) < 0.8 else WOOD),
        *coins,
        *moved([lid, solid("box", (0, 11.2, 0), (1.5, 0.7, 2), STEEL)], (0, -5.5, 8), pitch=opening),
    ]


def tree() -> Iterator[Solid]:
    yield rod((0, 0, 0), (0, 0, 20), 3.2, WOOD)
    yield solid("ball", (0, 0, 1), (5.4, 4.4, 2.6), WOOD)
    yield solid("ball", (0, 0, 32), 13, LEAF)
    for count, radius, height in ((9, 12.5, 23), (7, 10.5, 32), (4, 5.5, 40)):
        for i in range(count):
            yield from moved([solid("ball", (0, radius, height), 6.4, LEAF)], yaw=height + 360 * i / count)
    for apple in ((9, 15, 30), (-6, 16.5, 33), (-11, 15.5, 23), (2, 12, 43)):
        yield solid("ball", apple, 1.9, RED)


def draw_models() -> Pictures:
    for i in range(6):
        yield (
            f"beetle/walk_right_{i + 1}",
            render(beetle(i * math.tau / 6), (40, 32), (20, 24), -12, shadow=11),
        )
        coin = rod(
            (0, -1, 9), (0, 1, 9), 5.5, lambda x, y, z: ORANGE if 0.3 < x * x + y * y < 0.5 else POLISHED
        )
        yield f"coin/spin_{i + 1}", render([coin], (16, 20), (8, 17), 270 + 30 * i, shadow=4)
    for number, opening in enumerate((0, 25, 60, 95), 1):
        yield f"chest/open_{number}", render(chest(opening), (32, 36), (16, 29), 255, shadow=13)
    rocks = [solid("ball", (1, 0, 3), (7, 6, 5.5), STONE), solid("ball", (-6, 3, 1.5), (4, 3.5, 3), STONE)]
    yield "props/rock", render(rocks, (24, 20), (12, 13), 270, shadow=10)
    yield "props/tree", render(tree(), (48, 60), (24, 52), 270, shadow=16)


# ---- Flat pictures ----

TILE = 32


def scatter(seed: int, count: int, margin: int) -> list[tuple[int, int]]:
    fraction = random.Random(seed).random  # the one method whose series Python promises to keep
    span = TILE - 2 * margin
    return [(margin + int(fraction() * span), margin + int(fraction() * span)) for _ in range(count)]


def grass(seed: int, petals: tuple[str, ...] = ()) -> Image.Image:
    tile = Image.new("RGBA", (TILE, TILE), "#63ad4f")
    pen = ImageDraw.Draw(tile)
    for x, y in scatter(seed, 12, 1):
        pen.line((x, y, x + 1, y), "#72bb56")
    for x, y in scatter(seed + 1, 5, 3):
        pen.point([(x - 2, y - 1), (x - 1, y), (x + 1, y), (x + 1, y - 1), (x + 2, y - 2)], "#4a9449")
    for (x, y), color in zip(scatter(seed + 2, len(petals), 3), petals, strict=True):
        pen.point([(x, y + 2), (x + 1, y + 2)], "#3b7f45")
        pen.point([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], color)
        pen.point((x, y), GOLD[2])
    return tile


def paving() -> Image.Image:
    tile = Image.new("RGBA", (TILE, TILE), "#96805f")
    pen = ImageDraw.Draw(tile)
    for row, edges in enumerate(
        ((0, 12, 22, 32), (-5, 6, 17, 27, 38), (-2, 9, 20, 30, 41), (-7, 4, 14, 25, 36))
    ):
        for column in range(len(edges) - 1):
            left, top, right = edges[column], 8 * row, edges[column + 1] - 2
            face = ("#cdb98f", "#c2ad84", "#d6c49b")[(row + column) % 3]
            pen.rounded_rectangle((left, top, right, top + 6), 1, "#b09a73")
            pen.rounded_rectangle((left, top, right, top + 5), 1, face)
            pen.line((left + 1, top, right - 2, top), "#e3d5b0")
    return tile


def water() -> Image.Image:
    tile = Image.new("RGBA", (TILE, TILE), "#3f8fd6")
    pen = ImageDraw.Draw(tile)
    for x, y in ((5, 4), (21, 8), (11, 15), (26, 21), (4, 24), (17, 28)):
        pen.line((x - 3, y + 2, x + 3, y + 2), "#3579c4")
        pen.point(
            [(x - 3, y), (x - 2, y + 1), (x - 1, y + 1), (x, y), (x + 1, y + 1), (x + 2, y + 1)], "#9fdcff"
        )
    return tile


def panel() -> Image.Image:
    image = Image.new("RGBA", (24, 24))
    pen = ImageDraw.Draw(image)
    for inset, color in enumerate((OUTLINE, GOLD[2], GOLD[0], OUTLINE, "#2c2f57")):
        pen.rounded_rectangle((inset, inset, 23 - inset, 23 - inset), max(0, 3 - inset), color)
    for x, y in ((0, 0), (19, 0), (0, 19), (19, 19)):
        pen.rounded_rectangle((x, y, x + 4, y + 4), 1, GOLD[1], OUTLINE)
        pen.rectangle((x + 1, y + 1, x + 2, y + 2), GOLD[3])
    return image


def heart() -> Image.Image:
    rows = (
        " ### ### ",
        "#332#222#",
        "#3222221#",
        "#2222221#",
        " #22211# ",
        "  #211#  ",
        "   #1#   ",
        "    #    ",
    )
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark != " ":
                ImageDraw.Draw(image).point((x, y), OUTLINE if mark == "#" else RED[int(mark)])
    return image


def bullet() -> Image.Image:
    image = Image.new("RGBA", (8, 8))
    for inset, color in enumerate((RED[2], FLAME[2], FLAME[3])):
        ImageDraw.Draw(image).ellipse((inset, inset, 7 - inset, 7 - inset), color)
    return image


def draw_flat_pictures() -> Pictures:
    yield "tiles/grass", grass(1)
    yield "tiles/flowers", grass(7, ("#ffffff", "#ffb3d1", "#ffffff"))
    yield "tiles/paving", paving()
    yield "tiles/water", water()
    yield "props/bullet", bullet()
    yield "ui/panel", panel()
    yield "ui/heart", heart()


def main() -> None:
    folder = (
        Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1] / "samples/dev/gfx"
    )
    for name, image in (*draw_knights(), *draw_models(), *draw_flat_pictures()):
        path = folder / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, optimize=True)


if __name__ == "__main__":
    main()
