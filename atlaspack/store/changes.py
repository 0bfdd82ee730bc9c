"""What differs between a lock and the present."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from atlaspack.store.lock import Fingerprint

NOT_IN_INDEX = "not in git's index"  # the detail of an untracked file that `git add` can help
IGNORED = "git ignores it"  # and of one that needs `git add --force`


class Change(NamedTuple):
    """One reason why an atlas is stale."""

    # added, removed, edited, setting, missing, altered, outdated, obsolete, leftover, lock or untracked
    kind: str
    subject: str  # a source's name, a setting's key or an output's path
    detail: str = ""


def setting_changes(old: Fingerprint, new: Fingerprint) -> Iterator[Change]:
    for key, now in new.settings.items():
        if (before := old.settings.get(key)) != now:
            yield Change("setting", key, f"was {_shown(before)}, now {_shown(now)}")


def input_changes(old: Fingerprint, new: Fingerprint) -> Iterator[Change]:
    for before, now in ((old.others, new.others), (old.sources, new.sources)):
        yield from (Change("added", name) for name in now if name not in before)
        yield from (Change("removed", name) for name in before if name not in now)
        yield from (Change("edited", name) for name in now if before.get(name, now[name]) != now[name])


def _shown(value: object) -> str:
    return "unset" if value is None else json.dumps(value, ensure_ascii=False)
