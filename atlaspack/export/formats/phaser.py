"""A Phaser multiatlas, and a second file with its animations. Phaser draws rotated frames wrongly."""

from collections.abc import Iterator

from atlaspack.errors import AtlasWarning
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
from atlaspack.export.json_text import OneLine, json_text
from atlaspack.export.texturepacker import as_url, named_entry, page_fields, refuse_reserved
from atlaspack.export.textures import TextureSupport, in_container, texture_variants
from atlaspack.records import Atlas, Frame, Page, Sequence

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
    return Export(files, tuple(AtlasWarning("texture", text) for text in _texture_faults(atlas, target)))


def _multiatlas(atlas: Atlas) -> str:
    textures = [_texture(atlas, *row) for row in zip(atlas.pages, frames_by_page(atlas), strict=True)]
    return json_text({"textures": textures, "meta": {"app": "atlaspack"}})


def _texture_faults(atlas: Atlas, target: Target) -> Iterator[str]:
    if not atlas.pages[0].textures:
        return
    odd_sizes = [page.size for page in atlas.pages if any(side.bit_count() > 1 for side in page.size)]
    if atlas.has_mipmaps and odd_sizes:
        yield (
            f"{target.file()}: Phaser cannot draw a {odd_sizes[0]} texture with mip levels; "
            "add --power-of-two"
        )
    if normal_map(atlas.pages[0]):
        yield (
            f"{target.file()}: Phaser cannot load normal maps beside textures, so only the pages have them; "
            "leave out --texture for sprites that are lit"
        )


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


FORMAT = Format(
    extension=".json",
    write=_write,
    escape_file=as_url,
    needs_bleed="never",
    premultiplied=False,
    image_formats=PNG_OR_WEBP,
    pattern=r'"type": "frame",\n +"frameRate": ',
    carries=frozenset({"durations", "play-once", "anchors", "nine-slices"}),
    pieces=False,
    textures=TextureSupport(
        engine="Phaser",
        loads=in_container("ktx", ["bc3", "bc7", "etc2", "astc4x4", "astc6x6", "astc8x8"]),
        alpha="premultiplied",
        draws_flipped=True,
        flip_note="Phaser 4 needs --texture-flip, and Phaser 3 draws flipped textures upside down",
    ),
)
