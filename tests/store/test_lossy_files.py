"""Textures and lossy WebP pages: their names, their place in the lock, and when they are encoded."""

import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from lxml import etree
from PIL import Image, ImageChops, ImageFilter, ImageStat

from atlaspack.config.values import CONTAINER_NAMES, ENCODING_NAMES
from atlaspack.encode.textures.table import CONTAINERS, ENCODINGS
from tests.support import assert_apart, noise, save, snapshot

PAINTED = noise(48, 40, opaque=False).filter(ImageFilter.GaussianBlur(2))
ART = {"a.png": PAINTED, "b.png": noise(41, 37)}
LOSSY = ["--texture bc7", "--texture etc2.ktx2 --mip-levels 1", "--image-format webp --quality 80"]
# Runs a command with the extra's libraries hidden, and with Pillow unable to write WebP.
NO_ENCODERS = """
import sys
libraries = ["etcpak", "ispc_texcomp", "astc_encoder", "texture2ddecoder"]
sys.modules.update(dict.fromkeys(libraries))
from PIL import Image
Image.init()
del Image.SAVE["WEBP"]
from atlaspack.cli import main
main()
"""


def without_encoders(command):
    arguments = [sys.executable, "-c", NO_ENCODERS, *command.split()]
    return subprocess.run(arguments, capture_output=True, text=True)


def lossy_file():
    return next(path for path in sorted(Path("out").iterdir()) if path.suffix in (".ktx", ".ktx2", ".webp"))


def test_the_setting_offers_just_what_can_be_encoded():
    assert (tuple(ENCODINGS), tuple(CONTAINERS)) == (ENCODING_NAMES, CONTAINER_NAMES)


def test_textures_lie_beside_every_page_and_are_listed(cli, pack):
    flags = "--texture bc7.dds --texture astc6x6 --companion _n --max-size 60 --scale 1 --scale 0.5"
    flags += " -f json -f xml"
    packed = pack(ART | {"a_n.png": noise(48, 40, "n")}, flags)
    assert_apart(packed, 12)
    assert packed.images[1]["textures"] == [
        {"encoding": "bc7", "file": "atlas-1.bc7.dds"},
        {"encoding": "astc6x6", "file": "atlas-1.astc6x6.ktx"},
    ]
    assert packed.images[0]["companion_textures"]["_n"][0] == {"encoding": "bc7", "file": "atlas_n.bc7.dds"}
    assert Path("out/atlas@0.5x_n.bc7.dds").exists()
    jsonschema.validate(packed.data, json.loads(cli("schema json").out))
    document = etree.parse("out/atlas.xml")
    etree.XMLSchema(etree.XML(cli("schema xml").out.encode())).assertValid(document)
    assert [dict(row.attrib) for row in document.findall("images/image[2]/texture")] == packed.images[1][
        "textures"
    ]
    pack()
    assert sorted(os.listdir("out")) == ["atlas.json", "atlas.lock", "atlas.png"]


def test_the_summary_gives_memory_and_error_and_the_worst_frames(cli, pack):
    packed = pack(ART, "--texture bc3 --texture rgba8 -v")
    ((w, h),) = packed.sizes
    lines = packed.out.splitlines()
    at = next(n for n, line in enumerate(lines) if "atlas.bc3.ktx:" in line)
    assert f"{w * h / 1000:.1f} kB on the GPU" in lines[at]
    assert [line.split()[-1] for line in lines[at + 1 : at + 3]] == ["b.png", "a.png"]
    assert f"atlas.rgba8.ktx: {w * h * 4 / 1000:.1f} kB on the GPU, exact" in packed.out
    Path("art/b.png").rename("art/c.png")
    report = json.loads(cli("build art -o out --texture bc3 --texture rgba8 --json").out)
    assert report["written"] == ["out/atlas.json", "out/atlas.lock"]
    assert f"{report['atlases'][0]['textures'][0]['psnr']} dB" in lines[at]


@pytest.mark.slow
@pytest.mark.parametrize("flags", LOSSY)
def test_a_check_runs_no_encoder_and_sees_every_change(cli, pack, flags):
    pack(ART, flags)
    built = snapshot("out")
    PAINTED.save("art/a.png", compress_level=0)
    for command in ("check --full", "build"):
        assert without_encoders(f"{command} art -o out {flags}").returncode == 0
    save("art", {"b.png": noise(41, 37, 1)})
    stale = without_encoders(f"check art -o out {flags}")
    assert stale.returncode == 1
    assert lossy_file().name in stale.stdout
    pack(ART, flags)
    assert snapshot("out") == built
    # As git does to a file that it takes for text.
    lossy_file().write_bytes(lossy_file().read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert "altered" in cli(f"check art -o out {flags}", code=1).out
    pack(flags=flags)
    os.remove(f"{lossy_file()}.bak")
    Path("out/atlas.lock").unlink()
    pack(flags=flags)
    assert snapshot("out") == built


@pytest.mark.parametrize("flags", ["--effort best", "--texture-flip", "--texture-alpha premultiplied"])
def test_a_texture_follows_its_settings(cli, pack, flags):
    pack({"a.png": PAINTED}, "--texture bc7")
    before = lossy_file().read_bytes()
    pack(flags=f"--texture bc7 {flags}")
    cli(f"build art -o fresh --texture bc7 {flags}")
    assert before != lossy_file().read_bytes() == Path("fresh/atlas.bc7.ktx").read_bytes()


def test_without_the_extra_a_build_says_how_to_add_it(cli):
    save("art", ART)
    done = without_encoders("build art -o out --texture bc7")
    assert done.returncode == 2
    assert "pip install" in done.stderr and "pipx inject" in done.stderr
    assert not Path("out").exists()


@pytest.mark.parametrize("container", CONTAINER_NAMES)
def test_another_tool_s_texture_is_kept_and_our_own_is_not(pack, container):
    save("out", {f"atlas.bc3.{container}": CONTAINERS[container].magic + b"theirs"})
    pack(ART, f"--texture bc3.{container}")
    pack({"c.png": noise(3, 3)}, f"--texture bc3.{container}")
    assert [data[-6:] for name, data in snapshot("out").items() if name.endswith(".bak")] == [b"theirs"]


def test_lossy_webp_is_smaller_and_keeps_alpha_and_companions_exact(pack):
    files = {"a.png": PAINTED, "a_n.png": noise(48, 40, "n", opaque=False)}
    pack(files, "--companion _n --image-format webp")
    lossless = Path("out/atlas.webp").stat().st_size
    packed = pack(files, "--companion _n --image-format webp --quality 85")
    assert Path("out/atlas.webp").stat().st_size < 0.6 * lossless
    errors = ImageStat.Stat(ImageChops.difference(packed.picture("a.png"), PAINTED)).rms
    assert errors[3] == 0
    assert 0 < max(errors) < 6
    assert packed.picture("a.png", "_n").tobytes() == files["a_n.png"].tobytes()


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--texture etc2.dds", "use etc2.ktx or etc2.ktx2"),
        ("--texture bc8", "one of bc3, bc7"),
        ("--quality 80", "add --image-format webp"),
        ("--quality 80 --image-format webp --colors 9", "no palette"),
        ("--quality 80 --image-format webp --alpha premultiply", "--alpha premultiply"),
    ],
)
def test_what_cannot_be_encoded_is_refused(refused, flags, said):
    assert said in refused({"a.png": Image.new("RGBA", (4, 4), "red")}, flags)
