"""SVG files. resvg draws them, from a copy that has been checked and refers to nothing outside itself."""

import os
from collections.abc import Iterator
from xml.etree.ElementTree import tostring

from resvg_py import svg_to_bytes

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import png
from atlaspack.imaging.readers.records import Header, Picture, header_of
from atlaspack.imaging.readers.refusals import check_size
from atlaspack.imaging.readers.svg.cost import check_cost
from atlaspack.imaging.readers.svg.document import NAME, read_document
from atlaspack.imaging.readers.svg.drawable import check_drawable
from atlaspack.imaging.readers.svg.images import embed_images
from atlaspack.imaging.readers.svg.viewport import DPI, natural_size, stretch
from atlaspack.util.geometry import Size
from atlaspack.util.worker_process import WorkerGone, WorkerProcess

# A new process takes about as long to start as so many pixels take to draw and decode.
_PIXELS_FOR_OWN_PROCESS = 1 << 21


def read_header(data: bytes) -> Header:
    return header_of(natural_size(read_document(data).root))


def read_pictures(data: bytes, size: Size | None = None, to_srgb: bool = False) -> Iterator[Picture]:
    document = read_document(data)
    size = size or natural_size(document.root)
    check_size(NAME, *size, "at this scale, the image")  # a sheet may be too large although its cells are not
    stretch(document.root, size)
    drawn, pixels = check_cost(document, size)
    check_drawable(drawn)
    pixels += embed_images(document.root, drawn, to_srgb)
    draw = _draw if pixels < _PIXELS_FOR_OWN_PROCESS else _draw_in_own_process
    yield from png.read_pictures(draw(tostring(document.root, encoding="unicode")))


def _draw_in_own_process(text: str) -> bytes:
    """When resvg runs out of memory, it ends the process that it is in."""
    try:
        worker = WorkerProcess(_draw, [[text]], forking=False, earlier=())
    except OSError:  # none can be started here
        return _draw(text)
    try:
        with worker:
            worker.wait_until_ready()
            worker.ask(0)
            return bytes(worker.answer()[0])
    except WorkerGone:
        raise AtlasError(
            f"there is not enough memory to draw this {NAME} file; lower --scale or make it smaller"
        ) from None


def _draw(text: str) -> bytes:
    """As a PNG file."""
    try:
        # No file can lie below the null device, should resvg ever take a reference for a file's name.
        return bytes(svg_to_bytes(svg_string=text, dpi=DPI, skip_system_fonts=True, resources_dir=os.devnull))
    except BaseException as error:
        # A panic in Rust arrives as a BaseException whose class cannot be imported.
        if not isinstance(error, ValueError) and type(error).__name__ != "PanicException":
            raise
        raise AtlasError(f"this {NAME} file cannot be drawn ({error}); fix it, or export it as PNG") from None
