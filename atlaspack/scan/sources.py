"""Choosing the files, hashing them, and joining markers and companions to their frames."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from atlaspack.config.load import Job, RuleTables, folder_rules
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError, AtlasWarning, raise_all
from atlaspack.files import digest_of, read_bytes
from atlaspack.globs import matches_path
from atlaspack.records import InputFile, Source
from atlaspack.scan.walk import IMAGE_EXTENSIONS, Listing, walk
from atlaspack.text import counted, some

_MARKER_ENDING = ".points.png"
_HELD_BYTES = 16 << 20


class Scan(NamedTuple):
    sources: list[Source]  # sorted by name
    inputs: dict[str, InputFile]  # markers and companions too
    rules: tuple[RuleTables, ...]  # the project's, then the folders' from the top down
    pages_in_source: dict[str, str]  # images that have an output's name: name to path
    warnings: list[AtlasWarning]


def scan(job: Job, is_page: Callable[[str], bool]) -> Scan:
    """`is_page` tells an output by its path."""
    settings = job.settings
    listing = walk(job.source, lambda folder: _excluded(settings, f"{folder}\0/\0"))
    problems = [text for name, text in sorted(listing.problems) if not name or _wanted(settings, name)]
    paths: dict[str, str] = {}
    pages = {}
    for name, path in sorted(listing.images):
        if is_page(path):
            pages[name] = path
        elif name in paths and _wanted(settings, name):
            problems.append(f"{paths[name]!a} and {path!a} are one name, spelled in two ways; rename one")
        else:
            paths[name] = path
    warnings = _selection_warnings(settings, listing, paths)
    families = _families(settings, paths, problems, warnings)
    names = sorted({name for family in families for name in family if name})
    inputs = _read_inputs(names, paths, problems)
    raise_all(problems)
    if not families:
        raise AtlasError(_nothing_to_pack(job.source, listing, paths))
    sources = [
        Source(inputs[name], inputs.get(marker), tuple(map(inputs.get, companions)) if companions else ())
        for name, marker, *companions in families
    ]
    return Scan(sources, inputs, job.rules + _folder_rules(listing, names), pages, warnings)


def _excluded(settings: Settings, name: str) -> bool:
    return any(matches_path(glob, name) for glob in settings.exclude)


def _wanted(settings: Settings, name: str) -> bool:
    if settings.include and not any(matches_path(glob, name) for glob in settings.include):
        return False
    return not (settings.exclude and _excluded(settings, name))


def _families(
    settings: Settings, paths: dict[str, str], problems: list[str], warnings: list[AtlasWarning]
) -> list[tuple[str, ...]]:
    """For each chosen frame file: its name, its marker's and its companions'; empty where there is none."""
    markers = {name[: -len(_MARKER_ENDING)]: name for name in paths if name.lower().endswith(_MARKER_ENDING)}
    if not markers and not settings.companions:
        return [(name, "") for name in paths if _wanted(settings, name)]
    by_stem: dict[str, list[str]] = {}
    for name in paths:
        if not name.lower().endswith(_MARKER_ENDING):
            by_stem.setdefault(name.rpartition(".")[0], []).append(name)
    for stem, name in markers.items():
        if stem not in by_stem and _wanted(settings, name):
            problems.append(f"{paths[name]}: a marker layer without a frame; add {stem}.png, or remove it")

    def helper(name: str | None) -> str:
        return name if name and not _excluded(settings, name) else ""

    def companion(name: str, stem: str) -> str:
        candidates = by_stem.get(stem, [""])
        same_kind = stem + name[name.rindex(".") :]
        return helper(same_kind if same_kind in candidates else candidates[0])

    families = []
    for stem, names in by_stem.items():
        owners = [stem.removesuffix(suffix) for suffix in settings.companions if stem.endswith(suffix)]
        if any(owner in by_stem for owner in owners):
            continue
        for name in filter(lambda name: _wanted(settings, name), names):
            if owners:
                message = f"{name} is named like a companion but has no frame, so it is packed as one"
                warnings.append(AtlasWarning("companion", message))
            companions = (companion(name, stem + suffix) for suffix in settings.companions)
            families.append((name, helper(markers.get(stem)), *companions))
    return sorted(families)


def _read_inputs(names: list[str], paths: dict[str, str], problems: list[str]) -> dict[str, InputFile]:
    inputs, room = {}, _HELD_BYTES
    for name in names:
        path = paths[name]
        if not name.isascii() and re.search("[\ud800-\udfff]", name):
            problems.append(f"{path!a}: the name is not valid UTF-8, so no format can hold it; rename it")
            continue
        try:
            data = read_bytes(path)
        except OSError as error:
            problems.append(f"{path}: cannot be read ({error.strerror}); mend or exclude it")
        except MemoryError:
            problems.append(f"{path}: too large for the memory at hand; exclude it")
        else:
            room -= len(data)
            inputs[name] = InputFile(name, path, digest_of(data), data if room > 0 else None)
    return inputs


def _folder_rules(listing: Listing, names: list[str]) -> tuple[RuleTables, ...]:
    if not listing.configs:
        return ()
    used = {name.rpartition("/")[0] + "/" for name in names}
    tables = []
    problems: list[str] = []
    for folder, path in sorted(listing.configs, key=lambda config: (config[0].count("/"), config)):
        if any(name.startswith(folder) for name in used):
            try:
                tables.append(folder_rules(Path(path), folder))
            except AtlasError as error:
                problems += error.problems
    raise_all(problems)
    return tuple(tables)


def _selection_warnings(settings: Settings, listing: Listing, paths: dict[str, str]) -> list[AtlasWarning]:
    warnings = [
        AtlasWarning("unmatched", f"--include '{glob}' matches no image{_depth_hint(glob, paths)}")
        for glob in settings.include
        if not any(matches_path(glob, name) for name in paths)
    ]
    # An exclude that finds nothing is normal, unless it was plainly meant to reach into the folders.
    warnings += [
        AtlasWarning("unmatched", f"--exclude '{glob}' matches no image{hint}")
        for glob in settings.exclude
        if "*" in glob and (hint := _depth_hint(glob, paths))
        if not any(matches_path(glob, name) for name in paths)
    ]
    if unread := sorted(name for name in listing.unread if _wanted(settings, name)):
        message = f"{counted(len(unread), 'file')} in a format that is not read ({some(unread)})"
        warnings.append(AtlasWarning("unread", f"{message}; export as PNG, or exclude"))
    return warnings


def _depth_hint(glob: str, paths: dict[str, str]) -> str:
    deeper = f"**/{glob}"
    found = "/" not in glob and any(matches_path(deeper, name) for name in paths)
    return f"; '{deeper}' reaches into folders" if found else ""


def _nothing_to_pack(source: Path, listing: Listing, paths: dict[str, str]) -> str:
    if paths:
        return (
            f"{source}: --include and --exclude leave none of its {counted(len(paths), 'image')}; "
            "globs start at SOURCE, and only ** crosses folders"
        )
    unread = f" (not read: {some(sorted(listing.unread))})" if listing.unread else ""
    kinds = ", ".join(sorted(IMAGE_EXTENSIONS))
    return f"{os.fspath(source)}: no images to pack{unread}; atlaspack looks for {kinds} files"
