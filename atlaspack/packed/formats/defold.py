"""The .tpinfo of Defold's TexturePacker extension, with the animations of the .tpatlas beside it."""

import re
from itertools import groupby
from pathlib import Path

from atlaspack.errors import AtlasError
from atlaspack.packed.reading.fields import Fields, frame_fields
from atlaspack.packed.reading.files import first_file, paths_beside, read_text
from atlaspack.packed.reading.page_files import find_page
from atlaspack.packed.reading.polygons import mesh_pieces
from atlaspack.packed.reading.protobuf_text import parsed_message
from atlaspack.packed.records import PackedAtlas
from atlaspack.records import Marks, PackedFrame, PackedPiece, PackedSequence, PackedStep
from atlaspack.util.geometry import Rect, Size, tidy_number

_REPEATED = {"pages", "sprites", "vertices", "indices", "animations", "images"}
_USUAL_FPS = 30


def is_defold(opening: str) -> bool:
    return re.search(r'^(pages \{$|file: ".*\.tpinfo"$)', opening, re.MULTILINE) is not None


def read(atlas: PackedAtlas, file: Path, text: str) -> None:
    root = Fields(str(file), parsed_message(file, text, _REPEATED))
    if "file" in root:
        raise AtlasError(f"{file}: this lists only animations; give unpack the .tpinfo that it names")
    for number, page in enumerate(root.parts("pages")):
        index = atlas.add_page(find_page(atlas, file, page.text("name"), number=number))
        for sprite in page.parts("sprites"):
            name = sprite.text("name")
            atlas.add_frame(_frame(name, index, frame_fields(file, name, sprite.values)))
    with atlas.optional():
        _read_animations(atlas, file)
    if atlas.sequences:
        atlas.other_frames = "stills"


def _frame(name: str, page: int, sprite: Fields) -> PackedFrame:
    size = Size(*map(sprite.part("untrimmed_size").number, ("width", "height")))
    area = Rect(*map(sprite.part("frame_rect").number, ("x", "y", "width", "height")))
    left, top = sprite.pair("corner_offset", "xy")
    is_rotated = sprite.flag("rotated")
    if "vertices" in sprite and "indices" in sprite:
        vertices, uvs = [], []
        for x, y in (vertex.point() for vertex in sprite.parts("vertices")):
            vertices += [x, y]
            across, down = (area.w - (y - top), x - left) if is_rotated else (x - left, y - top)
            uvs += [area.x + across, area.y + down]
        indices = sprite.reals_in_list("indices")
        pieces = mesh_pieces(sprite.label, size, vertices=vertices, uvs=uvs, indices=indices)
    else:
        pieces = (PackedPiece(rectangle=area, offset=(left, top), rotation=90 if is_rotated else 0),)
    marks = Marks(anchor=sprite.part("pivot").point() if "pivot" in sprite else None)
    return PackedFrame(name=name, page=page, size=size, pieces=pieces, marks=marks)


def _read_animations(atlas: PackedAtlas, file: Path) -> None:
    if not (path := first_file(paths_beside(file, [".tpatlas"]))):
        return
    atlas.files.append(path)
    root = Fields(str(path), parsed_message(path, read_text(path), _REPEATED))
    for animation in root.parts("animations"):
        with atlas.optional():
            atlas.add_sequence(_sequence(animation))
            if animation.real("flip_horizontal", 0) or animation.real("flip_vertical", 0):
                atlas.left_out.append(f"the flip of the animation {animation.text('id')!r}")


def _sequence(animation: Fields) -> PackedSequence:
    images = list(map(str, animation.values.get("images", [])))
    playback = animation.text("playback", "PLAYBACK_ONCE_FORWARD")
    loops, fps = "LOOP" in playback, animation.real("fps", _USUAL_FPS)
    if playback.endswith("BACKWARD"):
        images.reverse()
    elif playback.endswith("PINGPONG"):
        images += images[-2:0:-1] if loops else images[-2::-1]
    if playback == "PLAYBACK_NONE" or fps < 1:
        images, fps = images[:1], _USUAL_FPS
    # An image is listed several times in a row to show it for longer.
    steps = (
        PackedStep(frame=image, duration=tidy_number(len(list(run)) * 1000 / fps))
        for image, run in groupby(images)
    )
    return PackedSequence(key=animation.text("id"), steps=tuple(steps), loops=loops)
