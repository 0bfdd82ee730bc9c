"""The images inside an SVG file.

resvg skips one that is damaged, and sets no limit on its size. So atlaspack's own readers decode each, and
resvg gets a plain PNG.
"""

import base64
import binascii
import io
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.formats import reader_for
from atlaspack.imaging.readers.profiles import in_srgb
from atlaspack.imaging.readers.refusals import check_pixels_held, damaged
from atlaspack.imaging.readers.svg.document import NAME, Node, href_of, tag_of


def embed_images(root: Element, drawn: list[Node], to_srgb: bool) -> int:
    """Leaves each image a reference to checked data or to an element, or none. Gives their pixels."""
    references, pixels = {}, 0
    for node in (node for node in drawn if node.tag in ("image", "feImage")):
        reference = href_of(node.element)
        if reference.startswith("data:"):
            try:
                reference, pixels = _as_png(reference, pixels, to_srgb)
            except AtlasError as error:
                raise error.about(f"the image in {node}") from None
        references[node.element] = reference
    for element in (element for element in root.iter() if tag_of(element) in ("image", "feImage")):
        element.attrib = {name: value for name, value in element.items() if not name.endswith("href")}
        if references.get(element):
            element.set("href", references[element])
    return pixels


def _as_png(reference: str, pixels: int, to_srgb: bool) -> tuple[str, int]:
    """Also gives `pixels` with this image's added."""
    kind, _, text = reference.partition(",")
    data = unquote_to_bytes(text)
    if kind.endswith(";base64"):
        try:
            data = base64.b64decode(data + b"==")
        except binascii.Error:
            raise damaged(NAME, "its base64 text is not valid") from None
    _, reader = reader_for(data)
    pixels += reader.read_header(data).size.area
    check_pixels_held(pixels, "make its images smaller")
    file = io.BytesIO()
    picture = next(reader.read_pictures(data))
    (in_srgb(picture) if to_srgb else picture.image).save(file, "PNG", compress_level=1)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode(), pixels
