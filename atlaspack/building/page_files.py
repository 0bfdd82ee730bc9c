"""The files that the drawn pages become, and how the metadata names them."""

from pathlib import Path

from atlaspack.building.naming import page_path
from atlaspack.config.settings import Settings
from atlaspack.encode.formats import PageFile, page_format_of
from atlaspack.errors import AtlasError
from atlaspack.imaging.drawing import Drawing
from atlaspack.records import Page
from atlaspack.util.files import relative_path


def page_files(layers: dict[str, list[Drawing]], settings: Settings, scale: float) -> list[PageFile]:
    files: dict[Path, PageFile] = {}
    for suffix, drawings in layers.items():
        for number, drawing in enumerate(drawings):
            if (path := page_path(settings, scale, number, suffix)) in files:
                raise AtlasError(f"{path}: is both a page and a companion's; choose another --companion")
            files[path] = PageFile(path=path, drawing=drawing, format=page_format_of(settings))
    return list(files.values())


def image_table(pages: list[Drawing], settings: Settings, scale: float, folder: Path) -> list[Page]:
    """As a metadata file in this folder names the pages."""

    def file(number: int, suffix: str = "") -> str:
        return relative_path(page_path(settings, scale, number, suffix), folder)

    return [
        Page(
            file=file(number),
            size=page.size,
            companions={suffix: file(number, suffix) for suffix in settings.companions},
        )
        for number, page in enumerate(pages)
    ]
