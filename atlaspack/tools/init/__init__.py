"""`init`: a first atlaspack.toml, with the rules that the names and pixels of the art call for."""
