"""Readers written from each format's rules, with none of the exporters' code.

Each takes the folder of the metadata and gives every frame as a `Read`, by name.
"""

import json
import plistlib
import re
import struct
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from PIL import Image


class Read(NamedTuple):
    picture: Image.Image  # untrimmed and upright
    anchor: tuple | None = None  # in pixels from the top-left corner
    turned: bool = False
    is_mesh: bool = False


def rebuild(page, area, offset, size, turned=False, anchor=None):
    x, y, w, h = area
    with Image.open(page) as opened:
        cut = opened.convert("RGBA").crop((x, y, x + w, y + h))
    picture = Image.new("RGBA", tuple(size))
    picture.paste(cut.rotate(90, expand=True) if turned else cut, tuple(offset))
    return Read(picture, anchor and tuple(round(part, 4) for part in anchor), turned)


def rasterize(page, size, vertices, uvs, triangles, anchor=None):
    """Draws a mesh, whose UVs are in pixels, and checks that it has no cracks and covers nothing twice."""
    with Image.open(page) as opened:
        source = np.asarray(opened.convert("RGBA"))
    pixels = np.array(Image.new("RGBA", tuple(size)))
    covered = np.zeros(pixels.shape[:2], bool)
    points, texels = (list(zip(flat[::2], flat[1::2], strict=True)) for flat in (vertices, uvs))
    for corners in zip(triangles[::3], triangles[1::3], triangles[2::3], strict=True):
        a, b, c = (points[n] for n in corners)
        assert _area(a, b, c) > 0
        for point in set(points) - {a, b, c}:
            assert min(_weights(a, b, c, point)) < 0, f"{point} is on an edge that has no vertex there"
        xs, ys = ([round(point[axis]) for point in (a, b, c)] for axis in (0, 1))
        x, y = np.mgrid[min(xs) : max(xs), min(ys) : max(ys)]
        weights = np.array(_weights(a, b, c, (x + 0.5001, y + 0.500013)))  # never exactly on an edge
        inside = weights.min(axis=0) > 0
        drawn = y[inside], x[inside]
        assert not covered[drawn].any()
        u, v = np.dot(weights[:, inside].T, [texels[n] for n in corners]).astype(int).T
        pixels[drawn], covered[drawn] = source[v, u], True
    picture = Image.fromarray(pixels)
    return Read(picture, anchor and tuple(round(part, 4) for part in anchor), is_mesh=True)


def _area(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _weights(a, b, c, point):
    return [area / _area(a, b, c) for area in (_area(point, b, c), _area(a, point, c), _area(a, b, point))]


def _in_pixels(page, fractions):
    with Image.open(page) as opened:
        return [fraction * opened.size[n % 2] for n, fraction in enumerate(fractions)]


def pixi(folder):
    frames = texturepacker(folder)
    for file in folder.glob("*.json"):
        sheet = json.loads(file.read_bytes())
        page, scale = folder / sheet["meta"]["image"], float(sheet["meta"]["scale"])
        for name, mesh in sheet.get("meshes", {}).items():
            assert name not in frames
            size = w, h = mesh["sourceSize"]["w"], mesh["sourceSize"]["h"]
            anchor = (mesh["anchor"]["x"] * w, mesh["anchor"]["y"] * h) if "anchor" in mesh else None
            vertices = [part * scale + (anchor or (0, 0))[n % 2] for n, part in enumerate(mesh["positions"])]
            frames[name] = rasterize(
                page, size, vertices, _in_pixels(page, mesh["uvs"]), mesh["indices"], anchor
            )
    return frames


def texturepacker(folder):
    frames = {}
    for file in folder.glob("*.json"):
        document = json.loads(file.read_bytes())
        for sheet in document.get("textures", [document] if "frames" in document else []):
            entries = sheet["frames"]
            for key, entry in entries.items() if isinstance(entries, dict) else enumerate(entries):
                page = folder / sheet.get("meta", sheet)["image"]
                frames[entry.get("filename", key)] = _texturepacker_frame(page, entry)
    return frames


def _texturepacker_frame(page, entry):
    x, y, w, h = (entry["frame"][key] for key in "xywh")
    offset = [entry["spriteSourceSize"][key] for key in "xy"] if entry["trimmed"] else (0, 0)
    size = [entry["sourceSize"][key] for key in "wh"] if entry["trimmed"] else (w, h)
    pivot = entry.get("anchor") or entry.get("pivot")
    anchor = pivot and (pivot["x"] * size[0], pivot["y"] * size[1])
    area = (x, y, h, w) if entry["rotated"] else (x, y, w, h)
    return rebuild(page, area, offset, size, entry["rotated"], anchor)


def sparrow(folder):
    frames = {}
    for file in folder.glob("*.xml"):
        atlas = ElementTree.parse(file).getroot()
        for texture in atlas.iter("SubTexture"):
            area = [int(texture.get(key)) for key in ("x", "y", "width", "height")]
            turned = texture.get("rotated") == "true"
            offset, size = (0, 0), area[:1:-1] if turned else area[2:]
            if texture.get("frameX"):
                offset = [-int(texture.get(key)) for key in ("frameX", "frameY")]
                size = [int(texture.get(key)) for key in ("frameWidth", "frameHeight")]
            anchor = texture.get("pivotX") and (float(texture.get("pivotX")), float(texture.get("pivotY")))
            page = folder / atlas.get("imagePath")
            frames[texture.get("name")] = rebuild(page, area, offset, size, turned, anchor)
    return frames


def cocos(folder):
    def numbers(text):
        return json.loads(f"[{re.sub('[{}]', '', text)}]")

    frames = {}
    for file in folder.glob("*.plist"):
        sheet = plistlib.loads(file.read_bytes())
        assert sheet["metadata"]["format"] == 3
        for name, entry in sheet["frames"].items():
            x, y, *_ = numbers(entry["textureRect"])
            w, h = numbers(entry["spriteSize"])
            size = whole_w, whole_h = numbers(entry["spriteSourceSize"])
            right, up = numbers(entry["spriteOffset"])
            offset = int((whole_w - w) / 2 + right), int((whole_h - h) / 2 - up)
            point = "anchor" in entry and numbers(entry["anchor"])
            anchor = (point[0] * whole_w, (1 - point[1]) * whole_h) if point else None
            turned = entry["textureRotated"]
            area = (x, y, h, w) if turned else (x, y, w, h)
            page = folder / sheet["metadata"]["textureFileName"]
            if "vertices" in entry:
                assert w * h == 0, "an engine without polygons would draw this rectangle"
                lists = (
                    [int(n) for n in entry[key].split(" ")] for key in ("vertices", "verticesUV", "triangles")
                )
                frames[name] = rasterize(page, size, *lists, anchor)
            else:
                frames[name] = rebuild(page, area, offset, size, turned, anchor)
    return frames


def libgdx_regions(file):
    """(name, its fields, its page's fields) in the order of findRegions. A line with a colon is a field."""
    regions = []
    for block in file.read_text(encoding="utf-8").strip().split("\n\n"):
        image, *lines = (line.strip() for line in block.split("\n"))
        page = fields = {"file": file.parent / image}
        for line in lines:
            key, colon, values = line.partition(":")
            if colon:
                fields[key] = [int(v) if v.strip().isdigit() else v.strip() for v in values.split(",")]
            else:
                fields = {}
                regions.append((line, fields, page))
    return sorted(regions, key=lambda region: region[1].get("index", [float("inf")]))


def libgdx_frame(fields, page):
    area = _, _, w, h = fields["bounds"]
    left, bottom, whole_w, whole_h = fields.get("offsets", (0, 0, w, h))
    return rebuild(page["file"], area, (left, whole_h - bottom - h), (whole_w, whole_h))


def libgdx(folder):
    regions = libgdx_regions(folder / "atlas.atlas")
    return {name: libgdx_frame(fields, page) for name, fields, page in regions if ".png" in name}


def godot_resource(file):
    """The pages, the textures and the resource's own properties. Values become what JSON would give."""

    def value(text):
        def as_json(found):
            return found[1] or (f"[{found[2]}]" if found[2] else "")

        return json.loads(re.sub(r'("(?:[^"\\]|\\.)*")|\w+\(([^)]*)\)|&', as_json, text))

    pages, textures, resource = {}, {}, {}
    for section in re.split(r"^\[(?=\w+_resource |resource\])", file.read_text("utf-8"), flags=re.M)[2:]:
        head, _, body = section.partition("]\n")
        attributes = {key: value(text) for key, text in re.findall(r'(\w+)=("(?:[^"\\]|\\.)*")', head)}
        _, *pairs = re.split(r"^([\w/]+) = ", body, flags=re.M)
        properties = dict(zip(pairs[::2], map(value, pairs[1::2]), strict=True))
        if head.startswith("ext_"):
            pages[attributes["id"]] = file.parent / attributes["path"]
        elif head.startswith("sub_"):
            textures[attributes["id"]] = properties
        else:
            resource = properties
    return pages, textures, resource


def godot(folder):
    pages, textures, resource = godot_resource(folder / "atlas.tres")
    frames = {}
    for name, (key,) in resource["metadata/frames"].items():
        texture = textures[key]
        if "mesh" in texture:
            frames[name] = _godot_mesh(
                texture, textures[texture["mesh"][0]], pages[texture["base_texture"][0]]
            )
            continue
        area = _, _, w, h = texture["region"]
        left, top, more_w, more_h = texture.get("margin", (0, 0, 0, 0))
        page, anchor = pages[texture["atlas"][0]], texture.get("metadata/anchor")
        frames[name] = rebuild(page, area, (left, top), (w + more_w, h + more_h), anchor=anchor)
    return frames


def _godot_mesh(texture, mesh, page):
    (surface,) = mesh["_surfaces"]
    count = 2 * surface["vertex_count"]
    vertices, uvs = (
        struct.unpack(f"<{count}f", bytes(surface[key])) for key in ("vertex_data", "attribute_data")
    )
    triangles = struct.unpack(f"<{surface['index_count']}H", bytes(surface["index_data"]))
    anchor = texture.get("metadata/anchor")
    return rasterize(page, texture["image_size"], vertices, _in_pixels(page, uvs), triangles, anchor)
