"""Art that pieces suit, and what must hold of any frame in pieces."""

import itertools

from PIL import Image, ImageDraw, ImageFilter

from tests.support import noise, visible


def figure(w, h, seed=0):
    """Noise in the shape of a head on shoulders, so the corners are transparent."""
    mask = Image.new("L", (w, h))
    pen = ImageDraw.Draw(mask)
    pen.ellipse((w // 5, 0, w - 1 - w // 5, h * 2 // 3), 255)
    pen.rectangle((0, h * 2 // 3, w, h), 255)
    return Image.composite(noise(w, h, seed), Image.new("RGBA", (w, h)), mask)


def with_face(picture, seed):
    w, h = picture.size
    painted = picture.copy()
    painted.paste(noise(max(1, w // 5), max(1, h // 8), f"face {seed}"), (w * 2 // 5, h // 4))
    return painted


def portraits(count, w=60, h=80, name="face", seed=0):
    body = figure(w, h, seed)
    return {f"{name}{number}.png": with_face(body, number) for number in range(count)}


def area(packed):
    return sum(w * h for w, h in packed.sizes)


def assert_sound_pieces(packed, cap, ring=1, margin=1, step=1):
    assert packed.data["version"] == (2 if any("pieces" in frame for frame in packed.frames.values()) else 1)
    for name, frame in packed.frames.items():
        if "pieces" not in frame:
            continue
        assert 2 <= len(frame["pieces"]) <= cap
        for page, x, y, w, h in packed.places(name):
            assert min(x, y, packed.sizes[page][0] - x - w, packed.sizes[page][1] - y - h) >= ring
        whole = packed.picture(name)
        for (x, y), ringed in packed.upright_pieces(name, ring=ring):
            left, top, right, bottom = whole.getbbox()  # beyond that, `assert_rings` says what must be there
            box = max(x, left), max(y, top), min(x + ringed.width, right), min(y + ringed.height, bottom)
            within = (box[0] - x, box[1] - y, box[2] - x, box[3] - y)
            assert visible(ringed.crop(within)) == visible(whole.crop(box)), name
        boxes = [(x, y, x + cut.width, y + cut.height) for (x, y), cut in packed.upright_pieces(name)]
        for one, other in itertools.combinations(boxes, 2):
            assert max(one[0] - other[2], other[0] - one[2], one[1] - other[3], other[1] - one[3]) >= 0, name
        _assert_covered(whole, boxes, margin)
        assert len(set(_phases(packed, name, boxes, step))) == 1, name


def _assert_covered(whole, boxes, margin):
    """The visible pixels and the margin around them, as far as trimming would have kept it."""
    alpha = whole.getchannel("A")
    wanted = alpha.filter(ImageFilter.MaxFilter(2 * margin + 1)) if margin else alpha.copy()
    for box in boxes:
        wanted.paste(0, box)
    assert wanted.crop(alpha.getbbox()).getbbox() is None


def _phases(packed, name, boxes, step):
    """Where the page's grid of mip texels lies in the frame, by each piece."""
    for piece, (_, x, y, w, _), (left, top, right, _) in zip(
        packed.pieces(name), packed.places(name), boxes, strict=True
    ):
        across, down = (y, -x - w) if piece["rotated"] else (x, y)
        yield (right + across if piece["flipped"] else left - across) % step, (top - down) % step
