"""The locks that lie on disk, whichever command wrote them. Each is read once, when it is first asked for."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from atlaspack.store.listed_files import listed_files, lock_paths_in
from atlaspack.store.lock import read_lock
from atlaspack.util.files import by_file_key, file_key


class LockListing(NamedTuple):
    """The files that a lock claims, by file_key."""

    path: Path
    key: str
    atlas_name: str
    outputs: dict[str, Path]
    old_pages: dict[str, Path]


class Locks:
    def __init__(self) -> None:
        self._paths: dict[str, dict[str, Path]] = {}
        self._listings: dict[Path, LockListing | None] = {}

    def paths_in(self, folder: str | Path) -> dict[str, Path]:
        """By the name of their atlas."""
        if (folder := os.fspath(folder)) not in self._paths:
            self._paths[folder] = lock_paths_in(Path(folder))
        return self._paths[folder]

    def at(self, path: Path) -> LockListing | None:
        """None if it is missing, or another tool's."""
        if path not in self._listings:
            data, lock = read_lock(path)
            listed = listed_files(data, lock)
            if listed and not lock:  # git takes a new atlas for an old one renamed, and merges their locks
                own = re.compile(rf"(?:.*/)?{re.escape(listed.atlas_name)}[\W_][^/]*")
                listed = listed._replace(outputs=[one for one in listed.outputs if own.fullmatch(one[0])])
            self._listings[path] = listed and LockListing(
                path=path,
                key=file_key(path),
                atlas_name=listed.atlas_name,
                outputs=by_file_key(path.parent / name for name, _ in listed.outputs),
                old_pages=by_file_key(path.parent / name for name in listed.old_pages),
            )
        return self._listings[path]

    def forget(self, path: Path) -> None:
        self._listings.pop(path, None)

    def is_listed(self, page: str, out: str | Path) -> bool:
        """By a lock beside it or in `out`. A page's name begins with its lock's, so no other is read."""
        folder, _, name = page.rpartition(os.sep)
        for paths in (self.paths_in(folder), self.paths_in(out)):
            if not name.startswith(tuple(paths)):  # as for nearly all art, and this is the quick way to tell
                continue
            for stem in filter(name.startswith, paths):
                lock, key = self.at(paths[stem]), file_key(page)
                if lock and (key in lock.outputs or key in lock.old_pages):
                    return True
        return False
