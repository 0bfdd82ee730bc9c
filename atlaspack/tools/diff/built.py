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
from atlaspack.encode.formats import is_page_content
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
from atlaspack.util.files import real_path
from atlaspack.util.geometry import Size
from atlaspack.util.text import natural_key

# The formats that `unpack` reads, those that hold most first.
_FORMATS = (
    *("json", "xml", "pixi", "phaser", "godot", "godot-scene", "aseprite", "aseprite-array", "defold"),
    *("libgdx", "sdl", "css", "json-hash", "json-array", "unreal", "sparrow", "cocos", "unity"),
)


class Step(NamedTuple):
    frame: PackedFrame
    duration: float | None = None  # None where the format has none
    events: tuple[str, ...] = ()


class Animation(NamedTuple):
    steps: tuple[Step, ...]
    loops: bool = True
    next: str | None = None
    data: tuple[tuple[str, DataValue], ...] = ()


class _Way(NamedTuple):
    scale: float
    format: str  # empty for the lock, which tells where the frames lie, but nothing of their timing or marks


class Built(NamedTuple):
    files: StoredFiles
    pages: list[PackedPage]
    animations: dict[SequenceKey, Animation]
    checksums: dict[Hashable, Hashable]  # by the stem of a page and a frame's pieces
    is_from_lock: bool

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
        """Only the bands that these frames lie in: a whole page takes as long as a build."""
        path = self.files.image(page.file.stem + companion)
        data = self.files.data[path]
        try:
            size = page.size or read_header(data).size
            stored, image = LastPage(lambda: data, size, hidden_colors_matter=True), Image.new("RGBA", size)
            for area in {piece.rectangle for frame in frames for piece in frame.pieces}:
                for part, corner, _ in stored.pastes(area, (area.x, area.y)):
                    image.paste(part, corner)
        except AtlasError:
            shown = self.files.settings.page_folder / path.name
            raise self.files.error(shown, "is damaged, or from another build") from None
        return image


def read_alike(old: StoredFiles | None, new: StoredFiles | None) -> tuple[Built | None, Built | None]:
    """In the same way if they can be, so that a new scale or format changes no animation."""
    ways = [_ways_to_read(files) if files else {} for files in (old, new)]
    have_metadata = all(any(way.format for way in own) for own in ways if own)
    # The locks of earlier releases do not tell how frames were trimmed, so only rectangles can be compared.
    have_trims = all(files.lock.fingerprint.drawing > 0 for files in (old, new) if files and files.lock)

    def read(files: StoredFiles, own: dict[_Way, Path], other: dict[_Way, Path]) -> Built:
        usable, scales = [way for way in own if way.format or not have_metadata], {way.scale for way in other}
        way = min(usable, key=lambda way: (way not in other, way.scale not in scales))
        atlas, checksums = _from_lock(files, way, have_trims or bool(way.format))
        if way.format:
            atlas = _from_metadata(files, own[way], way.format)
        pages = [page._replace(file=files.image(page.file.stem)) for page in atlas.pages]
        trusted = checksums if files.match_the_lock else {}
        return Built(files, pages, _animations(atlas), trusted, is_from_lock=not way.format)

    return old and read(old, ways[0], ways[1]), new and read(new, ways[1], ways[0])


def _ways_to_read(files: StoredFiles) -> dict[_Way, Path]:
    """The best first, each with its file."""
    settings, found = files.settings, {}
    known = settings._replace(formats=tuple(one for one in settings.formats if one.name in _FORMATS))
    for scale in sorted(settings.scales, reverse=True):
        for chosen in sorted(destinations(known), key=lambda chosen: _FORMATS.index(chosen.name)):
            if real_path(path := chosen.folder / chosen.target_at(scale).file()) in files.data:
                found[_Way(scale, chosen.name)] = path
        if files.lock:
            found[_Way(scale, "")] = settings.lock_path
    if not found:
        raise files.error(settings.lock_path, "is missing or damaged, and diff can read none of the metadata")
    return found


def _from_metadata(files: StoredFiles, path: Path, format_name: str) -> PackedAtlas:
    """The readers follow one file's links to the next, so they get a folder that holds them all."""
    real = real_path(path)
    with TemporaryDirectory() as folder:
        for file, data in files.data.items():
            if file.parent == real.parent or is_page_content(data):
                Path(folder, file.name).write_bytes(data)
        if format_name in ("pixi", "phaser"):
            with suppress(ValueError, LookupError, TypeError):  # these carry the native format too
                root = json.loads(files.data[real])
                native = root.get("textures", [root])[0]["atlaspack"]
                Path(folder, path.name).write_text(json.dumps(native), encoding="ascii")
        try:
            return read_atlas(Path(folder, path.name), None)
        except AtlasError as error:
            problem = error.problems[0].replace(folder + os.sep, "").removeprefix(f"{path.name}: ")
            raise files.error(path, problem) from None


def _from_lock(
    files: StoredFiles, way: _Way, with_trims: bool
) -> tuple[PackedAtlas, dict[Hashable, Hashable]]:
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
            if trimmed and trimmed.old and with_trims:
                offset, is_flipped = (trimmed.area.x, trimmed.area.y), trimmed.old.flipped
            pieces = tuple(
                PackedPiece(own.area_of(cut.crop), cut.offset, 90 * own.rotated, cut.flipped)
                for own, cut in zip(places, cuts, strict=False)
                if cut.crop
            ) or (PackedPiece(place.rectangle, offset, 90 * place.rotated, is_flipped),)
            if not way.format:
                size = Size(*(max(one.offset[axis] + one.size[axis] for one in pieces) for axis in (0, 1)))
                atlas.frames.append(PackedFrame(source + part, place.page, size, pieces))
            if trimmed:
                checksums[stems[place.page], pieces] = trimmed.area, trimmed.checksum
    return atlas, checksums


def _animations(atlas: PackedAtlas) -> dict[SequenceKey, Animation]:
    """Every frame is in one. Those that the metadata does not play are grouped as a build would."""
    animations = {}
    for sequence, shown in atlas.played(atlas.frames):
        steps = (Step(frame, s.duration, s.events) for frame, s in zip(shown, sequence.steps, strict=True))
        key = sequence_key(sequence, _stem(shown[0].name) + ".png")
        animations[key] = Animation(tuple(steps), sequence.loops, sequence.next, sequence.data)
    frames = {frame.name: frame for frame in reversed(atlas.frames)}
    played = {step.frame.name for animation in animations.values() for step in animation.steps}
    others = sorted(frames.keys() - played, key=natural_key)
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
