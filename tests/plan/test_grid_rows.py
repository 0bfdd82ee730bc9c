import pytest
from PIL import Image

from tests.support import noise


def sheet(*rows):
    """In each row, x is a cell with art."""
    picture = Image.new("RGBA", (4 * len(rows[0]), 4 * len(rows)))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            if cell == "x":
                picture.paste(noise(4, 4, (x, y)), (4 * x, 4 * y))
    return {"hero.png": picture}


def grid(keys):
    return f'[[files]]\nmatch = "hero.png"\ngrid = {{ {keys} }}\n'


def cells(packed):
    return {key: [int(name.split("#")[1]) for name in packed.played(*key)] for key in packed.sequences}


@pytest.mark.parametrize("size", ["cell = 4", "columns = 4"])
def test_each_row_is_an_animation_without_its_empty_last_cells(pack, size):
    names = 'animations = ["idle", "walk_left", "die", "die"]'
    packed = pack(sheet("x...", "x.x.", "xxxx", "xx.."), "--strict", grid(f"{size}, {names}"))
    assert cells(packed) == {
        ("hero", "idle", "Default"): [0],
        ("hero", "walk", "left"): [4, 5, 6],
        ("hero", "die", "Default"): [8, 9, 10, 11, 12, 13],
    }
    assert packed.picture("hero.png#6") == noise(4, 4, (2, 1))


def test_empty_rows_at_the_end_need_no_name(pack):
    packed = pack(sheet("xx", "..", ".."), rules=grid('cell = 4, animations = ["go", "gone"]') + 'set = "a"')
    assert cells(packed) == {("a", "go", "Default"): [0, 1], ("a", "gone", "Default"): [2]}


@pytest.mark.parametrize(
    ("names", "message"),
    [('["a"]', "names 1 animation, but the sheet has 2 rows"), ('["a", "b", "c"]', "make 2 rows")],
)
def test_the_names_must_fit_the_rows(refused, names, message):
    assert message in refused(sheet("xx", "x."), rules=grid(f"cell = 4, animations = {names}"))
