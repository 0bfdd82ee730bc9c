"""A sprite atlas packer that understands animations.

The names below and `atlaspack.runtime` are the public interface. Every other module is internal.
"""

from typing import TYPE_CHECKING

from atlaspack import lazy
from atlaspack.errors import AtlasError

if TYPE_CHECKING:
    from atlaspack.api import build, check

__all__ = ["AtlasError", "build", "check"]
__version__ = "2.0.0"

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # On first use, so that a game which imports atlaspack.runtime does not load the packer.
        if name not in __all__:
            raise AttributeError(f"module 'atlaspack' has no attribute {name!r}")
        return getattr(lazy.api, name)
