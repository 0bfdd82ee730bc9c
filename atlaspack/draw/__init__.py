"""Stage 5: from a layout and its sprites to drawn pages."""
