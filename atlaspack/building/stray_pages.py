"""Pages that the lock does not list, such as one that only the other side of a merge had."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from atlaspack.building.file_names import formats_of_page, page_path
from atlaspack.config.settings import Settings
from atlaspack.imaging.seal import read_seal
from atlaspack.util.files import file_key, names_in, read_if_present


def unlisted_pages(settings: Settings, listed: Collection[str]) -> list[tuple[Path, float, int]]:
    """By their names alone, each with its scale and number. `listed` holds file keys."""
    found, folders = [], (settings.page_folder, settings.out)
    names = [name for name in names_in(settings.page_folder) if name.startswith(settings.name)]
    for scale in settings.scales:
        start = page_path(settings, scale, 0).stem + "-"
        for name in names:
            number = re.match("[1-9][0-9]*", name[len(start) :]) if name.startswith(start) else None
            path = settings.page_folder / name
            if (
                number
                and file_key(path) not in listed
                and path == page_path(settings, scale, int(number[0]))
                and not any(os.path.lexists(folder / f"{path.stem}.lock") for folder in folders)
            ):
                found.append((path, scale, int(number[0])))
    return found


def stray_files(settings: Settings, listed: Collection[str], folders: list[Path]) -> list[Path]:
    """The unlisted pages whose seals name this atlas's lock, with their companions and textures."""
    strays: list[Path] = []
    for page, scale, number in unlisted_pages(settings, listed):
        files = [
            page_path(settings, scale, number, suffix, page_format)
            for suffix in ("", *settings.companions)
            for page_format in formats_of_page(settings, bool(suffix))
        ]
        # level-1.json may be that of an atlas level-1. Engines keep notes in level-1.png.meta and the like.
        own = tuple(file.name for file in files)
        has_metadata = any(
            name.startswith(f"{page.stem}.") and not name.startswith(own)
            for folder in folders
            for name in names_in(folder)
        )
        seal = None if has_metadata else read_seal(read_if_present(page) or b"")
        if seal and _is_own_lock(page.parent / (seal.lock or f"{settings.name}.lock"), settings):
            strays += filter(os.path.isfile, files)
    return strays


def _is_own_lock(named: Path, settings: Settings) -> bool:
    """As text, since a page may come from anywhere, and is not followed to another drive or machine."""
    spellings = (os.path.abspath(settings.lock_path), os.path.realpath(settings.lock_path))
    return os.path.abspath(named) in spellings
