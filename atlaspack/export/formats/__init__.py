"""The table of formats. Each is a constant named after it, in a module named after it or listed here."""

from importlib import import_module

from atlaspack.export.base import Format

_MODULES = {
    "json": "native_json",
    "xml": "native_xml",
    "json-hash": "texturepacker",
    "json-array": "texturepacker",
    "aseprite-array": "aseprite",
    "dat": "sdl",
    "godot": "godot.sprite_frames",
    "godot-scene": "godot.scene",
    "godot-stylebox": "godot.stylebox",
    "unity": "unity.tpsheet",
    "unity-assets": "unity.assets",
}


def format_named(name: str) -> Format:
    """Imports the one exporter, so that the others cost nothing."""
    module = import_module(f"{__name__}.{_MODULES.get(name, name)}")
    found: Format = getattr(module, name.upper().replace("-", "_"))
    return found
