"""The metadata files of one scale, in every chosen format."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from atlaspack.errors import AtlasWarning, collecting
from atlaspack.export.base import Format
from atlaspack.export.targets import Destination
from atlaspack.records import Atlas, Page

ImageTable = Callable[[Path, Format], list[Page]]  # as a file of this format in this folder names the pages


class TextFile(NamedTuple):
    path: Path
    text: str
    format: Format


class Exported(NamedTuple):
    texts: list[TextFile]
    warnings: list[AtlasWarning]
    notes: list[str]


def export_texts(
    atlas: Atlas,
    destinations: list[Destination],
    image_table: ImageTable,
    read: Callable[[Path, str], str | None],
) -> Exported:
    """Each format gets its own image table, because it names the pages from its own folder."""
    exported = Exported(texts=[], warnings=[], notes=[])
    with collecting() as attempt:
        for destination in destinations:
            with attempt():
                pages = image_table(destination.folder, destination.format)
                own_atlas = atlas._replace(pages=[_with_own_textures(page, destination) for page in pages])
                target = destination.target_at(atlas.scale)._replace(read=partial(read, destination.folder))
                export = destination.format.write(own_atlas, target)
                for name, text in export.files.items():
                    exported.texts.append(TextFile(destination.folder / name, text, destination.format))
                exported.warnings.extend(export.warnings)
                exported.notes.extend(export.notes)
    return exported


def _with_own_textures(page: Page, destination: Destination) -> Page:
    loaded = destination.textures
    return page._replace(textures=tuple(t for t in page.textures if (t.encoding, t.container) in loaded))
