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
    normal_map,
)
from atlaspack.export.formats.native_json import embedded
from atlaspack.export.formats.texturepacker import as_url, named_entry, page_fields, refuse_reserved
from atlaspack.export.json_text import OneLine, json_text
from atlaspack.export.textures import TextureSupport, in_container, texture_variants
from atlaspack.records import FEATURES, Atlas, Frame, Page, Sequence

# Phaser's name for a whole page, and two that break the plain objects in which it keeps names.
_RESERVED = {"__BASE", "__proto__", "hasOwnProperty"}


def _write(atlas: Atlas, target: Target) -> Export:
    keyed = animation_keys(atlas.sequences)
    refuse_reserved([*atlas.frames, *keyed], _RESERVED, "phaser")
    animations = [_animation(key, sequence, atlas.name) for key, sequence in keyed.items()]
    files = {
        target.file(): _multiatlas(atlas),
        f"{target.stem}.anims.json": json_text({"anims": animations}),
    }
    for encoding, variant in texture_variants(atlas).items():
        files[target.variant(encoding).file()] = _multiatlas(variant)
    return Export(files)


def _multiatlas(atlas: Atlas) -> str:
    textures = [_texture(atlas, *row) for row in zip(atlas.pages, frames_by_page(atlas), strict=True)]
    textures[0] |= embedded(atlas)  # Phaser keeps what it finds here as customData, and drops the file
    return json_text({"textures": textures, "meta": {"app": "atlaspack"}})


def _texture(atlas: Atlas, page: Page, frames: list[Frame]) -> dict[str, object]:
    texture = page_fields(atlas, page)
    if file := normal_map(page):
        texture["normalMap"] = file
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


PHASER = Format(
    extension=".json",
    write=_write,
    escape_file=as_url,
    needs_bleed="never",
    image_formats=PNG_OR_WEBP,
    pattern=r'"type": "frame",\n +"frameRate": ',
    carries=frozenset(FEATURES) - {"tilesets"},
    textures=TextureSupport(
        engine="Phaser",
        loads=in_container("ktx", ["bc3", "bc7", "etc2", "astc4x4", "astc6x6", "astc8x8"]),
        alpha="premultiplied",
        flip_by_version="Phaser 4 needs textures with --texture-flip, and Phaser 3 with --no-texture-flip; "
        "add the one for your version",
        with_normal_maps=False,
        power_of_two_mipmaps=True,
    ),
)
