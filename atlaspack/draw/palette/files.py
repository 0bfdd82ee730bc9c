"""Reading the file that `--palette` names. Its kind is told by its content, as that of an image is."""

import struct
from pathlib import Path

from atlaspack.draw.palette.image_files import image_colors
from atlaspack.draw.palette.indexed import MAX_COLORS, Color, GivenPalette
from atlaspack.draw.palette.text_files import text_colors
from atlaspack.errors import AtlasError
from atlaspack.records import InputFile
from atlaspack.util.files import decode_text

_SAVE_AS = "save it as an indexed PNG, or as UTF-8 text in a .gpl, .hex or JASC .pal file"


def parse_palette(file: InputFile) -> GivenPalette:
    path, data = Path(file.path), file.data or b""
    content = data.rstrip(b"\0\x1a")  # old programs end a text file with these
    # The image reader explains a Git LFS pointer.
    is_text = b"\0" not in content and not data.startswith(b"version https://git-lfs")
    text = decode_text(content, path) if is_text else None
    try:
        colors = _binary_colors(path, data) if text is None else text_colors(text)
        if not colors:
            raise AtlasError("has no colours; add some, or choose another file")
        if len(colors) > MAX_COLORS:
            raise AtlasError(f"has {len(colors):,} colours, but a palette holds {MAX_COLORS}; remove some")
    except AtlasError as error:
        raise error.about(str(path)) from None
    return GivenPalette(name=path.name, colors=colors)


def _binary_colors(path: Path, data: bytes) -> list[Color]:
    if data.startswith(b"RIFF") and data.startswith(b"PAL ", 8):
        return _riff_colors(data)
    if b"\0" in data and path.suffix.lower() in (".pal", ".act", ".aco", ".gpl", ".hex", ".txt"):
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
