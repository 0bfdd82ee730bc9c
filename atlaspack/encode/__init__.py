"""Stage 6: from drawn pages to the bytes of their files."""
