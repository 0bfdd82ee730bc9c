"""Each stage as pipeline.py calls it: with its progress, its errors, and what the last build saves it."""
