"""Making art, running the command, and reading an atlas back with none of the writer's code."""

import itertools
import json
import os
import random
import subprocess
import sys
import zlib
from hashlib import sha256
from pathlib import Path

import pytest
from PIL import Image

from tests.readers.builders import png_chunk, png_file

ROOT = Path(__file__).resolve().parent.parent
_ANY_ALPHA_TO_FULL = bytes([0] + [255] * 255)


def run(*arguments, cwd=None, env=None, ulimit=None):
    """Run the command in a process of its own, if asked under a limit of the shell's `ulimit`."""
    command = [sys.executable, "-m", "atlaspack", *map(str, arguments)]
    if ulimit:
        command = ["sh", "-c", f'ulimit -c 0 && ulimit {ulimit} && exec "$@"', "sh", *command]
    env = {"PYTHONIOENCODING": "utf-8", **(os.environ if env is None else env)}
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", check=False)


def slow_after(count, cases):
    """For `parametrize`: the first cases always run, and the others with --slow."""
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]), marks=[pytest.mark.slow] * (number >= count)
        )
        for number, case in enumerate(cases)
    ]


def noise(w, h, seed=0, margins=(0, 0, 0, 0), opaque=True):
    """Pixels that all differ, so that a shift, a turn or a flip shows; with clear margins around them."""
    picture = Image.frombytes("RGBA", (w, h), random.Random(f"{w} {h} {seed}").randbytes(w * h * 4))
    picture.putalpha(255 if opaque else picture.getchannel("A").point(lambda alpha: max(alpha, 1)))
    left, top, right, bottom = margins
    return picture.crop((-left, -top, w + right, h + bottom))


def save(folder, files):
    """Write pictures, text or bytes below the folder."""
    for name, content in files.items():
        path = os.path.join(folder, name)
        if not os.path.isdir(parent := os.path.dirname(path) or "."):
            os.makedirs(parent)
        if isinstance(content, Image.Image):
            if not (path.endswith(".png") and content.mode == "RGBA" and not content.info):
                content.save(path)
                continue
            content = _png(content)
        with open(path, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
    return Path(folder)


def _png(picture):
    """The tests save thousands of pictures, and Pillow takes several times as long for each."""
    pixels, stride = picture.tobytes(), 4 * picture.width
    rows = b"".join(b"\0" + pixels[start : start + stride] for start in range(0, len(pixels), stride))
    return png_file(picture.size, png_chunk(b"IDAT", zlib.compress(rows, 1)))


def visible(picture):
    """What can be seen of a picture: its size and its pixels, those with zero alpha made equal."""
    picture = picture.convert("RGBA")
    shown = Image.new("RGBA", picture.size)
    mask = picture.tobytes("raw", "A").translate(_ANY_ALPHA_TO_FULL)
    shown.paste(picture, mask=Image.frombytes("L", picture.size, mask))
    return shown.size, shown.tobytes()


def snapshot(folder):
    """Every file below the folder, with its content."""
    files = {}
    for parent, _, names in os.walk(folder):
        for path in filter(os.path.isfile, (os.path.join(parent, name) for name in names)):
            with open(path, "rb") as file:
                files[path[len(os.path.join(folder, "")) :].replace(os.sep, "/")] = file.read()
    return dict(sorted(files.items()))


def reseal(lock_text):
    """Write an edited out/atlas.lock with the checksum that makes it sound again."""
    body = lock_text[: lock_text.rindex(' "checksum"')].encode()
    Path("out/atlas.lock").write_bytes(
        body + f' "checksum": "{sha256(body).hexdigest()[:16]}"\n}}\n'.encode()
    )


def assert_apart(packed, block, extrude=0, empty_between=0):
    """No block holds pixels of two rectangles, and the pages are whole blocks."""
    assert all(side % block == 0 for size in packed.sizes for side in size)
    spans = [
        (
            page,
            *((edge - extrude) // block for edge in (x, y)),
            *((end + extrude - 1) // block for end in (x + w, y + h)),
        )
        for page, x, y, w, h in {packed.place(name) for name in packed.frames}
    ]
    for (page, x0, y0, x1, y1), (other, left, top, right, bottom) in itertools.combinations(spans, 2):
        assert page != other or max(left - x1, x0 - right, top - y1, y0 - bottom) > empty_between


class Packed:
    """A native JSON atlas on disk."""

    def __init__(self, path):
        self.folder = Path(path).parent
        self.data = json.loads(Path(path).read_text(encoding="utf-8"))
        self.frames, self.images = self.data["frames"], self.data["images"]
        self.sequences = {(s["set"], s["animation"], s["orientation"]): s for s in self.data["sequences"]}
        self.sizes = [(image["w"], image["h"]) for image in self.images]
        self._pages = {}

    def page(self, index=0, companion=None):
        image = self.images[index]
        file = image["companions"][companion] if companion else image["file"]
        if file not in self._pages:
            with Image.open(self.folder / file) as opened:
                self._pages[file] = opened.convert("RGBA")
        return self._pages[file]

    def pieces(self, name):
        """A frame that is not split is its own only piece."""
        return self.frames[name].get("pieces", [self.frames[name]])

    def places(self, name):
        page = self.frames[name]["image"]
        return [(page, *(piece["rectangle"][key] for key in "xywh")) for piece in self.pieces(name)]

    def place(self, name):
        (place,) = self.places(name)
        return place

    def upright_pieces(self, name, companion=None, ring=0):
        """Each piece's offset and pixels, with so many of the page's pixels around them."""
        for piece, (page, x, y, w, h) in zip(self.pieces(name), self.places(name), strict=True):
            cut = self.page(page, companion).crop((x - ring, y - ring, x + w + ring, y + h + ring))
            if piece["rotated"]:
                cut = cut.transpose(Image.Transpose.ROTATE_90)
            if piece["flipped"]:
                cut = cut.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
            yield (piece["offset"]["x"] - ring, piece["offset"]["y"] - ring), cut

    def picture(self, name, companion=None):
        """The untrimmed, upright frame."""
        size = self.frames[name]["size"]
        whole = Image.new("RGBA", (size["w"], size["h"]))
        for offset, cut in self.upright_pieces(name, companion):
            whole.paste(cut, offset)
        return whole

    def played(self, *key):
        return [step["frame"] for step in self.sequences[key]["frames"]]

    def durations(self, *key):
        return [step["duration"] for step in self.sequences[key]["frames"]]

    def fill(self, padding=2):
        used = sum((w + padding) * (h + padding) for *_, w, h in {self.place(name) for name in self.frames})
        return used / sum((w + padding) * (h + padding) for w, h in self.sizes)
