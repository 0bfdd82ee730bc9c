"""peer_python.py PACKAGES SOURCE OUT: PyTexturePacker, with the benchmark's settings."""

import sys
from importlib import import_module

packages, source, out = sys.argv[1:]
sys.path.append(packages)
packer = import_module("PyTexturePacker.Packer").create(
    enable_rotated=False, border_padding=0, shape_padding=2, trim_mode=1, atlas_format="json"
)
packer.pack(source, "atlas%d", out, source)
