"""The native format as XML."""

from collections.abc import Iterable, Iterator

from atlaspack.export.base import PNG_OR_WEBP, Export, Format, Target
from atlaspack.export.markup import XML_DECLARATION, attributes, refuse_control_characters
from atlaspack.records import FEATURES, Atlas, Frame, Page, Texture


def _write(atlas: Atlas, target: Target) -> Export:
    refuse_control_characters(_names(atlas), "xml")
    return Export({target.file(): "\n".join(_document(atlas)) + "\n"})


def _names(atlas: Atlas) -> Iterator[str]:
    for page in atlas.pages:
        yield page.file
    for frame in atlas.frames.values():
        yield from (frame.name, *frame.marks.points)
    for sequence in atlas.sequences:
        yield from sequence.key


def _document(atlas: Atlas) -> Iterator[str]:
    yield XML_DECLARATION
    yield f"<atlas{attributes(version=1, scale=atlas.scale, premultiplied=atlas.premultiplied)}>"
    yield "  <images>"
    for index, page in enumerate(atlas.pages):
        yield from _image(index, page)
    yield "  </images>"
    unplayed = dict(atlas.frames)
    for sequence in atlas.sequences:
        names = attributes(set=sequence.set, animation=sequence.animation, orientation=sequence.orientation)
        yield f"  <sequence{names}{attributes(next=sequence.next)}>"
        for step in sequence.steps:
            unplayed.pop(step.frame, None)
            yield from _frame(atlas.frames[step.frame], step.duration, "    ")
        yield "  </sequence>"
    for frame in unplayed.values():
        yield from _frame(frame, None, "  ")
    yield "</atlas>"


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


def _element(tag: str, its_attributes: str, children: list[str]) -> list[str]:
    if not children:
        return [f"<{tag}{its_attributes}/>"]
    return [f"<{tag}{its_attributes}>", *(f"  {line}" for line in children), f"</{tag}>"]


def _frame(frame: Frame, duration: float | None, indent: str) -> Iterator[str]:
    piece = frame.only_piece
    x, y, w, h = piece.rectangle
    anchor_x, anchor_y = frame.marks.anchor or (0, 0)
    head = attributes(
        name=frame.name, image=frame.image, duration=duration, rotated=piece.rotated, flipped=piece.flipped
    )
    yield f"{indent}<frame{head}>"
    yield f'{indent}  <anchor x="{anchor_x}" y="{anchor_y}"/>'
    yield f'{indent}  <rectangle x="{x}" y="{y}" w="{w}" h="{h}"/>'
    yield f'{indent}  <offset x="{piece.offset[0]}" y="{piece.offset[1]}"/>'
    yield f'{indent}  <size w="{frame.size.w}" h="{frame.size.h}"/>'
    if frame.marks.nine_slice:
        yield f"{indent}  <nine_slice{attributes(**frame.marks.nine_slice._asdict())}/>"
    for name, point in frame.marks.points.items():
        yield f"{indent}  <point{attributes(name=name, x=point.x, y=point.y)}/>"
    yield f"{indent}</frame>"


FORMAT = Format(
    extension=".xml",
    write=_write,
    premultiplied=True,
    image_formats=PNG_OR_WEBP,
    pattern=r'<atlas version="\d+" scale="[^"]+" premultiplied="',
    carries=frozenset(FEATURES),
    rotation=True,
    flips=True,
    always_anchors=True,
)
