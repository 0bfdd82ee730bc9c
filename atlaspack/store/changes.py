"""What differs between a lock and the present."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from atlaspack.building.naming import could_be_output, identity
from atlaspack.config.settings import DEFAULTS, OPTIONS, Settings, plain
from atlaspack.errors import AtlasError
from atlaspack.store.lock import Fingerprint, Lock, output_digest


class Change(NamedTuple):
    """One reason why an atlas is stale."""

    kind: str  # added, removed, edited, setting, missing, altered, outdated, obsolete, leftover or lock
    subject: str  # a source's name, a setting's key or an output's path
    detail: str = ""


def setting_changes(old: Fingerprint, new: Fingerprint) -> Iterator[Change]:
    for key in dict.fromkeys([*new.settings, *old.settings]):
        default = plain(getattr(DEFAULTS, key)) if key in OPTIONS else None
        before, now = old.settings.get(key, default), new.settings.get(key, default)
        if before != now:
            yield Change("setting", key, f"was {_shown(before)}, now {_shown(now)}")


def input_changes(old: Fingerprint, new: Fingerprint) -> Iterator[Change]:
    for before, now in ((old.others, new.others), (old.sources, new.sources)):
        yield from (Change("added", name) for name in now if name not in before)
        yield from (Change("removed", name) for name in before if name not in now)
        yield from (Change("edited", name) for name in now if before.get(name, now[name]) != now[name])


def existing(path: Path) -> bytes | None:
    """An output's bytes; None if there is no such file."""
    try:
        return path.read_bytes() if os.path.isfile(path) else None
    except OSError as error:
        raise AtlasError(f"{path}: cannot be read ({error.strerror}); check its permissions") from None


def listed_outputs(lock: Lock, folder: Path) -> dict[Path, str]:
    """The lock's outputs, by their paths from here."""
    return {folder / path: digest for path, digest in lock.outputs.items()}


def obsolete_outputs(
    locks: Iterable[Lock], settings: Settings, folders: list[Path], made: Iterable[Path]
) -> list[Path]:
    """The only outputs that are ever removed: listed, no longer made, ours by place and name, and intact."""
    kept = {identity(path) for path in made}
    homes = {os.path.realpath(folder): folder for folder in folders}
    found = {}
    for lock in locks:
        before = lock.fingerprint.settings.get("companions")
        companions = [*settings.companions, *map(str, before if isinstance(before, list) else ())]
        for listed, digest in listed_outputs(lock, settings.lock_path.parent).items():
            home = homes.get(os.path.realpath(listed.parent))
            if home is None or identity(listed) in kept:
                continue
            path = home / listed.name
            if could_be_output(path.name, settings.name, companions) and not path.is_symlink():
                data = existing(path)
                if data is not None and output_digest(data) == digest:
                    found[path] = True
    return list(found)


def _shown(value: object) -> str:
    return "unset" if value is None else json.dumps(value, ensure_ascii=False)
