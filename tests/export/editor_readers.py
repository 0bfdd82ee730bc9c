"""Readers for the formats of Unity, Defold and Unreal. They follow those importers, and not our exporters.

Each gives every frame as a `Read`, by name. Where a format has no anchor, the engine takes the centre.
"""

import codecs
import json
import re

from PIL import Image

from tests.export.readers import rasterize, rebuild


def unity_sheet(file):
    """The settings by key, and each sprite's numbers by its name."""
    settings, sprites = {}, {}
    for line in re.split("\r\n?|\n", file.read_bytes().decode()):
        if line.startswith(":"):
            key, _, value = line[1:].partition("=")
            settings[key] = value
        elif line and not line.startswith("#"):
            name, *numbers = line.split(";")
            name = re.sub("%(23|3A|3B|25)", lambda found: chr(int(found[1], 16)), name).replace("/", "-")
            assert name not in sprites
            sprites[name] = [float(number) for number in numbers]
    return settings, sprites


def unity(folder):
    """A sprite is only the trimmed picture. Its rectangle and its pivot count from the bottom."""
    frames = {}
    for file in folder.glob("*.tpsheet"):
        settings, sprites = unity_sheet(file)
        page = folder / settings["texture"]
        with Image.open(page) as opened:
            width, height = opened.size
        assert (settings["format"], settings["size"]) == ("40300", f"{width}x{height}")
        assert settings["pivotpoints"] == "enabled"
        for name, numbers in sprites.items():
            (x, bottom, w, h), (across, up) = map(int, numbers[:4]), numbers[4:6]
            assert name not in frames
            area = x, height - bottom - h, w, h
            frames[name] = rebuild(page, area, (0, 0), (w, h), anchor=(across * w, h - up * h))
    return frames


def unreal(folder):
    """Paper 2D keeps the trimmed rectangle, and works out the pivot as a point on the page."""
    frames = {}
    for file in folder.glob("*.paper2dsprites"):
        sheet = json.loads(file.read_bytes())
        assert sheet["meta"]["app"]
        for name, entry in sheet["frames"].items():
            assert name.lower() not in map(str.lower, frames)
            assert not entry["rotated"], "Paper 2D would misplace its pivot"
            area = _, _, w, h = [entry["frame"][key] for key in "xywh"]
            offset = [entry["spriteSourceSize"][key] for key in "xy"] if entry["trimmed"] else (0, 0)
            size = [entry["sourceSize"][key] for key in "wh"] if entry["trimmed"] else (w, h)
            pivot = entry.get("pivot", {"x": 0.5, "y": 0.5})
            anchor = pivot["x"] * size[0], pivot["y"] * size[1]
            frames[name] = rebuild(folder / sheet["meta"]["image"], area, offset, size, anchor=anchor)
    return frames


def protobuf_text(file):
    """Each field is a list of its values. Defold uses the system's encoding, so it must be ASCII."""
    text = re.sub("(?m)^#.*", "", file.read_bytes().decode("ascii"))
    messages, key = [{}], None
    for token in re.findall(r'"(?:[^"\\\n]|\\.)*"|[\w.+-]+:?|[^\s,]', text):
        if token == "{":
            messages.append({})
            messages[-2].setdefault(key, []).append(messages[-1])
        elif token == "}":
            messages.pop()
        elif re.fullmatch("(?!true$|false$)[a-z_]+:?", token):
            key = token.rstrip(":")
        elif token not in "[]":
            messages[-1].setdefault(key, []).append(_scalar(token))
    (root,) = messages
    return root


def _scalar(token):
    if token.startswith('"'):
        return codecs.escape_decode(token[1:-1])[0].decode()
    return token if token.isupper() else json.loads(token)


def _fields(message, *keys):
    (one,) = message
    return [one[key][0] for key in keys]


def defold(folder, name="atlas"):
    """The engine finds the untrimmed frame's centre on the page, and draws the triangles around that."""
    frames, sizes = {}, set()
    for page in protobuf_text(folder / f"{name}.tpinfo")["pages"]:
        image = folder / page["name"][0]
        with Image.open(image) as opened:
            assert list(opened.size) == _fields(page["size"], "width", "height")
            sizes.add(opened.size)
        for sprite in page["sprites"]:
            assert sprite["name"][0] not in frames
            frames[sprite["name"][0]] = _defold_sprite(image, sprite)
    ((w, h),) = sizes
    assert w.bit_count() == h.bit_count() == 1, "Defold would resample the page"
    return frames


def _defold_sprite(image, sprite):
    assert {"trimmed", "is_solid", "source_rect"} < sprite.keys(), "the schema requires them"
    size = w, h = _fields(sprite["untrimmed_size"], "width", "height")
    x, y, width = _fields(sprite["frame_rect"], "x", "y", "width")
    left, top = _fields(sprite["corner_offset"], "x", "y")
    (turned,) = sprite["rotated"]
    centre = (x + width + top - h / 2, y - left + w / 2) if turned else (x - left + w / 2, y - top + h / 2)
    vertices, uvs = [], []
    for vertex in sprite["vertices"]:
        vertices += _fields([vertex], "x", "y")
        across, down = vertices[-2] - w / 2, vertices[-1] - h / 2
        uvs += (centre[0] - down, centre[1] + across) if turned else (centre[0] + across, centre[1] + down)
    anchor = _fields(sprite["pivot"], "x", "y") if "pivot" in sprite else (w / 2, h / 2)
    # Its triangles run anticlockwise, and those of `rasterize` clockwise.
    return rasterize(image, size, vertices, uvs, sprite["indices"][::-1], anchor)._replace(turned=turned)


def defold_animations(folder, name="atlas"):
    """By id: each image with the milliseconds for which it stays, and whether the animation loops."""
    animations = {}
    for animation in protobuf_text(folder / f"{name}.tpatlas").get("animations", []):
        (key,), (fps,), (playback,) = animation["id"], animation["fps"], animation["playback"]
        assert isinstance(fps, int)
        assert key not in animations
        steps = []
        for image in animation["images"]:
            time = steps.pop()[1] if steps and steps[-1][0] == image else 0
            steps.append((image, time + 1000 / fps))
        loops = {"PLAYBACK_LOOP_FORWARD": True, "PLAYBACK_ONCE_FORWARD": False}[playback]
        animations[key] = [(image, round(time, 2)) for image, time in steps], loops
    return animations


def aseprite_array(folder):
    """As Peachy reads it: the frames by their place in the list. Gives each tag's pictures and durations."""
    sheet = json.loads((folder / "atlas.json").read_bytes())
    timeline = []
    for entry in sheet["frames"]:
        area, offset = ([entry[part][key] for key in "xywh"] for part in ("frame", "spriteSourceSize"))
        size = entry["sourceSize"]["w"], entry["sourceSize"]["h"]
        timeline.append((rebuild(folder / sheet["meta"]["image"], area, offset[:2], size), entry["duration"]))
    return {tag["name"]: timeline[tag["from"] : tag["to"] + 1] for tag in sheet["meta"]["frameTags"]}
