"""The modules that are slow to import, and that most runs do without. Each loads when it is first used.

    from atlaspack import lazy
    lazy.pipeline.build_atlas(...)

So an up-to-date atlas loads no Pillow, and a plain build no numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "each": "atlaspack.building.project.each",
    "tracked": "atlaspack.building.project.tracked",
    "pickle": "pickle",
    "tempfile": "tempfile",
    "parallel": "atlaspack.util.parallel",
    # Pillow:
    "pipeline": "atlaspack.building.pipeline",
    "page_checksum": "atlaspack.imaging.page_checksum",
    "palette": "atlaspack.draw.palette",
    # numpy:
    "reduced": "atlaspack.draw.palette.reduced",
    "texture": "atlaspack.encode.textures.texture",
    "cutter": "atlaspack.decode.pieces.cutter",
}

if TYPE_CHECKING:
    import pickle as pickle
    import tempfile as tempfile

    from atlaspack.building import pipeline as pipeline
    from atlaspack.building.project import each as each
    from atlaspack.building.project import tracked as tracked
    from atlaspack.decode.pieces import cutter as cutter
    from atlaspack.draw import palette as palette
    from atlaspack.draw.palette import reduced as reduced
    from atlaspack.encode.textures import texture as texture
    from atlaspack.imaging import page_checksum as page_checksum
    from atlaspack.util import parallel as parallel
else:

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(name)
        globals()[name] = module = import_module(_MODULES[name])
        return module
