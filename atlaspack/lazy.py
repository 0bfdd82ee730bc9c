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
    "table": "atlaspack.cli.table",
    "each": "atlaspack.building.project.each",
    "tracked": "atlaspack.building.project.tracked",
    "merges": "atlaspack.store.merges",
    "parallel": "atlaspack.util.parallel",
    "read_places": "atlaspack.store.read_places",
    # These load Pillow:
    "pipeline": "atlaspack.building.pipeline",
    "page_checksum": "atlaspack.imaging.page_checksum",
    "palette": "atlaspack.draw.palette",
    "pixels": "atlaspack.imaging.pixels",
    "color_key": "atlaspack.imaging.color_key",
    "profiles": "atlaspack.imaging.readers.profiles",
    "png_pixels": "atlaspack.imaging.readers.png.pixels",
    "aseprite_compose": "atlaspack.imaging.readers.aseprite.compose",
    "visible": "atlaspack.decode.visible",
    "pieces": "atlaspack.building.layout.pieces",
    "tilesets": "atlaspack.building.layout.tilesets",
    # These load numpy:
    "aseprite_modes": "atlaspack.imaging.readers.aseprite.modes",
    "nearest": "atlaspack.draw.nearest",
    "reduced": "atlaspack.draw.palette.reduced",
    "texture": "atlaspack.encode.textures.texture",
    "cutter": "atlaspack.decode.pieces.cutter",
    # Libraries:
    **{name: name for name in ("ctypes", "difflib", "pickle", "subprocess", "tempfile", "traceback")},
    **{name: name for name in ("tomllib", "etcpak", "jinja2", "jsonschema", "rectpack", "texture2ddecoder")},
    "yaml": "yaml",
    "Image": "PIL.Image",
    "ImageMath": "PIL.ImageMath",
    "sandbox": "jinja2.sandbox",
    "astc": "astc_encoder",
    "ispc": "ispc_texcomp",
}

if TYPE_CHECKING:
    import ctypes as ctypes
    import difflib as difflib
    import pickle as pickle
    import subprocess as subprocess
    import tempfile as tempfile
    import tomllib as tomllib
    import traceback as traceback

    import astc_encoder as astc
    import etcpak as etcpak
    import ispc_texcomp as ispc
    import jinja2 as jinja2
    import jsonschema as jsonschema
    import rectpack as rectpack
    import texture2ddecoder as texture2ddecoder
    import yaml as yaml
    from jinja2 import sandbox as sandbox
    from PIL import Image as Image
    from PIL import ImageMath as ImageMath

    from atlaspack import api as api
    from atlaspack.building import pipeline as pipeline
    from atlaspack.building.layout import pieces as pieces
    from atlaspack.building.layout import tilesets as tilesets
    from atlaspack.building.project import each as each
    from atlaspack.building.project import tracked as tracked
    from atlaspack.cli import dispatch as dispatch
    from atlaspack.cli import table as table
    from atlaspack.decode import visible as visible
    from atlaspack.decode.pieces import cutter as cutter
    from atlaspack.draw import nearest as nearest
    from atlaspack.draw import palette as palette
    from atlaspack.draw.palette import reduced as reduced
    from atlaspack.encode.textures import texture as texture
    from atlaspack.imaging import color_key as color_key
    from atlaspack.imaging import page_checksum as page_checksum
    from atlaspack.imaging import pixels as pixels
    from atlaspack.imaging.readers import profiles as profiles
    from atlaspack.imaging.readers.aseprite import compose as aseprite_compose
    from atlaspack.imaging.readers.aseprite import modes as aseprite_modes
    from atlaspack.imaging.readers.png import pixels as png_pixels
    from atlaspack.store import merges as merges
    from atlaspack.store import read_places as read_places
    from atlaspack.util import parallel as parallel

    __all__ = ["aseprite_compose", "aseprite_modes", "astc", "ispc", "png_pixels"]  # renamed, so mypy asks
else:

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(name)
        globals()[name] = module = import_module(_MODULES[name])
        return module
