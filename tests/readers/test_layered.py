"""PSD, OpenRaster and Krita files: the merged picture, composed layers, and what is refused."""

import struct
import tracemalloc
import zipfile

import pytest
from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import read_header, read_steps
from tests.readers import layered_builders as make
from tests.readers.builders import BLACK, BLUE, CLEAR, GREEN, RED, WHITE, picture_of, png_file, rows_of
from tests.readers.layered_builders import Layer, archive, flat, kra, ora, ora_members, psd
from tests.support import noise, visible

pytestmark = pytest.mark.filterwarnings("error")

BOTH = pytest.mark.parametrize("kind", ["psd", "ora"])
EVERY_LAYER = '[[files]]\nmatch = "**"\nlayers = ["*"]'


def layered(kind, layers, size=(1, 1)):
    """Without a merged picture."""
    return psd(flat(WHITE, size), layers, is_real=False) if kind == "psd" else ora(size, layers)


def picture(kind, data, layers=None):
    return next(read_steps(data, layers and frozenset(layers), file_name=f"a.{kind}"))


def row(kind, layers, width=1):
    return rows_of(picture(kind, layered(kind, layers, (width, 1))))[0]


@pytest.mark.parametrize("kind", ["psd", "ora", "kra"])
def test_without_layer_rules_the_merged_picture_is_packed(pack, kind):
    merged, layers = noise(5, 3), [Layer("a", flat(RED), mode="diss" if kind == "psd" else "other:mode")]
    data = {"psd": psd(merged, layers), "ora": ora((5, 3), layers, merged), "kra": kra(merged)}[kind]
    assert visible(pack({f"a.{kind}": data}, f"--read {kind} --strict").picture(f"a.{kind}")) == visible(
        merged
    )


@pytest.mark.parametrize("depth", [8, 16])
@pytest.mark.parametrize("compression", [make.RAW, make.RLE, make.ZIP, make.PREDICTED])
def test_every_psd_encoding(compression, depth):
    merged, layer = noise(5, 3), noise(5, 3, 1, opaque=False)
    data = psd(merged, [Layer("a", layer)], compression=compression, depth=depth)
    assert (picture("psd", data), picture("psd", data, {0})) == (merged, layer)


def test_grey_and_indexed_psd_files():
    values = Image.frombytes("L", (2, 1), b"\1\2")
    assert rows_of(picture("psd", psd(values, mode=make.GREY))) == [[(1, 1, 1, 255), (2, 2, 2, 255)]]
    palette = b"".join(bytes([0, value, 9]).ljust(256, b"\0") for value in (10, 20, 30))
    data = psd(values, mode=make.INDEXED, palette=palette, resources=[(1047, b"\0\2")])
    assert rows_of(picture("psd", data)) == [[(10, 20, 30, 255), (9, 9, 9, 0)]]


def test_the_white_under_a_merged_psd_is_removed_where_it_is_there():
    layers = [Layer("a", flat(RED))]
    on_white = picture_of([[(255, 127, 127, 128), (255, 255, 255, 0), BLUE]])
    assert rows_of(picture("psd", psd(on_white, layers))) == [[(255, 0, 0, 128), CLEAR, BLUE]]
    plain = picture_of([[(255, 0, 0, 128), (200, 200, 200, 128)]])
    assert picture("psd", psd(plain, layers)) == plain


def test_a_saved_selection_is_not_transparency():
    data = psd(flat((1, 2, 3, 0)), resources=[(1053, struct.pack(">I", 4))])
    assert rows_of(picture("psd", data)) == [[(1, 2, 3, 255)]]


@pytest.mark.parametrize(
    ("merged", "is_real"),
    [
        (flat(WHITE, (2, 1)), False),
        (flat(BLACK, (2, 1)), None),
        (picture_of([[RED, WHITE]]).convert("RGB"), None),
    ],
    ids=["declared blank", "silent blank", "flattened on white"],
)
def test_a_psd_without_a_real_merged_picture_is_composed(merged, is_real):
    layers = [Layer("a", flat(RED)), Layer("b", flat(BLUE), hidden=True)]
    assert rows_of(picture("psd", psd(merged, layers, is_real=is_real))) == [[RED, CLEAR]]


def test_a_psd_that_has_neither_says_how_to_save_it(refused):
    data = layered("psd", [Layer("glow", flat(RED), blocks=(make.psd_effects(True),))])
    error = refused({"a.psd": data}, "--read psd")
    assert "Maximize compatibility" in error and 'a.psd: layer "glow" has layer effects' in error


def test_a_merged_picture_that_gimp_cropped_is_put_in_its_place():
    data = ora((3, 1), [Layer("a", flat(RED), at=(1, 0))], flat(GREEN))
    assert rows_of(picture("ora", data)) == [[CLEAR, GREEN, CLEAR]]


@BOTH
def test_layer_rules(pack, kind):
    hat = [Layer("brim", flat(GREEN), at=(1, 0)), Layer("plüme", flat(BLUE), at=(2, 0), hidden=True)]
    layers = [Layer("body", flat(RED, (2, 3)), at=(-1, -1)), Layer("hat", hat)]
    files, name = {f"hero.{kind}": layered(kind, layers, (3, 1))}, f"hero.{kind}"

    def packed(rule):
        return pack(files, f"--read {kind} --strict --alpha clear", f'[[files]]\nmatch = "**"\n{rule}')

    assert rows_of(packed('skip_layers = ["body"]').picture(name)) == [[CLEAR, GREEN, CLEAR]]
    assert rows_of(packed('layers = ["body", "hat/plüme"]').picture(name)) == [[RED, CLEAR, BLUE]]
    split = packed("split_layers = true")
    assert {key[0]: rows_of(split.picture(*split.played(*key)))[0] for key in split.sequences} == {
        "hero/body": [RED, CLEAR, CLEAR],
        "hero/hat": [CLEAR, GREEN, CLEAR],
    }


@BOTH
def test_normal_layers_compose_as_in_pillow(kind):
    below, above = (noise(9, 7, seed, opaque=False) for seed in (1, 2))
    drawn = picture(kind, layered(kind, [Layer("a", below), Layer("b", above)], (9, 7)))
    expected = Image.alpha_composite(below, above)
    assert max(abs(a - b) for a, b in zip(drawn.tobytes(), expected.tobytes(), strict=True)) <= 1


# (51, 102, 204) below and (204, 153, 51) above, worked out from the W3C's and Adobe's formulas.
@pytest.mark.parametrize(
    ("psd_mode", "ora_mode", "expected"),
    [
        ("mul ", "multiply", (41, 61, 41)),
        ("scrn", "screen", (214, 194, 214)),
        ("over", "overlay", (82, 122, 173)),
        ("dark", "darken", (51, 102, 51)),
        ("lite", "lighten", (204, 153, 204)),
        ("div ", "color-dodge", (255, 255, 255)),
        ("idiv", "color-burn", (0, 0, 0)),
        ("hLit", "hard-light", (173, 133, 82)),
        ("sLit", "soft-light", (89, 114, 180)),
        ("diff", "difference", (153, 51, 153)),
        ("lddg", "plus", (255, 255, 255)),
        ("hue ", "hue", (141, 94, 0)),
        ("sat ", "saturation", (51, 102, 204)),
        ("colr", "color", (141, 94, 0)),
        ("lum ", "luminosity", (114, 161, 255)),
    ],
)
def test_blend_modes(psd_mode, ora_mode, expected):
    for kind, mode in (("psd", psd_mode), ("ora", f"svg:{ora_mode}")):
        above = Layer("b", flat((204, 153, 51, 255), (2, 1)), mode=mode)
        mixed, alone = row(kind, [Layer("a", flat((51, 102, 204, 255))), above], 2)
        assert mixed == pytest.approx((*expected, 255), abs=1)
        assert alone == (204, 153, 51, 255)


@pytest.mark.parametrize(
    ("layer", "expected"),
    [
        ({"mode": "svg:dst-out"}, [CLEAR, RED, CLEAR]),
        ({"mode": "svg:dst-in"}, [RED, CLEAR, CLEAR]),
        (
            {"attributes": 'alpha-preserve="true"', "at": (1, 0), "content": flat(BLUE, (2, 1))},
            [RED, BLUE, CLEAR],
        ),
    ],
)
def test_openraster_operators(layer, expected):
    layers = [Layer("a", flat(RED, (2, 1))), Layer("b", flat(BLUE))._replace(**layer)]
    assert [pixel if pixel[3] else CLEAR for pixel in row("ora", layers, 3)] == expected


@BOTH
def test_a_group_is_isolated_unless_it_passes_through(kind):
    multiply, isolated, through = {
        "psd": ("mul ", {"mode": "norm"}, {}),
        "ora": ("svg:multiply", {}, {"attributes": 'isolation="auto"'}),
    }[kind]
    below, inside = Layer("a", flat(RED)), [Layer("b", flat(BLUE), mode=multiply)]
    assert row(kind, [below, Layer("g", inside, **isolated)]) == [BLUE]
    assert row(kind, [below, Layer("g", inside, **through)]) == [BLACK]
    assert row(kind, [Layer("g", [below, Layer("c", flat(BLUE))], opacity=51, **through)]) == [
        (0, 0, 255, 51)
    ]


def test_psd_masks_and_fill():
    mask = Image.frombytes("L", (2, 1), b"\xff\x33")
    layer = Layer("a", flat(RED, (3, 1)))
    for masked in (layer._replace(mask=mask), Layer("g", [layer], mask=mask)):
        assert [pixel[3] for pixel in row("psd", [masked], 3)] == [255, 51, 0]
    assert row("psd", [layer._replace(blocks=((b"iOpa", b"\x33"),))]) == [(255, 0, 0, 51)]


def test_a_clipped_layer_keeps_the_shape_of_its_base():
    base, shade = Layer("a", picture_of([[(255, 0, 0, 51)]])), Layer("b", flat(BLUE, (2, 1)), clipped=True)
    data = layered("psd", [base, shade], (2, 1))
    for choice in (None, {1}):
        assert rows_of(picture("psd", data, choice)) == [[(0, 0, 255, 51), CLEAR]]
    assert rows_of(picture("psd", data, {0})) == [[(255, 0, 0, 51), CLEAR]]
    assert row("psd", [base._replace(hidden=True), shade]) == [CLEAR]


@pytest.mark.parametrize(("grey", "alone"), [(127, 204), (187, 231)], ids=["sRGB", "linear light"])
def test_openraster_layers_blend_as_the_merged_picture_shows(grey, alone):
    half, fifth = Layer("half", flat((0, 0, 0, 128))), Layer("fifth", flat((0, 0, 0, 51)), hidden=True)
    data = ora((1, 1), [Layer("paper", flat(WHITE)), half, fifth], flat((grey, grey, grey, 255)))
    assert rows_of(picture("ora", data, {0, 2})) == [[(alone, alone, alone, 255)]]


def test_an_openraster_layer_that_the_program_drew_differently_is_refused():
    data = ora((2, 1), [Layer("a", flat(RED, (2, 1))), Layer("b", flat(BLUE))], picture_of([[GREEN, RED]]))
    with pytest.raises(AtlasError, match='layer "b" looks different'):
        picture("ora", data, {0, 1})
    assert rows_of(picture("ora", data, {0})) == [[RED, RED]]


@pytest.mark.parametrize(
    ("kind", "changes", "reason"),
    [
        ("psd", {"blocks": (make.psd_effects(True),)}, "has layer effects"),
        ("psd", {"blocks": ((b"nvrt", b""),)}, "is an adjustment layer"),
        ("psd", {"blocks": ((b"knko", b"\1"),)}, "uses advanced blending"),
        ("psd", {"blocks": ((b"iOpa", b"\x33"),), "mode": "lddg"}, "uses advanced blending"),
        ("psd", {"blocks": ((b"vmsk", struct.pack(">II", 3, 0)),)}, "has a vector mask"),
        ("psd", {"blocks": ((b"SoCo", b""),), "content": None}, "is a fill or a shape"),
        ("psd", {"mode": "diss"}, "uses the blend mode dissolve"),
        ("ora", {"mode": "krita:burn"}, "uses the blend mode krita:burn"),
    ],
)
def test_a_layer_that_cannot_be_drawn_is_named_unless_it_is_left_out(pack, refused, kind, changes, reason):
    odd = Layer("odd", flat(BLUE))._replace(**changes)
    files = {f"a.{kind}": layered(kind, [Layer("a", flat(RED)), Layer("g", [odd])])}
    assert f'a.{kind}: layer "g/odd" {reason}' in refused(files, f"--read {kind}", EVERY_LAYER)
    packed = pack(files, f"--read {kind}", EVERY_LAYER + '\nskip_layers = ["g/odd"]')
    assert rows_of(packed.picture(f"a.{kind}")) == [[RED]]


def test_effects_that_are_switched_off_do_not_count():
    assert row("psd", [Layer("a", flat(RED), blocks=(make.psd_effects(False),))]) == [RED]


def test_other_colour_modes_are_refused(refused):
    assert "8-bit LAB colour mode" in refused({"a.psd": psd(flat(RED), mode=make.LAB)}, "--read psd")


@pytest.mark.parametrize("rule", ['layers = ["a"]', 'skip_layers = ["a"]', "split_layers = true"])
def test_krita_refuses_layer_rules(refused, rule):
    error = refused({"a.kra": kra(flat(RED))}, "--read kra", f'[[files]]\nmatch = "**"\n{rule}')
    assert "do not work on a Krita file" in error and "OpenRaster" in error


def test_the_mimetype_need_not_come_first():
    members = ora_members((1, 1), [Layer("a", flat(RED))])
    assert rows_of(picture("ora", archive(dict(reversed(members.items()))))) == [[RED]]


def nested(depth, content):
    return content if depth == 0 else [Layer("g", nested(depth - 1, content))]


def with_size(data, old, new):
    assert data.count(struct.pack(">2i", *old)) == 1
    return data.replace(struct.pack(">2i", *old), struct.pack(">2i", *new))


LARGEST = png_file((16384, 16384))
PADDED = png_file((1, 1)) + bytes(17 << 20)
OVER_A_LIMIT = {
    "psd canvas": (lambda: with_size(psd(noise(7, 5)), (5, 7), (5, 16385)), "16385x5 px, over the limit"),
    "psd layer": (
        lambda: with_size(layered("psd", [Layer("a", noise(7, 5))]), (5, 7), (30000, 30000)),
        'layer "a" is 30000x30000 px',
    ),
    "psd nesting": (lambda: layered("psd", nested(65, [])), "nested over the limit of 64"),
    "ora canvas": (lambda: ora((16385, 1), []), "16385x1 px, over the limit"),
    "ora nesting": (lambda: layered("ora", nested(65, [])), "nested over the limit of 64"),
    "ora layers": (lambda: layered("ora", [Layer("a", LARGEST)] * 8), "its layers have"),
    "ora groups": (lambda: ora((16384, 16384), nested(2, [Layer("a", LARGEST)])), "pixels at once"),
    "ora text": (lambda: archive({"stack.xml": bytes(17 << 20)}), "stack.xml in it would unpack to"),
    "ora bzip2": (lambda: archive({"stack.xml": "<a/>"}, zipfile.ZIP_BZIP2), "ZIP compression method"),
    "kra canvas": (lambda: kra(png_file((16385, 1))), "16385x1 px, over the limit"),
    "kra padding": (lambda: kra(PADDED), "mergedimage.png in it would unpack to"),
}


@pytest.mark.parametrize("name", OVER_A_LIMIT)
def test_limits_apply_before_the_memory_is_taken(name):
    make_file, message = OVER_A_LIMIT[name]
    data, kind = make_file(), name[:3]
    read_header(layered("psd", []), "a.psd"), read_header(layered("ora", []), "a.ora")  # for their imports
    tracemalloc.start()
    try:
        with pytest.raises(AtlasError, match=message):
            picture(kind, data)
        assert tracemalloc.get_traced_memory()[1] < 4 << 20
    finally:
        tracemalloc.stop()


@BOTH
def test_a_colour_key_applies_to_composed_layers(pack, kind):
    data = layered(kind, [Layer("a", flat(GREEN, (2, 1))), Layer("b", flat(RED), at=(1, 0))], (2, 1))
    packed = pack({f"a.{kind}": data}, f"--read {kind} --color-key corner")
    assert rows_of(packed.picture(f"a.{kind}")) == [[CLEAR, RED]]
