"""Writing previews to HTML files, without replacing a file that matters."""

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
    paths = [html or one.inputs.settings.out / f"{one.inputs.settings.name}.html" for one in previews]
    names = {path.name.casefold() for path in paths}  # so as not to resolve the path of every input
    inputs = {file_key(f) for one in previews for f in one.inputs.input_paths if f.name.casefold() in names}
    outputs = {file_key(file) for one in previews for file in one.outputs}
    foreign = set()
    for path in paths:
        is_output = file_key(path) in outputs or project.could_be_page(str(path)) or project.owners_of(path)
        if is_output or file_key(path) in inputs:
            role = "an output" if is_output else "an input"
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
