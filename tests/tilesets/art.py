"""Sheets of tiles, and readers of the tileset formats that share nothing with the writers."""

import re
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from tests.support import noise, visible

# What a format needs before it writes anything.
RULES_FOR = {
    "tiled": '[[files]]\nmatch = "*"\ngrid = { columns = 1, rows = 1 }\ntileset = true',
    "godot-stylebox": '[[files]]\nmatch = "*"\nnine_slice = [1, 1, 1, 1]',
}


def some_tiles(count, w=8, h=8, seed=""):
    """With a blank tile, a repeated one, a mirrored one and one with margins, where there are enough."""
    tiles = [noise(w, h, f"{seed}{number}") for number in range(count)]
    odd = [
        Image.new("RGBA", (w, h)),
        tiles[0],
        tiles[0].transpose(Image.Transpose.FLIP_LEFT_RIGHT),
        noise(1, 1, seed).crop((-1, -1, w - 1, h - 1)),
    ]
    return [tiles[0], *odd, *tiles[1:]][:count]


def sheet_of(tiles, columns, margin=0, spacing=0):
    (w, h), rows = tiles[0].size, -(-len(tiles) // columns)
    sheet = Image.new(
        "RGBA", tuple(2 * margin + n * (side + spacing) - spacing for n, side in ((columns, w), (rows, h)))
    )
    for number, tile in enumerate(tiles):
        row, column = divmod(number, columns)
        sheet.paste(tile, (margin + column * (w + spacing), margin + row * (h + spacing)))
    return sheet


def rule(match, cell=8, more=""):
    return f'[[files]]\nmatch = "{match}"\ngrid = {{ cell = {cell} }}\ntileset = true\n{more}\n'


def assert_tiles(found, wanted):
    """A page may have room for blank rows below the tiles."""
    assert list(map(visible, found[: len(wanted)])) == list(map(visible, wanted))
    assert not any(tile.getbbox() for tile in found[len(wanted) :])


def opened(path):
    with Image.open(path) as image:
        return image.convert("RGBA")


def read_tsx(path):
    """The tiles by number. As in Tiled, the size of the image decides how many there are in a row."""
    root = ElementTree.parse(path).getroot()
    page = opened(Path(path).parent / root.find("image").get("source"))
    w, h, margin, spacing = (int(root.get(key)) for key in ("tilewidth", "tileheight", "margin", "spacing"))
    lefts = range(margin, page.width - w + 1, w + spacing)
    tiles = [
        page.crop((x, y, x + w, y + h))
        for y in range(margin, page.height - h + 1, h + spacing)
        for x in lefts
    ]
    assert (len(lefts), len(tiles)) == (int(root.get("columns")), int(root.get("tilecount")))
    assert page.size == tuple(int(root.find("image").get(key)) for key in ("width", "height"))
    return tiles


def _sections(path):
    """Each section of a Godot resource by its id, with the attributes of its heading and its values."""
    sections = {}
    for line in filter(None, Path(path).read_text(encoding="utf-8").splitlines()):
        if line.startswith("["):
            section = dict(re.findall(r'(\w+)="([^"]*)"', line))
            sections[section.get("id", line)] = section
        else:
            key, value = line.split(" = ", 1)
            section[key] = value
    return sections


def _numbers(value):
    return [int(number) for number in value.partition("(")[2].rstrip(")").split(",")]


def _follow(sections, reference):
    return sections[reference.split('"')[1]]


def read_tile_set(path, layer="diffuse_texture"):
    """By source id: its name, and its tiles by column and row."""
    sections, sources = _sections(path), {}
    for key, reference in sections["[resource]"].items():
        if key.startswith("sources/"):
            source = _follow(sections, reference)
            texture = _follow(sections, source["texture"])
            if texture["type"] == "CanvasTexture":
                texture = _follow(sections, texture[layer])
            page = opened(Path(path).parent / texture["path"])
            (left, top), (across, down), (w, h) = (
                _numbers(source[name]) for name in ("margins", "separation", "texture_region_size")
            )
            assert [w, h] == _numbers(sections["[resource]"]["tile_size"])
            tiles = {}
            for found in filter(None, (re.fullmatch(r"(\d+):(\d+)/0", name) for name in source)):
                column, row = int(found[1]), int(found[2])
                x, y = left + column * (w + across), top + row * (h + down)
                assert x + w <= page.width and y + h <= page.height
                tiles[column, row] = page.crop((x, y, x + w, y + h))
            sources[int(key.removeprefix("sources/"))] = source["resource_name"].strip('"'), tiles
    return sources


def assert_tile_set(path, name, wanted, columns, **options):
    tiles = dict(read_tile_set(path, **options).values())[name]
    assert list(tiles) == [(number % columns, number // columns) for number in range(len(wanted))]
    assert_tiles(list(tiles.values()), wanted)


def read_style_box(path):
    """Its picture, its texture margins and its content margins."""
    sections = _sections(path)
    box = sections["[resource]"]
    x, y, w, h = _numbers(box["region_rect"])
    page = opened(Path(path).parent / _follow(sections, box["texture"])["path"])
    margins = (
        [float(box.get(f"{kind}_margin_{side}", -1)) for side in ("left", "top", "right", "bottom")]
        for kind in ("texture", "content")
    )
    return page.crop((x, y, x + w, y + h)), *margins


def read_native(packed, name, companion=None):
    """The tiles as the grid gives them, which must be where their frames are."""
    (tileset,) = (each for each in packed.data["tilesets"] if each["name"] == name)
    w, h, margin, spacing = tileset["tile"]["w"], tileset["tile"]["h"], tileset["margin"], tileset["spacing"]
    tiles = []
    for number, frame in enumerate(tileset["frames"]):
        row, column = divmod(number, tileset["columns"])
        x, y = margin + column * (w + spacing), margin + row * (h + spacing)
        assert packed.place(frame) == (tileset["image"], x, y, w, h)
        assert not (packed.frames[frame]["rotated"] or packed.frames[frame]["flipped"])
        tiles.append(packed.page(tileset["image"], companion).crop((x, y, x + w, y + h)))
    on_page = {
        packed.place(frame) for frame, row in packed.frames.items() if row["image"] == tileset["image"]
    }
    assert len(on_page) == len(tiles)
    return tiles
