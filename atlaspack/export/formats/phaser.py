"""A Phaser multiatlas, and a second file with its animations. Phaser draws rotated frames wrongly."""

from atlaspack.export.base import (
    PNG_OR_WEBP,
    Export,
    Format,
    Target,
    animation_keys,
    frame_rate,
    frames_by_page,
    loops,
)
from atlaspack.export.json_text import OneLine, json_text
from atlaspack.export.texturepacker import as_url, named_entry, page_fields, refuse_reserved
from atlaspack.records import Atlas, Frame, Page, Sequence

# Phaser's name for a whole page, and two that break the plain objects in which it keeps names.
_RESERVED = {"__BASE", "__proto__", "hasOwnProperty"}
_NORMAL_MAP_WORDS = {"n", "normal", "normals"}


def _write(atlas: Atlas, target: Target) -> Export:
    keyed = animation_keys(atlas.sequences)
    refuse_reserved([*atlas.frames, *keyed], _RESERVED, "phaser")
    textures = [_texture(atlas, *row) for row in zip(atlas.pages, frames_by_page(atlas), strict=True)]
    animations = [_animation(key, sequence, atlas.name) for key, sequence in keyed.items()]
    files = {
        target.file(): json_text({"textures": textures, "meta": {"app": "atlaspack"}}),
        f"{target.stem}.anims.json": json_text({"anims": animations}),
    }
    return Export(files)


def _texture(atlas: Atlas, page: Page, frames: list[Frame]) -> dict[str, object]:
    texture = page_fields(atlas, page)
    for suffix, file in page.companions.items():
        if suffix.lstrip("_-. ").lower() in _NORMAL_MAP_WORDS:
            texture.setdefault("normalMap", file)
    return {**texture, "frames": [_entry(frame) for frame in frames]}


def _entry(frame: Frame) -> OneLine:
    entry = named_entry(frame, "pivot")
    if frame.marks.nine_slice:
        left, top, right, bottom = frame.marks.nine_slice
        w, h = frame.size
        # Despite its name, this is the rectangle inside the borders.
        entry["scale9Borders"] = {"x": left, "y": top, "w": w - left - right, "h": h - top - bottom}
    return entry


def _animation(key: str, sequence: Sequence, texture_key: str) -> dict[str, object]:
    return {
        "key": key,
        "type": "frame",
        "frameRate": frame_rate(sequence),
        "repeat": -1 if loops(sequence) else 0,
        "frames": [
            OneLine(key=texture_key, frame=step.frame, duration=step.duration) for step in sequence.steps
        ],
    }


FORMAT = Format(
    extension=".json",
    write=_write,
    escape_file=as_url,
    premultiplied=False,
    image_formats=PNG_OR_WEBP,
    pattern=r'"type": "frame",\n +"frameRate": ',
    carries=frozenset({"durations", "play-once", "anchors", "nine-slices"}),
    pieces=False,
)
