"""The table of page formats. It loads no Pillow: each encoder is imported when it is first used."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from atlaspack.config.settings import Settings
from atlaspack.errors import MAX_SIDE
from atlaspack.util.progress import Progress

if TYPE_CHECKING:
    from atlaspack.imaging.drawing import Drawing


class PageFormat(NamedTuple):
    name: str
    extension: str
    magic: bytes  # what its files begin with
    encoder: str  # a module of this package, with encode(pages, settings, workers, progress)
    largest_side: int = MAX_SIDE
    holds_palette: bool = False
    is_lossy: bool = False


PNG = PageFormat(name="PNG", extension="png", magic=b"\x89PNG", encoder="png", holds_palette=True)
WEBP = PageFormat(name="WebP", extension="webp", magic=b"RIFF", encoder="webp", largest_side=16_383)
PAGE_FORMATS = {page_format.extension: page_format for page_format in (PNG, WEBP)}


class PageFile(NamedTuple):
    """A file that is made of a drawn page."""

    path: Path
    drawing: Drawing
    format: PageFormat


def page_format_of(settings: Settings) -> PageFormat:
    return PAGE_FORMATS[settings.image_format]


def format_of_content(data: bytes) -> PageFormat | None:
    return next((known for known in PAGE_FORMATS.values() if data.startswith(known.magic)), None)


def encode_pages(
    files: list[PageFile], settings: Settings, workers: int, progress: Progress
) -> dict[Path, bytes]:
    """All the pages of one format share the workers."""
    encoded: dict[Path, bytes] = {}
    for page_format in dict.fromkeys(file.format for file in files):
        pages = {file.path: file.drawing for file in files if file.format == page_format}
        encode = import_module(f"{__package__}.{page_format.encoder}").encode
        encoded.update(zip(pages, encode(list(pages.values()), settings, workers, progress), strict=True))
    return encoded
