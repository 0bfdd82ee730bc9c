"""Reading the file that `--palette` names. Its kind is told by its content, as that of an image is."""

import struct
from pathlib import Path

from atlaspack.draw.palette.image_files import image_colors
from atlaspack.draw.palette.indexed import MAX_COLORS, Color, GivenPalette
from atlaspack.draw.palette.text_files import as_text, text_colors
from atlaspack.errors import AtlasError
from atlaspack.records import InputFile

_SAVE_AS = "save it as an indexed PNG, or as a .gpl, .hex or JASC .pal file"


def parse_palette(file: InputFile) -> GivenPalette:
    path = Path(file.path)
    try:
        colors = _colors(path, file.data or b"")
        if not colors:
            raise AtlasError("has no colours; add some, or choose another file")
        if len(colors) > MAX_COLORS:
            raise AtlasError(f"has {len(colors):,} colours, but a palette holds {MAX_COLORS}; remove some")
    except AtlasError as error:
        raise AtlasError(*(f"{path}: {problem}" for problem in error.problems)) from None
    return GivenPalette(name=path.name, colors=colors)


def _colors(path: Path, data: bytes) -> list[Color]:
    if data.startswith(b"RIFF") and data.startswith(b"PAL ", 8):
        return _riff_colors(data)
    text = as_text(data)
    if text is not None and not text.startswith("version https://git-lfs"):  # the image reader explains those
        return text_colors(text)
    if text is None and path.suffix.lower() in (".pal", ".act", ".aco", ".gpl", ".hex"):
        raise AtlasError(f"is not a kind of palette file that atlaspack reads; {_SAVE_AS}")
    colors = image_colors(data)
    if colors is None:
        raise AtlasError(f"is not an indexed image, so it has no palette; {_SAVE_AS}")
    return colors


def _riff_colors(data: bytes) -> list[Color]:
    """Microsoft's .pal. The fourth byte of an entry holds flags, not alpha."""
    at = 12
    try:
        while not data.startswith(b"data", at):
            (length,) = struct.unpack_from("<4xI", data, at)
            at += 8 + length + length % 2
        (count,) = struct.unpack_from("<10xH", data, at)
        return [color + b"\xff" for color in struct.unpack_from("3sx" * count, data, at + 12)]
    except struct.error:
        raise AtlasError("this RIFF palette is cut off or damaged; save it again") from None
