"""OpenRaster and Krita files, and the tree of layers that PSD files share with them."""
