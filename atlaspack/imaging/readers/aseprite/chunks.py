"""Parse the frames and chunks of an Aseprite file. Nothing is inflated here."""

from collections.abc import Iterator

from atlaspack.imaging.readers.aseprite.cursor import Cursor
from atlaspack.imaging.readers.aseprite.document import (
    INDEXED,
    NAME,
    Cel,
    Document,
    Frame,
    Raster,
    TagRange,
    TileFormat,
    Tileset,
)
from atlaspack.imaging.readers.aseprite.layers import read_layer
from atlaspack.imaging.readers.records import Slice, SliceKey
from atlaspack.imaging.readers.refusals import check_size, check_step_count, damaged, unsupported
from atlaspack.records import LayerChoice
from atlaspack.util.geometry import Point, Rect, Size

_FRAME_MAGIC = 0xF1FA
_OLD_PALETTE, _OLD_PALETTE_6_BITS, _PALETTE = 0x0004, 0x0011, 0x2019
_LAYER, _CEL, _PROFILE, _TAGS, _SLICE, _TILESET = 0x2004, 0x2005, 0x2007, 0x2018, 0x2022, 0x2023
_RAW_CEL, _LINKED_CEL, _COMPRESSED_CEL, _TILEMAP_CEL = range(4)
_HAS_CENTER, _HAS_PIVOT = 1, 2
_EMBEDDED_ICC = 2
_LINKS_TO_FILE, _HOLDS_TILES, _ZERO_IS_EMPTY = 1, 2, 4


def read_document(data: bytes, choice: LayerChoice | None = None) -> Document:
    file = Cursor(data)
    frame_count, width, height, depth, flags, default_duration, transparent_index = file.fields(
        "6xHHHHIH8xB99x"
    )
    check_size(NAME, width, height)
    check_step_count(NAME, frame_count)
    if depth not in (8, 16, 32):
        raise damaged(NAME, f"there is no colour mode with {depth} bits")
    document = Document(
        size=Size(width, height),
        bytes_per_pixel=depth // 8,
        transparent_index=transparent_index,
        layers=[],
        tilesets={},
        frames=[],
        tags=[],
        slices=[],
    )
    palette = bytes(4 * 256)
    has_new_palette = False
    for number in range(frame_count):
        duration, chunks = _read_frame(file, number)
        cels = {}
        for kind, chunk in chunks:
            if kind == _LAYER:
                document.layers.append(read_layer(chunk, document.layers, flags, choice))
            elif kind == _CEL and (cel := _read_cel(chunk, document)):
                cels[cel.layer.number] = cel
            elif kind == _PROFILE and chunk.fields("H14x") == (_EMBEDDED_ICC,):
                document = document._replace(profile=chunk.take(chunk.fields("I")[0], "its colour profile"))
            elif kind == _TAGS:
                document.tags.extend(_read_tags(chunk))
            elif kind == _SLICE:
                document.slices.append(_read_slice(chunk))
            elif kind == _TILESET:
                (tileset_id,) = chunk.fields("I")
                document.tilesets[tileset_id] = _read_tileset(chunk)
            elif document.bytes_per_pixel != INDEXED:
                continue
            elif kind == _PALETTE:
                palette, has_new_palette = _read_palette(chunk, palette), True
            elif kind in (_OLD_PALETTE, _OLD_PALETTE_6_BITS) and not has_new_palette:
                palette = _read_old_palette(chunk, palette, kind == _OLD_PALETTE_6_BITS)
        document.frames.append(
            Frame(duration=duration or default_duration or None, cels=cels, palette=palette)
        )
    return document


def _read_frame(file: Cursor, number: int) -> tuple[int, list[tuple[int, Cursor]]]:
    """The duration, and the type and body of each chunk."""
    length, magic, old_chunk_count, duration, chunk_count = file.fields("IHHH2xI")
    if magic != _FRAME_MAGIC or length < 16:
        raise damaged(NAME, f"frame {number} does not start where it should")
    frame = Cursor(file.take(length - 16, f"frame {number}"))
    chunks = []
    for _ in range(chunk_count or old_chunk_count):
        length, kind = frame.fields("IH")
        if length < 6:
            raise damaged(NAME, f"a chunk of frame {number} has the length {length}")
        chunks.append((kind, Cursor(frame.take(length - 6, "a chunk"))))
    return duration, chunks


def _read_cel(chunk: Cursor, document: Document) -> Cel | None:
    """None for a cel that is not drawn."""
    layer_number, x, y, opacity, kind, z_index = chunk.fields("HhhBHh5x")
    if layer_number >= len(document.layers):
        raise damaged(NAME, f"a cel is on layer {layer_number}, but there are {len(document.layers)} layers")
    layer = document.layers[layer_number]
    if not layer.shown or layer.obstacle:
        return None
    what, tile_format = f'a cel of layer "{layer.listed.path}"', None
    if kind == _LINKED_CEL:
        (target,) = chunk.fields("H")
        if target >= len(document.frames) or layer_number not in document.frames[target].cels:
            raise damaged(NAME, f"{what} links to frame {target}, which has none")
        linked: Cel = document.frames[target].cels[layer_number]
        return linked._replace(x=x, y=y, opacity=opacity, z_index=z_index)
    if kind not in (_RAW_CEL, _COMPRESSED_CEL, _TILEMAP_CEL):
        raise unsupported(NAME, f"the type {kind} for {what}")
    size = Size(*chunk.fields("HH"))
    if kind == _TILEMAP_CEL:
        bits, *masks = chunk.fields("HIIII10x")
        if bits not in (8, 16, 32):
            raise unsupported(NAME, f"tiles of {bits} bits in {what}")
        if layer.tileset_id is None or layer.tileset_id not in document.tilesets:
            raise damaged(NAME, f"{what} has tiles but no tileset")
        tile_format = TileFormat(document.tilesets[layer.tileset_id], bits // 8, *masks)
    raster = Raster(what, size, chunk.rest(), compressed=kind != _RAW_CEL)
    return Cel(
        layer=layer, x=x, y=y, opacity=opacity, z_index=z_index, raster=raster, tile_format=tile_format
    )


def _read_tags(chunk: Cursor) -> Iterator[TagRange]:
    (count,) = chunk.fields("H8x")
    for _ in range(count):
        first, last, direction, repeat = chunk.fields("HHBH10x")
        yield TagRange(name=chunk.text(), first=first, last=last, direction=direction, repeat=repeat)


def _read_slice(chunk: Cursor) -> Slice:
    key_count, flags = chunk.fields("II4x")
    name = chunk.text()
    keys = []
    for _ in range(key_count):
        (frame,) = chunk.fields("I")
        bounds = Rect(*chunk.fields("iiII"))
        center = Rect(*chunk.fields("iiII")) if flags & _HAS_CENTER else None
        pivot = Point(*chunk.fields("ii")) if flags & _HAS_PIVOT else None
        keys.append(SliceKey(step=frame, bounds=bounds, center=center, pivot=pivot))
    return Slice(name=name, keys=tuple(keys))


def _read_tileset(chunk: Cursor) -> Tileset:
    flags, count, width, height = chunk.fields("IIHH16x")
    what = f'tileset "{chunk.text()}"'
    if flags & _LINKS_TO_FILE:
        chunk.fields("8x")
    stream = chunk.take(chunk.fields("I")[0], what) if flags & _HOLDS_TILES else b""
    return Tileset(
        tile_size=Size(width, height),
        tile_count=count,
        zero_is_empty=bool(flags & _ZERO_IS_EMPTY),
        is_embedded=bool(flags & _HOLDS_TILES),
        strip=Raster(what, Size(width, height * count), stream),
    )


def _read_palette(chunk: Cursor, previous: bytes) -> bytes:
    palette = bytearray(previous)
    first, last = chunk.fields("4xII8x")
    for index in range(first, min(last + 1, 256)):
        has_name, palette[4 * index : 4 * index + 4] = chunk.fields("H4s")
        if has_name & 1:
            chunk.text()
    return bytes(palette)


def _read_old_palette(chunk: Cursor, previous: bytes, six_bits: bool) -> bytes:
    palette = bytearray(previous)
    (packet_count,) = chunk.fields("H")
    index = 0
    for _ in range(packet_count):
        skip, count = chunk.fields("BB")
        index += skip
        for _ in range(count or 256):
            color = chunk.fields("BBB")
            if six_bits:
                color = tuple((value & 63) << 2 | (value & 63) >> 4 for value in color)
            palette[4 * index : 4 * index + 4] = (*color, 255)
            index += 1
    return bytes(palette[: len(previous)])
