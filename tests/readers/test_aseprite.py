import random
import struct
import zlib

import pytest

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import Header, Layer, Tag, read_header, read_steps
from tests.readers.builders import (
    BLUE,
    CLEAR,
    DIAGONAL_FLIP,
    GREEN,
    RED,
    WHITE,
    X_FLIP,
    Y_FLIP,
    ase_cel,
    ase_cel_chunk,
    ase_layer,
    ase_link,
    ase_old_palette,
    ase_palette,
    ase_tag,
    ase_tags,
    ase_tilemap,
    ase_tileset,
    aseprite,
    read_rows,
    read_visible_rows,
)

HIDDEN, BACKGROUND, REFERENCE = 0, 1 | 8, 1 | 64
COMPOSED_GROUPS = 3
MULTIPLY, UNKNOWN_BLEND = 1, 40
TILES = [[[WHITE, WHITE], [WHITE, WHITE]], [[RED, GREEN], [BLUE, WHITE]]]


def flattened(size, *chunks, **options):
    return read_visible_rows(aseprite(size, [chunks], **options))[0]


def one_pixel(*chunks, **options):
    return flattened((1, 1), *chunks, **options)[0][0]


@pytest.mark.parametrize("compressed", [False, True])
def test_cels_are_placed_and_clipped(compressed):
    cel = ase_cel([[RED] * 3, [RED, GREEN, BLUE], [RED] * 3], compressed, at=(-1, -1))
    assert flattened((3, 1), ase_layer(), cel) == [[GREEN, BLUE, CLEAR]]
    assert one_pixel(ase_layer(), ase_cel([[RED]], compressed, at=(1, 0))) == CLEAR


def test_hidden_and_reference_layers_are_left_out_whatever_their_blend_mode():
    layers = [
        ase_layer(),
        ase_layer(flags=HIDDEN, blend=UNKNOWN_BLEND),
        ase_layer(flags=REFERENCE),
        ase_layer(flags=HIDDEN, group=True),
        ase_layer(group=True, depth=1),
        ase_layer(depth=2, blend=UNKNOWN_BLEND),
        ase_layer(),
    ]
    cels = [ase_cel([[RED, RED]], layer=n) for n in (1, 2, 5)]
    shown = ase_cel([[GREEN]]), ase_cel([[BLUE]], layer=6, at=(1, 0))
    assert flattened((2, 1), *layers, *cels, *shown) == [[GREEN, BLUE]]


@pytest.mark.parametrize(("flags", "alpha"), [(0, 128), (1, 64)])
def test_layer_opacity_counts_where_the_file_says_so(flags, alpha):
    assert one_pixel(ase_layer(opacity=128), ase_cel([[RED]], opacity=128), flags=flags) == (255, 0, 0, alpha)


@pytest.mark.parametrize(("flags", "pixel"), [(1, BLUE), (COMPOSED_GROUPS, (0, 0, 255, 128))])
def test_a_group_s_opacity_applies_to_its_layers_together(flags, pixel):
    layers = ase_layer(group=True, opacity=128), ase_layer(depth=1), ase_layer(depth=1)
    assert one_pixel(*layers, ase_cel([[RED]], layer=1), ase_cel([[BLUE]], layer=2), flags=flags) == pixel


@pytest.mark.parametrize(
    ("flags", "group_mode", "layer_mode", "red"),
    [(1, 0, MULTIPLY, 39), (1, MULTIPLY, 0, 50), (3, 0, MULTIPLY, 50), (3, MULTIPLY, 0, 39)],
)
def test_a_composed_group_keeps_its_layers_from_what_is_below(flags, group_mode, layer_mode, red):
    layers = ase_layer(), ase_layer(group=True, blend=group_mode), ase_layer(depth=1, blend=layer_mode)
    cels = ase_cel([[(200, 0, 0, 255)]]), ase_cel([[(50, 0, 0, 255)]], layer=2)
    assert one_pixel(*layers, *cels, flags=flags) == (red, 0, 0, 255)


@pytest.mark.parametrize(("z_index", "top"), [(0, BLUE), (1, BLUE), (2, RED), (9, RED)])
def test_a_z_index_counts_hidden_layers_and_wins_ties(z_index, top):
    layers = ase_layer(), ase_layer(flags=HIDDEN), ase_layer()
    assert one_pixel(*layers, ase_cel([[RED]], z_index=z_index), ase_cel([[BLUE]], layer=2)) == top


def test_nothing_goes_behind_the_background():
    layers = ase_layer(flags=BACKGROUND), ase_layer()
    assert one_pixel(*layers, ase_cel([[RED]]), ase_cel([[BLUE]], layer=1, z_index=-5)) == BLUE


def test_a_linked_cel_repeats_an_earlier_one():
    data = aseprite(
        (1, 1), [[ase_layer(), ase_cel([[RED]])], [], [ase_link(0)]], durations=[70, 0, 5], speed=40
    )
    assert read_rows(data) == [[[RED]], [[CLEAR]], [[RED]]]
    assert read_header(data) == Header(1, 1, 3, (70, 40, 5), layers=(Layer("Layer", visible=True),))


def test_grey():
    assert one_pixel(ase_layer(), ase_cel([[(90, 30)]]), depth=16) == (90, 90, 90, 30)


@pytest.mark.parametrize(("flags", "keyed"), [(1, CLEAR), (BACKGROUND, GREEN)])
def test_the_transparent_index_is_a_colour_only_in_a_background(flags, keyed):
    chunks = ase_palette([RED, GREEN, (1, 2, 3, 4)]), ase_layer(flags=flags), ase_cel([[0, 1]])
    assert flattened((2, 1), *chunks, depth=8, clear_index=1) == [[RED, keyed]]


@pytest.mark.parametrize(
    ("palettes", "pixel"),
    [
        ([ase_old_palette([RED, (63, 32, 0)])], (63, 32, 0, 255)),
        ([ase_old_palette([RED, (63, 32, 0)], six_bits=True)], (255, 130, 0, 255)),
        ([ase_palette([RED, (1, 2, 3, 4)]), ase_old_palette([RED, GREEN])], (1, 2, 3, 4)),
    ],
    ids=["old", "six bits", "new wins"],
)
def test_palette_chunks(palettes, pixel):
    assert one_pixel(*palettes, ase_layer(), ase_cel([[1]]), depth=8) == pixel


def test_a_palette_may_change_between_frames():
    frames = [[ase_palette([RED, GREEN]), ase_layer(), ase_cel([[1]])], [ase_palette([BLUE], 1), ase_link(0)]]
    assert read_rows(aseprite((1, 1), frames, depth=8)) == [[[GREEN]], [[BLUE]]]


@pytest.mark.parametrize(
    ("tile", "rows"),
    [
        (1, [[RED, GREEN], [BLUE, WHITE]]),
        (1 | X_FLIP, [[GREEN, RED], [WHITE, BLUE]]),
        (1 | Y_FLIP, [[BLUE, WHITE], [RED, GREEN]]),
        (1 | DIAGONAL_FLIP, [[RED, BLUE], [GREEN, WHITE]]),
        (1 | DIAGONAL_FLIP | X_FLIP, [[BLUE, RED], [WHITE, GREEN]]),
        (0, [[CLEAR] * 2] * 2),
        (7, [[CLEAR] * 2] * 2),
    ],
)
def test_tiles_and_their_flips(tile, rows):
    assert flattened((2, 2), ase_tileset(TILES), ase_layer(tileset=0), ase_tilemap([[tile]])) == rows


def test_a_tilemap_is_clipped_inside_a_tile():
    tilemap = ase_tilemap([[0, 0, 0, 0], [0, 1, 1 | Y_FLIP, 1]], at=(-3, -3))
    assert flattened((2, 1), ase_tileset(TILES, 5), ase_layer(tileset=5), tilemap) == [[WHITE, RED]]


def over(below, above, mixed, opacity):
    """The arithmetic of a layer, pixel by pixel."""
    alpha_above = round(above[3] * opacity / 255)
    overlap = round(below[3] * alpha_above / 255)
    alpha = below[3] + alpha_above - overlap
    if not alpha:
        return CLEAR
    colors = []
    for under, plain, blended in zip(below[:3], above, mixed, strict=False):
        plain, blended = (under + int((n - under) * alpha_above / alpha) for n in (plain, blended))
        for weight in (below[3], overlap):
            product = (blended - plain) * weight + 128
            plain += (product + (product >> 8)) >> 8
        colors.append(plain)
    return (*colors, alpha)


@pytest.mark.parametrize("opacity", [255, 100])
@pytest.mark.parametrize(("mode", "mix"), [(0, lambda _, above: above), (4, min)], ids=["normal", "darken"])
def test_partial_alpha_rounds_as_in_aseprite(mode, mix, opacity):
    rng = random.Random(2)
    below, above = (
        [(*rng.randbytes(3), rng.choice([0, 255, rng.randrange(256)])) for _ in range(500)] for _ in range(2)
    )
    layers = ase_layer(), ase_layer(blend=mode, opacity=opacity)
    (row,) = flattened((500, 1), *layers, ase_cel([below]), ase_cel([above], layer=1))
    assert row == [over(b, a, map(mix, b, a), opacity) for b, a in zip(below, above, strict=True)]


@pytest.mark.parametrize(
    ("mode", "color"),
    [
        (1, (78, 47, 0)),  # multiply
        (2, (222, 213, 255)),  # screen
        (3, (188, 94, 0)),  # overlay
        (4, (100, 60, 0)),  # darken
        (5, (200, 200, 255)),  # lighten
        (6, (255, 255, 0)),  # color dodge
        (7, (115, 6, 0)),  # color burn
        (8, (157, 171, 255)),  # hard light
        (9, (191, 96, 0)),  # soft light
        (10, (100, 140, 255)),  # difference
        (11, (144, 166, 255)),  # exclusion
        (12, (0, 125, 194)),  # hue
        (13, (176, 67, 21)),  # saturation
        (14, (19, 119, 174)),  # color
        (15, (255, 149, 104)),  # luminosity
        (16, (255, 255, 255)),  # addition
        (17, (100, 0, 0)),  # subtract
        (18, (255, 77, 0)),  # divide
    ],
)
def test_blend_modes(mode, color):
    cels = ase_cel([[(200, 60, 0, 255)]]), ase_cel([[(100, 200, 255, 255)]], layer=1)
    assert one_pixel(ase_layer(), ase_layer(blend=mode), *cels) == (*color, 255)


def test_a_large_cel_is_drawn_whole():
    body = struct.pack("<HH", 1100, 1000) + zlib.compress(bytes(RED) * 1100 * 1000, 1)
    (picture,) = read_steps(aseprite((1100, 1001), [[ase_layer(), ase_cel_chunk(2, body, at=(0, 1))]]))
    assert (picture.getbbox(), sorted(picture.getcolors())) == (
        (0, 1, 1100, 1001),
        [(1100, CLEAR), (1_100_000, RED)],
    )


@pytest.mark.parametrize(
    ("direction", "repeat", "steps"),
    [
        ("forward", 0, (1, 2, 3)),
        ("reverse", 0, (3, 2, 1)),
        ("pingpong", 0, (1, 2, 3, 2)),
        ("pingpong_reverse", 0, (3, 2, 1, 2)),
        ("forward", 1, (1, 2, 3)),
        ("reverse", 2, (3, 2, 1, 3, 2, 1)),
        ("pingpong", 1, (1, 2, 3)),
        ("pingpong", 2, (1, 2, 3, 2, 1)),
        ("pingpong_reverse", 3, (3, 2, 1, 2, 3, 2, 1)),
    ],
)
def test_tags_are_unrolled(direction, repeat, steps):
    data = aseprite((1, 1), [[ase_tags(ase_tag("épée", 1, 3, direction, repeat))], [], [], [], []])
    assert read_header(data).tags == (Tag("épée", steps, loops=repeat == 0),)


def test_tags_play_only_frames_that_exist():
    tags = ase_tags(ase_tag("long", 0, 9, "pingpong"), ase_tag("gone", 5, 9))
    assert read_header(aseprite((1, 1), [[tags]])) == Header(1, 1, tags=(Tag("long", (0,), True),))


def cel_claiming(width, height, stream=b""):
    return ase_cel_chunk(2, struct.pack("<HH", width, height) + stream)


REFUSED_FROM_THE_HEADER = {
    "no tileset": [[ase_layer(tileset=3), ase_tilemap([[1]])]],
    "links to frame 1": [[ase_layer(), ase_link(1)]],
    "a cel is on layer 0": [[ase_cel([[RED]])]],
    "group that is not there": [[ase_layer(), ase_layer(depth=1)]],
    "nested over the limit of 64": [[ase_layer(group=True, depth=depth) for depth in range(66)]],
    "65535x2 px, over the limit": [[ase_layer(), cel_claiming(65535, 2)]],
    "beyond the canvas": [[ase_layer(), cel_claiming(16384, 16384)], *[[ase_link(0)]] * 8],
    "tilesets have 4,000,000,000": [
        [ase_tileset(TILES, count=10**9), ase_layer(tileset=0), ase_tilemap([[1]])]
    ],
    "9,000,000 tiles": [[ase_tileset(TILES), ase_layer(tileset=0), ase_tilemap([[1]], size=(3000, 3000))]],
    "plays 65,535 frames": [[ase_tags(ase_tag("spin", 0, 0, repeat=65535))]],
    "limit of 200,000 frames": [[ase_tags(*[ase_tag("spin", 0, 0, repeat=10_000)] * 21)]],
}


@pytest.mark.parametrize("message", REFUSED_FROM_THE_HEADER)
def test_refusals_come_from_the_header(message):
    with pytest.raises(AtlasError, match=message):
        read_header(aseprite((1, 1), REFUSED_FROM_THE_HEADER[message]))


@pytest.mark.parametrize(
    ("chunks", "message"),
    [
        ([ase_layer("New", blend=UNKNOWN_BLEND)], '"New" uses the blend mode number 40'),
        ([ase_layer("Photo", flags=REFERENCE)], '"Photo" is a reference layer'),
        ([ase_tileset(TILES, flags=1), ase_layer(tileset=0), ase_tilemap([[1]])], "kept in another file"),
    ],
)
def test_a_layer_that_cannot_be_drawn_is_only_refused_when_it_is_chosen(chunks, message):
    data = aseprite((1, 1), [[*chunks, ase_layer(), ase_cel([[RED]], layer=1)]])
    assert len(read_header(data).layers) == 2
    assert next(read_steps(data, frozenset({1}))).getpixel((0, 0)) == RED
    with pytest.raises(AtlasError, match=message):
        next(read_steps(data, frozenset({0, 1})))


@pytest.mark.parametrize(
    ("stream", "message"),
    [
        (zlib.compress(bytes(4)), "has 4 of its 8 bytes"),
        (zlib.compress(bytes(10**6)), "more than its 8 bytes"),
        (zlib.compress(bytes(8))[:-1] + b"?", "cannot be inflated"),
    ],
    ids=["short", "bomb", "checksum"],
)
def test_a_cel_must_hold_just_its_pixels(stream, message):
    with pytest.raises(AtlasError, match=message):
        one_pixel(ase_layer(), cel_claiming(1, 2, stream))
