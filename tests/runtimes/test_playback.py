"""What the four runtimes must do alike. One file, so that each player is compiled only once."""

import json
import math
import random
import re
import shlex
import shutil
import struct
import sys
import tomllib
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from io import BytesIO
from itertools import cycle, islice, product, starmap
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from atlaspack.runtime import Atlas, AtlasFormatError
from tests.runtimes.split_art import SPLIT_FLAGS, assert_varied, split_pictures
from tests.runtimes.toolchains import (
    PROGRAMS,
    ROOT,
    RUNTIMES,
    build_atlas,
    compile_c,
    compile_csharp,
    find_tool,
    run,
)
from tests.support import Packed, save, slow_after, visible

HERE = Path(__file__).parent
TABLE = tomllib.loads((HERE / "playback.toml").read_text(encoding="utf-8"))
WRITTEN, SPLIT = (
    {kind: (HERE / f"atlases/{name}.{kind}").read_text(encoding="utf-8") for kind in ("json", "xml")}
    for name in ("written", "split")
)

# An attribute or key of the written atlas, its value, a wrong value, and what the error must say.
WRONG_VALUES = [
    ("version", "1", "3", "version 3 is newer than this runtime"),
    ("version", "1", "0", '"version" must be a whole number'),
    ("scale", "0.5", "0", '"scale" must be above 0'),
    ("id", "1", "5", 'image 1: "id" must be its position'),
    ("h", "32", "-32", 'image 0: "h" must be a whole number'),
    ("image", "1", "2", 'frame "full": there is no image 2'),
    ("image", "1", "-1", 'frame "full": "image" must be a whole number'),
    ("image", "1", "0.5", 'frame "full": "image" must be a whole number'),
    ("w", "15", "16", 'frame "full": its rectangle runs off the page'),
    ("y", "2", "2147483647", 'frame "full": its rectangle runs off the page'),
    ("y", "2", "4294967298", 'frame "full": "y" must be a whole number'),
    ("w", "15", "0", 'frame "full": "w" must be a whole number'),
    ("x", "-1.5", "1e999", 'frame "full": "x" must be a number'),
    ("w", "6.5", "-6.5", 'frame "full": a box cannot have a negative size'),
    ("x", "17.5", "1e999", 'frame "full": "x" must be a number'),
    ("flipped", "true", "7", 'frame "full": "flipped" must be true or false'),
    ("duration", "12.5", "0", 'sequence 0: "duration" must be above 0'),
    ("duration", "12.5", "-5", 'sequence 0: "duration" must be above 0'),
    ("duration", "12.5", "1e999", 'sequence 0: "duration" must be a number'),
    ("duration", "12.5", "NaN", '"duration" must be a number|cannot be parsed'),
]

# A pattern in the written atlas, what replaces it, and what the error must say.
WRONG_SHAPES = {
    "json": [
        ('"frame": "007"', '"frame": "gone"', 'sequence 0: there is no frame "gone"'),
        (r'\[\{"frame": "full", "duration": 100\}\]', "[]", "sequence 1: it has no frames"),
        ('"rest", "orientation": "90"', '"spin", "orientation": "45"', "sequence 1: it repeats"),
        ('"rectangle"', '"square"', 'frame "full": "rectangle"'),
        ("-2.25", "1e999", 'sequence 0: data "damage" must be text, a number, true or false'),
        ('"9"', "9", "sequence 0: an event must be text"),
        ('"atlaspack"', '"other"', "not in atlaspack's"),
        ("(?s).*", '[{"filename": "a.png"}]', "not in atlaspack's"),
        ("(?s).*", "[" * 100_000, "cannot be parsed"),
        (r"\Z", "}", "cannot be parsed"),
    ],
    "xml": [
        ('<frame name="007" image="0" duration="1e-300".*', "", "sequence 2: it has no frames"),
        ('"rest" orientation="90"', '"spin" orientation="45"', "sequence 1: it repeats"),
        ("<rectangle", "<square", 'frame "full": "rectangle"'),
        ("-2.25", "1e999", 'sequence 0: data "damage" must be text, a number, true or false'),
        ("12.5", "12,5", '"duration" must be a number'),
        ("(?s).*", "<TextureAtlas/>", "not in atlaspack's"),
        ("(?s).*", "<atlas>" * 100_000, "cannot be parsed"),
        ("<atlas ", '<!DOCTYPE atlas [<!ENTITY a "b">]><atlas ', "cannot be parsed"),
    ],
}

# The same two tables for the split atlas.
WRONG_SPLIT_VALUES = [
    ("version", "2", "1", 'frame "split": "rectangle"'),
    ("image", "1", "0", 'frame "split": piece 1: its rectangle runs off the page'),
    ("w", "5", "0", 'frame "split": piece 0: "w" must be a whole number'),
    ("x", "6", "5.5", 'frame "split": piece 0: "x" must be a whole number'),
    ("y", "1", "-1", 'frame "split": piece 0: "y" must be a whole number'),
    ("x", "6", "7", 'frame "split": piece 0: it runs off the frame'),
    ("x", "6", "2147483647", 'frame "split": piece 0: it runs off the frame'),
    ("h", "11", "10", 'frame "split": piece 1: it runs off the frame'),
    ("y", "1", "2", 'frame "split": piece 2: it overlaps piece 0 in the frame'),
    ("x", "2", "3", 'frame "split": piece 2: it overlaps piece 1 in the frame'),
    ("rotated", "true", "7", 'frame "split": piece 1: "rotated" must be true or false'),
]
WRONG_SPLIT_SHAPES = {
    "json": [
        ('"encoding"', '"kind"', 'image 1: "encoding" must be text'),
        ('"size"', '"area"', 'frame "split": "size"'),
        ('"offset"', '"shift"', 'frame "split": piece 0: "offset"'),
        ('"pieces"', '"rectangle": {}, "pieces"', 'frame "split": it has both a rectangle and pieces'),
        (r'( +\{"rectangle".*,\n){2}', "", 'frame "split": a split frame must have from 2 to 64'),
        (r' +\{"rectangle".*,\n', r"\g<0>" * 63, 'frame "split": a split frame must have from 2 to 64'),
    ],
    "xml": [
        ("encoding=", "kind=", 'image 1: "encoding" must be text'),
        ("<size", "<area", 'frame "split": "size"'),
        ("<offset", "<shift", 'frame "split": piece 0: "offset"'),
        ("<piece", "<rectangle/><piece", 'frame "split": it has both a rectangle and pieces'),
        (r"( +<piece.*\n){2}", "", 'frame "split": a split frame must have from 2 to 64'),
        (r" +<piece.*\n", r"\g<0>" * 63, 'frame "split": a split frame must have from 2 to 64'),
    ],
}


@dataclass(frozen=True)
class Player:
    language: str
    kind: str  # the format that it is given
    ask: Callable  # lists of words and a folder, to one answer for each list


def start_player(language, folder, sanitize):
    """The command and environment that run a language's player."""
    if language == "csharp":
        return compile_csharp(folder)
    if language == "js":
        shutil.copy(RUNTIMES / "atlaspack.js", folder)
        (folder / "package.json").write_text('{"type": "module"}')
        return [find_tool("node"), shutil.copy(PROGRAMS / "player.mjs", folder)], {}
    if language != "python":
        return [compile_c(PROGRAMS / "player.c", folder, ["libcjson"], language, sanitize)], {}
    shutil.copy(RUNTIMES / "__init__.py", folder / "atlaspack_runtime.py")
    # Without site-packages, the runtime has only the standard library to lean on.
    return [sys.executable, "-S", shutil.copy(PROGRAMS / "player.py", folder)], {
        "PYTHONDONTWRITEBYTECODE": ""
    }


@pytest.fixture(scope="module")
def compiled(tmp_path_factory, pytestconfig):
    sanitize = pytestconfig.getoption("--slow")
    return cache(lambda language: start_player(language, tmp_path_factory.mktemp("player"), sanitize))


@pytest.fixture(
    scope="module",
    params=slow_after(5, ["python-json", "python-xml", "c-json", "csharp-xml", "js-json", "c++-json"]),
)
def player(request, compiled):
    language, kind = request.param.split("-")
    command, env = compiled(language)

    def ask(commands, folder):
        script = "".join("\t".join(words) + "\n" for words in commands)
        answers = run(command, stdin=script, cwd=folder, env=env).stdout.splitlines()
        assert len(answers) == len(commands)
        return [answer.replace("\\", "/") for answer in answers]

    return Player(language, kind, ask)


@pytest.fixture(scope="module")
def atlases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("atlases")
    for shade, (stem, count) in enumerate(TABLE["pictures"].items()):
        for number in range(count):
            path = folder / "art" / f"{stem}{number}.png"
            path.parent.mkdir(parents=True, exist_ok=True)
            picture = Image.new("RGBA", (16, 12))
            picture.paste((shade, number, 0, 255), (2, 3, 7, 10))
            picture.save(path)
    (folder / "art" / "atlaspack.toml").write_text(TABLE["rules"], encoding="utf-8")
    build_atlas(folder / "art", folder, "--name", "built", "-f", "json", "-f", "xml", "--flip")
    (folder / "données").mkdir()
    for kind, text in WRITTEN.items():
        (folder / f"written.{kind}").write_text(text, encoding="utf-8")
        (folder / f"données/written.{kind}").write_text(text, encoding="utf-8")
        (folder / f"split.{kind}").write_text(SPLIT[kind], encoding="utf-8")
        (folder / f"données/split.{kind}").write_text(SPLIT[kind], encoding="utf-8")
        (folder / f"notepad.{kind}").write_text(text, encoding="utf-8-sig", newline="\r\n")
    return folder


def steps_of(case):
    return [tuple(part.strip() for part in line.split(" -> ")) for line in TABLE["cases"][case].splitlines()]


def test_playback(player, atlases):
    """Every case of playback.toml, in one run of the player."""
    commands = []
    for case in TABLE["cases"]:
        for command in ("load built", *(command for command, _ in steps_of(case))):
            words = shlex.split(command)
            commands.append(
                [words[0], f"{words[1]}.{player.kind}"] if words[0] in ("load", "parse") else words
            )
    lines = iter(player.ask(commands, atlases))
    for case in TABLE["cases"]:
        steps = steps_of(case)
        answers = islice(lines, 1, 1 + len(steps))
        assert [(command, answer) for (command, _), answer in zip(steps, answers, strict=True)] == steps, case


@pytest.fixture(scope="module")
def split_atlases(tmp_path_factory):
    """The folder of each atlas of version 2, and the source pictures of its frames."""
    folder = tmp_path_factory.mktemp("split")
    pictures = {f"letter{number}.png": picture for number, picture in enumerate(split_pictures())}
    flags = "-f", "json", "-f", "xml", "--anchor", "10,20", *SPLIT_FLAGS
    build_atlas(save(folder / "art", pictures), folder, *flags)
    assert_varied(Packed(folder / "atlas.json"))
    stored = ROOT / "tests/fixtures/v2"
    names = [name for name in Packed(stored / "data/atlas.json").frames if "#" not in name]
    sources = {name: Image.open(BytesIO((stored / "art" / name).read_bytes())) for name in names}
    return {"built": (folder, pictures), "stored": (stored / "data", sources)}


def drawn_mesh(answer, page, size, anchor):
    """Fills the triangles as a graphics card would. It skips those that are anticlockwise."""
    corners, triangles = ([word.split(",") for word in part.split()] for part in answer.split("|"))
    pixels, texels = np.array(Image.new("RGBA", size)), np.asarray(page)
    for triangle in triangles:
        xs, ys, us, vs = zip(*(map(float, corners[int(index)]) for index in triangle), strict=True)
        xs, ys = [x + anchor[0] for x in xs], [y + anchor[1] for y in ys]
        x, y = np.mgrid[int(min(xs)) : int(max(xs)), int(min(ys)) : int(max(ys))]
        a, b, c = (xs[i] - x - 0.5 + 1j * (ys[i] - y - 0.5) for i in range(3))
        weights = np.array([(one.conjugate() * other).imag for one, other in ((b, c), (c, a), (a, b))])
        inside = weights.min(axis=0) >= 0
        u, v = (np.dot(values, weights[:, inside]) / weights.sum(axis=0)[inside] for values in (us, vs))
        pixels[y[inside], x[inside]] = texels[(v * page.height).astype(int), (u * page.width).astype(int)]
    return Image.fromarray(pixels)


@pytest.mark.parametrize("which", slow_after(1, ["built", "stored"]))
def test_the_meshes_of_a_frame_draw_its_source(player, split_atlases, which):
    folder, pictures = split_atlases[which]
    packed = Packed(folder / "atlas.json")
    asked = list(product(["seamless"] if player.language == "js" else ["seamless", "mesh"], pictures))
    _, *meshes = player.ask([["load", f"atlas.{player.kind}"], *asked], folder)
    for (_, name), mesh in zip(asked, meshes, strict=True):
        frame, picture = packed.frames[name], pictures[name]
        page, anchor = packed.page(frame["image"]), (frame["anchor"]["x"], frame["anchor"]["y"])
        assert visible(drawn_mesh(mesh, page, picture.size, anchor)) == visible(picture), name


def random_tiling(rng, x, y, w, h, count):
    """Rectangles that fill this one, by straight cuts."""
    if count == 1 or min(w, h) < 2:
        return [(x, y, w, h)]
    half = count // 2
    if w > h:
        cut = rng.randrange(1, w)
        return random_tiling(rng, x, y, cut, h, half) + random_tiling(rng, x + cut, y, w - cut, h, half)
    cut = rng.randrange(1, h)
    return random_tiling(rng, x, y, w, cut, half) + random_tiling(rng, x, y + cut, w, h - cut, half)


def atlas_of_tilings(tilings, side, kind):
    """Each frame is named by its number. Its pieces lie on the page where they lie in the frame."""
    if kind == "xml":
        piece = '<piece><rectangle x="{0}" y="{1}" w="{2}" h="{3}"/><offset x="{0}" y="{1}"/></piece>'
        size = f'w="{side}" h="{side}"'
        frames = "".join(
            f'<frame name="{n}" image="0"><size {size}/>{"".join(starmap(piece.format, tiling))}</frame>'
            for n, tiling in enumerate(tilings)
        )
        return f'<atlas version="2"><images><image file="a.png" {size}/></images>{frames}</atlas>'
    size, frames = {"w": side, "h": side}, {}
    for n, tiling in enumerate(tilings):
        areas = [dict(zip("xywh", area, strict=True)) for area in tiling]
        frames[n] = {"image": 0, "size": size, "pieces": [{"rectangle": a, "offset": a} for a in areas]}
    images = [{"file": "a.png", **size}]
    return json.dumps({"format": "atlaspack", "version": 2, "images": images, "frames": frames})


@pytest.mark.slow
def test_in_a_seamless_mesh_every_inner_edge_has_a_twin(player, tmp_path):
    """That is what makes a GPU fill each pixel exactly once."""
    rng, side = random.Random(1), 4096
    tilings = [random_tiling(rng, 0, 0, side, side, count) for count in (2, 4, 8, 16, 32, 64, 64)]
    assert max(map(len, tilings)) == 64
    (tmp_path / "atlas").write_text(atlas_of_tilings(tilings, side, player.kind))
    _, *meshes = player.ask([["load", "atlas"], *(["seamless", str(n)] for n in range(7))], tmp_path)
    for mesh in meshes:
        corners, triangles = ([word.split(",") for word in part.split()] for part in mesh.split("|"))
        edges, areas = [], []
        for triangle in triangles:
            a, b, c = (complex(*map(float, corners[int(index)][:2])) for index in triangle)
            edges += (a, b), (b, c), (c, a)
            areas.append(((b - a).conjugate() * (c - a)).imag / 2)
        assert min(areas) > 0
        assert sum(areas) == side * side
        for a, b in set(edges) - {(b, a) for a, b in edges}:
            assert a.real == b.real in (0, side) or a.imag == b.imag in (0, side)


@pytest.mark.parametrize("player", ["python-json", "c-json", "csharp-xml"], indirect=True)
def test_the_plain_mesh_keeps_four_vertices_for_each_piece(player, atlases):
    _, mesh = player.ask([["load", f"split.{player.kind}"], ["mesh", "split"]], atlases)
    assert mesh == (
        "-0.5,-11,0,0 4.5,-11,0.25,0 4.5,-8,0.25,0.3 -0.5,-8,0,0.3 "
        "-4.5,-8,0.85,0.2 -0.5,-8,0.85,0.6 -0.5,-1,0.5,0.6 -4.5,-1,0.5,0.2 "
        "-0.5,-8,0.85,0.6 3.5,-8,0.85,0.2 3.5,-1,0.5,0.2 -0.5,-1,0.5,0.6 "
        "| 0,1,2 0,2,3 4,5,6 4,6,7 8,9,10 8,10,11"
    )


@pytest.mark.parametrize("player", ["csharp-xml"], indirect=True)
def test_a_tick_in_csharp_makes_no_garbage(player, atlases):
    assert player.ask([["load", "built.xml"], ["garbage", "ogre", "walk", "right"]], atlases)[1] == "0 bytes"


def as_float(value):
    return struct.unpack("f", struct.pack("f", value))[0]


STEPS = {
    "double": lambda rate: 1000 / rate,
    "float": lambda rate: as_float(1000 / rate),
    "float seconds": lambda rate: as_float(1 / rate) * 1000,
}
TO_SECONDS = {"ticks": lambda ticks: ticks / 60, "fps": lambda fps: 1 / fps, "duration": lambda ms: ms / 1000}


def exact_seconds(line):
    """The durations that a line of `fixed_steps` means, before any rounding."""
    if "delays" in line:
        return tuple(map(Fraction, line["delays"]))
    [(key, value)] = line["rule"].items()
    values = value if isinstance(value, list) else [value]
    return tuple(TO_SECONDS[key](Fraction(str(value))) for value in islice(cycle(values), 3))


@cache
def exact_frame_numbers(seconds, rate, updates):
    """The frame number after each update, worked out in whole numbers."""
    units_per_update = math.lcm(*(duration.denominator for duration in seconds))
    first, second, third = (int(duration * rate * units_per_update) for duration in seconds)
    times = (update * units_per_update % (first + second + third) for update in range(1, updates + 1))
    return "".join("0" if time < first else "1" if time < first + second else "2" for time in times)


def set_apng_delays(path, delays):
    """Older releases of Pillow write only whole milliseconds."""
    data = bytearray(path.read_bytes())
    for chunk, delay in zip(re.finditer(b"fcTL", bytes(data)), delays, strict=True):
        start = chunk.start()
        struct.pack_into(">HH", data, start + 24, delay.numerator, delay.denominator)
        struct.pack_into(">I", data, start + 30, zlib.crc32(data[start : start + 30]))
    path.write_bytes(data)


@pytest.fixture(scope="module")
def fixed_step_atlas(tmp_path_factory):
    """Line N of `fixed_steps` is the animation `loop` of the set `lineN`."""
    folder = tmp_path_factory.mktemp("fixed")
    first, *others = (Image.new("RGB", (1, 1), color) for color in ("red", "green", "blue"))
    for number, line in enumerate(TABLE["fixed_steps"]):
        path = folder / f"art/line{number}/loop.png"
        path.parent.mkdir(parents=True)
        first.save(path, save_all=True, append_images=others)
        if "delays" in line:
            set_apng_delays(path, exact_seconds(line))
        else:
            [(key, value)] = line["rule"].items()
            (path.parent / "atlaspack.toml").write_text(f"[[sequences]]\n{key} = {value}\n")
    build_atlas(folder / "art", folder, "-f", "json", "-f", "xml")
    return folder


@pytest.mark.slow
def test_a_fixed_step_gives_every_frame_its_exact_time(player, fixed_step_atlas):
    commands, expected = [["load", f"atlas.{player.kind}"]], {}
    for number, line in enumerate(TABLE["fixed_steps"]):
        updates = line.get("updates", 20_000)
        for rate in line["rates"]:
            commands.append(["sprite", f"line{number}", "loop", "Default"])
            commands.append(["run", repr(STEPS[line["step"]](rate)), str(updates)])
            expected[f"{line} at {rate}"] = exact_frame_numbers(exact_seconds(line), rate, updates)
    played = dict(zip(expected, player.ask(commands, fixed_step_atlas)[2::2], strict=True))
    assert [case for case in expected if played[case] != expected[case]] == []


def load_each(player, folder, texts, command="load"):
    for number, text in enumerate(texts):
        (folder / f"damaged{number}").write_bytes(text if isinstance(text, bytes) else text.encode())
    return player.ask([[command, f"damaged{number}"] for number in range(len(texts))], folder)


@pytest.mark.parametrize(
    ("atlas", "values", "shapes"),
    [(WRITTEN, WRONG_VALUES, WRONG_SHAPES), (SPLIT, WRONG_SPLIT_VALUES, WRONG_SPLIT_SHAPES)],
    ids=["written", "split"],
)
def test_an_error_names_the_file_the_place_and_the_fault(player, tmp_path, atlas, values, shapes):
    spelling = {"json": '"{}": {}', "xml": '{}="{}"'}[player.kind]
    changes = [
        (rf"(?<!\w){re.escape(spelling.format(key, old))}(?![\d.])", spelling.format(key, new), message)
        for key, old, new, message in values
    ] + shapes[player.kind]
    texts = [re.sub(old, new, atlas[player.kind], count=1) for old, new, _ in changes]
    for (old, _, message), answer in zip(changes, load_each(player, tmp_path, texts), strict=True):
        assert re.match(rf"error: damaged\d+: .*({message})", answer), old


def test_a_split_frame_gives_no_rectangle_that_could_be_drawn(player, atlases):
    _, answer = player.ask([["load", f"split.{player.kind}"], ["frame", "split"]], atlases)
    if player.language in ("c", "c++", "js"):  # C cannot raise, and JavaScript has only pieces
        assert answer == "page=1 rectangle=0,0,0,0 offset=2,1 size=11x11 anchor=6.5,12 tip=9,0.5"
    else:
        assert answer == 'error: frame "split" is split, so it has no one rectangle; draw its pieces or mesh'


def test_a_missing_file_is_named(player, tmp_path):
    [answer] = player.ask([["load", "nowhere"]], tmp_path)
    assert re.match("error: .*nowhere", answer)


def test_a_cut_off_or_binary_file_is_refused(player, tmp_path):
    whole = WRITTEN[player.kind].rstrip().encode()
    texts = [whole[:length] for length in range(0, len(whole), 3)] + [b"\x89PNG\r\n\x1a\n\0\0\xff"]
    for answer in load_each(player, tmp_path, texts, "parse"):
        assert answer.startswith("error: the atlas: cannot be parsed")


def with_one_value_replaced(value):
    yield from (None, "text", -1, [], [0], {}, {"x": []})
    if isinstance(value, dict):
        yield from ({**value, key: other} for key in value for other in with_one_value_replaced(value[key]))
    if isinstance(value, list):
        for i, item in enumerate(value):
            yield from ([*value[:i], other, *value[i + 1 :]] for other in with_one_value_replaced(item))


def with_one_attribute_replaced(text):
    for attribute in re.finditer(r'(\w+)="[^"]*"', text):
        for other in ("", f'{attribute[1]}="text"', f'{attribute[1]}="-1"', f'{attribute[1]}=""'):
            yield text[: attribute.start()] + other + text[attribute.end() :]


@pytest.mark.parametrize("atlas", [WRITTEN, SPLIT], ids=["written", "split"])
@pytest.mark.slow
def test_the_runtimes_agree_on_which_wrong_values_to_refuse(player, tmp_path, atlas):
    if player.kind == "json":
        texts = [json.dumps(document) for document in with_one_value_replaced(json.loads(atlas["json"]))]
    else:
        texts = list(with_one_attribute_replaced(atlas["xml"].split("?>")[-1]))
    for text, answer in zip(texts, load_each(player, tmp_path, texts), strict=True):
        try:
            Atlas.parse(text)
        except AtlasFormatError:
            assert answer.startswith("error: "), text
        else:
            assert answer.startswith("pages="), text
