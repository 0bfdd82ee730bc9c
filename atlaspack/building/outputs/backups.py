"""Which files are kept as .bak, and which are not replaced at all. When in doubt, a file is kept."""

import os
import re
from collections.abc import Mapping
from itertools import chain
from pathlib import Path

from atlaspack import lazy
from atlaspack.building.disk import output_digest
from atlaspack.building.file_names import certain_outputs, page_path
from atlaspack.building.inputs import Inputs, LastBuild
from atlaspack.building.outputs.old_files import OldFile
from atlaspack.building.project.atlases import Project
from atlaspack.building.records import Output
from atlaspack.config.settings import DEFAULTS, Settings
from atlaspack.encode.formats import IMAGE_FORMATS, image_format_of, is_page_content
from atlaspack.errors import raise_all
from atlaspack.imaging.signature import is_signed
from atlaspack.scan.walk import IMAGE_EXTENSIONS
from atlaspack.store.listed_files import LOCK_SIGNATURE
from atlaspack.util.files import file_key, read_if_present, relative_path

_CONFLICT = re.compile(rb"^<{7,} ", re.MULTILINE)


def backups_of_build(
    replaced: list[OldFile], removed: list[OldFile], outputs: list[Output], inputs: Inputs
) -> dict[Path, str]:
    """Each with the reason."""
    # The other outputs only get other bytes for their pixels, or keep their edits.
    stale = {output.path for output in outputs if output.change and not output.keeps_edits}
    editors = {output.path: output.edited_in for output in outputs if output.edited_in}
    backups = backups_of([old for old in replaced if old.path in stale] + removed, inputs.last_build, editors)
    if _has_odd_lock(inputs.last_build) and not has_signed_page(inputs.settings):
        backups[inputs.settings.lock_path] = "was not written by atlaspack"
    return backups


def backups_of(
    files: list[OldFile], last_build: LastBuild, editors: Mapping[Path, str] = {}
) -> dict[Path, str]:
    """Those that may hold somebody's work, each with the reason."""
    in_doubt = [old for old in files if old.path in editors or not _is_plainly_ours(old, last_build)]
    if not in_doubt:
        return {}
    merges, lock_path = lazy.merges, last_build.lock_path
    # If git holds the lock or the outputs but not both, a change of branch brings the files of another build.
    # A page can prove that by its seal. For text and textures, only git can.
    has_switched = any(_is_sealed(old) and old.hashes and not old.matches_lock for old in files)
    sides = last_build.sides or merges.lock_sides(lock_path, last_build.lock_bytes)
    locks = sides + merges.recent_locks(lock_path) if has_switched else sides

    def is_from_git(old: OldFile) -> bool:
        """Whether a merge or a change of branch has put it there, and it is untouched since."""
        name = relative_path(old.path, lock_path.parent)
        built = old.hashes | {lock.outputs[name] for lock in locks if name in lock.outputs}
        if output_digest(old.data) in built:
            return True
        its_sides = merges.sides_of(old.path, old.data, beside_a_conflict=bool(sides))
        if not (_has_conflict(old) or merges.is_as_git_made_it(old.path, old.data, its_sides)):
            return False
        if old.path in editors:  # work in an editor is committed too, so each side must be as it was built
            return any(its_sides) and all(built & merges.stored_digests(side) for side in its_sides if side)
        return bool(sides or its_sides or has_switched)

    def reason(old: OldFile) -> str:
        if old.path in editors:
            return f"may have been edited in {editors[old.path]}"
        return "has changed since it was built" if old.hashes else "is not listed in the lock"

    return {old.path: reason(old) for old in in_doubt if not is_from_git(old)}


def _is_plainly_ours(old: OldFile, last_build: LastBuild) -> bool:
    """Without asking git. An empty file holds no work."""
    if old.matches_lock or _is_sealed(old) or not (data := old.data):
        return True
    if not old.hashes:
        return False
    if image_format_of(data):  # it may be recompressed. The lock does not say which pages are companions.
        return any(lazy.page_checksum.checksum_of_file(data, flag) in old.hashes for flag in (False, True))
    # Git has made this text of two that it still holds. The lock of such a merge lists both.
    return _has_conflict(old) or (last_build.lock is None and len(old.hashes) > 1)


def _is_sealed(old: OldFile) -> bool:
    return old.seal is not None and old.seal.is_intact


def _has_conflict(old: OldFile) -> bool:
    return not is_page_content(old.data) and _CONFLICT.search(old.data) is not None


def refuse_replacing_user_files(
    replaced: list[OldFile], outputs: list[Output], inputs: Inputs, project: Project
) -> None:
    """A backup would not do for these, as they are needed where they are."""
    lock_path = inputs.settings.lock_path
    paths = [old.path for old in replaced if not old.hashes and old.data and not is_signed(old.data)]
    paths += [lock_path] if _has_odd_lock(inputs.last_build) else []
    if not paths:
        return
    pages = {output.path for output in outputs if output.is_page}
    being_read = {os.path.realpath(path).casefold() for path in inputs.input_paths}
    linked_into_source = set(map(file_key, inputs.scan.pages_in_source.values()))

    def problem(path: Path) -> str | None:
        if file_key(path) in being_read:
            return "is an input, and an output would replace it; give the output another name"
        if path in pages:
            if project.is_in_a_source(path) or file_key(path) in linked_into_source:
                return (
                    "lies in SOURCE and was not written by atlaspack, so it is not replaced; "
                    "rename or remove it, or choose another --name or --image-dir"
                )
        elif path.suffix[1:].lower() in IMAGE_EXTENSIONS:
            return "is an image, and metadata would replace it; give the output another name"
        elif path == lock_path and not _could_be_our_lock(inputs.settings):
            return "is not an atlaspack lock, so it is not replaced; remove it, or choose another --lock"
        return None

    raise_all(f"{path}: {text}" for path in paths if (text := problem(path)))


def _has_odd_lock(last_build: LastBuild) -> bool:
    return bool(last_build.lock_bytes and LOCK_SIGNATURE not in last_build.lock_bytes)


def _could_be_our_lock(settings: Settings) -> bool:
    """A damaged lock may hold anything, but it lies beside its atlas. Cargo.lock and poetry.lock do not."""
    has_atlas = settings.name == DEFAULTS.name or any(map(os.path.exists, certain_outputs(settings)))
    return has_atlas and settings.lock_path.name == f"{settings.name}.lock"


def has_signed_page(settings: Settings) -> bool:
    """Whether atlaspack has built this atlas here before, going by its first pages in any image format."""
    firsts = [
        page_path(settings, scale, 0, page_format=image_format)
        for scale in settings.scales
        for image_format in IMAGE_FORMATS.values()
    ]
    # An atlas may hold nothing but tilesets.
    of_tilesets = (
        found
        for first in firsts
        for found in first.parent.glob(f"*{first.suffix}")
        if found.name.startswith(f"{first.stem}.") and found.name.count(".") == first.name.count(".") + 1
    )
    return any(is_signed(read_if_present(path) or b"") for path in chain(firsts, of_tilesets))
