"""Makers of small PSD, OpenRaster, Krita and SVG files. Layers are listed from the bottom up."""

import struct
import zipfile
import zlib
from io import BytesIO
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

from PIL import Image

from tests.readers.builders import saved

RAW, RLE, ZIP, PREDICTED = range(4)
GREY, INDEXED, RGB, CMYK, LAB = 1, 2, 3, 4, 9


class Layer(NamedTuple):
    name: str
    content: Image.Image | list  # a list makes a group
    at: tuple = (0, 0)
    opacity: int = 255
    mode: str | None = None  # as the format spells it
    hidden: bool = False
    clipped: bool = False  # this and the next two are only for PSD
    mask: Image.Image | None = None  # at 0, 0, and black beyond its edges
    blocks: tuple = ()  # keys and their data
    attributes: str = ""  # only for OpenRaster


def flat(color, size=(1, 1)):
    return Image.new("RGBA", size, color)


def _sized(data, multiple=1):
    data += bytes(-len(data) % multiple)
    return struct.pack(">I", len(data)) + data


def _planes(bands, compression, depth):
    samples = [band.tobytes() for band in bands]
    rows = [
        plane[at : at + bands[0].width] for plane in samples for at in range(0, len(plane), bands[0].width)
    ]
    rows = [[value * (257 if depth == 16 else 1) for value in row] for row in rows]
    if compression == PREDICTED:
        rows = [[(b - a) % (1 << depth) for a, b in zip([0, *row], row, strict=False)] for row in rows]
    rows = [b"".join(value.to_bytes(depth // 8) for value in row) for row in rows]
    if compression == RLE:
        rows = [bytes([len(row) - 1]) + row for row in rows]
        rows.insert(0, b"".join(struct.pack(">H", len(row)) for row in rows))
    data = b"".join(rows)
    return struct.pack(">H", compression) + (zlib.compress(data) if compression >= ZIP else data)


def _psd_records(layers, compression, depth):
    """Each record, with the data of its channels."""
    for layer in layers:
        if isinstance(layer.content, list):
            divider = Layer("</Layer group>", None, blocks=((b"lsct", struct.pack(">I", 3)),))
            yield from _psd_records([divider, *layer.content], compression, depth)
            section = struct.pack(">I", 1) + b"8BIM" + (layer.mode or "pass").encode()
            layer = layer._replace(content=None, mode=None, blocks=(*layer.blocks, (b"lsct", section)))
        bands = dict(zip((0, 1, 2, -1), layer.content.split(), strict=True)) if layer.content else {}
        mask = b""
        if layer.mask:
            bands[-2], mask = layer.mask, struct.pack(">4i4x", 0, 0, layer.mask.height, layer.mask.width)
        channels = {number: _planes([band], compression, depth) for number, band in bands.items()}
        (x, y), (w, h) = layer.at, layer.content.size if layer.content else (0, 0)
        name = layer.name.encode("utf-16-be")
        blocks = [(b"luni", struct.pack(">I", len(name) // 2) + name), *layer.blocks]
        extra = _sized(mask) + _sized(b"") + bytes(4)
        extra += b"".join(b"8BIM" + key + _sized(data, 4) for key, data in blocks)
        record = struct.pack(">4iH", y, x, y + h, x + w, len(channels))
        record += b"".join(struct.pack(">hI", number, len(data)) for number, data in channels.items())
        record += b"8BIM" + (layer.mode or "norm").encode()
        record += bytes([layer.opacity, layer.clipped, 2 if layer.hidden else 0, 0])
        yield record + _sized(extra), b"".join(channels.values())


def psd(merged, layers=(), *, is_real=True, compression=RLE, depth=8, mode=RGB, palette=b"", resources=()):
    """`is_real` is what the file says of its merged picture. With None it says nothing, like SAI's files."""
    bands = merged.split()
    head = struct.pack(">4sH6xHIIHH", b"8BPS", 1, len(bands), merged.height, merged.width, depth, mode)
    if is_real is not None:
        resources = [*resources, (1057, struct.pack(">I?III", 1, is_real, 0, 0, 1))]
    blocks = b"".join(
        b"8BIM" + struct.pack(">H2xI", key, len(data)) + data + bytes(len(data) % 2)
        for key, data in resources
    )
    section = b""
    if records := list(_psd_records(layers, compression, depth)):
        info = struct.pack(">h", -len(records) if "A" in merged.mode else len(records))
        info += b"".join(record for record, _ in records) + b"".join(data for _, data in records)
        section = _sized(info, 4) + bytes(4) if depth == 8 else bytes(8) + b"8BIMLr16" + _sized(info, 4)
    return head + _sized(palette) + _sized(blocks) + _sized(section) + _planes(bands, compression, depth)


def psd_effects(enabled):
    """A block with one drop shadow."""

    def descriptor(key, value):
        return bytes(8) + b"null" + struct.pack(">I", 1) + bytes(4) + key + value

    shadow = descriptor(b"enab", b"bool" + bytes([enabled]))
    return b"lfx2", struct.pack(">II", 0, 16) + descriptor(b"DrSh", b"Objc" + shadow)


def archive(members, method=zipfile.ZIP_DEFLATED):
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as written:
        for name, data in members.items():
            data = saved(data, "PNG") if isinstance(data, Image.Image) else data
            written.writestr(
                zipfile.ZipInfo(name), data, zipfile.ZIP_STORED if name == "mimetype" else method
            )
    return file.getvalue()


def ora_members(size, layers, merged=None):
    members = {"mimetype": "image/openraster"}

    def element(layer):
        text = f'name={quoteattr(layer.name)} opacity="{layer.opacity / 255}" {layer.attributes}'
        text += f' composite-op="{layer.mode or "svg:src-over"}"'
        text += f' visibility="{"hidden" if layer.hidden else "visible"}"'
        if isinstance(layer.content, list):
            return f"<stack {text}>{''.join(map(element, reversed(layer.content)))}</stack>"
        source = f"data/{len(members)}.png"
        members[source] = layer.content
        return f'<layer {text} src="{source}" x="{layer.at[0]}" y="{layer.at[1]}"/>'

    members["stack.xml"] = f'<image w="{size[0]}" h="{size[1]}">{element(Layer("", list(layers)))}</image>'
    return members | ({"mergedimage.png": merged} if merged else {})


def ora(size, layers, merged=None):
    return archive(ora_members(size, layers, merged))


def kra(merged):
    return archive({"mimetype": "application/x-krita", "maindoc.xml": "<DOC/>", "mergedimage.png": merged})


def svg(body, attributes='width="8" height="8"', preamble=""):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{preamble}<svg {namespaces} {attributes}>\n{body}\n</svg>\n".encode()
