"""The native JSON and XML, versions 1 and 2."""

from pathlib import Path
from xml.etree.ElementTree import Element

from atlaspack.errors import AtlasError
from atlaspack.packed.reading.fields import Fields
from atlaspack.packed.reading.files import damaged
from atlaspack.packed.reading.page_files import companion_named_in, find_page
from atlaspack.packed.records import PackedAtlas, PackedTileset
from atlaspack.records import NO_MARKS, DataValue, Marks, PackedFrame, PackedPiece, PackedSequence, PackedStep
from atlaspack.runtime import AtlasFormatError, document_from_xml
from atlaspack.util.geometry import FloatRect, Insets, Size

_NEWEST_VERSION = 2
_UNMARKED = {"anchor": {"x": 0, "y": 0}, "points": {}, "nine_slice": None, "boxes": None, "outline": None}


def read_xml(atlas: PackedAtlas, file: Path, element: Element) -> None:
    try:
        document = document_from_xml(element)
    except AtlasFormatError as error:
        raise damaged(file, error) from None
    document["tilesets"] = [
        {**tileset.attrib, "frames": [cell.get("frame") for cell in tileset.iterfind("cell")]}
        for tileset in element.iterfind("tileset")
    ]
    read_json(atlas, file, Fields(str(file), document))


def read_json(atlas: PackedAtlas, file: Path, root: Fields) -> None:
    if (version := root.number("version")) > _NEWEST_VERSION:
        raise AtlasError(
            f"{file}: this is version {version} of the format, and this release reads up to "
            f"{_NEWEST_VERSION}; upgrade atlaspack"
        )
    pages = [
        _add_page(atlas, file, image, number, root.flag("premultiplied"))
        for number, image in enumerate(root.parts("images"))
    ]
    for name, frame in root.named_parts("frames"):
        _add_frame(atlas, name, frame, pages)
    atlas.other_frames = "unplayed"
    with atlas.optional():
        for sequence in root.parts("sequences"):
            with atlas.optional():
                atlas.add_sequence(_sequence(atlas, sequence))
    with atlas.optional():
        for tileset in root.parts("tilesets"):
            names = tuple(map(str, tileset.items("frames")))
            atlas.tilesets.append(
                PackedTileset(name=tileset.text("name"), columns=tileset.number("columns"), frames=names)
            )


def _add_page(atlas: PackedAtlas, file: Path, image: Fields, number: int, premultiplied: bool) -> int:
    size, companions = Size(image.number("w"), image.number("h")), {}
    with atlas.optional():
        names = image.table("companions")
        companions = {suffix: companion_named_in(file, names.text(suffix)) for suffix in names.values}
    page = find_page(atlas, file, image.text("file"), number=number)
    return atlas.add_page(page._replace(premultiplied=premultiplied, size=size, companions=companions))


def _add_frame(atlas: PackedAtlas, name: str, frame: Fields, pages: list[int]) -> None:
    if not 0 <= (index := frame.number("image")) < len(pages):
        raise AtlasError(f"{frame.label} is on image {index}, which the image table does not list")
    pieces = tuple(map(_piece, frame.parts("pieces") if "pieces" in frame else [frame]))
    marks = NO_MARKS
    with atlas.optional():
        marks = _marks(frame)
    size = Size(*frame.pair("size", "wh"))
    atlas.add_frame(PackedFrame(name=name, page=pages[index], size=size, pieces=pieces, marks=marks))


def _piece(piece: Fields) -> PackedPiece:
    return PackedPiece(
        rectangle=piece.part("rectangle").rectangle(),
        offset=piece.pair("offset", "xy"),
        rotation=90 if piece.flag("rotated") else 0,
        flipped=piece.flag("flipped"),
    )


def _marks(frame: Fields) -> Marks:
    if all(frame.values.get(key) == value for key, value in _UNMARKED.items()):  # as most frames are
        return NO_MARKS
    anchor = frame.part("anchor").point() if "anchor" in frame else None
    insets = Insets(*map(frame.part("nine_slice").number, Insets._fields)) if "nine_slice" in frame else None
    return Marks(
        anchor=None if anchor == (0, 0) else anchor,  # the format writes this where the user set none
        points={name: point.point() for name, point in frame.named_parts("points")},
        nine_slice=insets,
        boxes={name: FloatRect(*map(box.real, "xywh")) for name, box in frame.named_parts("boxes")},
        outline=tuple(vertex.point() for vertex in frame.parts("outline")),
    )


def _sequence(atlas: PackedAtlas, sequence: Fields) -> PackedSequence:
    animation = sequence.text("animation")
    following = sequence.text("next") if "next" in sequence else None
    steps = []
    for step in sequence.parts("frames"):
        steps.append(PackedStep(frame=step.text("frame"), duration=step.real("duration")))
        with atlas.optional():
            steps[-1] = steps[-1]._replace(events=step.texts("events"))
    data: tuple[tuple[str, DataValue], ...] = ()
    with atlas.optional():
        data = sequence.table("data").data()
    return PackedSequence(
        key=(sequence.text("set"), animation, sequence.text("orientation")),
        steps=tuple(steps),
        loops=following == animation,
        next=None if following == animation else following,
        data=data,
    )
