"""What the readers share that leave the decoding to one of Pillow's plug-ins."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from threading import Lock
from typing import TypeVar

from PIL import Image, ImageFile, features

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.records import Picture
from atlaspack.imaging.readers.refusals import check_size, damaged, unsupported

File = TypeVar("File", bound=ImageFile.ImageFile)

_settings_lock = Lock()


@contextmanager
def pillow_errors(kind: str, fault: str = "its pixel data cannot be decoded") -> Iterator[None]:
    try:
        yield
    except (AtlasError, MemoryError):
        raise
    except Exception as error:  # each plug-in fails in its own way
        if str(error).startswith(("unknown pixel mode", "cannot handle")):
            raise unsupported(kind, "rare pixels, such as 12-bit colour or CMYK with alpha") from None
        raise damaged(kind, fault) from None


@contextmanager
def our_settings() -> Iterator[None]:
    """Pillow's are the whole process's. Its pixel limit is lower than ours, and a program around us may have
    told it to fill in what a file lacks."""
    with _settings_lock, warnings.catch_warnings(action="ignore"):
        before = Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES
        Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES = None, False
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES = before


def opened(kind: str, plugin: type[File], data: bytes) -> File:
    """With its header read, and its size within the limit."""
    with pillow_errors(kind, "its header cannot be read"), our_settings():
        file = plugin(BytesIO(data))
    check_size(kind, *file.size)
    return file


def check_codec(kind: str) -> None:
    if not features.check_module(kind.lower()):
        raise AtlasError(
            f"this Pillow was built without {kind}; install Pillow from PyPI, or export it as PNG"
        )


def picture_of(decoded: Image.Image, profile: bytes = b"") -> Picture:
    """From an image of any mode with samples of 8 bits."""
    image = decoded.convert("RGBA")
    image.info.clear()  # or the metadata would follow it into whatever it is saved as
    return Picture(image, profile, inks=decoded.copy() if decoded.mode == "CMYK" else None)
