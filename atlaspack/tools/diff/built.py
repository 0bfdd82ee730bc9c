"""One scale of a built atlas, read back from its files: its animations, and the pixels of their frames."""

import json
import os
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PIL import Image

from atlaspack.building.file_names import page_path
from atlaspack.errors import AtlasError
from atlaspack.export.targets import destinations
from atlaspack.imaging.last_page import LastPage
from atlaspack.imaging.readers import read_header
from atlaspack.imaging.stored_frames import restore, with_straight_alpha
from atlaspack.packed.metadata import read_atlas
from atlaspack.packed.records import PackedAtlas, PackedPage
from atlaspack.plan.names.built_in import read_name
from atlaspack.plan.names.groups import key_of
from atlaspack.plan.names.together import Names, read_together
from atlaspack.records import DataValue, PackedFrame, PackedPiece, Reading, SequenceKey
from atlaspack.store.read_places import locked_frames
from atlaspack.tools.diff.files import StoredFiles
from atlaspack.tools.unpack.config.sequences import sequence_key
from atlaspack.util.geometry import Size
from atlaspack.util.text import natural_key

# The formats that `unpack` reads, those that hold most first.
_FORMATS = (
    *("json", "xml", "pixi", "phaser", "godot", "godot-scene", "aseprite", "aseprite-array", "defold"),
    *("libgdx", "sdl", "css", "json-hash", "json-array", "unreal", "sparrow", "cocos", "unity"),
)
# Without one of those, the lock tells where the frames lie, but nothing of their timing or marks. It may not
# tell how they were trimmed either, and then only their rectangles can be compared.
FROM_THE_LOCK = LOCK, RECTANGLES = "lock", "rectangles"


class Step(NamedTuple):
    frame: PackedFrame
    duration: float | None = None  # None where the format has none
    events: tuple[str, ...] = ()


class Animation(NamedTuple):
    steps: tuple[Step, ...]
    loops: bool = True
    next: str | None = None
    data: tuple[tuple[str, DataValue], ...] = ()


class Way(NamedTuple):
    scale: float
    format: str  # or one of FROM_THE_LOCK


class Built(NamedTuple):
    files: StoredFiles
    pages: list[PackedPage]
    animations: dict[SequenceKey, Animation]
    checksums: dict[Hashable, Hashable]  # by the stem of a page and a frame's pieces

    def checksum(self, frame: PackedFrame) -> Hashable:
        """What the lock says of the frame's art, or None."""
        found = self.checksums.get((self.pages[frame.page].file.stem, frame.pieces))
        return found and (frame.size, found)

    def pictures(
        self, frames: Iterable[PackedFrame], companion: str = ""
    ) -> Iterator[tuple[PackedFrame, Image.Image]]:
        """One for each `place`, with no colour under zero alpha. Only one page is decoded at a time."""
        by_page: dict[int, list[PackedFrame]] = {}
        for frame in {frame.place: frame for frame in frames}.values():
            by_page.setdefault(frame.page, []).append(frame)
        for number, on_page in by_page.items():
            page = self.pages[number]
            image = self._decoded(page, companion, on_page)
            for frame in on_page:
                whole = restore(image, frame.size, frame.pieces)
                if page.premultiplied and not companion:
                    whole = with_straight_alpha(whole)
                yield frame, Image.alpha_composite(Image.new("RGBA", whole.size), whole)

    def _decoded(self, page: PackedPage, companion: str, frames: list[PackedFrame]) -> Image.Image:
        """Only the parts that these frames show."""
        name = _image_named(page.file.stem + companion, self.files)
        data = self.files.data[name]
        try:
            size = page.size or read_header(data).size
            stored, image = LastPage(lambda: data, size, hidden_colors_matter=True), Image.new("RGBA", size)
            for area in {piece.rectangle for frame in frames for piece in frame.pieces}:
                for part, corner, _ in stored.pastes(area, (area.x, area.y)):
                    image.paste(part, corner)
        except AtlasError:
            label = self.files.label(name, self.files.settings.page_folder)
            raise AtlasError(f"{label}: is damaged, or from another build; {_way_out(self.files)}") from None
        return image


def ways_to_read(files: StoredFiles) -> dict[Way, str]:
    """The best first, each with its file's name."""
    settings, found = files.settings, {}
    known = settings._replace(formats=tuple(one for one in settings.formats if one.name in _FORMATS))
    for scale in sorted(settings.scales, reverse=True):
        for chosen in sorted(destinations(known), key=lambda chosen: _FORMATS.index(chosen.name)):
            if (name := chosen.target_at(scale).file()) in files.data:
                found[Way(scale, chosen.name)] = name
        if files.lock:
            has_trims = files.lock.fingerprint.drawing > 0
            found |= {Way(scale, way): "" for way in (FROM_THE_LOCK if has_trims else [RECTANGLES])}
    if not found:
        raise AtlasError(
            f"{files.label(settings.name, settings.out)}: has neither a lock nor metadata that diff can "
            "read; commit the lock, or add -f json, and compare with a revision that has it"
        )
    return found


def read_built(files: StoredFiles, way: Way) -> Built:
    locked, checksums = _from_lock(files, way)
    atlas = locked if way.format in FROM_THE_LOCK else _from_metadata(files, way)
    pages = [page._replace(file=Path(_image_named(page.file.stem, files))) for page in atlas.pages]
    return Built(files, pages, _animations(atlas), checksums if files.match_the_lock else {})


def _image_named(stem: str, files: StoredFiles) -> str:
    for name in (f"{stem}.png", f"{stem}.webp"):
        if name in files.data:
            return name
    label = files.label(stem, files.settings.page_folder)
    raise AtlasError(f"{label}: this page is missing; {_way_out(files)}")


def _way_out(files: StoredFiles) -> str:
    return "compare with another revision" if files.prefix else "run atlaspack build"


def _from_metadata(files: StoredFiles, way: Way) -> PackedAtlas:
    """The readers follow one file's links to the next, so they get a folder that holds them all."""
    name = ways_to_read(files)[way]
    with TemporaryDirectory() as folder:
        for file, data in files.data.items():
            Path(folder, file).write_bytes(data)
        if way.format in ("pixi", "phaser"):
            with suppress(ValueError, LookupError, TypeError):  # these carry the native format too
                root = json.loads(files.data[name])
                native = root.get("textures", [root])[0]["atlaspack"]
                Path(folder, name).write_text(json.dumps(native), encoding="ascii")
        try:
            return read_atlas(Path(folder, name), None)
        except AtlasError as error:
            place = files.label("x", files.settings.out)[:-1]
            raise AtlasError(*(text.replace(folder + os.sep, place) for text in error.problems)) from None


def _from_lock(files: StoredFiles, way: Way) -> tuple[PackedAtlas, dict[Hashable, Hashable]]:
    """Its checksums are of the art, so they also know a frame that has moved on a lossy page."""
    atlas, checksums, scale = PackedAtlas(None), dict[Hashable, Hashable](), way.scale
    if not (files.lock and (layout := files.lock.layouts.get(str(scale)))):
        return atlas, checksums
    for label, size in zip(layout.page_labels, layout.pages, strict=True):
        file = page_path(files.settings, scale, label)
        is_premultiplied = files.lock.fingerprint.settings.get("alpha") == "premultiply"
        atlas.add_page(PackedPage(files.settings.lock_path, file, is_premultiplied, size=size))
    stems = [page.file.stem for page in atlas.pages]
    for source, parts in locked_frames(files.lock.places, scale).items():
        for part, (places, cuts, trimmed, *_) in parts.items():
            if not places or (place := places[0]).page >= len(stems):
                continue
            offset, is_flipped = (0, 0), False
            if trimmed and trimmed.old and way.format != RECTANGLES:
                offset, is_flipped = (trimmed.area.x, trimmed.area.y), trimmed.old.flipped
            pieces = tuple(
                PackedPiece(own.area_of(cut.crop), cut.offset, 90 * own.rotated, cut.flipped)
                for own, cut in zip(places, cuts, strict=False)
                if cut.crop
            ) or (PackedPiece(place.rectangle, offset, 90 * place.rotated, is_flipped),)
            if way.format in FROM_THE_LOCK:
                size = Size(*(max(one.offset[axis] + one.size[axis] for one in pieces) for axis in (0, 1)))
                atlas.frames.append(PackedFrame(source + part, place.page, size, pieces))
            if trimmed:
                checksums[stems[place.page], pieces] = trimmed.area, trimmed.checksum
    return atlas, checksums


def _animations(atlas: PackedAtlas) -> dict[SequenceKey, Animation]:
    """Every frame is in one. Those that the metadata does not play are grouped as a build would."""
    frames: dict[int | str, PackedFrame] = {frame.name: frame for frame in reversed(atlas.frames)}
    frames.update(enumerate(atlas.frames))
    animations = {}
    for sequence in atlas.sequences:
        if steps := tuple(Step(frames[s.frame], *s[1:]) for s in sequence.steps if s.frame in frames):
            key = sequence_key(sequence, _stem(steps[0].frame.name) + ".png")
            animations[key] = Animation(steps, sequence.loops, sequence.next, sequence.data)
    played = {step.frame.name for animation in animations.values() for step in animation.steps}
    others = sorted({frame.name for frame in atlas.frames} - played, key=natural_key)
    alone = {name: _read_alone(name) for name in others}
    groups: dict[SequenceKey, list[Step]] = {}
    for name, reading in read_together(Names(alone=alone, given={}, taken=[], asked_for=[])).items():
        if key_of(reading) in animations:
            reading = reading._replace(animation=name.rpartition("/")[2])
        groups.setdefault(key_of(reading), []).append(Step(frames[name]))
    return animations | {key: Animation(tuple(steps)) for key, steps in groups.items()}


def _read_alone(frame_name: str) -> Reading:
    """The cells of a sheet, as in run.png#3, are one animation. A mirror, as in run1.png#left, is another."""
    parts = frame_name.split("#")[1:]
    reading = read_name(_stem(frame_name), numbered=not any(map(str.isdigit, parts)))
    return reading._replace(orientation=parts[-1]) if parts and not parts[-1].isdigit() else reading


def _stem(frame_name: str) -> str:
    return os.path.splitext(frame_name.partition("#")[0])[0] or frame_name
