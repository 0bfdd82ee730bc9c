"""From sprites to their places on the pages."""
