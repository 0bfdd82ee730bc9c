"""Pixels whose channels are runs of bits in a little-endian word, as in BMP and TGA."""

from PIL import Image, ImageMath

Masks = tuple[int, int, int, int]  # red, green, blue, alpha; 0 for a channel that is not stored

BGR_555: Masks = (0x7C00, 0x03E0, 0x001F, 0)
BGRA_8888: Masks = (0x00FF0000, 0x0000FF00, 0x000000FF, 0xFF000000)


def decode_bitfields(
    data: bytes, size: tuple[int, int], bits: int, masks: Masks, stride: int = 0, row_step: int = 1
) -> Image.Image:
    """An RGBA image from words of 16 or 32 bits. A `row_step` of -1 reads the bottom row first."""
    if bits == 32 and masks == BGRA_8888:
        return Image.frombytes("RGBA", size, data, "raw", "BGRA", stride, row_step)
    words = Image.frombytes("I", size, data, "raw", f"I;{bits}", stride, row_step)
    bands = [
        _channel(words, mask) if mask else Image.new("L", size, absent)
        for mask, absent in zip(masks, (0, 0, 0, 255), strict=True)
    ]
    return Image.merge("RGBA", bands)


def _channel(words: Image.Image, mask: int) -> Image.Image:
    lowest_bit = (mask & -mask).bit_length() - 1
    shift = max(lowest_bit, mask.bit_length() - 16)  # 16 bits at most, so the product fits in 32
    full = mask >> shift
    scaled: Image.Image = ImageMath.lambda_eval(
        lambda images: (((images["words"] >> shift) & full) * 255 + full // 2) / full, words=words
    )
    return scaled.convert("L")


def opaque_if_alpha_unused(image: Image.Image) -> Image.Image:
    """Many writers leave the spare bits of a pixel at zero and mean nothing by it."""
    if image.getbbox(alpha_only=True) is None:
        image.putalpha(255)
    return image
