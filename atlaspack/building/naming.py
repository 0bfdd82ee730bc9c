"""The names that an atlas's files have, or could have."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from atlaspack.config.settings import Settings


def scale_mark(scale: float) -> str:
    return "" if scale == 1 else f"@{scale}x"


def page_path(settings: Settings, scale: float, number: int, companion: str = "") -> Path:
    stem = f"{settings.name}{scale_mark(scale)}{f'-{number}' if number else ''}{companion}"
    return settings.page_folder / f"{stem}.{settings.image_format}"


def identity(path: str | Path) -> str:
    """Equal for paths that are one file on some system: letter case and the folders' links aside."""
    head, tail = os.path.split(path)
    return os.path.join(os.path.realpath(head), tail).casefold()


def folder_identity(folder: str | Path) -> str:
    return os.path.realpath(folder).casefold()


def page_test(settings: Settings) -> Callable[[str], bool]:
    """Tells whether a path could be a page, at any scale and in either image format."""
    name = re.compile(_stems(settings.name, settings.companions) + r"\.(?:png|webp)\Z", re.IGNORECASE)
    folder = folder_identity(settings.page_folder)

    def is_page(path: str) -> bool:
        return (
            bool(name.match(path, path.rfind(os.sep) + 1))
            and folder_identity(os.path.dirname(path)) == folder
        )

    return is_page


def could_be_output(file_name: str, atlas: str, companions: Iterable[str]) -> bool:
    return re.fullmatch(_stems(atlas, companions) + r"(?:\.[^.]+){1,3}", file_name) is not None


def _stems(name: str, companions: Iterable[str]) -> str:
    return rf"{re.escape(name)}(?:@[0-9.]+x)?(?:-[1-9][0-9]*)?(?:{'|'.join(map(re.escape, companions))})?"
