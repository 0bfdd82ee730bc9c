"""Small helpers that know nothing about atlases."""
