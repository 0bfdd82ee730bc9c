"""Choosing the files, hashing them, and joining markers and companions to their frames."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from atlaspack.config.load import Job, RuleTables, folder_rules, same_path
from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasError, AtlasWarning, raise_all
from atlaspack.files import digest_of, read_bytes
from atlaspack.globs import has_wildcards, matches_path
from atlaspack.marks import has_mark
from atlaspack.records import InputFile, Source
from atlaspack.scan.walk import IMAGE_EXTENSIONS, Listing, walk
from atlaspack.text import counted, some

_MARKER_ENDING = ".points.png"
_ANYTHING = "\0/\0"  # a glob that matches this below a folder matches all that is there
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
    listing = walk(job.source, lambda folder: _excluded(settings, folder + _ANYTHING))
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
    if marked := set(names) - inputs.keys():
        families = [family for family in families if family[0] not in marked]
        warnings += [
            AtlasWarning(
                "output-name", f"{name} is a page that atlaspack wrote, so it is not packed; remove it"
            )
            for name in sorted(marked)
        ]
    if not families:
        raise AtlasError(_nothing_to_pack(job.source, listing, {} if marked else paths))
    sources = [
        Source(inputs[name], inputs.get(marker), tuple(map(inputs.get, companions)) if companions else ())
        for name, marker, *companions in families
    ]
    return Scan(sources, inputs, job.rules + _folder_rules(listing, names, job), pages, warnings)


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
    """All but the pages of another atlas, or of this one before it moved."""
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
            if not has_mark(data):
                room -= len(data)
                inputs[name] = InputFile(name, path, digest_of(data), data if room > 0 else None)
    return inputs


def _folder_rules(listing: Listing, names: list[str], job: Job) -> tuple[RuleTables, ...]:
    if not listing.configs:
        return ()
    used = {name.rpartition("/")[0] + "/" for name in names}
    tables = []
    problems: list[str] = []
    for folder, path in sorted(listing.configs, key=lambda config: (config[0].count("/"), config)):
        is_project = any(same_path(Path(path), rules.config.path) for rules in job.rules)
        if not is_project and any(name.startswith(folder) for name in used):
            try:
                tables.append(folder_rules(Path(path), folder))
            except AtlasError as error:
                problems += error.problems
    raise_all(problems)
    return tuple(tables)


def _selection_warnings(settings: Settings, listing: Listing, paths: dict[str, str]) -> list[AtlasWarning]:
    warnings, skipped = [], [folder + _ANYTHING for folder in listing.skipped]
    for flag, globs in (("--include", settings.include), ("--exclude", settings.exclude)):
        for glob in globs:
            # An exclude that finds nothing is normal, unless a slip is likely.
            if (
                not _finds(glob, paths)
                and not _finds(glob, skipped)
                and ((hint := _glob_hint(glob, paths)) or flag == "--include")
            ):
                warnings.append(AtlasWarning("unmatched", f"{flag} '{glob}' matches no image{hint}"))
    if unread := sorted(name for name in listing.unread if _wanted(settings, name)):
        message = f"{counted(len(unread), 'file')} in a format that is not read ({some(unread)})"
        warnings.append(AtlasWarning("unread", f"{message}; export as PNG, or exclude"))
    return warnings


def _finds(glob: str, paths: Iterable[str]) -> bool:
    return any(matches_path(glob, name) for name in paths)


def _glob_hint(glob: str, paths: dict[str, str]) -> str:
    guesses = [f"{glob}/**"] * has_wildcards(glob) + [f"**/{glob}"] * ("/" not in glob and "*" in glob)
    shorter = glob
    while shorter := shorter.partition("/")[2]:  # it may begin with SOURCE's own path
        guesses += [shorter] * (not has_wildcards(shorter.partition("/")[0]))
    return next((f"; '{guess}' would" for guess in guesses if _finds(guess, paths)), "")


def _nothing_to_pack(source: Path, listing: Listing, paths: dict[str, str]) -> str:
    if paths:
        return (
            f"{source}: --include and --exclude leave none of its {counted(len(paths), 'image')}; "
            "globs start at SOURCE, and only ** crosses folders"
        )
    unread = f" (not read: {some(sorted(listing.unread))})" if listing.unread else ""
    kinds = ", ".join(sorted(IMAGE_EXTENSIONS))
    return f"{os.fspath(source)}: no images to pack{unread}; atlaspack looks for {kinds} files"
