"""Comparing a build's files with the disk, and which files it may replace or remove."""
