"""Godot 4 resources, as text."""
