"""libGDX and Spine atlases, with `bounds` and `offsets` or the older `xy`, `size`, `orig` and `offset`."""

import re
from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import NamedTuple

from atlaspack.errors import MAX_FRAMES, AtlasError
from atlaspack.packed.reading.fields import Fields, frame_fields
from atlaspack.packed.reading.files import damaged
from atlaspack.packed.reading.page_files import find_page
from atlaspack.packed.records import OverLimitError, PackedAtlas, upright_piece
from atlaspack.records import Marks, PackedFrame, PackedSequence, PackedStep
from atlaspack.util.geometry import FloatRect, Insets, Rect, Size

_FIRST_FIELD = re.compile(r"^[ \t]*(size|format|filter|repeat|pma|bounds|xy|rotate)[ \t]*:", re.MULTILINE)
_FILE_NAME = re.compile(r"\.[A-Za-z]{3,8}(#|\Z)")
# The file counts anticlockwise.
_ROTATIONS = {"false": 0, "0": 0, "true": 270, "90": 270, "180": 180, "270": 90}
_MAX_REGIONS = 4 * MAX_FRAMES  # we list a frame under its name, and once for each step


class _Block(NamedTuple):
    """A name and the fields below it."""

    name: str
    is_page: bool
    fields: dict[str, str]


class _Region(NamedTuple):
    frame: PackedFrame
    number: int  # its `index`, or -1


def is_libgdx(opening: str) -> bool:
    return _FIRST_FIELD.search(opening) is not None and not re.match(r'[{\[]\s*["{]', opening)


def read(atlas: PackedAtlas, file: Path, text: str) -> None:
    regions: list[_Region] = []
    pages: list[int] = []
    for block in _blocks(file, text):
        if block.is_page:
            page = find_page(atlas, file, block.name, number=len(pages))
            pages.append(atlas.add_page(page._replace(premultiplied=block.fields.get("pma") == "true")))
        else:
            regions.append(_region(block.name, pages[-1], frame_fields(file, block.name, block.fields)))
    _add_regions(atlas, regions)


def _blocks(file: Path, text: str) -> Iterator[_Block]:
    block, starts_page, count = None, True, 0
    for found in re.finditer(r"^.*", text, re.MULTILINE):
        line = found[0].strip(" \t")
        key, colon, value = line.partition(":")
        # The older layout indents a region's fields, and so allows a colon in its name.
        is_name = not colon or (line == found[0] and text[found.end() + 1 : found.end() + 2] in (" ", "\t"))
        if not line:
            starts_page = True
        elif not is_name and block and not starts_page:
            block.fields[key.strip()] = value.strip()
        elif is_name or block or re.search(r"\.\w+(\?|\Z)", value):  # else it is a field of the whole atlas
            if block:
                yield block
            block, starts_page = _Block(name=line, is_page=starts_page, fields={}), False
            if (count := count + 1) > _MAX_REGIONS:
                raise OverLimitError(f"the atlas has more than the limit of {_MAX_REGIONS:,} regions")
    if not block:
        raise damaged(file, "it names no page")
    yield block


def _region(name: str, page: int, fields: Fields) -> _Region:
    if "xy" in fields:
        area = Rect(*fields.pixels_in_text("xy", 2), *fields.pixels_in_text("size", 2))
    else:
        area = Rect(*fields.pixels_in_text("bounds", 4))
    if "offsets" in fields:
        left, bottom, w, h = fields.pixels_in_text("offsets", 4)
    else:
        left, bottom = fields.pixels_in_text("offset", 2) if "offset" in fields else (0, 0)
        w, h = fields.pixels_in_text("orig", 2) if "orig" in fields else (0, 0)
    size = Size(w or area.w, h or area.h)
    if (rotate := fields.values.get("rotate", "false")) not in _ROTATIONS:
        raise AtlasError(f"{fields.label}: 'rotate' must be true, false or a multiple of 90 degrees")
    piece = upright_piece(area, (left, size.h - bottom - area.h), _ROTATIONS[rotate])  # y runs up
    frame = PackedFrame(name=name, page=page, size=size, pieces=(piece,), marks=_marks(fields, size))
    return _Region(frame=frame, number=fields.number("index", -1))


def _marks(fields: Fields, size: Size) -> Marks:
    boxes = {}
    if (pad := _insets(fields, "pad")) and min(pad) >= 0:  # -1 means that there is none
        w, h = size.w - pad.left - pad.right, size.h - pad.top - pad.bottom
        boxes["content"] = FloatRect(pad.left, pad.top, w, h)
    return Marks(nine_slice=_insets(fields, "split"), boxes=boxes)


def _insets(fields: Fields, key: str) -> Insets | None:
    if key not in fields:
        return None
    left, right, top, bottom = fields.pixels_in_text(key, 4)
    return Insets(left=left, top=top, right=right, bottom=bottom)


def _add_regions(atlas: PackedAtlas, regions: list[_Region]) -> None:
    """Regions with one name and several indexes are an animation.

    We list each frame under its own name as well. A step that shows one of those needs no file of its own.
    """
    animations: dict[str, list[_Region]] = {}
    named: list[PackedFrame] = []
    with_file_name: set[Hashable] = set()
    for region in reversed(regions):  # the frames come after the animations
        frame, is_file_name = region.frame, _FILE_NAME.search(region.frame.name)
        if region.number >= 0 or (frame.place in with_file_name and not is_file_name):
            animations.setdefault(frame.name, []).append(region)
        else:
            named.append(frame)
            with_file_name.update([frame.place] if is_file_name else [])
    by_place = atlas.add_frames_by_place(reversed(named))
    lists_stills = bool(animations and with_file_name)  # as ours do, unless their names have no extension
    for key, steps in reversed(animations.items()):
        steps.sort(key=lambda region: region.number)
        if all(step.frame.place in by_place for step in steps):
            frames = [next(by_place[step.frame.place]) for step in steps]
        else:
            lists_stills = False
            frames = [atlas.add_frame(step.frame._replace(name=f"{key}_{step.number}")) for step in steps]
        atlas.add_sequence(PackedSequence(key=key, steps=tuple(PackedStep(frame=frame) for frame in frames)))
    atlas.other_frames = "unplayed" if lists_stills else "stills"
