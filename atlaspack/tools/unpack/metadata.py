"""A metadata file, and those that it links to, as sheets that make sense and are within the limits."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn
from xml.etree import ElementTree

from atlaspack.errors import MAX_FRAMES, MAX_PIXELS, MAX_SIDE, AtlasError, raise_all
from atlaspack.tools.unpack import dialects
from atlaspack.tools.unpack.fields import Fields
from atlaspack.tools.unpack.sheets import Cut, Sheet, read_bytes

_MOST_MEGABYTES = 256  # room for the native XML of MAX_FRAMES


def read_sheets(file: Path, image: Path | None) -> list[Sheet]:
    sheets: list[Sheet] = []
    waiting, seen = [file], set()
    for path in waiting:
        data = read_bytes(path, _MOST_MEGABYTES)
        if (real := os.path.realpath(path)) not in seen:
            seen.add(real)
            found, links = _parse(path, data)
            sheets += found
            waiting += [link for link in links if link not in waiting]
    if image:
        if len(sheets) > 1:
            raise AtlasError(f"{file}: --image stands for one page, and this atlas has {len(sheets)}")
        sheets = [sheet._replace(page=image) for sheet in sheets]
    sheets = [sheet for sheet in _without_repeats(sheets) if sheet.cuts]
    raise_all(problem for sheet in sheets for cut in sheet.cuts for problem in _misfits(sheet, cut))
    _check_totals(file, [cut for sheet in sheets for cut in sheet.cuts])
    return sheets


def _parse(file: Path, data: bytes) -> tuple[list[Sheet], list[Path]]:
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
        f"{file}: this is no atlas that unpack reads; give it the metadata file of the json, xml, sdl, "
        "json-hash, json-array, pixi, phaser or aseprite format"
    )


def _without_repeats(sheets: list[Sheet]) -> Iterator[Sheet]:
    """The native XML and Aseprite's JSON list a frame once for each time that it is played."""
    return (sheet._replace(cuts=list(dict.fromkeys(sheet.cuts))) for sheet in sheets)


def _misfits(sheet: Sheet, cut: Cut) -> Iterator[str]:
    label = f"{sheet.described_in}: frame {cut.name!r}"
    _, _, w, h = cut.rectangle
    if cut.rotated:
        w, h = h, w
    left, top = cut.offset
    if max(cut.size) > MAX_SIDE:
        yield f"{label} is {cut.size} px, over the limit of {MAX_SIDE:,} px a side"
    elif min(cut.size) < 1 or min(w, h, left, top) < 0 or left + w > cut.size.w or top + h > cut.size.h:
        yield f"{label} is damaged: {w}x{h} px at {left}, {top} do not fit its size of {cut.size}"


def _check_totals(file: Path, cuts: list[Cut]) -> None:
    if not cuts:
        raise AtlasError(f"{file}: the atlas holds no frames")
    if len(cuts) > MAX_FRAMES:
        raise AtlasError(f"{file}: the atlas has {len(cuts):,} frames, over the limit of {MAX_FRAMES:,}")
    if (pixels := sum(cut.size.area for cut in cuts)) > MAX_PIXELS:
        raise AtlasError(f"{file}: the frames have {pixels:,} pixels, over the limit of {MAX_PIXELS:,}")
