"""The former home of png/bands.py."""

from atlaspack.imaging.readers.png.bands import can_stream, read_bands

__all__ = ["can_stream", "read_bands"]
