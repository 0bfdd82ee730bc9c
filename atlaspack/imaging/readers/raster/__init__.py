"""The readers of the formats that hold plain pixels, apart from PNG."""
