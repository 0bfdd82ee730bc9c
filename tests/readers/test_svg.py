"""SVG files: drawn afresh at each scale, from nothing but their own text."""

import base64
import sys
from pathlib import Path

import pytest

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import read_header, read_steps
from tests.readers.builders import BLUE, CLEAR, RED, png_file, rows_of, saved
from tests.readers.layered_builders import flat, svg
from tests.support import Packed, run, save, snapshot

pytestmark = pytest.mark.filterwarnings("error")

SQUARE = '<rect width="8" height="8" fill="red"/>'
# At scale 1 the stripes are a quarter of a pixel wide, so no resampling could give them back.
STRIPES = '<rect width=".25" height="1" fill="red"/><rect x="1.5" width=".25" height="1" fill="blue"/>'


def picture(data):
    return next(read_steps(data, file_name="a.svg"))


def square(attributes):
    return f'<rect width="8" height="8" {attributes}/>'


def image(data):
    text = base64.b64encode(data).decode()
    return f'<image id="photo" width="8" height="8" href="data:image/png;base64,{text}"/>'


@pytest.mark.parametrize(
    ("attributes", "size"),
    [
        ('width="1in" height="12pt"', (96, 16)),
        ('viewBox="5 5 30 20"', (30, 20)),
        ('width="100%" height="100%" viewBox="0 0 30 20"', (30, 20)),
        ('height="10px" viewBox="0,0,30,20"', (15, 10)),
        ('width="10.6" height="1e1"', (11, 10)),
    ],
)
def test_size(attributes, size):
    data = svg(SQUARE, attributes)
    assert read_header(data, "a.svg").size == picture(data).size == size


def test_a_view_box_of_another_shape_keeps_its_margins():
    assert rows_of(picture(svg(SQUARE.replace("8", "1"), 'width="3" height="1" viewBox="0 0 1 1"'))) == [
        [CLEAR, RED, CLEAR]
    ]


def test_each_scale_is_drawn_afresh_also_in_sheets_and_mirrors(pack):
    files = dict.fromkeys(
        ["whole.svg", "sheet_strip2.svg", "hero/go_e.svg"], svg(STRIPES, 'width="2" height="1"')
    )
    pack(
        files,
        "--read svg --scale 1 --scale 4 --alpha clear",
        '[[sequences]]\nset = "hero"\nmirror = { W = "E" }',
    )
    large = Packed("out/atlas@4x.json")
    stripes = [RED, *[CLEAR] * 5, BLUE, CLEAR]
    assert rows_of(large.picture("whole.svg")) == [stripes] * 4
    assert rows_of(large.picture("sheet_strip2.svg#1")) == [stripes[4:]] * 4
    assert rows_of(large.picture(*large.played("hero", "go", "W"))) == [stripes[::-1]] * 4


@pytest.mark.parametrize(("scale", "side"), [(0.5, 2), (1.5, 5)])
def test_cells_between_pixels_take_nothing_from_their_neighbours(pack, scale, side):
    body = '<rect width="3" height="3" fill="red"/><rect x="3" width="3" height="3" fill="blue"/>'
    pack({"a_strip2.svg": svg(body, 'width="6" height="3"')}, f"--read svg --scale 1 --scale {scale}")
    packed = Packed(f"out/atlas@{scale}x.json")
    for cell, color in enumerate((RED, BLUE)):
        assert rows_of(packed.picture(f"a_strip2.svg#{cell}")) == [[color] * side] * side


def test_line_ends_do_not_make_an_atlas_stale(cli, pack):
    pack({"a.svg": svg(SQUARE)}, "--read svg")
    built = snapshot("out")
    save("art", {"a.svg": svg(SQUARE).replace(b"\n", b"\r\n")})
    cli("check art -o out --read svg --full")
    pack(flags="--read svg")
    assert snapshot("out") == built


DOCTYPE = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [{}]>'
DRAWN = {
    "entity": svg(square('fill="&ink;"'), preamble=DOCTYPE.format('<!ENTITY ink "red">')),
    "long comment": svg(SQUARE, preamble=f"<!--{' ' * 5000}-->"),
    "utf-16": svg(SQUARE).decode().encode("utf-16"),
    "no namespace": f'<svg width="8" height="8">{SQUARE}</svg>'.encode(),
    "style sheet": svg(
        "<style>g > .a{fill:red} .a:hover{fill:var(--b)}</style><g>" + square('class="a"') + "</g>"
    ),
    "use": svg(f'<defs><g id="a">{SQUARE}</g><text>unused</text></defs><use xlink:href="#a"/>'),
    "hidden": svg(f'{SQUARE}<g style="display:none"><text>note</text><image href="sketch.png"/></g>'),
    "hidden by class": svg(f'<style>.off{{display:none}}</style>{SQUARE}<text class="off">note</text>'),
    "switch": svg(f'<switch><foreignObject requiredExtensions="x"/>{SQUARE}</switch>'),
    "link": svg(f'<a href="page.html">{SQUARE}</a><text> </text>'),
    "embedded image": svg(image(saved(flat(RED, (8, 8)), "PNG"))),
    "pattern": svg(f'<pattern id="p" width="1" height="1">{SQUARE}</pattern>' + square('fill="url(#p)"')),
}


@pytest.mark.parametrize("name", DRAWN)
def test_what_is_drawn(name):
    assert picture(DRAWN[name]) == flat(RED, (8, 8))


OUTSIDE = "from outside the file"
TILE = f'<pattern id="p" width="100" height="100" patternUnits="userSpaceOnUse">{SQUARE}</pattern>'
USES = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(9))
CHAIN = "".join(f'<use id="g{n + 1}" href="#g{n}"/>' for n in range(2000))
REFUSED = {
    "text": (svg('<text id="title">Hi</text>'), '<text> "title" is text'),
    "text by use": (svg('<defs><text id="a">Hi</text></defs><use href="#a"/>'), "is text"),
    "text that a rule shows": (
        svg('<style>g text{display:inline}</style><text display="none">a</text>'),
        "is text",
    ),
    "image": (svg('<image href="red.png"/>'), f"red.png {OUTSIDE}"),
    "filter image": (
        svg('<filter id="f"><feImage href="red.png"/></filter>' + square('filter="url(#f)"')),
        OUTSIDE,
    ),
    "use": (svg('<use xlink:href="b.svg#a"/>'), OUTSIDE),
    "paint": (svg(square("style=\"fill:url('b.svg#a')\"")), OUTSIDE),
    "import": (svg('<style>@import "b.css";</style>'), OUTSIDE),
    "style sheet": (svg("", preamble='<?xml-stylesheet href="b.css"?>'), OUTSIDE),
    "entity": (svg("&b;", preamble=DOCTYPE.format('<!ENTITY b SYSTEM "b.txt">')), OUTSIDE),
    "growing entity": (svg("", preamble=DOCTYPE.format('<!ENTITY a "a"><!ENTITY b "&a;&a;">')), "too large"),
    "html": (svg("<foreignObject/>"), "does not draw"),
    "animation": (svg('<g><animate attributeName="opacity"/></g>'), "does not draw"),
    "variable": (svg("<style>rect{fill:var(--ink)}</style>" + SQUARE), "fill: var"),
    "newer colour": (svg(square('fill="rgb(255 0 0 / 50%)"')), "does not draw"),
    "selector": (svg("<style>rect:nth-child(2){fill:red}</style>"), "CSS selector"),
    "geometry in CSS": (svg('<circle style="r:4px"/>'), "only in CSS"),
    "stroke": (svg(square('vector-effect="non-scaling-stroke"')), "does not draw"),
    "damaged image": (svg(image(saved(flat(RED), "PNG")[:-26])), '"photo": this PNG file is damaged'),
    "huge image": (svg(image(png_file((16385, 1)))), "over the limit"),
    "image of text": (svg(image(svg("<text>Hi</text>"))), "in the SVG format"),
    "no size": (svg(SQUARE, ""), "has no size"),
    "huge": (svg("", 'width="16385" height="1"'), "16385x1 px, over the limit"),
    "deep": (svg("<g>" * 5000 + "</g>" * 5000), "nested over the limit"),
    "deep by use": (svg(f'<defs>{CHAIN}</defs><use href="#g2000"/>'), "nested over the limit"),
    "many by use": (svg(USES), "more elements than the limit"),
    "huge tile": (
        svg(TILE + '<g fill="url(#p)">' + square('transform="scale(900)"') + "</g>"),
        "pixels at once",
    ),
    "many buffers": (svg('<g opacity=".5">' * 9 + SQUARE + "</g>" * 9, 'viewBox="0 0 9000 9000"'), "at once"),
    "circle of references": (svg('<g id="a"><use href="#a"/></g>'), "refers to itself"),
    "pattern in itself by a filter": (
        svg(
            '<defs fill="url(#p)">'
            + square('id="a"')
            + '</defs><filter id="f"><feImage href="#a"/></filter>'
            + TILE.replace('fill="red"', 'filter="url(#f)"')
            + square('fill="url(#p)"')
        ),
        "refers to itself",
    ),
    "pattern in itself": (svg(f'<g fill="url(#p)">{TILE}{square("")}</g>'), "refers to itself"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_refused(name):
    data, message = REFUSED[name]
    with pytest.raises(AtlasError, match=message):
        picture(data)


def test_no_file_is_read_for_a_reference_that_leads_nowhere(cli):
    Path("#gone").write_bytes(saved(flat(RED, (8, 8)), "PNG"))
    data = svg('<filter id="f"><feImage href="#gone"/></filter>' + square('filter="url(#f)"'))
    assert picture(data).getbbox() is None


def test_a_sheet_that_is_too_large_at_a_scale_is_refused(refused):
    files = {"a_strip100.svg": svg(SQUARE, 'width="800" height="8"')}
    assert "at this scale, the image is 25600x256 px" in refused(files, "--read svg --scale 32")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on the address space")
def test_running_out_of_memory_names_the_file_and_spares_the_other_atlases(tmp_path):
    files = {"a/huge.svg": svg(SQUARE, 'width="16384" height="16384"'), "b/small.svg": svg(SQUARE)}
    save(tmp_path / "art", files)
    done = run("build", "art", "-o", "out", "--each", "--read", "svg", cwd=tmp_path, ulimit="-v 900000")
    assert done.returncode == 2 and "huge.svg: there is not enough memory" in done.stderr
    assert list(Packed(tmp_path / "out/b.json").frames) == ["small.svg"]


def test_a_large_picture_is_drawn_like_a_small_one():
    large = picture(svg(SQUARE, 'width="2048" height="1024"'))
    assert (large.size, large.getbbox(), large.getpixel((7, 7))) == ((2048, 1024), (0, 0, 8, 8), RED)
