"""--include and --exclude, and what to say when they seem to miss."""

import os
from collections.abc import Iterable
from pathlib import Path

from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasWarning
from atlaspack.scan.walk import IMAGE_EXTENSIONS, Listing
from atlaspack.util.globs import has_wildcards, matches_path
from atlaspack.util.text import counted, some

_ANYTHING = "\0/\0"  # a glob that matches this below a folder matches all that is there


def is_folder_excluded(settings: Settings, folder: str) -> bool:
    return is_excluded(settings, folder + _ANYTHING)


def is_excluded(settings: Settings, name: str) -> bool:
    return any(matches_path(glob, name) for glob in settings.exclude)


def is_wanted(settings: Settings, name: str) -> bool:
    if settings.include and not any(matches_path(glob, name) for glob in settings.include):
        return False
    return not (settings.exclude and is_excluded(settings, name))


def selection_warnings(settings: Settings, listing: Listing, paths: dict[str, str]) -> list[AtlasWarning]:
    warnings, skipped = [], [folder + _ANYTHING for folder in listing.skipped]
    for flag, globs in (("--include", settings.include), ("--exclude", settings.exclude)):
        for glob in globs:
            # An exclude that finds nothing is normal, unless a typing mistake is likely.
            if (
                not _finds(glob, paths)
                and not _finds(glob, skipped)
                and ((hint := _glob_hint(glob, paths)) or flag == "--include")
            ):
                warnings.append(AtlasWarning("unmatched", f"{flag} '{glob}' matches no image{hint}"))
    if unread := sorted(name for name in listing.unread if is_wanted(settings, name)):
        message = f"{counted(len(unread), 'file')} in a format that is not read ({some(unread)})"
        warnings.append(AtlasWarning("unread", f"{message}; export them as PNG, or exclude them"))
    return warnings


def _finds(glob: str, paths: Iterable[str]) -> bool:
    return any(matches_path(glob, name) for name in paths)


def _glob_hint(glob: str, paths: dict[str, str]) -> str:
    guesses = []
    if has_wildcards(glob):
        guesses.append(f"{glob}/**")
    if "*" in glob and "/" not in glob:
        guesses.append(f"**/{glob}")
    shorter = glob
    while shorter := shorter.partition("/")[2]:  # it may begin with SOURCE's own path
        if not has_wildcards(shorter.partition("/")[0]):
            guesses.append(shorter)
    return next((f"; '{guess}' would match" for guess in guesses if _finds(guess, paths)), "")


def nothing_to_pack(source: Path, listing: Listing, paths: dict[str, str]) -> str:
    if paths:
        return (
            f"{source}: --include and --exclude leave none of its {counted(len(paths), 'image')}; "
            "globs start at SOURCE, and only ** crosses folders"
        )
    unread = f" (not read: {some(sorted(listing.unread))})" if listing.unread else ""
    kinds = ", ".join(sorted(IMAGE_EXTENSIONS))
    return f"{os.fspath(source)}: no images to pack{unread}; atlaspack looks for {kinds} files"
