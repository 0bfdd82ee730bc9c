"""A damaged file is refused with an AtlasError, or gives frames and a config that a build accepts."""

import os
import random
import re
import shutil
from pathlib import Path

import pytest

from atlaspack import build
from atlaspack.errors import AtlasError
from atlaspack.tools.unpack import unpack
from tests.support import save, slow_after
from tests.tools.unpack.atlases import FOREIGN, page_with
from tests.tools.unpack.test_round_trip import FORMATS, draw_art

ROUNDS = int(os.environ.get("ATLASPACK_FUZZ_ROUNDS", "12"))
_VALUES = [
    b"",
    b"0",
    b"-1",
    b"0.5",
    b"300",
    b"99999",
    b"9" * 30,
    b"1e999",
    b"1e-320",
    b"NaN",
    b"null",
    b"true",
]
_VALUES += [b"[]", b"{}", b'""', b"[[", b"\\ud800", b"\0", b"\xff", b"*", b"/", b" ", b":", b"\n", b"Default"]


def damaged(data, rng):
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        pattern = rng.choice(
            [rb"-?[0-9.]+", rb"\w+", rb'"[^"\n]*"', rb"[^\n]*\n", rb"[\[{][^\[\]{}]*[\]}]", rb"(?s:.)"]
        )
        if found := list(re.finditer(pattern, data)):
            start, end = rng.choice(found).span()
            new = rng.choice([rng.choice(_VALUES), rng.choice(found)[0], rng.randbytes(1)])
            data = data[:start] + new + data[end:]
    return data[: rng.randrange(len(data) + 1)] if rng.random() < 0.05 else data


def fuzz(file, to_damage, rng, builds):
    for number in range(ROUNDS):
        path = rng.choice(to_damage)
        sound = path.read_bytes()
        path.write_bytes(damaged(sound, rng))
        try:
            result = unpack(file, Path("out"))
        except AtlasError:
            assert not os.path.exists("out")
        else:
            if number < builds and not any("rename them" in note for note in result.notes):
                build("out", out="rebuilt", force=True, effort="fast")
            shutil.rmtree("out")
        path.write_bytes(sound)


@pytest.mark.parametrize("kind", slow_after(4, FOREIGN))
def test_files_of_other_tools(cli, kind):
    content, degrees = FOREIGN[kind]
    save(".", {"old.data": content, "old.png": page_with(degrees)})
    fuzz(Path("old.data"), [Path("old.data")], random.Random(kind), builds=ROUNDS // 4)


@pytest.mark.parametrize("format_name", slow_after(2, FORMATS))
def test_our_own_formats(cli, format_name):
    rng = random.Random(format_name)
    file, _, flags = FORMATS[format_name]
    draw_art(rng, whole_ticks=False)
    flags = " ".join(flag for flag in flags if not flag.startswith("--max-size"))
    cli(f"build gfx -o old -f {format_name} --effort fast {flags}")
    texts = [path for path in Path("old").iterdir() if path.suffix not in (".png", ".webp", ".lock")]
    fuzz(Path("old", file), sorted(texts), rng, builds=ROUNDS // 6)
