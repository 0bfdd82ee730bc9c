"""GPU textures: a page in a block encoding, inside a container file."""
