"""From a folder to its sources, each read and hashed."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from atlaspack.config.load import Job, RuleTables, folder_rules, same_path
from atlaspack.errors import AtlasError, AtlasWarning, raise_all
from atlaspack.imaging.signature import has_mark
from atlaspack.records import InputFile, Source
from atlaspack.scan.families import families_of
from atlaspack.scan.selection import is_folder_excluded, is_wanted, nothing_to_pack, selection_warnings
from atlaspack.scan.walk import Listing, walk
from atlaspack.util.files import digest_of, read_bytes

_HELD_BYTES = 16 << 20


class Scan(NamedTuple):
    sources: list[Source]  # sorted by name
    inputs: dict[str, InputFile]  # markers and companions too
    rules: tuple[RuleTables, ...]  # the project's, then the folders' from the top down
    pages_in_source: dict[str, str]  # images that have an output's name: name to path
    warnings: list[AtlasWarning]


def scan(job: Job, is_page: Callable[[str], bool], is_stray_page: Callable[[str], bool]) -> Scan:
    """`is_page` tells an output by its path. `is_stray_page` is asked of images with our mark."""
    settings = job.settings
    listing = walk(job.source, lambda folder: is_folder_excluded(settings, folder))
    problems = [text for name, text in sorted(listing.problems) if not name or is_wanted(settings, name)]
    paths: dict[str, str] = {}
    pages = {}
    for name, path in sorted(listing.images):
        if is_page(path):
            pages[name] = path
        elif name in paths and is_wanted(settings, name):
            problems.append(f"{paths[name]!a} and {path!a} are one name, spelled in two ways; rename one")
        else:
            paths[name] = path
    warnings = selection_warnings(settings, listing, paths)
    families = families_of(settings, paths, problems, warnings)
    names = sorted({name for family in families for name in family if name})
    inputs = _read_inputs(names, paths, problems, is_stray_page)
    raise_all(problems)
    if marked := set(names) - inputs.keys():
        families = [family for family in families if family[0] not in marked]
        warnings += [
            AtlasWarning(
                "output-name",
                f"{name} is a page that atlaspack wrote, so it is not packed; remove or rename it",
            )
            for name in sorted(marked)
        ]
    if not families:
        why = [warning.message for warning in warnings if warning.code == "output-name"]
        raise AtlasError(*why, nothing_to_pack(job.source, listing, {} if marked else paths))
    sources = [
        Source(inputs[name], inputs.get(marker), tuple(map(inputs.get, companions)) if companions else ())
        for name, marker, *companions in families
    ]
    return Scan(sources, inputs, job.rules + _folder_rules(listing, names, job), pages, warnings)


def _read_inputs(
    names: list[str], paths: dict[str, str], problems: list[str], is_stray_page: Callable[[str], bool]
) -> dict[str, InputFile]:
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
            if not (has_mark(data) and is_stray_page(path)):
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
