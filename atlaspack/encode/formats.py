"""The table of page formats. It loads no Pillow: each encoder is imported when it is first used."""

from importlib import import_module
from pathlib import Path

from atlaspack.config.settings import Settings
from atlaspack.config.values import TextureChoice
from atlaspack.encode.records import Encoded, PageFile, PageFormat
from atlaspack.encode.textures.table import CONTAINERS
from atlaspack.util.progress import Progress

PNG = PageFormat(name="PNG", extension="png", magic=b"\x89PNG", encoder="png", holds_palette=True)
WEBP = PageFormat(name="WebP", extension="webp", magic=b"RIFF", encoder="webp", largest_side=16_383)
LOSSY_WEBP = WEBP._replace(is_lossy=True)
IMAGE_FORMATS = {image_format.extension: image_format for image_format in (PNG, WEBP)}
TEXTURE_FORMATS = {
    texture: PageFormat(
        name=str(texture),
        extension=str(texture),
        magic=container.magic,
        encoder="texture_files",
        is_lossy=True,
        texture=texture,
    )
    for container in CONTAINERS.values()
    for texture in (TextureChoice(encoding, container.name) for encoding in container.encodings)
}
_MAGICS = tuple({known.magic for known in (*IMAGE_FORMATS.values(), *TEXTURE_FORMATS.values())})


def page_format_of(settings: Settings, is_data: bool = False) -> PageFormat:
    """A companion's pixels are data, so its pages are never lossy."""
    return LOSSY_WEBP if settings.quality and not is_data else IMAGE_FORMATS[settings.image_format]


def image_format_of(data: bytes) -> PageFormat | None:
    return next((known for known in IMAGE_FORMATS.values() if data.startswith(known.magic)), None)


def is_page_content(data: bytes) -> bool:
    """Whether it is an image or a texture, and not text."""
    return data.startswith(_MAGICS)


def encode_pages(
    files: list[PageFile], settings: Settings, workers: int, progress: Progress
) -> dict[Path, Encoded]:
    """All the files of one encoder share the workers. Textures go first, since their extra may be missing."""
    encoded: dict[Path, Encoded] = {}
    textures_first = sorted(files, key=lambda file: not file.format.texture)
    for encoder in dict.fromkeys(file.format.encoder for file in textures_first):
        own = [file for file in files if file.format.encoder == encoder]
        results = import_module(f"{__package__}.{encoder}").encode(own, settings, workers, progress)
        encoded.update(zip((file.path for file in own), results, strict=True))
    return encoded
