"""Stage 4: from integers to a layout. It knows nothing of pixels or names."""
