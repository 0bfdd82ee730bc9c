"""The .tpsheet that Unity's TexturePacker Importer reads: a file for each page, with y running up."""

import re
from collections.abc import Iterator

from atlaspack.errors import raise_all
from atlaspack.export.base import (
    Export,
    Format,
    Target,
    clashing_names,
    file_per_page,
    normal_map,
    text_of,
)
from atlaspack.export.formats.unity.sprites import USUAL_MAX_SIZE, pivot_of, rectangle_of
from atlaspack.records import Atlas, Frame, Page
from atlaspack.util.geometry import Insets
from atlaspack.util.text import some

_HEADING = "# Written by atlaspack, for the TexturePacker Importer in Unity."
# The importer undoes these four escapes and no others. It also takes "-" for a "/".
_SPELLING = str.maketrans({"%": "%25", "#": "%23", ":": "%3A", ";": "%3B", "/": "-", "\\": "-"})
_LINE_BREAK = re.compile("[\r\n]")
# Any other page is bled. The importer leaves the hidden colours alone only under the last two labels.
_ALPHA_HANDLING = {
    "clear": "ClearTransparentPixels",
    "keep": "KeepTransparentPixels",
    "premultiply": "PremultiplyAlpha",
}
_NO_BORDERS = Insets(left=0, top=0, right=0, bottom=0)


def _write(atlas: Atlas, target: Target) -> Export:
    raise_all(_problems(atlas))
    files = file_per_page(atlas, target, lambda n, frames: text_of(_lines(atlas, atlas.pages[n], frames)))
    return Export(files, notes=tuple(_size_notes(atlas)))


def _size_notes(atlas: Atlas) -> Iterator[str]:
    if large := [page.file for page in atlas.pages if max(page.size) > USUAL_MAX_SIZE]:
        yield (
            f"Unity will shrink {some(large)} to {USUAL_MAX_SIZE} px unless you raise Max Size in the "
            f"texture's import settings; or build with --max-size {USUAL_MAX_SIZE}"
        )


def _problems(atlas: Atlas) -> Iterator[str]:
    files = [file for page in atlas.pages for file in (page.file, normal_map(page)) if file]
    for name in filter(_LINE_BREAK.search, [*files, *atlas.frames]):
        yield f"{name!r}: the unity format cannot hold a name with a line break; rename it"
    if files[0].startswith("../"):
        yield (
            f"{files[0]}: the unity format can only name pages in its file's folder or below it, because "
            "the importer does not follow '..'; change --image-dir"
        )
    for first, second in clashing_names(atlas.frames, lambda name: name.translate(_SPELLING)):
        yield f"{first} and {second} have the same name in the unity format, where / becomes -; rename one"


def _lines(atlas: Atlas, page: Page, frames: list[Frame]) -> Iterator[str]:
    yield from (_HEADING, ":format=40300", f":texture={page.file}", f":size={page.size.w}x{page.size.h}")
    if file := normal_map(page):
        yield f":normalmap={file}"
    yield ":pivotpoints=enabled"
    # While they are disabled, the importer keeps the borders that were set in Unity's Sprite Editor.
    has_borders = any(frame.marks.nine_slice for frame in atlas.frames.values())
    yield f":borders={'enabled' if has_borders else 'disabled'}"
    yield f":alphahandling={_ALPHA_HANDLING.get(atlas.alpha, 'ReduceBorderArtifacts')}"
    yield ""
    yield from (_sprite(frame, page) for frame in frames)


def _sprite(frame: Frame, page: Page) -> str:
    (x, y, w, h), (pivot_x, pivot_y) = rectangle_of(frame, page), pivot_of(frame)
    borders = frame.marks.nine_slice or _NO_BORDERS
    return (
        f"{frame.name.translate(_SPELLING)};{x};{y};{w};{h}; {pivot_x};{pivot_y}; "
        f"{borders.left};{borders.right};{borders.top};{borders.bottom}"
    )


UNITY = Format(
    extension=".tpsheet",
    write=_write,
    needs_bleed="never",  # the importer turns on Alpha Is Transparency, which dilates the colours
    largest_page=USUAL_MAX_SIZE,
    pattern=rf"\A{re.escape(_HEADING)}\n",
    carries=frozenset({"anchors", "nine-slices"}),
)
