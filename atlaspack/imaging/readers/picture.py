"""One step of a file, as a reader gives it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image


class Picture(NamedTuple):
    image: Image  # RGBA, with the values that the file stores
    profile: bytes = b""  # the ICC profile that says which colours those values mean
    inks: Image | None = None  # the CMYK samples of a file for print; `image` has only their rough colours
