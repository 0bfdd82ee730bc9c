"""What holds for all the formats that --read adds."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import read_header, read_steps
from tests.readers import layered_builders as make
from tests.readers.builders import BLUE, RED, rows_of, saved
from tests.readers.layered_builders import Layer, flat
from tests.readers.test_any_file import mutated
from tests.support import noise, save, slow_after

LAYERS = [Layer("a", flat(RED, (2, 2))), Layer("g", [Layer("b", flat(RED), opacity=200)])]
FILES = {
    "psd": make.psd(flat(RED, (2, 2)), LAYERS),
    "ora": make.ora((2, 2), LAYERS, flat(RED, (2, 2))),
    "kra": make.kra(flat(RED, (2, 2))),
    "svg": make.svg('<rect width="2" height="2" fill="red"/>', 'width="2" height="2"'),
}
EACH = pytest.mark.parametrize("kind", FILES)
WITHOUT_EXTRAS = """
import sys
sys.modules.update(psd_tools=None, resvg_py=None)
from atlaspack.cli import main
main()
"""


@EACH
def test_without_the_flag_a_warning_names_it(pack, kind):
    packed = pack({"a.png": flat(BLUE), f"b.{kind}": FILES[kind]})
    assert list(packed.frames) == ["a.png"]
    assert f"add --read {kind}, " in packed.err and "[unread]" in packed.err


@EACH
def test_such_content_under_another_extension_is_refused(refused, kind):
    for flags in ("", f"--read {kind}"):
        assert "format, which atlaspack does not read; export it" in refused({"a.png": FILES[kind]}, flags)


@EACH
def test_a_git_lfs_pointer_is_named(refused, kind):
    assert "git lfs pull" in refused(
        {f"a.{kind}": "version https://git-lfs.github.com/spec/v1"}, f"--read {kind}"
    )


def test_an_export_beside_its_source_is_left_out(pack):
    files = {"go1.psd": FILES["psd"], "go1.png": flat(BLUE), "go2.png": flat(BLUE)}
    packed = pack(files, "--read psd --strict")
    assert [packed.played(*key) for key in packed.sequences] == [["go1.psd", "go2.png"]]
    assert "is taken for its export, and is not packed (go1.png)" in packed.out
    packed = pack(flags="--read psd --exclude go1.psd")
    assert list(packed.frames) == ["go1.png", "go2.png"] and "export" not in packed.out


def test_exports_at_other_densities_are_left_out_too(pack):
    files = {"icon.svg": FILES["svg"], "icon.png": flat(BLUE, (2, 2)), "icon@2x.png": flat(BLUE, (4, 4))}
    assert list(pack(files, "--read svg --source-scale name --strict").frames) == ["icon.svg"]


def test_numbered_files_split_into_animations_when_a_rule_gives_their_set(pack):
    files = {f"walk_e_{number}.ora": FILES["ora"] for number in (9, 10)}
    packed = pack(files, "--read ora --strict", '[[files]]\nmatch = "*"\nsplit_layers = true\nset = "hero"')
    for layer in "ag":
        assert packed.played(f"hero/{layer}", "walk", "E") == [f"{name}#{layer}" for name in files]


@EACH
def test_sheets_and_companions(pack, kind):
    files = {f"a_strip2.{kind}": FILES[kind], "b.png": noise(2, 2), f"b_n.{kind}": FILES[kind]}
    packed = pack(files, f"--read {kind} --companion _n")
    assert rows_of(packed.picture(f"a_strip2.{kind}#1")) == [[RED], [RED]]
    assert rows_of(packed.picture("b.png", "_n")) == [[RED, RED]] * 2


def test_the_extras_are_only_needed_to_draw(cli):
    def without_extras(command):
        arguments = [command, "art", "-o", "out", *(f"--read={kind}" for kind in FILES)]
        return subprocess.run(
            [sys.executable, "-c", WITHOUT_EXTRAS, *arguments], capture_output=True, text=True
        )

    save("art", {f"{kind}.{kind}": data for kind, data in FILES.items()})
    done = without_extras("build")
    assert done.returncode == 2 and not Path("out").exists()
    for package in ("psd-tools", "resvg-py"):
        assert (
            f"`pip install {package}`" in done.stderr and f"`pipx inject atlaspack {package}`" in done.stderr
        )
    assert "ora.ora" not in done.stderr and "kra.kra" not in done.stderr
    cli("build art -o out --read psd --read ora --read kra --read svg")
    assert without_extras("check").returncode == 0


def is_read(kind, data):
    name = f"a.{kind}"
    try:
        header = read_header(data, name)
        if header.size.area <= 100_000:
            for layers in {None, frozenset(range(len(header.layers))) or None}:
                (picture,) = read_steps(data, layers, file_name=name)
                assert (picture.mode, picture.size) == ("RGBA", header.size)
    except AtlasError:
        return False
    return True


def mutated_member(members, rng):
    """So that the damage gets past the archive's checksums."""
    name = rng.choice(list(members))
    content = members[name].encode() if isinstance(members[name], str) else saved(members[name], "PNG")
    return make.archive(members | {name: mutated(content, rng)})


def mutated_text(data, rng):
    """So that most of it is still XML."""
    words = data.split(b'"')
    values = [
        b"",
        b"0",
        b"-1",
        b"1e999",
        b"1e-99",
        b"nan",
        b"50%",
        b"#p",
        b"url(#p)",
        b"url(#f)",
        b"scale(0)",
    ]
    for _ in range(rng.choice([1, 2, 4])):
        words[rng.randrange(1, len(words), 2)] = rng.choice(values)
    return b'"'.join(words)


RICH_LAYERS = [
    *LAYERS,
    Layer("c", noise(2, 2), clipped=True, mask=noise(2, 1).getchannel(0), blocks=(make.psd_effects(False),)),
]
RICH_SVG = make.svg(
    '<style>.a{fill:url(#p)}</style><filter id="f"><feGaussianBlur stdDeviation="1"/></filter>'
    '<pattern id="p" width="1" height="1" viewBox="0 0 2 2"><circle id="c" r="1" fill="red"/></pattern>'
    '<rect class="a" width="4" height="4" filter="url(#f)" transform="skewX(9)"/><use href="#c"/>',
    'width="8" height="8" viewBox="0 0 4 4"',
)
MUTATIONS = {
    "psd": lambda rng: mutated(make.psd(noise(2, 2), RICH_LAYERS, compression=rng.randrange(4)), rng),
    "ora archive": lambda rng: mutated(FILES["ora"], rng),
    "ora member": lambda rng: mutated_member(make.ora_members((2, 2), LAYERS, flat(RED, (2, 2))), rng),
    "kra": lambda rng: mutated(FILES["kra"], rng),
    "svg bytes": lambda rng: mutated(RICH_SVG, rng),
    "svg values": lambda rng: mutated_text(RICH_SVG, rng),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("count", slow_after(1, [20, 300]))
@pytest.mark.parametrize("name", MUTATIONS)
def test_any_mutation_gives_a_picture_or_an_atlas_error(name, count):
    rng = random.Random(name)
    assert {is_read(name[:3], MUTATIONS[name](rng)) for _ in range(count)} == {False, True}
