"""Files of which an engine's project has one copy for all its atlases, such as Godot's script.

No atlas owns one, so no lock lists it and no build removes it. Its last line is the hash of the rest, which
tells the copy that any release wrote from one that was edited.
"""

from codecs import BOM_UTF8
from collections.abc import Mapping
from pathlib import Path

from atlaspack.building.records import Outcome
from atlaspack.store.changes import Change
from atlaspack.store.commit import commit
from atlaspack.util.files import digest_of, read_if_present, with_lf

_SEAL = b"\n# Written by atlaspack: "


def with_shared_files(outcome: Outcome, sources: Mapping[Path, Path], writes: bool) -> Outcome:
    """Compares each with its source, and in a build also replaces it."""
    for path, source in sources.items():
        data = _sealed(with_lf(source.read_bytes()))
        old = with_lf(read_if_present(path) or b"").removeprefix(BOM_UTF8)
        if old == data:
            continue
        change = _change(path, old)
        outcome = outcome._replace(changes=(*outcome.changes, change))
        if writes:
            notes = commit(path.name, {path: data}, Path(), (), {path: "was edited"} if change.detail else {})
            outcome = outcome._replace(written=(*outcome.written, path), notes=(*outcome.notes, *notes))
    return outcome


def _change(path: Path, old: bytes) -> Change:
    if not old:
        return Change("missing", str(path))
    if old == _sealed(old.rpartition(_SEAL)[0]):
        return Change("outdated", str(path))
    return Change("altered", str(path), "it was edited, so a build keeps it as a .bak file")


def _sealed(text: bytes) -> bytes:
    return text + _SEAL + digest_of(text).encode() + b"\n"
