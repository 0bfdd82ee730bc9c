"""The files that the drawn pages become, and how the metadata names them."""

import re
from collections.abc import Callable
from pathlib import Path

from atlaspack.building.file_names import formats_of_page, page_path
from atlaspack.building.inputs import Inputs
from atlaspack.building.rebuild.disk import OutputsOnDisk
from atlaspack.config.settings import Settings
from atlaspack.draw.changes import with_exact_changes
from atlaspack.encode.records import PageFile, PageFormat
from atlaspack.errors import AtlasError
from atlaspack.imaging.drawing import Drawing
from atlaspack.records import Page, Texture
from atlaspack.util.files import digest_of, relative_path

_HASH_LENGTH = 8


def page_files(
    layers: dict[str, list[Drawing]],
    labels: list[int | str],
    scale: float,
    disk: OutputsOnDisk,
    inputs: Inputs,
    workers: int,
) -> list[PageFile]:
    """The pages, then those of each companion; each image is followed by its textures."""
    settings = inputs.settings
    files: dict[Path, PageFile] = {}
    all_pixels = sum(drawing.size.area for drawings in layers.values() for drawing in drawings)
    for suffix, drawings in layers.items():
        formats = formats_of_page(settings, is_data=bool(suffix))
        for number, drawing in enumerate(drawings):
            paths = {page_path(settings, scale, labels[number], suffix, one): one for one in formats}
            digests = _locked_digests(drawing, paths, inputs)
            drawing = with_exact_changes(drawing, workers)
            if digests is None:
                drawing = drawing.loaded(workers)
                digests = _digests(drawing.digest(), paths, settings)
            for path, page_format in paths.items():
                if path in files:
                    raise AtlasError(f"{path}: is both a page and a companion's; choose another --companion")
                files[path] = PageFile(
                    path=path,
                    drawing=drawing,
                    format=page_format,
                    page=number,
                    companion=suffix,
                    digest=digests.get(path, ""),
                    all_pixels=all_pixels,
                    old_data=disk.intact_data(path) if drawing.old and not inputs.setting_changes else None,
                )
    return list(files.values())


def _locked_digests(
    drawing: Drawing, paths: dict[Path, PageFormat], inputs: Inputs
) -> dict[Path, str] | None:
    """None if the page has to be hashed. One on which every tile has stayed has the lock's digests."""
    lossy = [path for path, page_format in paths.items() if page_format.is_lossy]
    lock = inputs.last_build.lock
    if "{hash}" in inputs.settings.image_url:
        return None
    if not lossy:
        return {}
    if lock is None or drawing.changed != [] or inputs.setting_changes:
        return None
    locked = {path: file.digest for path in lossy if (file := lock.lossy.get(inputs.name_in_lock(path)))}
    return locked if len(locked) == len(lossy) else None


def _digests(pixels: str, paths: dict[Path, PageFormat], settings: Settings) -> dict[Path, str]:
    return {
        path: _lossy_digest(pixels, page_format, settings) if page_format.is_lossy else pixels
        for path, page_format in paths.items()
    }


def _lossy_digest(pixels: str, page_format: PageFormat, settings: Settings) -> str:
    """Locks hold this hash, so anything new may only be added where it is used."""
    options: list[object] = [pixels, page_format.extension, settings.effort, settings.alpha]
    if page_format.texture:
        options += [settings.mip_levels > 0, settings.texture_flip, settings.has_premultiplied_textures]
    else:
        options.append(settings.quality)
    return digest_of(repr(options).encode())


def image_table(
    files: list[PageFile], url: str, folder: Path, escape: Callable[[str], str] = str
) -> list[Page]:
    """As a metadata file in this folder names the pages. `escape` is for their paths, not for the `url`."""
    images: dict[int, dict[str, str]] = {}
    textures: dict[tuple[int, str], tuple[Texture, ...]] = {}
    named: dict[str, Path] = {}
    for file in files:
        name = _as_url(url, escape(relative_path(file.path, folder)), file.digest)
        if named.setdefault(name, file.path) != file.path and "{hash}" not in url:
            raise AtlasError(
                f"--image-url names both {named[name]} and {file.path} {name}; put {{file}} in it"
            )
        if choice := file.format.texture:
            texture = Texture(encoding=choice.encoding, container=choice.container, file=name)
            textures[file.page, file.companion] = (*textures.get((file.page, file.companion), ()), texture)
        else:
            images.setdefault(file.page, {})[file.companion] = name
    sizes = {file.page: file.drawing.size for file in files}
    return [
        Page(
            file=names.pop(""),
            size=sizes[page],
            companions=names,
            textures=textures.get((page, ""), ()),
            companion_textures={
                suffix: textures[page, suffix] for suffix in names if (page, suffix) in textures
            },
        )
        for page, names in images.items()
    ]


def _as_url(url: str, path: str, digest: str) -> str:
    fields = {"file": path, "stem": path.rpartition(".")[0], "hash": digest[:_HASH_LENGTH]}
    return re.sub(r"\{(\w+)\}", lambda field: fields[field[1]], url)
