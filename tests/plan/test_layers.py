import json
import random
from itertools import product

import pytest

from tests.readers.builders import (
    BLUE,
    CLEAR,
    GREEN,
    RED,
    WHITE,
    ase_cel,
    ase_layer,
    ase_tag,
    ase_tags,
    aseprite,
    rows_of,
)
from tests.support import Packed, noise, slow_after

HIDDEN = 0
# Each layer paints one pixel of its own.
LAYERS = {
    "body": ase_layer("body"),
    "gear": ase_layer("gear", group=True),
    "hat": ase_layer("hat", depth=1),
    "cape": ase_layer("cape", depth=1, flags=HIDDEN),
    "notes": ase_layer("notes", group=True, flags=HIDDEN),
    "sketch": ase_layer("sketch", depth=1),
}
PAINTED = ("body", "hat", "cape", "sketch")


def hero(colors=(RED, GREEN, BLUE, WHITE), *, steps=1, tags=()):
    cels = [
        ase_cel([[color]], layer=list(LAYERS).index(name), at=(x, 0))
        for x, (name, color) in enumerate(zip(PAINTED, colors, strict=True))
    ]
    return aseprite((4, 1), [[*LAYERS.values(), ase_tags(*tags), *cels], *[cels] * (steps - 1)])


def rule(keys, match="*.ase"):
    return f'[[files]]\nmatch = "{match}"\n{keys}\n'


def drawn(packed, frame):
    (row,) = rows_of(packed.picture(frame))
    return " ".join(name for name, pixel in zip(PAINTED, row, strict=True) if pixel[3])


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("layers = []", "body hat"),
        ('layers = "*"', "body hat"),
        ('layers = "Gear"', "hat"),
        ('layers = "gear/*"', "hat"),
        ('layers = ["body", "gear/cape"]', "body cape"),
        ('layers = "notes"', "sketch"),
        ('layers = ["*", "notes/sketch"]', "body hat sketch"),
        ('skip_layers = "gear"', "body"),
        ('layers = ["gear", "gear/cape"]\nskip_layers = "**/hat"', "cape"),
    ],
)
def test_layers_are_chosen_and_skipped(pack, keys, expected):
    assert drawn(pack({"hero.ase": hero()}, "--strict", rule(keys)), "hero.ase") == expected


def test_each_top_level_layer_is_a_set(pack):
    files = {"hero.ase": hero(steps=2, tags=[ase_tag("walk_right", 0, 1)]), "ghost.ase": hero()}
    packed = pack(files, "--strict", rule("split_layers = true"))
    assert list(packed.sequences) == [
        ("ghost/body", "Default", "Default"),
        ("ghost/gear", "Default", "Default"),
        ("hero/body", "walk", "right"),
        ("hero/gear", "walk", "right"),
    ]
    assert packed.played("hero/gear", "walk", "right") == ["hero.ase#gear#0", "hero.ase#gear#1"]
    assert (drawn(packed, "hero.ase#body#1"), drawn(packed, "hero.ase#gear#1")) == ("body", "hat")


def test_split_layers_keep_the_same_cells_and_lie_below_the_rule_s_set(pack):
    packed = pack({"hero.ase": hero()}, rules=rule('split_layers = true\nset = "knight"\ngrid.cell = 1'))
    assert packed.played("knight/body", "Default", "Default") == ["hero.ase#body#0", "hero.ase#body#1"]
    assert rows_of(packed.picture(packed.played("knight/gear", "Default", "Default")[-1])) == [[GREEN]]


def test_a_companion_with_the_same_layers_follows_the_rule(pack):
    files = {
        "hero.ase": hero(),
        "hero_n.ase": hero([WHITE] * 4),
        "ghost.ase": hero(),
        "ghost_n.png": noise(4, 1),
    }
    packed = pack(files, "--companion _n --no-trim", rule('layers = "gear/cape"'))
    assert rows_of(packed.picture("hero.ase", "_n")) == [[CLEAR, CLEAR, WHITE, CLEAR]]
    assert packed.picture("ghost.ase", "_n") == noise(4, 1)


def test_a_glob_that_matches_no_layer_of_any_file_is_reported(pack):
    files = {"hero.ase": hero(), "rock.png": noise(2, 2)}
    packed = pack(files, rules=rule('skip_layers = ["gear/hat", "bodyy"]', match="*"))
    assert packed.err.count("[unmatched]") == 1
    assert "skip_layers 'bodyy' matches no layer in hero.ase, rock.png; did you mean 'body'?" in packed.err


def test_rules_that_leave_nothing_to_draw_are_refused(refused):
    errors = refused({"hero.ase": hero()}, rules=rule('layers = "hat"'))
    assert "hero.ase: the rules leave none of its layers to draw" in errors
    assert "'gear/hat', 'gear/cape' (hidden)" in errors


@pytest.mark.parametrize("seed", slow_after(4, range(10)))
def test_any_choice_of_layers_and_tags_gives_those_pixels_in_those_frames(cli, pack, seed):
    chance = random.Random(seed)
    paths = {"body": "body", "hat": "gear/hat", "cape": "gear/cape", "sketch": "notes/sketch"}
    *wanted, skipped = chance.sample(PAINTED, chance.randint(2, 4))
    tags = chance.sample(range(3), chance.randint(1, 3))
    is_split, has_untagged = chance.random() < 0.5, chance.random() < 0.5
    keys = {
        "layers": [paths[name] for name in (*wanted, skipped)],
        "skip_layers": f"**/{skipped}",
        "split_layers": is_split,
        "tags": [f"tag{step}" for step in tags],
        "untagged": has_untagged,
    }
    flags = chance.choice(["", "--rotate --flip", "--source-scale 2 --scale 2 --scale 1", "--pieces 2"])
    files = {"hero.ase": hero(steps=4, tags=[ase_tag(f"tag{step}", step, step) for step in range(3)])}
    packed = pack(
        files, flags, rule("\n".join(f"{key} = {json.dumps(value)}" for key, value in keys.items()))
    )
    if "--scale" in flags:
        packed = Packed("out/atlas@2x.json")
    expected = {}
    for name, step in product(
        [name for name in PAINTED if name in wanted], [*tags, 3] if has_untagged else tags
    ):
        part = f"#{paths[name].split('/')[0]}" if is_split else ""
        expected.setdefault(f"hero.ase{part}#{step}", []).append(name)
    assert {frame: drawn(packed, frame).split() for frame in packed.frames} == expected
    cli(f"check art -o out --full {flags}")
