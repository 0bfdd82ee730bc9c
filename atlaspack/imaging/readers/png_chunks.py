"""The former home of png/chunks.py."""

from atlaspack.imaging.readers.png.chunks import NAME, read_palette

__all__ = ["NAME", "read_palette"]
