"""A metadata file, and those that go with it, as an atlas that is checked for sense and limits."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NoReturn
from xml.etree import ElementTree

from atlaspack.errors import MAX_PIXELS, MAX_SIDE, AtlasError, raise_all
from atlaspack.export.formats import format_named
from atlaspack.packed.formats import (
    cocos,
    css,
    defold,
    godot,
    libgdx,
    native,
    sdl,
    sparrow,
    texturepacker,
    tiled,
    unity,
)
from atlaspack.packed.reading.fields import Fields
from atlaspack.packed.reading.files import (
    first_file,
    parsed_json,
    paths_beside,
    read_metadata,
    unparsable,
)
from atlaspack.packed.records import OverLimitError, PackedAtlas, PackedPage
from atlaspack.records import PackedFrame
from atlaspack.util.files import decode_text
from atlaspack.util.geometry import Size

_XML_READERS = {"atlas": native.read_xml, "tileset": tiled.read, "TextureAtlas": sparrow.read}


def read_atlas(file: Path, image: Path | None) -> PackedAtlas:
    atlas = PackedAtlas(image)
    waiting, known, seen = [file], {file}, set()
    for path in waiting:
        data = read_metadata(path)
        if (real := os.path.realpath(path)) not in seen:
            seen.add(real)
            atlas.add_file(path, len(data))
            try:
                links = _read_file(atlas, path, data)
            except OverLimitError as error:
                raise AtlasError(f"{path}: {error}") from None
            waiting += [link for link in dict.fromkeys(links) if link not in known]
            known.update(links)
    if image and len(atlas.pages) > 1:
        raise AtlasError(f"{file}: --image stands for one page, and this atlas has {len(atlas.pages)}")
    raise_all(problem for frame in atlas.frames for problem in _size_problems(atlas, frame))
    _check_totals(file, atlas.frames)
    return atlas


def check_page(page: PackedPage, size: Size, frames: Iterable[PackedFrame]) -> None:
    """`size` is that of its file."""
    if page.size not in (None, size):
        raise AtlasError(
            f"{page.file} is {size} px, and {page.described_in} says {page.size}; "
            "take both from the same build"
        )
    raise_all(
        f"{page.described_in}: frame {frame.name!r}, {w}x{h} px at {x}, {y}, lies outside {page.file}, "
        f"which is {size}; take both from the same build"
        for frame in frames
        for x, y, w, h in (piece.rectangle for piece in frame.pieces)
        if min(x, y) < 0 or x + w > size.w or y + h > size.h
    )


def _read_file(atlas: PackedAtlas, file: Path, data: bytes) -> list[Path]:
    """Tells the format by the content. Returns the files of further pages."""
    opening = _ascii_in(data[:4096]).lstrip()
    if data.startswith(b"bplist") or (opening.startswith("<") and "<plist" in opening):
        cocos.read(atlas, file, data)
        return _numbered_pages(atlas, file, data, "cocos")
    if opening.startswith("<"):
        return _read_xml(atlas, file, data)
    if unity.is_unity(opening):
        unity.read(atlas, file, decode_text(data, file))
        return _numbered_pages(atlas, file, data, "unity")
    if opening.startswith("[gd_resource"):
        godot.read(atlas, file, decode_text(data, file))
    elif defold.is_defold(opening):
        defold.read(atlas, file, decode_text(data, file))
    elif libgdx.is_libgdx(opening):
        libgdx.read(atlas, file, decode_text(data, file))
    elif opening.startswith(("{", "[")):
        return _read_json(atlas, file, parsed_json(file, data))
    elif _is_written_by_us(data, "css"):
        css.read(atlas, file, decode_text(data, file))
    else:
        raise _unknown(file)
    return []


def _ascii_in(data: bytes) -> str:
    """Only for telling the format, whose marks are all ASCII."""
    return re.sub(r"\r\n?", "\n", data.decode("ascii", "ignore").replace("\0", ""))


def _read_json(atlas: PackedAtlas, file: Path, document: object) -> list[Path]:
    if isinstance(document, list):
        sdl.read(atlas, file, document)
        return []
    root = Fields(str(file), document)
    if root.values.get("format") == "atlaspack":
        native.read_json(atlas, file, root)
        return []
    if "frames" in root or "textures" in root:
        texturepacker.read(atlas, file, root)
        return texturepacker.linked_files(file, root)
    raise _unknown(file)


class _TreeWithoutEntities(ElementTree.TreeBuilder):
    """No format that is read here has a document type, whose entities could fill the memory."""

    def doctype(self, name: str, pubid: str | None, system: str | None) -> NoReturn:
        raise NotImplementedError


def _read_xml(atlas: PackedAtlas, file: Path, data: bytes) -> list[Path]:
    try:
        root = ElementTree.fromstring(data, ElementTree.XMLParser(target=_TreeWithoutEntities()))
    except NotImplementedError:
        raise _unknown(file) from None
    except (ValueError, LookupError, RecursionError, ElementTree.ParseError) as error:
        raise unparsable(file, data, error) from None
    if root.tag not in _XML_READERS:
        raise _unknown(file)
    _XML_READERS[root.tag](atlas, file, root)
    return _numbered_pages(atlas, file, data, "sparrow") if root.tag == "TextureAtlas" else []


def _is_written_by_us(data: bytes, format_name: str) -> bool:
    return re.search(format_named(format_name).pattern, _ascii_in(data)) is not None


def _numbered_pages(atlas: PackedAtlas, file: Path, data: bytes, format_name: str) -> list[Path]:
    """These formats cannot link their pages. We number ours, but another tool's level-1.xml is not a page."""
    if len(atlas.files) > 1 or atlas.image or not _is_written_by_us(data, format_name):
        return []
    pages: list[Path] = []
    endings = file.suffix, "".join(file.suffixes[-2:])  # as in atlas-1.xml and atlas-1.sparrow.xml
    while page := first_file(
        path
        for path in paths_beside(file, [f"-{len(pages) + 1}{ending}" for ending in endings])
        if os.path.isfile(path) and _is_written_by_us(read_metadata(path), format_name)
    ):
        pages.append(page)
    return pages


def _unknown(file: Path) -> AtlasError:
    return AtlasError(
        f"{file}: this is not an atlas that atlaspack can read; give it the file that lists the frames, in "
        "TexturePacker's or Aseprite's JSON, Sparrow XML, a libGDX or Spine atlas, a Cocos plist, a "
        "Unity .tpsheet, a Defold .tpinfo, or a format that atlaspack writes"
    )


def _size_problems(atlas: PackedAtlas, frame: PackedFrame) -> Iterator[str]:
    label, size = f"{atlas.pages[frame.page].described_in}: frame {frame.name!r}", frame.size
    if max(size) > MAX_SIDE:
        yield f"{label} is {size} px, over the limit of {MAX_SIDE:,} px a side"
    if min(size) < 1:
        yield f"{label} is damaged: its size is {size}"
    for piece in frame.pieces:
        (w, h), (left, top) = piece.size, piece.offset
        if min(w, h, left, top) < 0 or left + w > size.w or top + h > size.h:
            yield f"{label} is damaged: {w}x{h} px at {left}, {top} do not fit its size of {size}"


def _check_totals(file: Path, frames: list[PackedFrame]) -> None:
    if not frames:
        raise AtlasError(f"{file}: the atlas holds no frames")
    pixels = sum(max(frame.size.area, sum(piece.size.area for piece in frame.pieces)) for frame in frames)
    if pixels > MAX_PIXELS:
        raise AtlasError(f"{file}: the frames have {pixels:,} pixels, over the limit of {MAX_PIXELS:,}")
