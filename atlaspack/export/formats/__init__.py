"""The table of formats. Each module holds one exporter, with its capabilities beside it as FORMAT."""

from importlib import import_module

from atlaspack.export.base import Format

_MODULES = {"json": "native_json", "xml": "native_xml"}


def format_named(name: str) -> Format:
    """Imports the one exporter, so that the others cost nothing."""
    module = _MODULES.get(name, name.replace("-", "_"))
    found: Format = import_module(f"{__name__}.{module}").FORMAT
    return found
