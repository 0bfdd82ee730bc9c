"""The export stage: the metadata in every chosen format, compared with the files on disk."""

import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from atlaspack import lazy
from atlaspack.building.disk import OutputsOnDisk, output_digest
from atlaspack.building.inputs import Inputs
from atlaspack.building.records import Output, Packed, RunOptions, TextureReport
from atlaspack.encode.records import PageFile
from atlaspack.encode.textures.table import texture_memory
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.export.base import Format
from atlaspack.export.finish import finished_atlas
from atlaspack.export.targets import destinations_at
from atlaspack.export.texts import TextFile, export_texts
from atlaspack.records import Atlas, Marks, Page, Plan, Texture
from atlaspack.store.changes import Change
from atlaspack.util.files import decode_text, relative_path, with_lf
from atlaspack.util.geometry import Rect

_HASH_LENGTH = 8


class Metadata(NamedTuple):
    atlas: Atlas  # its image table is relative to the `out` folder
    outputs: list[Output]
    textures: list[TextureReport]
    notes: list[str]
    warnings: list[AtlasWarning]


def export_metadata(
    plan: Plan,
    measured: Mapping[str, Marks],
    packed: Packed,
    files: list[PageFile],
    pages: list[Output],
    disk: OutputsOnDisk,
    inputs: Inputs,
    run: RunOptions,
) -> Metadata:
    run.progress.stage("export")
    settings = inputs.settings
    table = partial(_image_table, files, settings.image_url)
    atlas = finished_atlas(plan, measured, packed.frames, packed.layout, table(settings.out), settings)
    destinations = destinations_at(atlas.scale, inputs.destinations, settings)
    exported = export_texts(atlas, destinations, table, partial(_text_on_disk, disk))
    return Metadata(
        atlas=atlas,
        outputs=[_compared_text(file, disk) for file in exported.texts],
        textures=_texture_reports(files, pages, atlas),
        notes=exported.notes,
        warnings=exported.warnings,
    )


def _image_table(files: list[PageFile], url: str, folder: Path, of: Format | None = None) -> list[Page]:
    """As a metadata file in this folder names the pages. A format escapes their paths, but not the `url`."""
    escape, url = of.escape_file if of else str, "{file}" if of and not of.names_pages else url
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


def _text_on_disk(disk: OutputsOnDisk, folder: Path, name: str) -> str | None:
    """Of a conflict, our side. What the other side changed without a conflict stays."""
    if not (old := disk.get(folder / name)):
        return None
    return decode_text(next(iter(lazy.merges.marked_sides(old.read())), old.read()), old.path)


def _compared_text(file: TextFile, disk: OutputsOnDisk) -> Output:
    data, old = _as_utf8(file), disk.get(file.path)
    output = Output(path=file.path, is_page=False, data=data, change=None, is_new=False)
    is_amended = file.path.suffix == file.format.amends
    held = old.read().removeprefix(BOM_UTF8 if is_amended else b"") if old else b""
    if old and (held == data or with_lf(held) == with_lf(data)):
        return output._replace(digest=old.digest)
    if old and is_amended and disk.built_digests(file.path):
        return output._replace(change=Change("outdated", str(file.path)), is_new=True, keeps_edits=True)
    if old and file.format.editor and old.digest not in (built := disk.built_digests(file.path)):
        saved = with_lf(old.read()).decode("utf-8-sig", errors="replace")
        is_edit_of = file.format.is_edit_of
        if is_edit_of and built == {output_digest(data)} and is_edit_of(saved, file.text):
            return output  # the lock keeps the hash of our text, so the next build also knows of the edits
        output = output._replace(edited_in=file.format.editor)
    return output._replace(change=disk.why_stale(file.path), is_new=True)


def _as_utf8(file: TextFile) -> bytes:
    try:
        return file.text.encode()
    except UnicodeEncodeError as error:
        excerpt = file.text[max(0, error.start - 30) : error.end + 30]
        raise AtlasError(
            f"{file.path}: cannot hold {excerpt!a}, which is not valid UTF-8; rename it"
        ) from None


def _texture_reports(files: list[PageFile], pages: list[Output], atlas: Atlas) -> list[TextureReport]:
    return [
        TextureReport(
            path=file.path,
            memory=texture_memory(file.format.texture.encoding, file.drawing.size, atlas.has_mipmaps),
            psnr=loss.psnr,
            worst=tuple(
                (name, psnr) for area, psnr in loss.worst if (name := _frame_in(area, file.page, atlas))
            ),
        )
        for file, output in zip(files, pages, strict=True)
        if file.format.texture and output.lossy and (loss := output.lossy.loss)
    ]


def _frame_in(area: Rect, page: int, atlas: Atlas) -> str | None:
    for frame in atlas.frames.values():
        for piece in frame.pieces if frame.image == page else ():
            if 0 <= piece.rectangle.x - area.x < area.w and 0 <= piece.rectangle.y - area.y < area.h:
                return frame.name
    return None
