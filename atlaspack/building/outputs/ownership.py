"""Telling atlaspack's own files from the user's."""

import re
from itertools import chain
from pathlib import Path

from atlaspack.building.file_names import page_path
from atlaspack.building.inputs import Inputs
from atlaspack.building.records import Output
from atlaspack.encode.formats import IMAGE_FORMATS
from atlaspack.imaging.signature import is_signed
from atlaspack.util.files import file_key, read_if_present, with_lf

_TEXT_SIGNATURE = re.compile(rb'"(?:format|app)": "atlaspack"')


def is_foreign(output: Output, inputs: Inputs) -> bool:
    """Whether the output would replace a file that atlaspack cannot recognise as its own."""
    if _is_listed(output.path, inputs) or not (old := read_if_present(output.path)):
        return False
    if output.is_page:
        return not is_signed(old)
    if _TEXT_SIGNATURE.search(old):
        return False
    # Most formats have no place for a signature, and other packers write much the same text. So their look
    # only counts if there is no lock to ask, and a page of ours lies beside them.
    looks_ours = output.pattern and re.search(output.pattern.encode(), with_lf(old))
    return not (looks_ours and not inputs.last_build.lock and has_signed_page(inputs))


def _is_listed(path: Path, inputs: Inputs) -> bool:
    return inputs.last_build.outputs.get(file_key(path), Path()).name == path.name


def has_signed_page(inputs: Inputs) -> bool:
    """Whether atlaspack has built this atlas here before, going by its first pages in any image format."""
    settings = inputs.settings
    firsts = [
        page_path(settings, scale, 0, page_format=image_format)
        for scale in settings.scales
        for image_format in IMAGE_FORMATS.values()
    ]
    # An atlas may hold nothing but tilesets.
    of_tilesets = (
        found
        for first in firsts
        for found in first.parent.glob(f"*{first.suffix}")
        if found.name.startswith(f"{first.stem}.") and found.name.count(".") == first.name.count(".") + 1
    )
    return any(is_signed(read_if_present(path) or b"") for path in chain(firsts, of_tilesets))
