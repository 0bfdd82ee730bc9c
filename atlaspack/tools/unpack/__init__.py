"""An atlas back to frame files. All that can be checked is checked before the first file is written."""

import io
import os
from pathlib import Path

from PIL.Image import Image

from atlaspack.errors import AtlasError, raise_all
from atlaspack.tools.unpack.destinations import destinations
from atlaspack.tools.unpack.metadata import read_pages
from atlaspack.tools.unpack.pixels import read_page, restore

__all__ = ["unpack"]


def unpack(file: Path, out: Path, *, force: bool = False, image: Path | None = None) -> list[Path]:
    """Write each frame as an untrimmed, upright PNG below `out`. `image` replaces the only page."""
    pages = read_pages(file, image)
    names = [frame.name for page in pages for frame in page.frames]
    inputs = {path for page in pages for path in (page.described_in, page.file)}
    paths = destinations(names, out, force=force, inputs=inputs)

    # The pages are decoded twice, so that a damaged one stops the work with only one in memory at a time.
    problems: list[str] = []
    for page in pages:
        try:
            read_page(page)
        except AtlasError as error:
            problems += error.problems
    raise_all(problems)

    for page in pages:
        pixels = read_page(page)
        for frame in page.frames:
            _save(restore(pixels, frame, premultiplied=page.premultiplied), paths[frame.name])
    return list(paths.values())


def _save(image: Image, path: Path) -> None:
    """Writes by a rename, which never leaves half a file and never writes through a link."""
    encoded = io.BytesIO()
    image.save(encoded, "PNG")
    staged = path.with_name(f".unpack-{os.urandom(6).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            staged.write_bytes(encoded.getvalue())
            staged.replace(path)
        finally:
            staged.unlink(missing_ok=True)
    except OSError as error:
        raise AtlasError(f"{path}: cannot write it: {error.strerror}") from None
