"""What keeps a build from writing over a file that is not its own."""

import os
from collections.abc import Iterable
from pathlib import Path

from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasWarning, raise_all
from atlaspack.export.targets import destinations
from atlaspack.marks import has_mark
from atlaspack.store.changes import existing, listed_outputs
from atlaspack.store.naming import identity, page_path, page_test, scale_mark
from atlaspack.survey import Survey


def certain_outputs(settings: Settings) -> list[Path]:
    """The files that an atlas has whatever its art."""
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


def refuse_overwriting(surveyed: Survey, pages: list[Path], others: list[Path]) -> None:
    """These are about to be written. None may be an input, nor a stranger's image inside SOURCE."""
    source = os.path.realpath(surveyed.job.source)
    names = tuple(path.name.casefold() for path in (*pages, *others))
    inputs: list[str | Path] = [
        *(file.path for file in surveyed.scan.inputs.values() if file.path.casefold().endswith(names)),
        *(tables.config.path for tables in surveyed.scan.rules),
        *filter(None, (destination.template for destination in surveyed.destinations)),
    ]
    taken = set(map(identity, inputs))
    problems = [
        f"{path}: is an input, and an output would replace it; give the output another name"
        for path in (*pages, *others)
        if identity(path) in taken
    ]
    found_in_source = set(map(identity, surveyed.scan.pages_in_source.values()))
    for path in pages:
        is_inside = (
            Path(os.path.realpath(path.parent)).is_relative_to(source) or identity(path) in found_in_source
        )
        if is_inside and not _is_ours(path, surveyed):
            problems.append(
                f"{path}: lies in SOURCE and was not written by atlaspack, so it is not replaced; "
                "rename or remove it, or choose another --name or --image-dir"
            )
    raise_all(problems)


def shadowed_art(surveyed: Survey, outputs: Iterable[Path]) -> list[AtlasWarning]:
    """Images that are left out for having a page's name, though they are no page."""
    if not surveyed.scan.pages_in_source:
        return []
    is_page, made = page_test(surveyed.job.settings), set(map(identity, outputs))
    made.update(identity(path) for sibling in surveyed.job.siblings for path in certain_outputs(sibling))
    return [
        AtlasWarning("output-name", f"{name} is not packed, as a page could have its name; rename it")
        for name, path in surveyed.scan.pages_in_source.items()
        if is_page(path) and identity(path) not in made and not _is_ours(Path(path), surveyed)
    ]


def _is_ours(path: Path, surveyed: Survey) -> bool:
    home = surveyed.job.settings.lock_path.parent
    listed = {identity(output) for lock in surveyed.locks for output in listed_outputs(lock, home)}
    return identity(path) in listed or (data := existing(path)) is None or has_mark(data)
