"""The formats that can be unpacked, each from its parsed file to pages."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar
from xml.etree.ElementTree import Element

from atlaspack.errors import AtlasError, raise_all
from atlaspack.tools.unpack.fields import Fields
from atlaspack.tools.unpack.pages import PackedFrame, PackedPage, file_named_in
from atlaspack.util.geometry import Rect, Size

_NATIVE_VERSION = 1
_PAGE_EXTENSIONS = (".png", ".webp", ".bmp", ".tga", ".gif", ".jpg")

_Result = TypeVar("_Result")


def native_json(file: Path, root: Fields) -> list[PackedPage]:
    _check_version(root)
    return _native(file, root, root.items("images"), root.part("frames").values.items())


def native_xml(file: Path, atlas: Element) -> list[PackedPage]:
    root = Fields(str(file), atlas.attrib)
    _check_version(root)
    frames = [{**{child.tag: child.attrib for child in f}, **f.attrib} for f in atlas.iter("frame")]
    images = [image.attrib for image in atlas.iterfind("images/image")]
    return _native(file, root, images, _named(file, frames, "name"))


def texturepacker(file: Path, root: Fields) -> list[PackedPage]:
    """The hash, the array, and Phaser's list of arrays."""
    if "textures" in root:
        textures = [Fields(f"{file}: a texture", texture) for texture in root.items("textures")]
        return [_texturepacker_page(file, texture, texture) for texture in textures]
    return [_texturepacker_page(file, root, Fields(f"{file}, meta", root.values.get("meta", {})))]


def linked_files(file: Path, root: Fields) -> list[Path]:
    if "meta" not in root or "related_multi_packs" not in (meta := root.part("meta")):
        return []
    return [file_named_in(file, name) for name in meta.items("related_multi_packs") if isinstance(name, str)]


def sdl(file: Path, rows: list[object]) -> list[PackedPage]:
    frames = _read_all(file, _named(file, rows, "filename"), _sdl_frame)
    return [PackedPage(described_in=file, file=_page_beside(file), frames=frames)]


def _check_version(root: Fields) -> None:
    if (version := root.number("version")) > _NATIVE_VERSION:
        raise AtlasError(
            f"{root.label}: this is version {version} of the format, and this release reads up to "
            f"{_NATIVE_VERSION}; upgrade atlaspack"
        )


def _native(
    file: Path, root: Fields, images: Iterable[object], frames: Iterable[tuple[str, object]]
) -> list[PackedPage]:
    premultiplied = root.flag("premultiplied")
    pages = []
    for index, values in enumerate(images):
        image = Fields(f"{file}: image {index}", values)
        size = Size(image.number("w"), image.number("h"))
        pages.append(
            PackedPage(
                described_in=file,
                file=file_named_in(file, image.text("file")),
                frames=[],
                premultiplied=premultiplied,
                size=size,
            )
        )

    def placed(name: str, frame: Fields) -> tuple[PackedPage, PackedFrame]:
        if not 0 <= (index := frame.number("image")) < len(pages):
            raise AtlasError(f"{frame.label} is on image {index}, which the image table does not list")
        return pages[index], PackedFrame(
            name=name,
            rotated=frame.flag("rotated"),
            flipped=frame.flag("flipped"),
            offset=frame.pair("offset", "xy"),
            size=Size(*frame.pair("size", "wh")),
            rectangle=_rectangle(frame.part("rectangle")),
        )

    for page, packed in _read_all(file, frames, placed):
        page.frames.append(packed)
    return pages


def _texturepacker_page(file: Path, holder: Fields, meta: Fields) -> PackedPage:
    frames = holder.values.get("frames")
    named = frames.items() if isinstance(frames, dict) else _named(file, holder.items("frames"), "filename")
    page_file = file_named_in(file, meta.text("image")) if "image" in meta else _page_beside(file)
    return PackedPage(
        described_in=file,
        file=page_file,
        frames=_read_all(file, named, _texturepacker_frame),
        premultiplied=meta.flag("premultipliedAlpha"),
    )


def _texturepacker_frame(key: str, frame: Fields) -> PackedFrame:
    if "triangles" in frame:
        raise AtlasError(
            f"{frame.label} is packed as a polygon, so its rectangle may hold parts of other frames; "
            "export the atlas again with rectangular trimming"
        )
    x, y, w, h = _rectangle(frame.part("frame"))  # upright
    rotated = frame.flag("rotated")
    offset, size = (0, 0), Size(w, h)
    if frame.flag("trimmed", default="spriteSourceSize" in frame):
        offset, size = frame.pair("spriteSourceSize", "xy"), Size(*frame.pair("sourceSize", "wh"))
    name = frame.text("filename") if "filename" in frame else key
    return PackedFrame(
        name=name,
        rectangle=Rect(x, y, h, w) if rotated else Rect(x, y, w, h),
        rotated=rotated,
        flipped=False,
        offset=offset,
        size=size,
    )


def _sdl_frame(name: str, row: Fields) -> PackedFrame:
    area, rotated = _rectangle(row), row.flag("rotated")
    return PackedFrame(
        name=name,
        rectangle=area,
        rotated=rotated,
        flipped=False,
        offset=(0, 0),
        size=Size(area.h, area.w) if rotated else area.size,
    )


def _page_beside(file: Path) -> Path:
    """For a file that names no page. That of atlas.sdl.json is atlas.png."""
    stems = file.stem, Path(file.stem).stem
    pages = [file.with_name(stem + extension) for stem in stems for extension in _PAGE_EXTENSIONS]
    return next(filter(os.path.isfile, pages), pages[0])


def _rectangle(fields: Fields) -> Rect:
    return Rect(*map(fields.number, "xywh"))


def _named(file: Path, rows: Iterable[object], key: str) -> list[tuple[str, object]]:
    return [(Fields(f"{file}: frame {index}", row).text(key), row) for index, row in enumerate(rows)]


def _read_all(
    file: Path, frames: Iterable[tuple[str, object]], read: Callable[[str, Fields], _Result]
) -> list[_Result]:
    results = []
    problems: list[str] = []
    for name, values in frames:
        try:
            results.append(read(name, Fields(f"{file}: frame {name!r}", values)))
        except AtlasError as error:
            problems += error.problems
    raise_all(problems)
    return results
