"""The modules that are slow to import, and that most runs do without. Each loads when it is first used.

    from atlaspack import lazy
    lazy.pipeline.build_atlas(...)

So an up-to-date atlas loads no Pillow, and a plain build no numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "api": "atlaspack.api",
    "dispatch": "atlaspack.cli.dispatch",
    "help": "atlaspack.cli.help",
    "table": "atlaspack.cli.table",
    "each": "atlaspack.building.project.each",
    "tracked": "atlaspack.building.project.tracked",
    "merges": "atlaspack.store.merges",
    "parallel": "atlaspack.util.parallel",
    "read_places": "atlaspack.store.read_places",
    # These load Pillow:
    "pipeline": "atlaspack.building.pipeline",
    "data_files": "atlaspack.building.stages.data_files",
    "stored_frames": "atlaspack.imaging.stored_frames",
    "page_checksum": "atlaspack.imaging.page_checksum",
    "palette": "atlaspack.draw.palette",
    "pixels": "atlaspack.imaging.pixels",
    "color_key": "atlaspack.imaging.color_key",
    "profiles": "atlaspack.imaging.readers.profiles",
    "png_pixels": "atlaspack.imaging.readers.png.pixels",
    "aseprite_compose": "atlaspack.imaging.readers.aseprite.compose",
    "pixel_art": "atlaspack.decode.pixel_art",
    "keep": "atlaspack.pack.keep",
    "visible": "atlaspack.decode.visible",
    "pieces": "atlaspack.building.layout.pieces",
    "tilesets": "atlaspack.building.layout.tilesets",
    # These load numpy:
    "aseprite_modes": "atlaspack.imaging.readers.aseprite.modes",
    "nearest": "atlaspack.draw.nearest",
    "find_grid": "atlaspack.plan.sheets.find_grid",
    "islands": "atlaspack.plan.sheets.islands",
    "reduced": "atlaspack.draw.palette.reduced",
    "texture": "atlaspack.encode.textures.texture",
    "cutter": "atlaspack.decode.pieces.cutter",
    # Libraries:
    **{name: name for name in ("ctypes", "difflib", "pickle", "subprocess", "tempfile", "traceback", "yaml")},
    **{name: name for name in ("tomllib", "etcpak", "jinja2", "rectpack", "texture2ddecoder")},
    "Image": "PIL.Image",
    "ImageMath": "PIL.ImageMath",
    "sandbox": "jinja2.sandbox",
    "astc": "astc_encoder",
    "ispc": "ispc_texcomp",
}

# ruff: noqa: F401
if TYPE_CHECKING:  # the same list, for mypy and for editors
    import ctypes
    import difflib
    import pickle
    import subprocess
    import tempfile
    import tomllib
    import traceback

    import astc_encoder as astc
    import etcpak
    import ispc_texcomp as ispc
    import jinja2
    import rectpack
    import texture2ddecoder
    import yaml
    from jinja2 import sandbox
    from PIL import Image, ImageMath

    from atlaspack import api
    from atlaspack.building import pipeline
    from atlaspack.building.layout import pieces, tilesets
    from atlaspack.building.project import each, tracked
    from atlaspack.building.stages import data_files
    from atlaspack.cli import dispatch, help, table
    from atlaspack.decode import pixel_art, visible
    from atlaspack.decode.pieces import cutter
    from atlaspack.draw import nearest, palette
    from atlaspack.draw.palette import reduced
    from atlaspack.encode.textures import texture
    from atlaspack.imaging import color_key, page_checksum, pixels, stored_frames
    from atlaspack.imaging.readers import profiles
    from atlaspack.imaging.readers.aseprite import compose as aseprite_compose
    from atlaspack.imaging.readers.aseprite import modes as aseprite_modes
    from atlaspack.imaging.readers.png import pixels as png_pixels
    from atlaspack.pack import keep
    from atlaspack.plan.sheets import find_grid, islands
    from atlaspack.store import merges, read_places
    from atlaspack.util import parallel
else:

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(name)
        globals()[name] = module = import_module(_MODULES[name])
        return module
