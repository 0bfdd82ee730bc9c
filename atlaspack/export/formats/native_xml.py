"""The native format as XML."""

from collections.abc import Iterable, Iterator

from atlaspack.export.base import Export, Target, native_version
from atlaspack.export.formats.native_json import JSON
from atlaspack.export.markup import attributes, xml_document
from atlaspack.records import Atlas, DataValue, Frame, Page, PlacedPiece, Step, Texture, Tileset


def _write(atlas: Atlas, target: Target) -> Export:
    return Export({target.file(): xml_document(_document(atlas), "xml")})


def _document(atlas: Atlas) -> Iterator[str]:
    version = native_version(atlas)
    yield f"<atlas{attributes(version=version, scale=atlas.scale, premultiplied=atlas.premultiplied)}>"
    yield "  <images>"
    for index, page in enumerate(atlas.pages):
        yield from _image(index, page)
    yield "  </images>"
    unplayed = dict(atlas.frames)
    for sequence in atlas.sequences:
        names = attributes(set=sequence.set, animation=sequence.animation, orientation=sequence.orientation)
        yield f"  <sequence{names}{attributes(next=sequence.next)}>"
        for name, value in sequence.data:
            yield f"    <data{attributes(name=name, type=_type_of(value), value=value)}/>"
        for step in sequence.steps:
            unplayed.pop(step.frame, None)
            yield from _frame(atlas.frames[step.frame], step, "    ")
        yield "  </sequence>"
    for frame in unplayed.values():
        yield from _frame(frame, None, "  ")
    for tileset in atlas.tilesets:
        yield from (f"  {line}" for line in _tileset(tileset))
    yield "</atlas>"


def _type_of(value: DataValue) -> str:
    return "text" if isinstance(value, str) else "boolean" if isinstance(value, bool) else "number"


def _image(index: int, page: Page) -> list[str]:
    children = []
    for suffix, file in page.companions.items():
        textures = _textures(page.companion_textures.get(suffix, ()))
        children += _element("companion", attributes(suffix=suffix, file=file), textures)
    children += _textures(page.textures)
    image = _element("image", attributes(id=index, file=page.file, w=page.size.w, h=page.size.h), children)
    return [f"    {line}" for line in image]


def _textures(textures: Iterable[Texture]) -> list[str]:
    return [f"<texture{attributes(encoding=texture.encoding, file=texture.file)}/>" for texture in textures]


def _tileset(tileset: Tileset) -> list[str]:
    grid = tileset.grid
    head = attributes(
        name=tileset.name, image=tileset.image, columns=grid.columns, margin=grid.margin, spacing=grid.spacing
    )
    cells = [f"<cell{attributes(frame=name)}/>" for name in tileset.frames]
    return _element("tileset", head, [f'<tile w="{grid.tile.w}" h="{grid.tile.h}"/>', *cells])


def _element(tag: str, its_attributes: str, children: list[str]) -> list[str]:
    if not children:
        return [f"<{tag}{its_attributes}/>"]
    return [f"<{tag}{its_attributes}>", *(f"  {line}" for line in children), f"</{tag}>"]


def _frame(frame: Frame, step: Step | None, indent: str) -> Iterator[str]:
    anchor_x, anchor_y = frame.marks.anchor or (0, 0)
    head = attributes(name=frame.name, image=frame.image, duration=step and step.duration)
    if len(frame.pieces) == 1:
        head += _orientation(frame.only_piece)
        pieces = _geometry(frame.only_piece)
    else:
        pieces = [
            f"<piece{_orientation(piece)}>{''.join(_geometry(piece))}</piece>" for piece in frame.pieces
        ]
    yield f"{indent}<frame{head}>"
    yield f'{indent}  <anchor x="{anchor_x}" y="{anchor_y}"/>'
    yield from (f"{indent}  {line}" for line in pieces)
    yield f'{indent}  <size w="{frame.size.w}" h="{frame.size.h}"/>'
    if frame.marks.nine_slice:
        yield f"{indent}  <nine_slice{attributes(**frame.marks.nine_slice._asdict())}/>"
    for name, point in frame.marks.points.items():
        yield f"{indent}  <point{attributes(name=name, x=point.x, y=point.y)}/>"
    for name, box in frame.marks.boxes.items():
        yield f"{indent}  <box{attributes(name=name, **box._asdict())}/>"
    if frame.marks.outline:
        vertices = "".join(f'<vertex x="{x}" y="{y}"/>' for x, y in frame.marks.outline)
        yield f"{indent}  <outline>{vertices}</outline>"
    for name in step.events if step else ():
        yield f"{indent}  <event{attributes(name=name)}/>"
    yield f"{indent}</frame>"


def _orientation(piece: PlacedPiece) -> str:
    return attributes(rotated=piece.rotated, flipped=piece.flipped)


def _geometry(piece: PlacedPiece) -> list[str]:
    (x, y, w, h), (left, top) = piece.rectangle, piece.offset
    return [f'<rectangle x="{x}" y="{y}" w="{w}" h="{h}"/>', f'<offset x="{left}" y="{top}"/>']


XML = JSON._replace(
    extension=".xml", write=_write, pattern=r'<atlas version="\d+" scale="[^"]+" premultiplied="'
)
