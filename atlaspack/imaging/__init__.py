"""Image files and pixels: what several stages need."""
