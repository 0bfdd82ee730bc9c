"""TexturePacker's JSON, with a file for each page. PixiJS, Phaser, Aseprite and Unreal build on its parts."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial

from atlaspack.errors import raise_all
from atlaspack.export.base import (
    PNG_OR_WEBP,
    Export,
    Format,
    Target,
    file_per_page,
    is_trimmed,
)
from atlaspack.export.json_text import OneLine, json_text
from atlaspack.records import Atlas, Frame, Page
from atlaspack.util.geometry import Point, Size

_URL_SYNTAX = str.maketrans({"%": "%25", "#": "%23", "?": "%3F"})


def frame_entry(frame: Frame, anchor_key: str | None = None) -> OneLine:
    """Sizes are upright, in a rotated frame too. The anchor is a fraction of the untrimmed size."""
    w, h = frame.only_piece.size
    entry = OneLine(
        frame={"x": frame.only_piece.rectangle.x, "y": frame.only_piece.rectangle.y, "w": w, "h": h},
        rotated=frame.only_piece.rotated,
        trimmed=is_trimmed(frame),
        spriteSourceSize={"x": frame.only_piece.offset[0], "y": frame.only_piece.offset[1], "w": w, "h": h},
        sourceSize=frame.size._asdict(),
    )
    if anchor_key and frame.marks.anchor:
        entry[anchor_key] = anchor_fraction(frame.marks.anchor, frame.size)
    return entry


def anchor_fraction(anchor: Point, size: Size) -> dict[str, float]:
    return {"x": anchor.x / size.w, "y": anchor.y / size.h}


def named_entry(frame: Frame, anchor_key: str | None = None) -> OneLine:
    return OneLine(filename=frame.name, **frame_entry(frame, anchor_key))


def frames_by_name(frames: list[Frame]) -> dict[str, OneLine]:
    return {frame.name: frame_entry(frame, "pivot") for frame in frames}


def _frames_in_a_list(frames: list[Frame]) -> list[OneLine]:
    return [named_entry(frame, "pivot") for frame in frames]


def page_fields(atlas: Atlas, page: Page) -> dict[str, object]:
    fields = {
        "image": page.file,
        "format": "RGBA8888",
        "size": OneLine(page.size._asdict()),
        "scale": str(atlas.scale),
    }
    return {**fields, "premultipliedAlpha": True} if atlas.premultiplied else {**fields}


def linked_meta(
    atlas: Atlas, target: Target, index: int, encode_name: Callable[[str], str] = str
) -> dict[str, object]:
    """Only the first page links to the others. PixiJS would wait for ever on two that link to each other."""
    meta = {"app": "atlaspack", **page_fields(atlas, atlas.pages[index])}
    if len(atlas.pages) == 1:
        return meta
    others = [encode_name(target.file(other)) for other in range(1, len(atlas.pages))]
    # The later pages need the key too: PixiJS reads it when a game loads them by name as well.
    return {**meta, "related_multi_packs": [] if index else others}


def linked_files(
    atlas: Atlas, target: Target, arrange: Callable[[list[Frame]], object], more_meta: Mapping[str, str] = {}
) -> Export:
    def sheet(number: int, frames: list[Frame]) -> str:
        meta = {**linked_meta(atlas, target, number), **more_meta}
        return json_text({"frames": arrange(frames), "meta": meta})

    return Export(file_per_page(atlas, target, sheet))


def as_url(file: str) -> str:
    """For the engines that fetch a file's name as it stands. A browser encodes the other characters."""
    return file.translate(_URL_SYNTAX)


def refuse_reserved(names: Iterable[str], reserved: Collection[str], format_name: str) -> None:
    raise_all(
        f"{name}: the {format_name} format cannot hold this name, which the engine keeps for itself; "
        "rename it"
        for name in names
        if name in reserved
    )


JSON_HASH = Format(
    extension=".json",
    write=partial(linked_files, arrange=frames_by_name),
    premultiplied=True,
    image_formats=PNG_OR_WEBP,
    carries=frozenset({"anchors"}),
    rotation=True,
)
JSON_ARRAY = JSON_HASH._replace(write=partial(linked_files, arrange=_frames_in_a_list))
