"""The two files of Defold's TexturePacker extension, in protobuf's text format.

The .tpinfo lists the pages and their sprites. The .tpatlas, which the game uses, adds the animations.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

from atlaspack.errors import MAX_FRAMES, AtlasError, AtlasWarning, raise_all
from atlaspack.export.base import (
    Export,
    Format,
    Target,
    animation_keys,
    frames_by_page,
    is_trimmed,
    loops,
    text_of,
)
from atlaspack.export.quoting import protobuf_string as quoted
from atlaspack.records import Atlas, Frame, Sequence
from atlaspack.util.geometry import Size, round_half_up

_HEADING = "# Written by atlaspack, for the TexturePacker extension of Defold."
_MOST_PAGES = 4  # the max_page_count of sprite_paged_atlas.material
_USUAL_HIGHEST_FPS = 120
_EXACT = 1e-4  # as a part of the duration: 83.3333 ms is 12 fps


def _write(atlas: Atlas, target: Target) -> Export:
    info_file, atlas_file = target.file(), target.with_extension(".tpatlas").file()
    if info_file.lower() == atlas_file.lower():
        raise AtlasError(f"{info_file}: give -f defold the name of the .tpinfo; the .tpatlas goes beside it")
    # Each sprite is an animation of its own already.
    animations = {
        key: sequence
        for key, sequence in animation_keys(atlas.sequences).items()
        if [step.frame for step in sequence.steps] != [key]
    }
    raise_all(_problems(atlas, animations, info_file))
    info_path = f"{target.project_folder or '/'}{info_file}"
    files = {info_file: text_of(_info(atlas)), atlas_file: text_of(_atlas(animations, info_path))}
    return Export(files, tuple(_page_count_warnings(atlas, info_file)))


def _page_count_warnings(atlas: Atlas, file: str) -> Iterator[AtlasWarning]:
    if len(atlas.pages) > _MOST_PAGES:
        yield AtlasWarning(
            "page-count",
            f"{file}: Defold's built-in materials draw at most {_MOST_PAGES} pages, and this atlas has "
            f"{len(atlas.pages)}; make the pages larger, or build several atlases",
        )


def _problems(atlas: Atlas, animations: dict[str, Sequence], file: str) -> Iterator[str]:
    sizes = list(dict.fromkeys(page.size for page in atlas.pages))
    if len(sizes) > 1:  # a tileset's page has a size of its own
        largest = Size(max(size.w for size in sizes), max(size.h for size in sizes))
        yield (
            f"{file}: the defold format needs pages of one size, and these are "
            f"{' and '.join(map(str, sizes))}; add --size {largest}"
        )
    for key, sequence in animations.items():
        if key in atlas.frames:
            yield (
                f"{key}: in the defold format, a frame and an animation cannot have the same name; "
                "rename one, or leave out --strip-extension"
            )
        if sum(_timing(sequence)[1]) > MAX_FRAMES:
            yield (
                f"{key}: the defold format repeats an image to show it for longer, and this animation would "
                f"take more than {MAX_FRAMES:,} images; shorten its longest durations"
            )


def _info(atlas: Atlas) -> Iterator[str]:
    yield from (_HEADING, 'version: "2.0"', 'description: "atlaspack"')
    for page, frames in zip(atlas.pages, frames_by_page(atlas), strict=True):
        yield from ("pages {", f"  name: {quoted(page.file)}")
        yield f"  size {{ width: {page.size.w} height: {page.size.h} }}"
        for frame in frames:
            yield from ("  sprites {", *(f"    {line}" for line in _sprite(frame)), "  }")
        yield "}"


def _sprite(frame: Frame) -> Iterator[str]:
    """Only `frame_rect` is on the page. The rest is in the upright, untrimmed frame, with y running down."""
    piece = frame.only_piece
    (left, top), (w, h), area = piece.offset, piece.size, piece.rectangle
    yield f"name: {quoted(frame.name)}"
    yield f"trimmed: {str(is_trimmed(frame)).lower()}"
    yield f"rotated: {str(piece.rotated).lower()}"
    yield "is_solid: false"  # required, but never read
    yield f"corner_offset {{ x: {left} y: {top} }}"
    yield f"source_rect {{ x: {left} y: {top} width: {w} height: {h} }}"
    if anchor := frame.marks.anchor:
        yield f"pivot {{ x: {anchor.x} y: {anchor.y} }}"
    yield f"frame_rect {{ x: {area.x} y: {area.y} width: {area.w} height: {area.h} }}"
    yield f"untrimmed_size {{ width: {frame.size.w} height: {frame.size.h} }}"
    # The engine draws these two triangles. The untrimmed rectangle would show the neighbours on the page.
    yield "indices: [1, 2, 3, 0, 1, 3]"
    for x, y in ((left + w, top), (left, top), (left, top + h), (left + w, top + h)):
        yield f"vertices {{ x: {x} y: {y} }}"


def _atlas(animations: dict[str, Sequence], info_path: str) -> Iterator[str]:
    yield from (_HEADING, f"file: {quoted(info_path)}")
    for key, sequence in animations.items():
        fps, repeats = _timing(sequence)
        yield from ("animations {", f"  id: {quoted(key)}")
        for step, count in zip(sequence.steps, repeats, strict=True):
            yield from [f"  images: {quoted(step.frame)}"] * count
        yield f"  playback: PLAYBACK_{'LOOP' if loops(sequence) else 'ONCE'}_FORWARD"
        yield from (f"  fps: {fps}", "}")


def _timing(sequence: Sequence) -> tuple[int, list[int]]:
    """An animation has one whole frame rate, so each step is listed as often as its duration takes."""
    fps = _best_fps(frozenset(step.duration for step in sequence.steps))
    return fps, [_repeats(step.duration, fps) for step in sequence.steps]


def _repeats(duration: float, fps: int) -> int:
    return max(1, round_half_up(duration * fps / 1000))


@lru_cache(maxsize=256)
def _best_fps(durations: frozenset[float]) -> int:
    """The lowest rate that gives all the durations exactly, or else the one that comes nearest."""

    def worst_error(fps: int) -> float:
        errors = (abs(_repeats(duration, fps) * 1000 / fps / duration - 1) for duration in durations)
        return max(_EXACT, round(max(errors), 9))

    fastest = 1000 / min(durations)
    rates = [*range(1, _USUAL_HIGHEST_FPS + 1), max(1, math.floor(fastest)), math.ceil(fastest)]
    return min(rates, key=worst_error)


DEFOLD = Format(
    extension=".tpinfo",
    write=_write,
    error_codes=("page-count",),
    needs_bleed="never",
    pattern=rf"\A{_HEADING}\n",
    carries=frozenset({"durations", "play-once", "anchors"}),
    rotation=True,
    power_of_two=True,
    equal_pages=True,
    editor="Defold",
    outside_project="work only at the root of a project",
    project_file="game.project",
)
