"""--each: which folders of SOURCE are atlases, and which were once and have left their outputs behind."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack import lazy
from atlaspack.building.project.locks import Locks
from atlaspack.config.each import each_problems, folder_atlas, is_ruled_out, loose_atlas, name_of
from atlaspack.config.load import AtlasConfig, Chosen, EachFolder, EachSource, same_path
from atlaspack.config.settings import DEFAULTS, Settings
from atlaspack.errors import AtlasError
from atlaspack.imaging.signature import is_signed
from atlaspack.scan.selection import is_folder_excluded, is_wanted, nothing_to_pack, selection_warnings
from atlaspack.scan.walk import Listing, is_skipped, walk
from atlaspack.store.listed_files import lock_paths_in
from atlaspack.store.lock import Lock, each_source_of, read_lock
from atlaspack.util.files import digest_of_art, file_key, folder_key, read_if_present
from atlaspack.util.text import did_you_mean, natural_key, nfc, some


class Found(NamedTuple):
    """The arguments of a Project."""

    atlases: list[AtlasConfig]
    others: list[AtlasConfig]
    each_sources: list[EachSource]
    gone: list[AtlasConfig]


def with_folders(chosen: Chosen, given: Mapping[str, Any]) -> Found:
    """Puts the atlases of its folders in the place of each SOURCE with `each`."""
    found, searched = Found(atlases=[], others=[], each_sources=[], gone=[]), []
    for whole in chosen.atlases:
        if not whole.settings.each:
            found.atlases.append(whole)
            continue
        try:
            atlases, passed_over = _find_atlases(whole, given)
        except AtlasError as error:  # it fails as one atlas, and nothing counts as gone
            found.atlases.append(whole._replace(problems=error.problems))
            found.each_sources.append(EachSource(whole=whole))
            continue
        searched.append((whole, passed_over))
        for atlas in atlases:
            (found.atlases if _is_picked(atlas, chosen) else found.others).append(atlas)
    for whole in chosen.others:
        with suppress(AtlasError):
            found.others.extend(_find_atlases(whole, {})[0] if whole.settings.each else [whole])
    in_use = {
        (atlas.settings.name, file_key(atlas.settings.lock_path)) for atlas in (*found.atlases, *found.others)
    }
    for whole, passed_over in searched:
        notes = []
        for atlas in _former_atlases(whole, in_use):
            name, lock = atlas.settings.name, atlas.settings.lock_path
            if not _is_picked(atlas, chosen):
                continue
            if name in passed_over:
                notes.append(
                    f"{atlas.source} {passed_over[name]}, so {lock} and its outputs are left as they are"
                )
            elif all(lock != other.settings.lock_path for other in found.gone):
                found.gone.append(atlas)
        found.each_sources.append(EachSource(whole=whole, notes=tuple(notes)))
    if not (found.atlases or found.gone):
        name, names = chosen.folder or "", [atlas.settings.name for atlas in found.others]
        hint = did_you_mean(name, names) or f"; the atlases are {some(names, 10)}"
        raise AtlasError(f"{searched[0][0].source}: --each finds no folder {name} with art to pack{hint}")
    return found


def _is_picked(atlas: AtlasConfig, chosen: Chosen) -> bool:
    return chosen.folder is None or atlas.settings.name == nfc(chosen.folder)


def _former_atlases(whole: AtlasConfig, in_use: set[tuple[str, str]]) -> Iterator[AtlasConfig]:
    """Only a lock that names this SOURCE, and lies under its atlas's name, proves one."""
    paths = lock_paths_in(whole.settings.out)
    was_renamed = cache(partial(_was_renamed, whole.source, tuple(paths.values())))
    for stem, path in paths.items():
        name = nfc(stem)
        if (name, file_key(path.with_name(f"{name}.lock"))) in in_use or not (lock := _our_lock(path)):
            continue
        source = each_source_of(lock, path)
        if not source or lock.fingerprint.settings.get("name", DEFAULTS.name) != name:
            continue
        if same_path(source, whole.source):
            source = whole.source
        elif not was_renamed(source):
            continue
        folder = Path(os.path.normpath(source if name == name_of(source) else source / name))
        settings, each = whole.settings._replace(name=name), EachFolder(source=source, globs=())
        yield AtlasConfig(source=folder, settings=settings, rules=(), each=each)


def _our_lock(path: Path) -> Lock | None:
    """A sound one, or our side of a merge."""
    data, lock = read_lock(path)
    return lock or next(iter(lazy.merges.lock_sides(path, data)), None)


def _was_renamed(source: Path, lock_paths: Iterable[Path], old: Path) -> bool:
    """Whether `old` is gone, and SOURCE holds a file that was packed from there."""
    for path in () if os.path.lexists(old) else lock_paths:
        if (lock := read_lock(path)[1]) and each_source_of(lock, path) == old:
            folder = source if nfc(path.stem) == name_of(old) else source / path.stem
            for name, digest in lock.fingerprint.sources.items():
                with suppress(AtlasError):
                    if digest_of_art(name, read_if_present(folder / name) or b"") == digest:
                        return True
    return False


def _find_atlases(whole: AtlasConfig, given: Mapping[str, Any]) -> tuple[list[AtlasConfig], dict[str, str]]:
    """One for each folder that holds art; and the folders that were not looked into, each with the reason."""
    if problems := [*whole.problems, *each_problems(whole.settings)]:
        raise AtlasError(*problems)
    locks, loose = Locks(), loose_atlas(whole)
    everything = _walk(loose)._replace(skipped=[])
    folders, passed_over = _folders(whole)
    found = [_with_art(loose, everything, locks)]
    for folder in folders:
        atlas = folder_atlas(whole, folder, given)
        listing, prefix = _walk(atlas), f"{atlas.settings.name}/"
        found.append(_with_art(atlas, listing, locks))
        everything.images.extend((prefix + name, path) for name, path in listing.images)
        everything.skipped.extend(prefix + name for name in listing.skipped)
        if not found[-1]:
            everything.unread.extend(prefix + name for name in listing.unread)
    everything.skipped.extend(f"{name}/" for name in passed_over)
    if not (atlases := sorted(filter(None, found), key=lambda atlas: natural_key(atlas.settings.name))):
        unwanted = {name: path for name, path in everything.images if not is_wanted(whole.settings, name)}
        unwanted |= dict.fromkeys(passed_over, "")
        raise AtlasError(
            f"{whole.source}: --include and --exclude leave nothing to pack; their globs start at SOURCE"
            if unwanted
            else nothing_to_pack(whole.source, whole.settings, everything, {})
        )
    if found[0]:  # its own scan reports these
        everything.unread[:] = [name for name in everything.unread if "/" in name]
    warnings = selection_warnings(whole.source, whole.settings, everything, dict(everything.images))
    if (last := atlases[-1]).each:
        atlases[-1] = last._replace(each=last.each._replace(warnings=tuple(warnings)))
    return list(_with_clashes(atlases)), passed_over


def _walk(atlas: AtlasConfig) -> Listing:
    return walk(atlas.source, partial(is_folder_excluded, atlas.settings), atlas.settings.read)


def _folders(whole: AtlasConfig) -> tuple[list[Path], dict[str, str]]:
    try:
        names = sorted(name for name in os.listdir(whole.source) if not is_skipped(name))
    except OSError as error:
        raise AtlasError(f"{whole.source}: cannot be listed ({error.strerror}); fix that") from None
    folders, passed_over = [], {}
    for name in names:
        path = whole.source / name
        if not os.path.isdir(path):
            if not os.path.exists(path):  # perhaps on a drive that is not connected
                passed_over[nfc(name)] = "is a link to nothing"
        elif is_ruled_out(whole.settings, nfc(name)):
            passed_over[nfc(name)] = "is left out by --include or --exclude"
        else:
            folders.append(path)
    return folders, passed_over


def _with_art(atlas: AtlasConfig, listing: Listing, locks: Locks) -> AtlasConfig | None:
    """None if there is nothing to pack. What cannot be read may be art, and the atlas then reports it."""
    settings = atlas.settings
    files = tuple(path for name, path in listing.images if is_wanted(settings, name))
    is_in_doubt = any(not name or is_wanted(settings, name) for name, _ in listing.problems)
    is_in_doubt |= bool(atlas.problems and (listing.unread or len(files) < len(listing.images)))
    if atlas.each and (is_in_doubt or not all(_is_page(path, settings, locks) for path in files)):
        return atlas._replace(each=atlas.each._replace(files=files))
    return None


def _with_clashes(atlases: list[AtlasConfig]) -> Iterator[AtlasConfig]:
    by_name: dict[str, list[AtlasConfig]] = {}
    for atlas in atlases:
        by_name.setdefault(atlas.settings.name.casefold(), []).append(atlas)
    for atlas in atlases:
        one, *others = by_name[atlas.settings.name.casefold()]
        if others:
            problem = (
                f"the images in {one.source} and those in {others[0].source} would make two atlases of one "
                "name, letter case aside; rename a folder, or move the images"
            )
            atlas = atlas._replace(problems=(*atlas.problems, problem))
        yield atlas


def _is_page(path: str, settings: Settings, locks: Locks) -> bool:
    """Pages are not art, so an output folder inside SOURCE is not an atlas."""
    if locks.is_listed(path, settings.out):
        return True
    with suppress(AtlasError):
        is_among_pages = folder_key(os.path.dirname(path)) == folder_key(settings.page_folder)
        return is_among_pages and is_signed(read_if_present(Path(path)) or b"")
    return False
