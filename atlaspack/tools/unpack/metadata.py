"""A metadata file, and those that it links to, as pages that are checked for sense and limits."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn
from xml.etree import ElementTree

from atlaspack.errors import MAX_FRAMES, MAX_PIXELS, MAX_SIDE, AtlasError, raise_all
from atlaspack.tools.unpack import dialects
from atlaspack.tools.unpack.fields import Fields
from atlaspack.tools.unpack.pages import PackedFrame, PackedPage, read_bytes

_MAX_MEGABYTES = 256  # room for the native XML of MAX_FRAMES


def read_pages(file: Path, image: Path | None) -> list[PackedPage]:
    pages: list[PackedPage] = []
    waiting, seen = [file], set()
    for path in waiting:
        data = read_bytes(path, _MAX_MEGABYTES)
        if (real := os.path.realpath(path)) not in seen:
            seen.add(real)
            found, links = _parse(path, data)
            pages += found
            waiting += [link for link in links if link not in waiting]
    if image:
        if len(pages) > 1:
            raise AtlasError(f"{file}: --image stands for one page, and this atlas has {len(pages)}")
        pages = [page._replace(file=image) for page in pages]
    pages = [page for page in _without_repeats(pages) if page.frames]
    raise_all(problem for page in pages for frame in page.frames for problem in _size_problems(page, frame))
    _check_totals(file, [frame for page in pages for frame in page.frames])
    return pages


def _parse(file: Path, data: bytes) -> tuple[list[PackedPage], list[Path]]:
    document = _document(file, data)
    if isinstance(document, ElementTree.Element) and document.tag == "atlas":
        return dialects.native_xml(file, document), []
    if isinstance(document, list):
        return dialects.sdl(file, document), []
    if isinstance(document, dict):
        root = Fields(str(file), document)
        if document.get("format") == "atlaspack":
            return dialects.native_json(file, root), []
        if "frames" in root or "textures" in root:
            return dialects.texturepacker(file, root), dialects.linked_files(file, root)
    raise _unknown(file)


class _TreeWithoutEntities(ElementTree.TreeBuilder):
    """No format that is read here has a document type, whose entities could fill the memory."""

    def doctype(self, name: str, pubid: str | None, system: str | None) -> NoReturn:
        raise NotImplementedError


def _document(file: Path, data: bytes) -> object:
    opening = data[:1024].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]  # past a byte order mark
    try:
        if opening == b"<":
            return ElementTree.fromstring(data, ElementTree.XMLParser(target=_TreeWithoutEntities()))
        return json.loads(data) if opening in (b"{", b"[") else None
    except NotImplementedError:
        return None
    except (ValueError, LookupError, RecursionError, ElementTree.ParseError) as error:
        raise AtlasError(f"{file}: the file is damaged or cut off: {error}") from None


def _unknown(file: Path) -> AtlasError:
    return AtlasError(
        f"{file}: this is not an atlas that unpack can read; give it the metadata file of the json, xml, "
        "sdl, json-hash, json-array, pixi, phaser or aseprite format"
    )


def _without_repeats(pages: list[PackedPage]) -> Iterator[PackedPage]:
    """The native XML and Aseprite's JSON list a frame once for each time that it is played."""
    return (page._replace(frames=list(dict.fromkeys(page.frames))) for page in pages)


def _size_problems(page: PackedPage, frame: PackedFrame) -> Iterator[str]:
    label = f"{page.described_in}: frame {frame.name!r}"
    w, h = frame.rectangle.size
    if frame.rotated:
        w, h = h, w
    left, top = frame.offset
    if max(frame.size) > MAX_SIDE:
        yield f"{label} is {frame.size} px, over the limit of {MAX_SIDE:,} px a side"
    elif min(frame.size) < 1 or min(w, h, left, top) < 0 or left + w > frame.size.w or top + h > frame.size.h:
        yield f"{label} is damaged: {w}x{h} px at {left}, {top} do not fit its size of {frame.size}"


def _check_totals(file: Path, frames: list[PackedFrame]) -> None:
    if not frames:
        raise AtlasError(f"{file}: the atlas holds no frames")
    if len(frames) > MAX_FRAMES:
        raise AtlasError(f"{file}: the atlas has {len(frames):,} frames, over the limit of {MAX_FRAMES:,}")
    if (pixels := sum(frame.size.area for frame in frames)) > MAX_PIXELS:
        raise AtlasError(f"{file}: the frames have {pixels:,} pixels, over the limit of {MAX_PIXELS:,}")
