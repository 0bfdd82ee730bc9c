"""The atlaspack.toml with which a build makes the same atlas of the unpacked frames."""
