"""A Tiled tileset (.tsx) for each tileset of the atlas. The other frames have no place in it."""

from collections.abc import Iterator
from xml.etree import ElementTree

from atlaspack.export.base import PNG_OR_WEBP, Export, Format, Target
from atlaspack.export.markup import attributes, xml_document
from atlaspack.records import Atlas, Marks, Tileset
from atlaspack.util.geometry import round_half_up
from atlaspack.util.text import file_word

_SIGNATURE = "<!-- Written by atlaspack"
_Animation = list[tuple[int, float]]  # tile numbers and durations


def _write(atlas: Atlas, target: Target) -> Export:
    files = {}
    for tileset in atlas.tilesets:
        files[target.file_for(file_word(tileset.name))] = xml_document(_document(atlas, tileset), "tiled")
    return Export(files)


def _document(atlas: Atlas, tileset: Tileset) -> Iterator[str]:
    grid, page = tileset.grid, atlas.pages[tileset.image]
    # Tiled also counts the blank rows that fit a higher page, and numbers a map's next tileset after them.
    rows = (page.size.h - grid.margin + grid.spacing) // (grid.tile.h + grid.spacing)
    head = attributes(
        version="1.8",
        name=tileset.name,
        tilewidth=grid.tile.w,
        tileheight=grid.tile.h,
        spacing=grid.spacing,
        margin=grid.margin,
        tilecount=grid.columns * rows,
        columns=grid.columns,
    )
    yield f"{_SIGNATURE}. -->"
    yield f"<tileset{head}>"
    yield f" <image{attributes(source=page.file, width=page.size.w, height=page.size.h)}/>"
    animations = _animations(atlas, tileset)
    for number, name in enumerate(tileset.frames):
        if lines := [*_collisions(atlas.frames[name].marks), *_animation(animations.get(number, []))]:
            yield from (f' <tile id="{number}">', *(f"  {line}" for line in lines), " </tile>")
    yield "</tileset>"


def _collisions(marks: Marks) -> list[str]:
    """As Tiled's collision editor stores its shapes."""
    shapes = [
        (attributes(name=name, x=box.x, y=box.y, width=box.w, height=box.h), "")
        for name, box in marks.boxes.items()
    ]
    shapes += [(attributes(name=name, x=x, y=y), "<point/>") for name, (x, y) in marks.points.items()]
    if marks.outline:
        corners = " ".join(f"{x},{y}" for x, y in marks.outline)
        shapes.append((attributes(name="outline", x=0, y=0), f'<polygon points="{corners}"/>'))
    objects = [f' <object id="{n}"{head}>{shape}</object>' for n, (head, shape) in enumerate(shapes, 1)]
    return ['<objectgroup draworder="index">', *objects, "</objectgroup>"] if objects else []


def _animations(atlas: Atlas, tileset: Tileset) -> dict[int, _Animation]:
    """By its first tile, each sequence that plays only tiles of this tileset."""
    # By place, since a tile to which a sequence gives other marks has another name there.
    numbers = {(tileset.image, tileset.grid.area_of(n)): n for n in range(len(tileset.frames))}
    animations: dict[int, _Animation] = {}
    for sequence in atlas.sequences:
        frames = ((atlas.frames[step.frame], step.duration) for step in sequence.steps)
        steps = [(numbers.get((frame.image, frame.pieces[0].rectangle), -1), ms) for frame, ms in frames]
        if len(steps) > 1 and min(steps)[0] >= 0:
            animations.setdefault(steps[0][0], steps)
    return animations


def _animation(steps: _Animation) -> list[str]:
    frames = [f' <frame tileid="{number}" duration="{max(1, round_half_up(ms))}"/>' for number, ms in steps]
    return ["<animation>", *frames, "</animation>"] if frames else []


def _is_edit_of(saved: str, written: str) -> bool:
    """Tiled drops comments, so a file that still has ours is from some other build."""
    return _SIGNATURE not in saved and _grid(saved) == _grid(written)


def _grid(text: str) -> list[object]:
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError:
        return []
    images = [
        (image.get("source", "").rpartition("/")[2], image.get("width"), image.get("height"))
        for image in root.iterfind("image")
    ]
    return [*images, *(root.get(key, "0") for key in ("tilewidth", "tileheight", "margin", "spacing"))]


TILED = Format(
    extension=".tsx",
    write=_write,
    needs_bleed="by default",  # Tiled premultiplies, but its maps are drawn by engines of every kind
    image_formats=PNG_OR_WEBP,
    pattern=_SIGNATURE,
    holds_only="tilesets",
    numbers_tiles=True,
    editor="Tiled",
    is_edit_of=_is_edit_of,
    # A tile is always whole and upright, so the other frames may be packed in any way.
    rotation=True,
    flips=True,
    pieces=True,
)
