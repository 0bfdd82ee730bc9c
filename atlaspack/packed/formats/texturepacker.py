"""TexturePacker's JSON as a hash or an array, and the PixiJS, Phaser and Aseprite files built on it."""

from pathlib import Path

from atlaspack.errors import MAX_FRAMES, AtlasError
from atlaspack.packed.formats import aseprite, pixi
from atlaspack.packed.reading.fields import Fields, named_rows
from atlaspack.packed.reading.files import first_file, parsed_json, paths_beside, read_metadata
from atlaspack.packed.reading.page_files import file_named_in, find_page, with_normal_map
from atlaspack.packed.reading.polygons import mesh_pieces
from atlaspack.packed.records import PackedAtlas, PackedPage, upright_piece
from atlaspack.records import NO_MARKS, Marks, PackedFrame, PackedPiece, PackedSequence, PackedStep
from atlaspack.util.geometry import Insets, Point, Size

_PHASER_FRAME_RATE = 24  # where an animation gives none


def read(atlas: PackedAtlas, file: Path, root: Fields) -> None:
    known_sequences = len(atlas.sequences)
    if "textures" in root:
        for number, texture in enumerate(root.parts("textures")):
            _read_page(atlas, file, texture, texture, number)
        with atlas.optional():
            _read_phaser_animations(atlas, file)
    else:
        meta = root.table("meta")
        timeline = _read_page(atlas, file, root, meta, 0)
        pixi.read_meshes(atlas, root, meta, len(atlas.pages) - 1)
        with atlas.optional():
            pixi.read_animations(atlas, root)
        aseprite.read_timeline(atlas, meta, timeline)
    if len(atlas.sequences) > known_sequences:
        is_ours = root.table("meta").values.get("app") == "atlaspack"
        atlas.other_frames = "unplayed" if is_ours else "stills"


def linked_files(file: Path, root: Fields) -> list[Path]:
    return [file_named_in(file, name) for name in root.table("meta").texts("related_multi_packs")]


def _read_page(
    atlas: PackedAtlas, file: Path, holder: Fields, meta: Fields, number: int
) -> aseprite.Timeline:
    if isinstance(holder.values.get("frames"), dict):
        entries = holder.named_parts("frames")
    else:
        entries = named_rows(file, holder.items("frames"), "filename")
    page = atlas.add_page(_page(atlas, file, meta, number))
    timeline = []
    for key, entry in entries:
        size, pieces = _pieces(entry)
        marks = NO_MARKS
        with atlas.optional():
            marks = _marks(entry, size, meta)
        name = entry.text("filename", key)
        frame = PackedFrame(name=name, page=page, size=size, pieces=pieces, marks=marks)
        timeline.append((atlas.add_frame(frame), entry))
    return timeline


def _page(atlas: PackedAtlas, file: Path, meta: Fields, number: int) -> PackedPage:
    stated = None
    with atlas.optional():
        stated = Size(*meta.pair("size", "wh")) if "size" in meta else None
    name = meta.text("image") if "image" in meta else None
    page = find_page(atlas, file, name, number=number, stated=stated)
    with atlas.optional():
        if "normalMap" in meta:
            page = with_normal_map(page, meta.text("normalMap"))
    return page._replace(premultiplied=meta.flag("premultipliedAlpha"))


def _pieces(entry: Fields) -> tuple[Size, tuple[PackedPiece, ...]]:
    if "triangles" in entry:
        size = Size(*entry.pair("sourceSize", "wh"))
        vertices, uvs, indices = map(entry.reals_in_list, ("vertices", "verticesUV", "triangles"))
        return size, mesh_pieces(entry.label, size, vertices=vertices, uvs=uvs, indices=indices)
    area = entry.part("frame").rectangle()
    area = area.grown(-aseprite.inner_padding(entry, area.size))
    offset, size = (0, 0), area.size
    if entry.flag("trimmed", default="spriteSourceSize" in entry):
        offset, size = entry.pair("spriteSourceSize", "xy"), Size(*entry.pair("sourceSize", "wh"))
    return size, (upright_piece(area, offset, 90 if entry.flag("rotated") else 0),)


def _marks(entry: Fields, size: Size, meta: Fields) -> Marks:
    anchor = insets = None
    if key := next((key for key in ("anchor", "pivot") if key in entry), None):
        x, y = entry.part(key).point()
        anchor = Point(x * size.w, y * size.h)
    if "borders" in entry:  # PixiJS, in pixels of scale 1
        borders, scale = entry.part("borders"), meta.real("scale", 1)
        insets = Insets(*(round(borders.real(side) * scale) for side in Insets._fields))
    elif "scale9Borders" in entry:  # Phaser, where this is the rectangle inside the borders
        left, top, right, bottom = entry.part("scale9Borders").rectangle().corners
        insets = Insets(left=left, top=top, right=size.w - right, bottom=size.h - bottom)
    return Marks(anchor=anchor, nine_slice=insets)


def _read_phaser_animations(atlas: PackedAtlas, file: Path) -> None:
    if not (path := first_file(paths_beside(file, [".anims.json"]))):
        return
    atlas.files.append(path)
    for animation in Fields(str(path), parsed_json(path, read_metadata(path))).parts("anims"):
        with atlas.optional():
            atlas.add_sequence(_phaser_sequence(animation))


def _phaser_sequence(animation: Fields) -> PackedSequence:
    frames = list(animation.parts("frames"))
    rate, total = animation.real("frameRate", 0), animation.real("duration", 0)
    usual = total / len(frames) if total and frames and not rate else 1000 / (rate or _PHASER_FRAME_RATE)
    steps = [
        PackedStep(frame=str(frame.values.get("frame")), duration=frame.real("duration", 0) or usual)
        for frame in frames
    ]
    repeat, goes_back = round(animation.real("repeat", 0)), animation.flag("yoyo") and len(steps) > 1
    if goes_back:
        steps += steps[-2:0:-1]
    if len(steps) * repeat > MAX_FRAMES:
        raise AtlasError(f"{animation.label} plays more than the limit of {MAX_FRAMES:,} frames")
    steps *= 1 + max(repeat, 0)
    if goes_back and repeat >= 0:
        steps.append(steps[0])
    return PackedSequence(key=animation.text("key"), steps=tuple(steps), loops=repeat < 0)
