"""What keeps a build from writing over a file that is not its own."""

import os
from collections.abc import Iterable
from pathlib import Path

from atlaspack.building.freshness import Survey
from atlaspack.building.naming import identity, page_path, scale_mark
from atlaspack.config.settings import DEFAULTS, Settings
from atlaspack.errors import AtlasWarning, raise_all
from atlaspack.export.targets import destinations
from atlaspack.imaging.signature import has_mark
from atlaspack.scan.walk import IMAGE_EXTENSIONS
from atlaspack.store.changes import existing, listed_outputs
from atlaspack.store.lock import read_lock


def certain_outputs(settings: Settings) -> list[Path]:
    """The files that an atlas has whatever its art. The lock is the first."""
    paths = [settings.lock_path]
    for scale in settings.scales:
        paths += [page_path(settings, scale, 0, suffix) for suffix in ("", *settings.companions)]
        paths += [
            folder / target._replace(stem=target.stem + scale_mark(scale)).file()
            for _, _, folder, target, _ in destinations(settings)
        ]
    return paths


def refuse_collisions(settings: Settings, outputs: Iterable[Path], siblings: Iterable[Settings]) -> None:
    """Letter case aside, as the atlas may be checked out on Windows or macOS."""
    owners = {identity(path): sibling.name for sibling in siblings for path in certain_outputs(sibling)}
    problems, own = [], set()
    for path in outputs:
        if (key := identity(path)) in owners:
            problems.append(
                f"{path}: the atlases {owners[key]} and {settings.name} would both write it, letter case "
                "aside; give them other names or folders"
            )
        elif key in own:
            problems.append(f"{path}: two outputs would have this name; give one another, as in -f xml=FILE")
        own.add(key)
    raise_all(problems)


def refuse_overwriting(surveyed: Survey, pages: list[Path], texts: list[Path]) -> None:
    """These are about to be written, with the lock. None may cost the user a file."""
    job, lock = surveyed.job, surveyed.job.settings.lock_path
    strangers = [path for path in (*pages, *texts) if not _is_ours(path, surveyed)]
    if surveyed.lock_bytes and not surveyed.lock:
        strangers.append(lock)
    if not strangers:
        return
    taken = {os.path.realpath(path).casefold() for path in surveyed.input_paths}
    sources = [os.path.realpath(source) for source in (job.source, *job.sibling_sources)]
    linked_into_source = set(map(identity, surveyed.scan.pages_in_source.values()))

    def problem(path: Path) -> str | None:
        if identity(path) in taken:
            return "is an input, and an output would replace it; give the output another name"
        if path in pages:
            folder = Path(os.path.realpath(path.parent))
            if any(map(folder.is_relative_to, sources)) or identity(path) in linked_into_source:
                return (
                    "lies in SOURCE and was not written by atlaspack, so it is not replaced; "
                    "rename or remove it, or choose another --name or --image-dir"
                )
        elif path.suffix[1:].lower() in IMAGE_EXTENSIONS:
            return "is an image, and text would replace it; give the output another name"
        elif path == lock and not _could_be_lock(surveyed):
            return "is not an atlaspack lock, so it is not replaced; remove it, or choose another --lock"
        return None

    raise_all(f"{path}: {text}" for path in strangers if (text := problem(path)))


def shadowed_art(surveyed: Survey, outputs: Iterable[Path]) -> list[AtlasWarning]:
    """Images that are left out for having a page's name, though they are no page."""
    if not surveyed.scan.pages_in_source:
        return []
    known = set(map(identity, outputs))
    for sibling in surveyed.job.siblings:
        if lock := read_lock(sibling.lock_path)[1]:
            known.update(map(identity, listed_outputs(lock, sibling.lock_path.parent)))
    return [
        AtlasWarning("output-name", f"{name} is not packed, as a page could have its name; rename it")
        for name, path in surveyed.scan.pages_in_source.items()
        if identity(path) not in known and not _is_ours(Path(path), surveyed)
    ]


def _is_ours(path: Path, surveyed: Survey) -> bool:
    """Or not there at all."""
    if not os.path.isfile(path):
        return True
    listed = surveyed.listed_outputs
    if any(output.name == path.name and identity(output) == identity(path) for output in listed):
        return True
    return has_mark(existing(path) or b"")


def _could_be_lock(surveyed: Survey) -> bool:
    """A damaged lock may hold anything, but it stands beside its atlas. Cargo.lock and poetry.lock do not."""
    settings = surveyed.job.settings
    if b"atlaspack-lock" in (surveyed.lock_bytes or b""):
        return True
    has_atlas = settings.name == DEFAULTS.name or any(map(os.path.exists, certain_outputs(settings)[1:]))
    return has_atlas and settings.lock_path.name == f"{settings.name}.lock"
