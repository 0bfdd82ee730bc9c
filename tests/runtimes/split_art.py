"""Art that `--pieces` splits into pieces that are upright, rotated and flipped, on several pages."""

from PIL import Image, ImageOps

from tests.support import noise

SPLIT_FLAGS = ["--pieces", "6", "--rotate", "--flip", "--max-size", "64x34"]


def split_pictures(opaque=True):
    """Two bars in an L, standing and lying, with their mirror images.

    The long bar fits the page only when it lies, and the noise gives no reason to cut it. So it has to be
    rotated in one letter and not in the other, however the cutter and the packer choose.
    """
    pictures = []
    for seed in range(2):
        letter = Image.new("RGBA", (36, 46))
        letter.paste(noise(22, 42, seed, opaque=opaque), (1, 3))
        letter.paste(noise(10, 3, seed, opaque=opaque), (23, 42))
        if seed:
            letter = letter.transpose(Image.Transpose.ROTATE_90)
        pictures += [letter, ImageOps.mirror(letter)]
    return pictures


def assert_varied(packed):
    """Whether the build gave all that the tests are about."""
    split = [frame for frame in packed.frames.values() if "pieces" in frame]
    assert len({frame["image"] for frame in split}) > 1
    assert len({(piece["rotated"], piece["flipped"]) for frame in split for piece in frame["pieces"]}) == 4
