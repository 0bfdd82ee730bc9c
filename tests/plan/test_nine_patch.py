from pathlib import Path

import pytest

from tests.readers.builders import BLACK, RED
from tests.support import Packed, noise, visible

ART = noise(8, 6)


def nine_patch(art=ART, top=(2, 3, 4), left=(1, 2), bottom=(), right=(), others=None):
    """Each guide is a list of positions along the art."""
    picture = art.crop((-1, -1, art.width + 1, art.height + 1))
    guides = [(x + 1, 0) for x in top] + [(x + 1, art.height + 1) for x in bottom]
    guides += [(0, y + 1) for y in left] + [(art.width + 1, y + 1) for y in right]
    for place, color in (dict.fromkeys(guides, BLACK) | (others or {})).items():
        picture.putpixel(place, color)
    return picture


@pytest.mark.parametrize(
    ("guides", "content", "pad"),
    [
        ({}, None, None),
        ({"bottom": range(1, 6), "right": range(3, 6)}, (1, 3, 5, 3), "1, 2, 3, 0"),
        ({"bottom": range(1, 6), "others": {(1, 7): RED, (9, 1): RED}}, (1, 1, 5, 2), "1, 2, 1, 3"),
    ],
)
def test_the_guides_give_the_nine_slice_and_the_content_box(pack, guides, content, pad):
    packed = pack({"button1.9.png": nine_patch(**guides)}, "-f json -f libgdx --strip-extension --strict")
    frame = packed.frames["button1"]
    assert list(packed.sequences) == [("Default", "button1", "Default")]
    assert packed.picture("button1") == ART
    assert frame["nine_slice"] == {"left": 2, "top": 1, "right": 3, "bottom": 3}
    assert frame.get("boxes") == (content and {"content": dict(zip("xywh", content, strict=True))})
    ending = "  split: 2, 3, 1, 3\n" + (f"  pad: {pad}\n" if pad else "")
    assert Path("out/atlas.atlas").read_text().endswith(ending)
    assert "leaves out" not in packed.out + packed.err


@pytest.mark.parametrize(
    "picture",
    [
        noise(10, 8),
        nine_patch(left=()),
        nine_patch(others={(0, 0): BLACK}),
        nine_patch(others={(9, 3): (0, 0, 0, 128)}),
        nine_patch(others={(1, 0): RED}),
    ],
    ids=["art", "one guide", "corner", "faint", "red on top"],
)
def test_any_other_file_of_that_name_is_a_ninth_frame(pack, picture):
    packed = pack({"walk.8.png": noise(10, 8, 1), "walk.9.png": picture}, "--no-trim")
    assert packed.played("Default", "walk", "Default") == ["walk.8.png", "walk.9.png"]
    assert visible(packed.picture("walk.9.png")) == visible(picture)


def test_a_guide_with_gaps_stretches_from_end_to_end_and_says_so(pack):
    packed = pack({"tip.9.png": nine_patch(top=(1, 5))})
    assert packed.frames["tip.9.png"]["nine_slice"] == {"left": 1, "top": 1, "right": 2, "bottom": 3}
    assert "a guide of tip.9.png has gaps" in packed.out + packed.err


def test_companions_and_markers_lose_the_border_too(pack):
    marker = noise(10, 8).point(lambda _: 0)
    marker.putpixel((3, 2), RED)
    files = {"b.9.png": nine_patch(), "b.9_n.png": noise(10, 8, "n"), "b.9.points.png": marker}
    packed = pack(files, "--companion _n", '[markers]\nanchor = "#ff0000"')
    assert packed.picture("b.9.png", "_n") == files["b.9_n.png"].crop((1, 1, 9, 7))
    assert packed.frames["b.9.png"]["anchor"] == {"x": 2, "y": 1}


def test_the_insets_of_a_denser_nine_patch_are_exact_at_its_own_scale(pack):
    files = {"b@3x.9.png": nine_patch(noise(16, 16), top=range(5, 9), left=range(7, 15), right=range(1, 11))}
    packed = pack(files, "--source-scale name --scale 1 --scale 3")
    assert packed.frames["b.9.png"]["nine_slice"] == {"left": 2, "top": 2, "right": 2, "bottom": 0}
    frame = Packed("out/atlas@3x.json").frames["b.9.png"]
    assert frame["nine_slice"] == {"left": 5, "top": 7, "right": 7, "bottom": 1}
    assert frame["boxes"] == {"content": {"x": 5, "y": 1, "w": 4, "h": 10}}
