"""Writing previews to HTML files, without replacing a file that matters."""

import os
from pathlib import Path

from atlaspack.building.project import Project
from atlaspack.errors import AtlasError
from atlaspack.store.commit import write_file
from atlaspack.tools.preview.document import document, is_preview
from atlaspack.tools.preview.making import Preview
from atlaspack.tools.preview.payload import payload
from atlaspack.util.files import file_key, read_if_present


def write_previews(previews: list[Preview], html: Path | None, project: Project) -> list[Path]:
    """Writes none unless all may be written. `html` is the user's own choice of a file."""
    paths = [html or preview.settings.out / f"{preview.settings.name}.html" for preview in previews]
    names = {path.name.casefold() for path in paths}
    taken = {
        file_key(file): role
        for preview in previews
        for file, role in preview.files.items()
        if file.name.casefold() in names
    }
    for path in paths:
        is_output = project.could_be_page(os.fspath(path)) or project.owners_of(path)
        if role := "an output" if is_output else taken.get(file_key(path)):
            raise AtlasError(f"{path}: is {role} of the atlas; give the preview another name with --html")
        if html is None and (old := read_if_present(path)) and not is_preview(old):
            raise AtlasError(
                f"{path}: was not written by atlaspack, so it is not replaced; "
                "name it, or another file, with --html"
            )
    for preview, path in zip(previews, paths, strict=True):
        write_file(path, document(payload(preview)))
    return paths
