"""A Godot SpriteFrames resource, whose frames are AtlasTextures, our MeshTextures, or whole images."""

import re
import struct
from functools import cache
from pathlib import Path

from atlaspack.errors import AtlasError
from atlaspack.packed.reading.durations import likely_duration
from atlaspack.packed.reading.fields import Fields
from atlaspack.packed.reading.godot_text import Call, sections_of
from atlaspack.packed.reading.page_files import find_page, page_size, with_normal_map
from atlaspack.packed.reading.polygons import in_pixels, mesh_pieces
from atlaspack.packed.records import PackedAtlas
from atlaspack.records import NO_MARKS, DataValue, Marks, PackedFrame, PackedPiece, PackedSequence, PackedStep
from atlaspack.util.geometry import FloatRect, Point, Rect, Size

_DURATION_PRECISION = 5.1e-5  # of one beat: we write four decimals
_DEFAULT_SPEED = 5

_Reference = tuple[str, str]  # "SubResource" or "ExtResource", and the id


def read(atlas: PackedAtlas, file: Path, text: str) -> None:
    unread = sections_of(file, text)
    if not (heading := next(unread, None)) or heading.values.get("type") != "SpriteFrames":
        raise AtlasError(f"{file}: this Godot resource is not a SpriteFrames, which is what unpack reads")
    sections = list(unread)
    main = Fields(str(file), next((section.values for section in sections if section.tag == "resource"), {}))
    resources = {
        (kind, str(values.get("id"))): Fields(f"{file}: {tag} {values.get('id')!r}", values)
        for tag, values in sections
        if (kind := {"sub_resource": "SubResource", "ext_resource": "ExtResource"}.get(tag))
    }
    textures = _Textures(atlas, file, resources, premultiplied=main.flag("metadata/premultiplied"))
    atlas.other_frames = "unplayed"
    for name, texture in main.table("metadata/frames").values.items():
        textures.frame(texture, name)
    for animation in main.parts("animations"):
        _read_animation(atlas, animation, textures, main)


def _read_animation(atlas: PackedAtlas, animation: Fields, textures: "_Textures", main: Fields) -> None:
    name, steps = animation.text("name"), []
    events: dict[str, tuple[str, ...]] = {}
    data: tuple[tuple[str, DataValue], ...] = ()
    # Other people's resources may have metadata of these names, in any shape.
    with atlas.optional():
        by_step = main.table("metadata/events").table(name)
        events = {step: by_step.texts(step) for step in by_step.values}
    with atlas.optional():
        data = main.table("metadata/data").table(name).data()
    beat = 1000 / (animation.real("speed", 0) or _DEFAULT_SPEED)
    for place, entry in enumerate(animation.items("frames")):
        # Godot 3 lists bare textures.
        step = Fields(animation.label, entry if isinstance(entry, dict) else {"texture": entry})
        if "texture" not in step:
            atlas.left_out.append(f"{animation.label}: step {place} of {name!r} has no texture")
            continue
        duration = likely_duration(step.real("duration", 1) * beat, _DURATION_PRECISION * beat)
        frame = textures.frame(step.values["texture"], f"{name}_{place}")
        steps.append(PackedStep(frame=frame, duration=duration, events=events.get(str(place), ())))
    loops = animation.values.get("loop") != 0
    atlas.add_sequence(PackedSequence(key=name, steps=tuple(steps), loops=loops, data=data))


class _Textures:
    """Makes a frame of each texture, and a page of each image, when it is first used."""

    def __init__(
        self, atlas: PackedAtlas, file: Path, resources: dict[_Reference, Fields], *, premultiplied: bool
    ) -> None:
        self._atlas, self._file, self._resources, self._premultiplied = atlas, file, resources, premultiplied
        self._frames: dict[Fields, int] = {}
        self._page = cache(self._add_page)
        self._size_of = cache(lambda page: page_size(atlas.pages[page]))

    def frame(self, reference: object, name: str) -> int:
        texture = self._resource(reference)
        if texture not in self._frames:
            self._frames[texture] = self._atlas.add_frame(self._frame(texture, name))
        return self._frames[texture]

    def _frame(self, texture: Fields, name: str) -> PackedFrame:
        if "path" in texture:
            page = self._page(texture)
            size = self._size_of(page)
            name = texture.text("path").rpartition("/")[2]
            pieces: tuple[PackedPiece, ...] = (PackedPiece(rectangle=Rect(0, 0, *size)),)
        elif texture.values.get("type") == "MeshTexture":
            page = self._page(self._resource(texture.values.get("base_texture")))
            size = Size(*map(round, _arguments(texture, "image_size", 2)))
            pieces = self._mesh_pieces(self._resource(texture.values.get("mesh")), size, self._size_of(page))
        else:
            page = self._page(self._resource(texture.values.get("atlas")))
            area = Rect(*map(round, _arguments(texture, "region", 4)))
            # The margin's size is all that was cut away, on both sides together.
            margin = Rect(*map(round, _arguments(texture, "margin", 4) if "margin" in texture else [0] * 4))
            size = Size(area.w + margin.w, area.h + margin.h)
            pieces = (PackedPiece(rectangle=area, offset=(margin.x, margin.y)),)
        name = texture.text("resource_name", name)
        marks = NO_MARKS
        with self._atlas.optional():
            marks = _marks(texture)
        return PackedFrame(name=name, page=page, size=size, pieces=pieces, marks=marks)

    def _mesh_pieces(self, mesh: Fields, size: Size, page: Size) -> tuple[PackedPiece, ...]:
        pieces: list[PackedPiece] = []
        for surface in mesh.parts("_surfaces"):
            vertices, uvs = (self._unpacked(surface, key, "f") for key in ("vertex_data", "attribute_data"))
            indices = self._unpacked(surface, "index_data", "H")
            uvs = in_pixels(uvs, page)
            pieces += mesh_pieces(mesh.label, size, vertices=vertices, uvs=uvs, indices=indices)
        return tuple(pieces)

    def _unpacked(self, surface: Fields, key: str, code: str) -> list[float]:
        numbers = _arguments(surface, key)
        self._atlas.count_work(1 + len(numbers))  # any number of textures can share a mesh
        try:
            return [number for (number,) in struct.iter_unpack(f"<{code}", bytes(map(int, numbers)))]
        except (ValueError, struct.error):
            raise AtlasError(f"{surface.label}: '{key}' is damaged") from None

    def _resource(self, reference: object) -> Fields:
        if isinstance(reference, Call) and reference.arguments:
            kind, identifier = reference.kind, str(reference.arguments[0])
            if resource := self._resources.get((kind, identifier)):
                return resource
            raise AtlasError(f"{self._file}: there is no {kind} {identifier!r}")
        raise AtlasError(f"{self._file}: a frame is not a texture that shows a part of an image file")

    def _add_page(self, texture: Fields) -> int:
        # A CanvasTexture holds the page and its normal map.
        image = self._resource(texture.values["diffuse_texture"]) if "diffuse_texture" in texture else texture
        # Our ids give each page's number, which the order of first use does not.
        found = re.fullmatch("page_([0-9]{1,6})", str(image.values.get("id")))
        number = int(found[1]) if found else len(self._atlas.pages)
        page = find_page(self._atlas, self._file, image.text("path"), number=number)
        if "normal_texture" in texture:
            page = with_normal_map(page, self._resource(texture.values["normal_texture"]).text("path"))
        return self._atlas.add_page(page._replace(premultiplied=self._premultiplied))


def _arguments(fields: Fields, key: str, count: int | None = None) -> list[float]:
    call = fields.values.get(key)
    return fields.reals(key, call.arguments if isinstance(call, Call) else [None], count)


def _marks(texture: Fields) -> Marks:
    def named(key: str, count: int) -> dict[str, list[float]]:
        table = texture.table(key)
        return {name: _arguments(table, name, count) for name in table.values}

    outline = _arguments(texture, "metadata/outline") if "metadata/outline" in texture else []
    return Marks(
        anchor=Point(*_arguments(texture, "metadata/anchor", 2)) if "metadata/anchor" in texture else None,
        points={name: Point(*at) for name, at in named("metadata/points", 2).items()},
        boxes={name: FloatRect(*box) for name, box in named("metadata/boxes", 4).items()},
        outline=tuple(map(Point, outline[::2], outline[1::2])),
    )
