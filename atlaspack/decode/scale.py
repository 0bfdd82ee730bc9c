"""Scaling a whole, untrimmed frame, so that the frames of an animation stay in step."""

from PIL import Image

from atlaspack import lazy
from atlaspack.util.geometry import Size


def scaled(image: Image.Image, size: Size, smooth: bool, art: Image.Image) -> Image.Image:
    """`art` is the frame itself. Its alpha weights the colours, because a companion's own alpha is data."""
    if size == image.size:
        return image
    if not smooth:
        return image.resize(size, Image.Resampling.NEAREST)
    # Neither kernel goes below zero, so there is no ringing: no dark line inside an edge, no halo outside.
    kernel = Image.Resampling.HAMMING if size.area < Size(*image.size).area else Image.Resampling.BILINEAR
    if image.getchannel("A").getextrema() == (255, 255):
        return image.convert("RGB").resize(size, kernel).convert("RGBA")
    if art.size != image.size:  # vector art, which was drawn at the new size
        art = art.resize(image.size, Image.Resampling.BILINEAR)
    return _weighted(image, art, size, kernel)


def _weighted(image: Image.Image, art: Image.Image, size: Size, kernel: Image.Resampling) -> Image.Image:
    """Pillow's own way premultiplies in 8 bits, which turns faint pixels dark. This one uses floats."""
    *colors, alpha = image.split()
    weight = _with_trace(art.getchannel("A"))
    total = weight.resize(size, kernel)
    mean_alpha = total if image is art else _with_trace(alpha).resize(size, kernel)

    def band(color: Image.Image) -> Image.Image:
        weighted = lazy.ImageMath.lambda_eval(lambda at: at["c"] * at["w"], c=color.convert("F"), w=weight)
        summed = weighted.resize(size, kernel)
        mean: Image.Image = lazy.ImageMath.lambda_eval(lambda at: at["s"] / at["t"] + 0.5, s=summed, t=total)
        return mean.convert("L")

    return Image.merge("RGBA", [*map(band, colors), mean_alpha.point(lambda value: value + 0.5).convert("L")])


def _with_trace(alpha: Image.Image) -> Image.Image:
    """A trace of weight everywhere gives the colour under zero alpha a value too, for --alpha keep."""
    return alpha.convert("F").point(lambda value: value + 1e-4)
