"""The preview: an atlas built in memory, and shown by one HTML file that needs nothing else."""

import os
from pathlib import Path

from atlaspack.building.naming import identity, page_test
from atlaspack.errors import AtlasError
from atlaspack.store.changes import existing
from atlaspack.store.commit import write_file
from atlaspack.tools.preview.document import document, is_preview
from atlaspack.tools.preview.making import Preview
from atlaspack.tools.preview.payload import payload


def write_previews(previews: list[Preview], html: Path | None) -> list[Path]:
    """Writes none unless all may be written. `html` is the user's own choice of a file."""
    paths = [html or preview.settings.out / f"{preview.settings.name}.html" for preview in previews]
    names = {path.name.casefold() for path in paths}
    taken = {
        identity(file): role
        for preview in previews
        for file, role in preview.files.items()
        if file.name.casefold() in names
    }
    for preview, path in zip(previews, paths, strict=True):
        atlases = (preview.settings, *preview.surveyed.job.siblings)
        is_page = any(page_test(settings)(os.fspath(path)) for settings in atlases)
        if role := "an output" if is_page else taken.get(identity(path)):
            raise AtlasError(f"{path}: is {role} of the atlas; give the preview another name with --html")
        if html is None and (old := existing(path)) and not is_preview(old):
            raise AtlasError(
                f"{path}: was not written by atlaspack, so it is not replaced; "
                "name it, or another file, with --html"
            )
    for preview, path in zip(previews, paths, strict=True):
        write_file(path, document(payload(preview)))
    return paths
