"""Finding the file that the metadata means when it names a page."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import read_header
from atlaspack.packed.reading.files import first_file, paths_beside, read_image
from atlaspack.packed.records import PackedAtlas, PackedPage
from atlaspack.util.geometry import Size

_EXTENSIONS = (".png", ".webp", ".bmp", ".tga", ".gif", ".jpg")
_TEXTURE_ENDING = re.compile(r"\.(ktx2?|dds|basis|astc|pkm|pvr|atf|ccz|gz)\Z", re.IGNORECASE)
_WORK_OF_A_SEARCH = 2000
_MOST_FOLDERS = 8  # of a URL, that are also looked for on the disk
_MOST_ENDINGS = 3  # as in a.bc7.ktx, a.pvr.ccz and a.1f0c9e2b.png


def file_named_in(metadata: Path, name: str) -> Path:
    """An absolute path is that of the machine which packed the atlas, so only its last part counts."""
    name = name.replace("\\", "/")
    if re.match("/|[A-Za-z]:", name):
        name = re.split("[/:]", name)[-1]
    # The web engines' formats spell it as a URL.
    spellings = [metadata.parent / name, metadata.parent / unquote(name).lstrip("/\\")]
    return first_file(spellings) or spellings[0]


def _image_named_in(metadata: Path, name: str) -> Path | None:
    """The name may be a URL, or that of a GPU texture which has its image beside it."""
    named = file_named_in(metadata, name)
    if os.path.isfile(named) and not _TEXTURE_ENDING.search(name):
        return named
    paths = list(_paths_in_url(metadata, name))
    exact = (path for path in paths if not _TEXTURE_ENDING.search(path.name))
    return first_file(exact) or first_file(image for path in paths for image in _with_other_endings(path))


def companion_named_in(metadata: Path, name: str) -> Path:
    return _image_named_in(metadata, name) or file_named_in(metadata, name)


def find_page(
    atlas: PackedAtlas, metadata: Path, name: str | None, *, number: int = 0, stated: Size | None = None
) -> PackedPage:
    """`number` counts this file's pages. Only a page that is a guess must have the `stated` size."""
    if atlas.image:
        return PackedPage(described_in=metadata, file=atlas.image)
    endings = [f"-{number}{extension}" if number else extension for extension in _EXTENSIONS]
    beside = list(paths_beside(metadata, endings))
    if name is None:
        return PackedPage(described_in=metadata, file=first_file(beside) or beside[0])
    named = file_named_in(metadata, name)
    if not os.path.isfile(named):
        atlas.count_work(_WORK_OF_A_SEARCH)
    meant = _image_named_in(metadata, name)
    found = meant or first_file(beside) or named
    if found == named:
        return PackedPage(described_in=metadata, file=named)
    atlas.notes.append(f"{metadata} names the page {name!r}; {found} was read in its place")
    return PackedPage(described_in=metadata, file=found, size=stated, in_place_of="" if meant else name)


def with_normal_map(page: PackedPage, name: str) -> PackedPage:
    normals = companion_named_in(page.described_in, name)
    suffix = normals.stem.removeprefix(page.file.stem)
    return page._replace(companions={suffix if suffix not in ("", normals.stem) else "_n": normals})


def page_bytes(page: PackedPage) -> bytes:
    if not os.path.exists(page.file):
        raise AtlasError(
            f"{page.described_in}: its page {str(page.file)!r} is missing; put it there, or, if the atlas "
            "has only one page, name it with --image"
        )
    if _TEXTURE_ENDING.search(page.file.name):
        raise AtlasError(f"{page.file}: unpack does not read GPU textures; put the page beside it as a PNG")
    return read_image(page.file)


def page_size(page: PackedPage) -> Size:
    """For the formats that measure in parts of a page."""
    data = page_bytes(page)
    try:
        return read_header(data).size
    except AtlasError as error:
        raise error.about(str(page.file)) from None


def _paths_in_url(metadata: Path, url: str) -> Iterator[Path]:
    """For res://gfx/a.png?v=1, these are gfx/a.png in the Godot project, then gfx/a.png and a.png."""
    url = url.replace("\\", "/")
    without_query = re.split("[?#]", url, maxsplit=1)[0]
    for spelling in dict.fromkeys((url, without_query, unquote(without_query))):
        parts = [part for part in re.split("[/\\\\:]", spelling) if part]
        if spelling.startswith("res://"):
            projects = (folder / "project.godot" for folder in Path(os.path.abspath(metadata)).parents)
            if project := first_file(projects):
                yield project.parent.joinpath(*parts[1:])
        for start in range(max(0, len(parts) - _MOST_FOLDERS), len(parts)):
            yield metadata.parent.joinpath(*parts[start:])


def _with_other_endings(path: Path) -> Iterator[Path]:
    stem = path.name
    for _ in range(_MOST_ENDINGS + 1):
        yield from (path.parent / (stem + extension) for extension in _EXTENSIONS)
        stem, _, ending = stem.rpartition(".")
        # The dot of a scale, as in atlas@0.5x-1, begins no ending.
        if not stem or (re.search(r"@[0-9]+\Z", stem) and re.match("[0-9]+x", ending)):
            return
