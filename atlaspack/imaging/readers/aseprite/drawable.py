"""Refuse a file that cannot be drawn exactly or within the limits, before any pixel is inflated."""

from atlaspack.errors import MAX_PIXELS, MAX_SIDE, AtlasError, raise_all
from atlaspack.imaging.readers.aseprite.document import NAME, Cel, Document, Tileset
from atlaspack.imaging.readers.refusals import check_size

MAX_TILESET_PIXELS = MAX_SIDE * MAX_SIDE // 4  # all tilesets stay in memory together
MAX_TILES_IN_CEL = 2048 * 2048


def check_drawable(document: Document) -> None:
    raise_all(
        f'layer "{layer.listed.path}" {layer.obstacle}, which atlaspack does not draw; '
        "hide it, leave it out with skip_layers, or export the frames as PNG"
        for layer in document.layers
        if layer.shown and layer.obstacle
    )
    raise_all(
        f"{tileset.strip.what} is kept in another file; embed it, or export the frames as PNG"
        for tileset in _used_tilesets(document)
        if not tileset.is_embedded
    )


def check_limits(document: Document) -> None:
    _check_tilesets(_used_tilesets(document))
    cels = _cels(document)
    for cel in cels:
        _check_cel(cel)
    # What hangs over the canvas is inflated for each frame that shows it, and no other limit counts it.
    canvas = document.size.area
    overhang = sum(max(0, cel.raster.size.area - canvas) for cel in cels)
    if overhang > MAX_PIXELS:
        raise AtlasError(
            f"its cels have {overhang:,} pixels beyond the canvas, over the limit of {MAX_PIXELS:,}; "
            "crop them to the canvas"
        )


def _cels(document: Document) -> list[Cel]:
    return [cel for frame in document.frames for cel in frame.cels.values()]


def _used_tilesets(document: Document) -> list[Tileset]:
    return list(dict.fromkeys(cel.tile_format.tileset for cel in _cels(document) if cel.tile_format))


def _check_tilesets(tilesets: list[Tileset]) -> None:
    for tileset in tilesets:
        check_size(NAME, *tileset.tile_size, f"a tile of {tileset.strip.what}")
    pixels = sum(tileset.strip.size.area for tileset in tilesets)
    if pixels > MAX_TILESET_PIXELS:
        raise AtlasError(
            f"its tilesets have {pixels:,} pixels, over the limit of {MAX_TILESET_PIXELS:,}; "
            "delete unused tiles"
        )


def _check_cel(cel: Cel) -> None:
    what, size = cel.raster.what, cel.raster.size
    if size.area:
        check_size(NAME, *size, what)
    if cel.tile_format and size.area > MAX_TILES_IN_CEL:
        raise AtlasError(
            f"{what} has {size.area:,} tiles, over the limit of {MAX_TILES_IN_CEL:,}; "
            "convert the tilemap to a plain layer"
        )
