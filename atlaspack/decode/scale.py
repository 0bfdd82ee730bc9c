"""Scaling a whole, untrimmed frame, so that the frames of an animation stay in step."""

from PIL import Image

from atlaspack.util.geometry import Size


def scaled(image: Image.Image, size: Size, smooth: bool) -> Image.Image:
    if size == image.size:
        return image
    if not smooth:
        return image.resize(size, Image.Resampling.NEAREST)
    # Neither kernel goes below zero, so there is no ringing: no dark line inside an edge, no halo outside.
    kernel = Image.Resampling.HAMMING if size.area < Size(*image.size).area else Image.Resampling.BILINEAR
    if image.getchannel("A").getextrema() == (255, 255):
        return image.convert("RGB").resize(size, kernel).convert("RGBA")
    return _weighted_by_alpha(image, size, kernel)


def _weighted_by_alpha(image: Image.Image, size: Size, kernel: Image.Resampling) -> Image.Image:
    """Pillow's own way premultiplies in 8 bits, which turns faint pixels dark. This one uses floats."""
    from PIL import ImageMath  # slow to import, and most builds scale nothing

    *colors, alpha = image.split()
    # A trace of weight everywhere gives the colour under zero alpha a value too, for --alpha keep.
    weight = alpha.convert("F").point(lambda value: value + 1e-4)
    total = weight.resize(size, kernel)

    def band(color: Image.Image) -> Image.Image:
        weighted = ImageMath.lambda_eval(lambda at: at["c"] * at["w"], c=color.convert("F"), w=weight)
        summed = weighted.resize(size, kernel)
        mean: Image.Image = ImageMath.lambda_eval(lambda at: at["s"] / at["t"] + 0.5, s=summed, t=total)
        return mean.convert("L")

    return Image.merge("RGBA", [*map(band, colors), total.point(lambda value: value + 0.5).convert("L")])
