"""Telling by hashes alone that an atlas is up to date."""

import json
from pathlib import Path
from typing import Any

from atlaspack.building.disk import output_digest
from atlaspack.building.inputs import Inputs, output_folders
from atlaspack.config.load import RuleTables
from atlaspack.config.settings import OPTIONS, Settings, plain
from atlaspack.config.toml_file import CONFIG_NAME
from atlaspack.encode.formats import image_format_of
from atlaspack.errors import AtlasError
from atlaspack.export.targets import Destination
from atlaspack.records import InputFile
from atlaspack.scan.sources import Scan
from atlaspack.store.lock import EACH_SOURCE, Fingerprint, Lock
from atlaspack.util.files import digest_of, folder_key, read_if_present, relative_path


def fingerprint_of(
    settings: Settings, destinations: list[Destination], scan: Scan, palette: InputFile | None
) -> Fingerprint:
    others = _rule_digests(scan.rules) | _format_inputs(destinations) | _each_source(settings, scan)
    # Of what it says, so that its layout and its line ends make no difference.
    for file, data in ((source.file, source.data) for source in scan.sources if source.data):
        others[f"the data file of {file.name}"] = digest_of(ascii(data).encode())
    palette_digest = {"the palette": palette.digest} if palette else {}
    return Fingerprint(
        settings=_recorded_settings(settings, destinations),
        others=others | palette_digest,
        sources={name: file.digest for name, file in scan.inputs.items()},
    )


def intact_outputs(inputs: Inputs) -> dict[Path, int] | None:
    """The outputs, each with its bytes if it is an image, provided that every hash matches the lock's."""
    lock = inputs.last_build.lock
    if not lock or lock.fingerprint != inputs.fingerprint or inputs.last_build.leftovers:
        return None
    if not lock.summary.pixels:  # it cannot hold the atlas to its budgets
        return None
    page_bytes = {}
    for path, digest in lock.output_paths(inputs.settings.lock_path.parent).items():
        data = read_if_present(path)
        if data is None or output_digest(data) != digest:
            return None
        page_bytes[path] = len(data) if image_format_of(data) else 0
    return page_bytes or None


def locked_outputs(inputs: Inputs, lock: Lock) -> list[Path]:
    """The lock's paths start at its own folder, but a build reports them as the user spelled them."""
    folders = {folder_key(folder): folder for folder in output_folders(inputs.settings)}
    paths = lock.output_paths(inputs.settings.lock_path.parent)
    return [folders.get(folder_key(path.parent), path.parent) / path.name for path in paths]


def _recorded_settings(settings: Settings, destinations: list[Destination]) -> dict[str, Any]:
    """By what they mean: neither the spelling of a path nor the order of a set makes a difference."""
    values = {key: plain(getattr(settings, key)) for key, option in OPTIONS.items() if option.changes_output}
    for key in ("include", "exclude", "scales"):
        values[key] = sorted(values[key])
    home = settings.lock_path.parent
    out, pages = (
        relative_path(folder / "x", home)[:-2] or "." for folder in (settings.out, settings.page_folder)
    )
    values |= {"lock": None, "out": out, "image_dir": None if pages == out else pages}
    if settings.palette:
        values["palette"] = relative_path(settings.palette, home)
    values["formats"] = sorted(_format_text(destination, settings) for destination in destinations)
    return values | {"has_rings": settings.has_rings}


def _format_text(destination: Destination, settings: Settings) -> str:
    file = relative_path(destination.folder / destination.target.file(), settings.out)
    is_usual = file == settings.name + destination.format.extension
    return destination.name if is_usual else f"{destination.name}={file}"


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


def _each_source(settings: Settings, scan: Scan) -> dict[str, str]:
    """By this, --each knows its atlases from others in the output folder, once their own folders are gone."""
    if scan.each_source is None:
        return {}
    try:
        return {EACH_SOURCE: relative_path(scan.each_source / "x", settings.lock_path.parent)[:-2] or "."}
    except AtlasError:  # it is on another drive
        return {EACH_SOURCE: scan.each_source.absolute().as_posix()}


def _format_inputs(destinations: list[Destination]) -> dict[str, str]:
    inputs = {}
    for destination in destinations:
        target = destination.target
        if destination.template:
            files = target.file() + (" and further pages" if target.is_template_for_each_page else "")
            inputs[f"the template for {files}"] = digest_of(target.template.encode())
        if target.project_folder:
            inputs[f"the path of {target.file()} in its project"] = target.project_folder
        if target.shared_file:
            inputs[f"the path of the script for {target.file()}"] = target.shared_file
        if target.folder_prefix:
            inputs["the name of SOURCE"] = target.folder_prefix
    return inputs
