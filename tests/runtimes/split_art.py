"""Art that `--pieces` splits, into pieces that are shared, overlap, and are rotated and flipped."""

from PIL import Image, ImageOps

from tests.support import noise

SPLIT_FLAGS = ["--pieces", "6", "--rotate", "--flip", "--max-size", "64x34"]


def split_pictures(opaque=True):
    """Each letter is an L of two bars. The tall bar fits the page only when it is rotated."""
    pictures = []
    for seed in range(3):
        letter = Image.new("RGBA", (36, 46))
        letter.paste(noise(14, 42, seed, opaque=opaque), (1, 3))
        letter.paste(noise(19, 3, seed, opaque=opaque), (15, 42))
        marked = letter.copy()
        marked.paste(noise(20, 3, seed, opaque=opaque), (1, 3))
        pictures += [letter, ImageOps.mirror(letter), marked]
    return pictures


def assert_varied(packed):
    """Whether the build gave all that the tests are about."""
    split = [frame for frame in packed.frames.values() if "pieces" in frame]
    assert len({frame["image"] for frame in split}) > 1
    assert len({(piece["rotated"], piece["flipped"]) for frame in split for piece in frame["pieces"]}) == 4
