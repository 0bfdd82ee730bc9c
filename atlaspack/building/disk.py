"""The output files as they are on disk, each read and hashed once while there is room for it."""

from pathlib import Path
from typing import NamedTuple

from atlaspack.building.inputs import Inputs
from atlaspack.encode.formats import is_page_content
from atlaspack.errors import AtlasError
from atlaspack.store.changes import Change
from atlaspack.util.files import digest_of, file_key, read_if_present, with_lf


def output_digest(data: bytes) -> str:
    """Git and editors change the line ends of text, so those do not count. In a page every byte does."""
    return digest_of(data if is_page_content(data) else with_lf(data))


class FileOnDisk(NamedTuple):
    path: Path
    held: bytes | None  # None for a page that found no room in memory
    digest: str
    locked_digest: str | None

    def read(self) -> bytes:
        """The same bytes that were hashed."""
        if self.held is not None:
            return self.held
        data = read_if_present(self.path) or b""
        if output_digest(data) != self.digest:
            raise AtlasError(f"{self.path}: changed while it was being read; build again")
        return data

    @property
    def is_intact(self) -> bool:
        return self.digest == self.locked_digest


class OutputsOnDisk:
    def __init__(self, inputs: Inputs) -> None:
        self._inputs, self._room = inputs, inputs.settings.page_room
        self._read: dict[Path, FileOnDisk | None] = {}

    def get(self, path: Path) -> FileOnDisk | None:
        if path not in self._read:
            self._read[path] = self._from_disk(path)
        return self._read[path]

    def intact(self, path: Path) -> FileOnDisk | None:
        """The file, if the lock vouches for it."""
        old = self.get(path)
        return old if old and old.is_intact else None

    def why_stale(self, path: Path) -> Change:
        old = self.get(path)
        if old is None:
            return Change("missing", str(path))
        if old.locked_digest and not old.is_intact:
            return Change("altered", str(path), "changed since it was built")
        return Change("outdated", str(path))

    def built_digests(self, path: Path) -> set[str]:
        """Of what builds have written there, by the lock, either side of its merge conflict, or a journal."""
        listed = self._inputs.last_build.digests
        return {digest for one, digest in listed if one.name == path.name and file_key(one) == file_key(path)}

    def _from_disk(self, path: Path) -> FileOnDisk | None:
        data, lock = read_if_present(path), self._inputs.last_build.lock
        if data is None:
            return None
        locked_digest = lock.outputs.get(self._inputs.name_in_lock(path)) if lock else None
        self._room -= len(data)
        held = None if self._room < 0 and is_page_content(data) else data
        return FileOnDisk(path=path, held=held, digest=output_digest(data), locked_digest=locked_digest)
