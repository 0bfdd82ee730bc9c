"""--include and --exclude, and what to say when they seem to miss."""

import os
from pathlib import Path

from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasWarning
from atlaspack.imaging.readers.formats import format_named, packed_extensions
from atlaspack.scan.walk import Listing
from atlaspack.util.globs import any_matches_path, globs_that_match, has_wildcards
from atlaspack.util.text import counted, some

_ANYTHING = "\0/\0"  # a glob that matches this below a folder matches all that is there


def is_folder_excluded(settings: Settings, folder: str) -> bool:
    return is_excluded(settings, folder + _ANYTHING)


def is_excluded(settings: Settings, name: str) -> bool:
    return any_matches_path(settings.exclude, name)


def is_wanted(settings: Settings, name: str) -> bool:
    if settings.include and not any_matches_path(settings.include, name):
        return False
    return not (settings.exclude and is_excluded(settings, name))


def selection_warnings(
    source: Path, settings: Settings, listing: Listing, paths: dict[str, str], optional: tuple[str, ...] = ()
) -> list[AtlasWarning]:
    """The `optional` globs need not match."""
    warnings, skipped = [], [folder + _ANYTHING for folder in listing.skipped]
    for flag, globs in (("--include", settings.include), ("--exclude", settings.exclude)):
        matched = globs_that_match(globs, [*paths, *skipped])
        guesses = {glob: _guesses(glob) for glob in globs if glob not in matched and glob not in optional}
        good_guesses = globs_that_match(tuple(guess for found in guesses.values() for guess in found), paths)
        for glob, found in guesses.items():
            hint = next((f"; '{guess}' would match" for guess in found if guess in good_guesses), "")
            # An exclude that finds nothing is normal, unless a typing mistake is likely.
            if hint or flag == "--include":
                message = f"{flag} '{glob}' matches no image in {source}{hint}"
                warnings.append(AtlasWarning("unmatched", message))
    if unread := sorted(name for name in listing.unread if is_wanted(settings, name)):
        message = f"{counted(len(unread), 'file')} in a format that is not read ({some(unread)})"
        warnings.append(
            AtlasWarning("unread", f"{message}; {_read_advice(unread)}export them as PNG, or exclude them")
        )
    return warnings


def _read_advice(unread: list[str]) -> str:
    flags = sorted({f"--read {row.key}" for row in map(format_named, unread) if row and row.opt_in})
    return f"add {' '.join(flags)}, " if flags else ""


def _guesses(glob: str) -> list[str]:
    """What a glob that matches nothing may have been meant to be."""
    guesses = []
    if has_wildcards(glob):
        guesses.append(f"{glob}/**")
    if "*" in glob and "/" not in glob:
        guesses.append(f"**/{glob}")
    shorter = glob
    while shorter := shorter.partition("/")[2]:  # it may begin with SOURCE's own path
        if not has_wildcards(shorter.partition("/")[0]):
            guesses.append(shorter)
    return guesses


def nothing_to_pack(source: Path, settings: Settings, listing: Listing, paths: dict[str, str]) -> str:
    if paths:
        return (
            f"{source}: --include and --exclude leave none of its {counted(len(paths), 'image')}; "
            "globs start at SOURCE, and only ** crosses folders"
        )
    unread = f" (not read: {some(sorted(listing.unread))})" if listing.unread else ""
    kinds = ", ".join(sorted(packed_extensions(settings.read)))
    advice = _read_advice(listing.unread)
    way_out = f"; {advice}or export them as PNG" if advice else ""
    return f"{os.fspath(source)}: no images to pack{unread}; atlaspack looks for {kinds} files{way_out}"
