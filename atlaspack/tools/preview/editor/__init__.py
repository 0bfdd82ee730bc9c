"""Turning the edits of the preview's page into rules of a config file."""
