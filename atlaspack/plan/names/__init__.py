"""Reading set, animation, orientation and frame number from paths."""
