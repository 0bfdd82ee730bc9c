"""The names that an atlas's files have, or could have."""

import re
from collections.abc import Iterable
from pathlib import Path

from atlaspack.config.settings import Settings
from atlaspack.encode.formats import IMAGE_FORMATS, TEXTURE_FORMATS, page_format_of
from atlaspack.encode.records import PageFormat
from atlaspack.export.base import scale_suffix
from atlaspack.export.targets import destinations, destinations_at


def page_path(
    settings: Settings,
    scale: float,
    label: int | str,
    companion: str = "",
    page_format: PageFormat | None = None,
) -> Path:
    """`label` is a packed page's number, or the word for a tileset, which no other art can change."""
    page = f".{label}" if isinstance(label, str) else f"-{label}" if label else ""
    stem = f"{settings.name}{scale_suffix(scale)}{page}{companion}"
    return settings.page_folder / f"{stem}.{(page_format or page_format_of(settings)).extension}"


def formats_of_page(settings: Settings, is_data: bool) -> list[PageFormat]:
    """The image, then its textures."""
    textures = [TEXTURE_FORMATS[texture] for texture in settings.textures if texture in TEXTURE_FORMATS]
    return [page_format_of(settings, is_data), *textures]


def certain_outputs(settings: Settings) -> list[Path]:
    """The files that an atlas has whatever its art, apart from the lock."""
    paths = []
    for scale in settings.scales:
        paths += [
            page_path(settings, scale, 0, suffix, page_format)
            for suffix in ("", *settings.companions)
            for page_format in formats_of_page(settings, bool(suffix))
        ]
        chosen = destinations_at(scale, destinations(settings), settings)
        paths += [each.folder / each.target_at(scale).file() for each in chosen]
    return paths


def page_name_pattern(settings: Settings) -> str:
    """A regular expression for the name of any page: at any scale, and in any image format."""
    return rf"{_stem_pattern(settings.name, settings.companions)}\.(?:{'|'.join(IMAGE_FORMATS)})"


def could_be_output(file_name: str, atlas_name: str, companions: Iterable[str] = ()) -> bool:
    if not file_name.startswith(atlas_name):
        return False
    return re.fullmatch(_stem_pattern(atlas_name, companions) + r"(?:\.[^.]+){1,4}", file_name) is not None


def _stem_pattern(name: str, companions: Iterable[str]) -> str:
    return rf"{re.escape(name)}(?:@[0-9.]+x)?(?:-[1-9][0-9]*)?(?:{'|'.join(map(re.escape, companions))})?"
