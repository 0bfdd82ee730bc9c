"""The files that a build would replace or remove, and what the locks of earlier builds say of them."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from atlaspack.building.disk import output_digest
from atlaspack.building.file_names import could_be_output
from atlaspack.building.inputs import LastBuild, output_folders
from atlaspack.config.settings import Settings
from atlaspack.imaging.seal import Seal, read_seal
from atlaspack.util.files import file_key, read_if_present


class OldFile(NamedTuple):
    path: Path
    hashes: set[str]  # of its bytes or its pixels, by the lock, either side of its conflict, or a journal
    matches_lock: bool  # byte for byte, line ends aside
    seal: Seal | None

    @property
    def data(self) -> bytes:
        """Empty if there is no file. It is read each time, as the pages together may not fit in memory."""
        return read_if_present(self.path) or b""


def read_old_files(paths: Iterable[Path], last_build: LastBuild) -> list[OldFile]:
    listed: dict[tuple[str, str], set[str]] = {}
    for path, digest in last_build.digests:
        listed.setdefault((file_key(path), path.name), set()).add(digest)
    files = []
    for path in paths:
        data, hashes = read_if_present(path) or b"", listed.get((file_key(path), path.name), set())
        matches_lock = output_digest(data) in hashes
        files.append(OldFile(path=path, hashes=hashes, matches_lock=matches_lock, seal=read_seal(data)))
    return files


def obsolete_files(settings: Settings, last_build: LastBuild, made: Iterable[Path]) -> list[OldFile]:
    """Those no longer made. They must be ours by place and name too, as anyone can write a lock."""
    kept = set(map(file_key, made))
    kept |= {f"{key}.meta" for key in kept}  # Unity's GUID and settings, which a file needs while it is there
    folders = {os.path.realpath(folder): folder for folder in output_folders(settings)}
    companions = list(settings.companions)
    for lock in last_build.locks:
        if isinstance(before := lock.fingerprint.settings.get("companions"), list):
            companions += map(str, before)
    paths = (
        folder / listed.name
        for listed in (*(path for path, _ in last_build.digests), *last_build.strays)
        if file_key(listed) not in kept
        and (folder := folders.get(os.path.realpath(listed.parent)))
        and could_be_output(listed.name, settings.name, companions)
        and os.path.isfile(listed)
        and not listed.is_symlink()
    )
    return read_old_files(dict.fromkeys(paths), last_build)
