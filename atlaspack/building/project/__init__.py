"""All the atlases of one run."""
