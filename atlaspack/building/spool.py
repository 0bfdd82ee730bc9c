"""Encoded pages wait here until the whole atlas can be written. Those that find no room wait on disk."""

import weakref
from functools import partial
from pathlib import Path
from typing import IO

from atlaspack import lazy
from atlaspack.building.records import Output
from atlaspack.errors import AtlasError


class Spool:
    def __init__(self, folder: Path, room: int) -> None:
        """The system's folder for temporary files may itself be in memory, so this is the output's."""
        self._folder, self._room = folder, room
        self._file: IO[bytes] | None = None

    def keep(self, page: Output, will_be_written: bool) -> Output:
        """Without its data, unless there is room for that."""
        if len(page.data) <= self._room:
            self._room -= len(page.data)
            return page
        return page._replace(
            data=b"",
            read_back=partial(self._read, self._write(page), len(page.data)) if will_be_written else None,
        )

    def _write(self, page: Output) -> int:
        try:
            if self._file is None:  # the system removes it, even if the build is killed
                self._file = lazy.tempfile.TemporaryFile(prefix=".", dir=self._folder)
                weakref.finalize(self, self._file.close)
            start = self._file.seek(0, 2)
            self._file.write(page.data)
            self._file.flush()
        except OSError as error:
            problem = f"{page.path}: cannot be written ({error.strerror or error}); nothing was changed"
            raise AtlasError(problem) from None
        return start

    def _read(self, start: int, size: int) -> bytes:
        assert self._file
        self._file.seek(start)
        return self._file.read(size)
