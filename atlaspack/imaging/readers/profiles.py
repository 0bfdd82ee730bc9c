"""From the colours of an ICC profile to sRGB, with Pillow's Little CMS."""

from collections.abc import Callable
from functools import lru_cache
from io import BytesIO
from itertools import chain, product

from PIL import Image, ImageChops, ImageCms

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers.records import Picture

_MODES = {b"RGB ": "RGB", b"GRAY": "L", b"CMYK": "CMYK"}
_COLOR_SPACE = slice(16, 20)  # of a profile's header
# Each program has an sRGB profile of its own, and they round differently. So sRGB is told by what a profile
# does to these colours. Beside a full channel, a dark one would magnify that rounding.
_PROBES = (*((value,) * 3 for value in range(256)), *product((64, 128, 192, 255), repeat=3))
_ROUNDING = 2


def in_srgb(picture: Picture) -> Image.Image:
    """The picture's own image if its colours are sRGB already. Alpha is always that image's.

    A profile that is damaged, or is for another kind of pixels, is ignored, as editors and browsers do.
    """
    image, mode = picture.image, _MODES.get(picture.profile[_COLOR_SPACE])
    if mode is None or (mode == "CMYK") != bool(picture.inks):
        return image
    convert = _conversion(picture.profile, mode)
    if convert is None:
        return image
    stored = picture.inks or image.convert(mode)
    if mode == "L" and _largest_difference(stored, image):
        return image
    converted = convert(stored)
    converted.info.clear()
    converted.putalpha(image.getchannel("A"))
    return converted


@lru_cache(maxsize=16)
def _conversion(profile: bytes, mode: str) -> Callable[[Image.Image], Image.Image] | None:
    """With the intent that Photoshop and GIMP use by default."""
    try:
        transform = ImageCms.buildTransform(
            ImageCms.getOpenProfile(BytesIO(profile)),
            ImageCms.createProfile("sRGB"),
            mode,
            "RGB",
            ImageCms.Intent.RELATIVE_COLORIMETRIC,
            ImageCms.Flags.BLACKPOINTCOMPENSATION,
        )
    except ImageCms.PyCMSError:
        return None
    except ImportError:
        raise AtlasError(
            "this Pillow was built without Little CMS; install Pillow from PyPI, or add --no-color-profiles"
        ) from None
    probes = Image.frombytes("RGB", (len(_PROBES), 1), bytes(chain(*_PROBES))).convert(mode)
    is_srgb = mode != "CMYK" and _largest_difference(transform.apply(probes), probes) <= _ROUNDING
    return None if is_srgb else transform.apply


def _largest_difference(one: Image.Image, other: Image.Image) -> int:
    counts = ImageChops.difference(one.convert("RGB"), other.convert("RGB")).histogram()
    return max(at % 256 for at, count in enumerate(counts) if count)
