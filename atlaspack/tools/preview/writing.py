"""Writing previews to HTML files, without replacing a file that matters."""

import os
from pathlib import Path

from atlaspack.building.project.atlases import Project
from atlaspack.errors import AtlasError
from atlaspack.scan.walk import IMAGE_EXTENSIONS, UNREAD_EXTENSIONS
from atlaspack.store.commit import write_file
from atlaspack.tools.preview.document import document, is_preview
from atlaspack.tools.preview.editor.sharing import ConfigReaders
from atlaspack.tools.preview.making import Preview
from atlaspack.tools.preview.payload import payload
from atlaspack.util.files import file_key, read_if_present


def write_previews(
    previews: list[Preview], html: Path | None, project: Project
) -> tuple[list[Path], list[str]]:
    """Writes none unless all may be written. `html` is the user's choice of a file. Also gives the notes."""
    paths = [html or preview.settings.out / f"{preview.settings.name}.html" for preview in previews]
    names = {path.name.casefold() for path in paths}
    taken = {
        file_key(file): role
        for preview in previews
        for file, role in preview.files.items()
        if file.name.casefold() in names
    }
    foreign = set()
    for path in paths:
        is_output = project.could_be_page(os.fspath(path)) or project.owners_of(path)
        if role := "an output" if is_output else taken.get(file_key(path)):
            raise AtlasError(f"{path}: is {role} of the atlas; give the preview another name with --html")
        if (old := read_if_present(path)) and not is_preview(old):
            if path.suffix[1:].lower() in IMAGE_EXTENSIONS | UNREAD_EXTENSIONS:
                raise AtlasError(f"{path}: is an image, so it is not replaced; give --html another name")
            if html is None:
                raise AtlasError(
                    f"{path}: was not written by atlaspack, so it is not replaced; "
                    "name it, or another file, with --html"
                )
            foreign.add(path)
    notes, readers = [], ConfigReaders(project)
    for preview, path in zip(previews, paths, strict=True):
        notes += write_file(path, document(payload(preview, readers)), back_up=path in foreign)
    return paths, notes
