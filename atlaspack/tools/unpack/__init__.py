"""An atlas back to frame files. All that can be checked is checked before the first file is written."""

import io
import os
from pathlib import Path

from PIL.Image import Image

from atlaspack.errors import AtlasError, raise_all
from atlaspack.tools.unpack.destinations import destinations
from atlaspack.tools.unpack.metadata import read_sheets
from atlaspack.tools.unpack.pixels import read_page, restore

__all__ = ["unpack"]


def unpack(file: Path, out: Path, *, force: bool = False, image: Path | None = None) -> list[Path]:
    """Write each frame as an untrimmed, upright PNG below `out`. `image` stands in for a lone page."""
    sheets = read_sheets(file, image)
    names = [cut.name for sheet in sheets for cut in sheet.cuts]
    inputs = {path for sheet in sheets for path in (sheet.described_in, sheet.page)}
    paths = destinations(names, out, force=force, inputs=inputs)

    # The pages are decoded twice, so that a damaged one stops the work with only one in memory at a time.
    problems: list[str] = []
    for sheet in sheets:
        try:
            read_page(sheet)
        except AtlasError as error:
            problems += error.problems
    raise_all(problems)

    for sheet in sheets:
        page = read_page(sheet)
        for cut in sheet.cuts:
            _save(restore(page, cut, premultiplied=sheet.premultiplied), paths[cut.name])
    return list(paths.values())


def _save(picture: Image, path: Path) -> None:
    """By a rename, which leaves no half of a file and never writes through a link."""
    encoded = io.BytesIO()
    picture.save(encoded, "PNG")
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
