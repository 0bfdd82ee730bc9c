"""Sheets as artists save them."""

import json
import math

from PIL import Image, ImageDraw

from tests.support import noise

CLEAR = (0, 0, 0, 0)


def walker(step, size=(32, 32), color="#c08040"):
    """A figure that faces left, and swings its legs."""
    (w, h), picture = size, Image.new("RGBA", size)
    draw, swing = ImageDraw.Draw(picture), round(w / 6 * math.sin(step + 1))
    for foot in (w // 2 + swing, w // 2 - swing):
        draw.line((w // 2, h // 2, foot, h - 3), "#303060", 3)
    draw.ellipse((w // 3, h // 8 + step % 2, 2 * w // 3, 2 * h // 3), color, "black")
    draw.rectangle((w // 8, h // 4, w // 3, h // 3), "#f0e020")
    return picture


def walk(count=6, size=(32, 32), color="#c08040"):
    return [walker(step, size, color) for step in range(count)]


def sheet_of(frames, columns=None, margin=0, spacing=0, ground=CLEAR, lines=None):
    (w, h), columns = frames[0].size, columns or len(frames)
    rows = -(-len(frames) // columns)
    size = (2 * margin + count * (side + spacing) - spacing for count, side in ((columns, w), (rows, h)))
    sheet = Image.new("RGBA", tuple(size), lines or ground)
    for number in range(columns * rows):
        cell = Image.new("RGBA", (w, h), ground)
        if number < len(frames):
            cell.paste(frames[number], mask=frames[number].getchannel("A").point(lambda a: 255 * bool(a)))
        sheet.paste(
            cell, (margin + number % columns * (w + spacing), margin + number // columns * (h + spacing))
        )
    return sheet


def scattered(places, size):
    """`places` has a picture for each corner."""
    sheet = Image.new("RGBA", size)
    for corner, picture in places.items():
        sheet.alpha_composite(picture, corner)
    return sheet


def described(frames, image="hero.png", turned=(), durations=(), **meta):
    """A sheet of trimmed frames, some of them `turned`, and its TexturePacker or Aseprite JSON."""
    entries, places, x = {}, {}, 0
    for number, (name, picture) in enumerate(frames.items()):
        left, top, right, bottom = box = picture.getbbox()
        part, size = picture.crop(box), {"w": right - left, "h": bottom - top}
        places[x, 0] = part = part.transpose(Image.Transpose.ROTATE_270) if name in turned else part
        entries[name] = {
            "frame": {"x": x, "y": 0, **size},
            "rotated": name in turned,
            "trimmed": True,
            "spriteSourceSize": {"x": left, "y": top, **size},
            "sourceSize": {"w": picture.width, "h": picture.height},
            **({"duration": durations[number]} if durations else {"pivot": {"x": 0.5, "y": 1}}),
        }
        x += part.width
    sheet = Image.new("RGBA", (x, max(part.height for part in places.values())))
    for corner, part in places.items():
        sheet.paste(part, corner)
    return sheet, json.dumps({"frames": entries, "meta": {"image": image, **meta}}, indent=1)


def trimmed_frames(*names):
    return {name: noise(5, 3, name, (1, 2, 2, 1)) for name in names}
