"""What PSD and OpenRaster files share: a tree of layers, and the way it is composed."""
