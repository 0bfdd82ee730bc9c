"""Everything that can be known without decoding an image: enough to tell that an atlas is up to date."""

import json
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.building.naming import could_be_output, identity, page_test
from atlaspack.config.load import Job, RuleTables
from atlaspack.config.settings import DEFAULTS, OPTIONS, Settings, plain
from atlaspack.config.toml_file import CONFIG_NAME
from atlaspack.errors import AtlasError
from atlaspack.export.targets import Destination, destinations, effective
from atlaspack.scan.sources import Scan, scan
from atlaspack.store.changes import existing, listed_outputs
from atlaspack.store.commit import JOURNAL, leftovers
from atlaspack.store.lock import REVISION, Fingerprint, Lock, output_digest, read_lock
from atlaspack.util.files import digest_of, relative_path
from atlaspack.util.text import nfc


class Survey(NamedTuple):
    job: Job  # with the effective settings
    notes: list[str]
    destinations: list[Destination]
    scan: Scan
    fingerprint: Fingerprint
    lock_bytes: bytes | None
    lock: Lock | None
    leftovers: list[Path]
    journals: list[Lock]  # of builds that were killed

    @property
    def folders(self) -> list[Path]:
        return _folders(self.job.settings, self.destinations)

    @property
    def locks(self) -> list[Lock]:
        return [self.lock, *self.journals] if self.lock else self.journals

    @property
    def input_paths(self) -> list[Path]:
        """The art, the config files and the templates."""
        return [
            *(Path(file.path) for file in self.scan.inputs.values()),
            *(tables.config.path for tables in self.scan.rules),
            *filter(None, (destination.template for destination in self.destinations)),
        ]

    @property
    def listed_outputs(self) -> list[Path]:
        return _listed_in(self.locks, self.job.settings)


def survey(job: Job) -> Survey:
    settings, notes = effective(job.settings)
    job = job._replace(settings=settings)
    chosen = [_filled_in(destination, job) for destination in destinations(settings)]
    lock_bytes, lock = read_lock(settings.lock_path)
    staged = leftovers(settings.name, [*_folders(settings, chosen), settings.lock_path.parent])
    journals = [journal for path in staged if path.suffix == JOURNAL and (journal := read_lock(path)[1])]
    found = scan(
        job, _output_test(job, [lock, *journals] if lock else journals), partial(_is_stray_page, job)
    )
    fingerprint = Fingerprint(
        _recorded_settings(settings, chosen),
        _rule_digests(found.rules) | _format_inputs(chosen),
        {name: file.digest for name, file in found.inputs.items()},
    )
    return Survey(job, notes, chosen, found, fingerprint, lock_bytes, lock, staged, journals)


def intact_outputs(surveyed: Survey) -> dict[Path, int] | None:
    """The outputs and their sizes if every hash matches the lock's; otherwise None."""
    lock = surveyed.lock
    if not lock or lock.revision < REVISION or lock.fingerprint != surveyed.fingerprint or surveyed.leftovers:
        return None
    sizes = {}
    for path, digest in listed_outputs(lock, surveyed.job.settings.lock_path.parent).items():
        data = existing(path)
        if data is None or output_digest(data) != digest:
            return None
        sizes[path] = len(data)
    return sizes or None


def _folders(settings: Settings, chosen: list[Destination]) -> list[Path]:
    return [settings.out, settings.page_folder, *(destination.folder for destination in chosen)]


def _listed_in(locks: list[Lock], settings: Settings) -> list[Path]:
    return [path for lock in locks for path in listed_outputs(lock, settings.lock_path.parent)]


def _output_test(job: Job, locks: list[Lock]) -> Callable[[str], bool]:
    """Pages are never sources: this atlas's, those it had under other settings, and its siblings'."""
    tests = [page_test(settings) for settings in (job.settings, *job.siblings)]
    listed = _listed_in(locks, job.settings)
    names, identities = tuple(path.name for path in listed), set(map(identity, listed))

    def is_output(path: str) -> bool:
        for is_page in tests:
            if is_page(path):
                return True
        return path.endswith(names) and identity(path) in identities

    return is_output


def _is_stray_page(job: Job, path: str) -> bool:
    """Left from before the pages moved, or another atlas's. A page under a new name is art like any other."""
    folder, file = os.path.split(path)
    names = [(settings.name, settings.companions) for settings in (job.settings, *job.siblings)]
    names += [(name.removesuffix(".lock"), ()) for name in os.listdir(folder) if name.endswith(".lock")]
    return any(could_be_output(file, *atlas) for atlas in names)


def _filled_in(destination: Destination, job: Job) -> Destination:
    target = destination.target
    if destination.format.names_folder and job.settings.prefix is None:
        target = target._replace(folder_prefix=nfc(os.path.basename(os.path.abspath(job.source))) + "/")
    if destination.template:
        try:
            target = target._replace(template=destination.template.read_text(encoding="utf-8-sig"))
        except OSError as error:
            raise AtlasError(
                f"{destination.template}: cannot be read ({error.strerror}); check the path"
            ) from None
        except UnicodeDecodeError:
            raise AtlasError(f"{destination.template}: is not UTF-8; save it with that encoding") from None
    return destination._replace(target=target)


def _recorded_settings(settings: Settings, chosen: list[Destination]) -> dict[str, Any]:
    """By what they mean: neither the spelling of a path nor the order of a set makes a difference."""
    values = {key: plain(getattr(settings, key)) for key in OPTIONS}
    for key in ("include", "exclude", "allow", "scales"):
        values[key] = sorted(values[key])
    home = settings.lock_path.parent
    out, pages = (
        relative_path(folder / "x", home)[:-2] or "." for folder in (settings.out, settings.page_folder)
    )
    values |= {"lock": None, "out": out, "image_dir": None if pages == out else pages}
    values["formats"] = sorted(_format_text(destination, settings) for destination in chosen)
    return {key: value for key, value in values.items() if value != plain(getattr(DEFAULTS, key))}


def _format_text(destination: Destination, settings: Settings) -> str:
    name, chosen, folder, target, _ = destination
    file = relative_path(folder / target.file(), settings.out)
    return name if file == settings.name + chosen.extension else f"{name}={file}"


def _rule_digests(rules: tuple[RuleTables, ...]) -> dict[str, str]:
    """Of the rules' values, so that comments and layout make no difference."""
    by_folder: dict[str, list[object]] = {}
    for tables in rules:
        if tables.tables:
            by_folder.setdefault(tables.folder, []).append([tables.tables, tables.shared])
    return {
        f"the rules in {folder}{CONFIG_NAME}": digest_of(json.dumps(values, default=str).encode())
        for folder, values in by_folder.items()
    }


def _format_inputs(chosen: list[Destination]) -> dict[str, str]:
    inputs = {}
    for *_, target, template in chosen:
        if template:
            inputs[f"the template for {target.file()}"] = digest_of(target.template.encode())
        if target.folder_prefix:
            inputs["the name of SOURCE"] = target.folder_prefix
    return inputs
