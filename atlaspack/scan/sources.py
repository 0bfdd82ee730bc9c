"""From a folder to its sources, each read and hashed."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from atlaspack.config.load import AtlasConfig, RuleTables, folder_rules, same_path
from atlaspack.errors import AtlasError, AtlasWarning, raise_all
from atlaspack.imaging.signature import is_signed
from atlaspack.records import InputFile, Source
from atlaspack.scan.described import data_files_beside
from atlaspack.scan.exports import without_copies
from atlaspack.scan.selection import is_folder_excluded, is_wanted, nothing_to_pack, selection_warnings
from atlaspack.scan.sidecars import with_sidecars
from atlaspack.scan.walk import Listing, walk
from atlaspack.util.files import digest_of_art, read_bytes
from atlaspack.util.text import is_text

_HELD_BYTES = 16 << 20


class Scan(NamedTuple):
    sources: list[Source]  # sorted by name
    inputs: dict[str, InputFile]  # markers and companions too
    rules: tuple[RuleTables, ...]  # the project's, then the folders' from the top down
    pages_in_source: dict[str, str]  # images that have an output's name: name to path
    warnings: list[AtlasWarning]
    notes: list[str]
    beside: dict[str, str]  # by image, the path of the data file that seems to describe it
    data_files: Sequence[Path] = ()  # those that `frames_from` has read
    each_source: Path | None = None  # the SOURCE in which --each found the atlas


def scan(atlas: AtlasConfig, is_page: Callable[[str], bool], is_old_page: Callable[[str], bool]) -> Scan:
    """`is_page` recognises an output by its path. `is_old_page` is asked about images with our signature."""
    settings, each = atlas.settings, atlas.each
    listing = walk(atlas.source, lambda folder: is_folder_excluded(settings, folder), settings.read)
    problems = [text for name, text in sorted(listing.problems) if not name or is_wanted(settings, name)]
    paths: dict[str, str] = {}
    pages = {}
    notes = [
        f"{name} is a web site's icon, so it is not packed; to pack it, rename it"
        for name in sorted(listing.site_icons)
        if is_wanted(settings, name)
    ]
    for name, path in sorted(listing.images):
        if is_page(path):
            pages[name] = path
        elif settings.palette and same_path(Path(path), settings.palette):
            notes.append(f"{name} is the palette, so it is not packed; to pack it, use a copy as the palette")
        elif name in paths and is_wanted(settings, name):
            problems.append(f"{paths[name]!a} and {path!a} are one name, spelled in two ways; rename one")
        else:
            paths[name] = path
    warnings = selection_warnings(atlas.source, settings, listing, paths, each.globs if each else ())
    warnings += each.warnings if each else ()
    chosen = with_sidecars(settings, without_copies(settings, paths, notes), problems, warnings)
    used = [name for source in chosen for name in (source.file, source.marker, *source.companions) if name]
    names = sorted(dict.fromkeys(used))  # they are nearly in order, which a set would lose
    inputs = _read_inputs(names, paths, problems, is_old_page)
    raise_all(problems)
    if old_pages := set(names) - inputs.keys():
        chosen = [source for source in chosen if source.file not in old_pages]
        pages |= {name: paths[name] for name in sorted(old_pages)}
    if not chosen:
        why = [warning.message for warning in warnings if warning.code == "output-name"]
        why += (old_page_warning(name).message for name in sorted(old_pages))
        raise AtlasError(
            *why, *notes, nothing_to_pack(atlas.source, settings, listing, {} if old_pages else paths)
        )
    sources = [
        Source(
            file=inputs[source.file],
            marker=inputs.get(source.marker),
            companions=tuple(map(inputs.get, source.companions)),
        )
        for source in chosen
    ]
    rules = atlas.rules + _folder_rules(listing, names, atlas)
    return Scan(
        sources=sources,
        inputs=inputs,
        rules=rules,
        pages_in_source=pages,
        warnings=warnings,
        notes=notes,
        beside=data_files_beside((source.file for source in chosen), listing.data_files),
        each_source=each.source if each else None,
    )


def old_page_warning(name: str) -> AtlasWarning:
    message = f"{name} is a page that atlaspack wrote, so it is not packed; remove or rename it"
    return AtlasWarning("output-name", message)


def _read_inputs(
    names: list[str], paths: dict[str, str], problems: list[str], is_old_page: Callable[[str], bool]
) -> dict[str, InputFile]:
    inputs, room = {}, _HELD_BYTES
    for name in names:
        path = paths[name]
        if not is_text(name):
            problems.append(f"{path!a}: the name is not valid UTF-8, so no format can hold it; rename it")
            continue
        try:
            data = read_bytes(path)
        except OSError as error:
            problems.append(f"{path}: cannot be read ({error.strerror}); fix or exclude it")
        except MemoryError:
            problems.append(f"{path}: there is not enough memory to read it; exclude it")
        else:
            if not (is_signed(data) and is_old_page(path)):
                room -= len(data)
                inputs[name] = InputFile(
                    name=name, path=path, digest=digest_of_art(name, data), data=data if room > 0 else None
                )
    return inputs


def _folder_rules(listing: Listing, names: list[str], atlas: AtlasConfig) -> tuple[RuleTables, ...]:
    if not listing.configs:
        return ()
    used = {name.rpartition("/")[0] + "/" for name in names}
    tables = []
    problems: list[str] = []
    for folder, path in sorted(listing.configs, key=lambda config: (config[0].count("/"), config)):
        is_project = any(same_path(Path(path), rules.config.path) for rules in atlas.rules)
        if not is_project and any(name.startswith(folder) for name in used):
            try:
                tables.append(folder_rules(Path(path), folder))
            except AtlasError as error:
                problems += error.problems
    raise_all(problems)
    return tuple(tables)
