"""A Godot 4 StyleBoxTexture for each nine-slice, in a file of its own, so that a theme can refer to it."""

import re
from collections.abc import Iterator

from atlaspack.errors import raise_all
from atlaspack.export.base import PNG_OR_WEBP, Export, Format, Target, clashing_names, text_of
from atlaspack.export.formats.godot.resources import GODOT_TEXTURES, atlas_metadata, quoted, texture_line
from atlaspack.export.textures import with_texture_as_pages
from atlaspack.records import Atlas, Frame
from atlaspack.util.geometry import Insets, tidy_number
from atlaspack.util.text import file_word

_EXTENSION = re.compile(r"(\.9)?\.[A-Za-z]+(?=#|\Z)")


def _write(atlas: Atlas, target: Target) -> Export:
    atlas = with_texture_as_pages(atlas)
    insets = {name: found for name, frame in atlas.frames.items() if (found := frame.marks.nine_slice)}
    files = {name: target.file_for(file_word(_EXTENSION.sub("", name))) for name in insets}
    raise_all(
        f"{first} and {second} would both be {files[second]}; rename one of them"
        for first, second in clashing_names(files, lambda name: files[name].casefold())
    )
    return Export(
        {files[name]: text_of(_document(atlas, atlas.frames[name], insets[name])) for name in files}
    )


def _document(atlas: Atlas, frame: Frame, insets: Insets) -> Iterator[str]:
    yield '[gd_resource type="StyleBoxTexture" format=3]\n'
    yield texture_line(atlas.pages[frame.image].file, "page")
    yield "\n[resource]"
    yield f"resource_name = {quoted(frame.name)}"
    if content := frame.marks.content:
        (x, y, w, h), size = content, frame.size
        around = Insets(left=x, top=y, right=size.w - x - w, bottom=size.h - y - h)
        # Godot takes a negative margin to mean that there is none, and then uses the texture's.
        yield from (
            f"content_margin_{side} = {tidy_number(max(0, n))}" for side, n in around._asdict().items()
        )
    yield 'texture = ExtResource("page")'
    yield from (f"texture_margin_{side} = {inset}" for side, inset in insets._asdict().items())
    yield f"region_rect = Rect2({', '.join(map(str, frame.only_piece.rectangle))})"
    yield from atlas_metadata(atlas)


GODOT_STYLEBOX = Format(
    extension=".stylebox.tres",
    write=_write,
    needs_bleed="never",
    premultiplied=True,
    image_formats=PNG_OR_WEBP,
    pattern="metadata/premultiplied = ",
    editor="Godot",
    holds_only="nine-slices",
    carries=frozenset({"content boxes"}),
    # A nine-slice is always whole and upright, so the other frames may be packed in any way.
    rotation=True,
    flips=True,
    pieces=True,
    textures=GODOT_TEXTURES,
)
