"""One reader for each family of formats. Each adds what its file says to a PackedAtlas."""
