"""From an atlas that has been read to one PNG file for each frame."""
