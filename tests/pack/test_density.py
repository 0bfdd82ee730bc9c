"""The packer by itself, on seeded sizes. Raise a floor when the packer improves."""

import random

import pytest

from atlaspack.pack.classic import SLOW_FROM
from atlaspack.pack.problem import BEST, FAST, NORMAL, PageRules, Problem, Solution, area_of
from atlaspack.pack.solve import solve
from atlaspack.pack.verify import fault_in
from atlaspack.util.geometry import Size
from atlaspack.util.progress import SILENT
from tests.support import noise


def animations(count, seed=0):
    """Runs of frames of about one size, as characters have."""
    chance, sizes, bonds = random.Random(seed), [], []
    while len(sizes) < count:
        w, h, length = chance.randint(20, 90), chance.randint(20, 90), chance.randint(1, 8)
        bonds.append(list(range(len(sizes), len(sizes) + length)))
        sizes += [(w + chance.randint(-6, 6), h + chance.randint(-3, 3)) for _ in range(length)]
    return sizes, [bonds]


def scattered(count, seed=0):
    chance = random.Random(seed)
    return [(chance.randint(6, 100), chance.randint(6, 100)) for _ in range(count)], []


def with_giants(count, seed=0):
    return [(900, 700), (640, 480), (1200, 40), (30, 1000), *scattered(count, seed)[0]], []


def solved(art, effort=NORMAL, side=4096, rotate=False, **shape):
    sizes, bonds = art
    cells, shapes = [(w, h, rotate) for w, h in sizes], PageRules(Size(side, side), **shape)
    problem = Problem(cells, list(range(len(cells))), bonds, shapes, False, "auto", effort)
    solution = solve(problem, 1, SILENT)
    assert fault_in(problem, solution) is None
    return problem, solution


def area(solution):
    return sum(page.area for page in solution.pages)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("art", "count", "floor"),
    [
        (animations, 300, 0.975),
        (scattered, 300, 0.975),
        (with_giants, 300, 0.975),
        (animations, 1200, 0.985),
        (scattered, 1200, 0.985),
        (animations, 4000, 0.985),
    ],
)
def test_fill(art, count, floor, seed):
    problem, solution = solved(art(count, seed))
    assert area_of(problem.sizes) / area(solution) >= floor
    assert max(solution.pages[0]) <= 3 * min(solution.pages[0])


@pytest.mark.parametrize("art", [animations, scattered])
def test_all_pages_but_the_last_are_full(art):
    problem, solution = solved(art(5000), side=2048)
    assert len(solution.pages) == -(-area_of(problem.sizes) // 2048**2)
    for number, page in enumerate(solution.pages[:-1]):
        cells = [cell for cell, spot in zip(problem.sizes, solution.spots, strict=True) if spot[0] == number]
        assert area_of(cells) / page.area >= 0.985


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("shape", [{}, {"side": 200}, {"power_of_two": True}, {"square": True}])
def test_turns_and_effort_never_cost_area(seed, shape):
    art = animations(3 + 2 * seed, seed)
    efforts = (FAST, NORMAL, BEST) if seed < 3 else (FAST, NORMAL)
    upright, turned = ([area(solved(art, e, rotate=r, **shape)[1]) for e in efforts] for r in (False, True))
    assert upright == sorted(upright, reverse=True)
    assert turned == sorted(turned, reverse=True)
    assert all(with_turns <= without for with_turns, without in zip(turned, upright, strict=True))


@pytest.mark.parametrize(("count", "page"), [(16, (64, 64)), (64, (128, 128)), (400, (320, 320))])
@pytest.mark.parametrize("shape", [{}, {"square": True}, {"multiple": 16}])
def test_equal_tiles_make_a_square(count, page, shape):
    assert solved(([(16, 16)] * count, []), **shape)[1].pages == [page]


@pytest.mark.parametrize(
    ("spots", "said"),
    [
        ([(0, 0, 0, False)], "places 1 of 2"),
        ([(0, 0, 0, False), (0, 3, 1, False)], "overlap"),
        ([(0, 0, 0, False), (0, 0, 0, False)], "overlap"),
        ([(0, 0, 0, False), (0, 5, 0, False)], "outside"),
        ([(0, 0, 0, False), (1, 4, 0, False)], "outside"),
        ([(0, 0, 0, False), (0, 4, 0, True)], "upright"),
    ],
)
def test_a_bad_layout_is_caught(spots, said):
    problem = Problem([(4, 2, False)] * 2, [0, 1], [], PageRules(Size(8, 8)), False, "auto", NORMAL)
    assert said in fault_in(problem, Solution([Size(8, 8)], spots))


def test_a_bad_layout_is_never_drawn(refused, monkeypatch):
    monkeypatch.setattr(
        "atlaspack.building.layout.solve", lambda *_: Solution([Size(9, 9)], [(0, 0, 0, False)] * 2)
    )
    assert "two frames overlap" in refused({"a.png": noise(4, 4), "b.png": noise(4, 4, 1)})


def test_the_grid_is_in_order_and_shares_nothing(pack):
    files = {f"f{n}.png": noise(4, 4, margins=(n % 2, 0, 2 - n % 2, 2)) for n in (1, 2, 3, 10)}
    packed = pack(files, "--packer grid --padding 1")
    assert [packed.place(name)[1:] for name in files] == [
        (0, 0, 6, 6),
        (7, 0, 6, 6),
        (0, 7, 6, 6),
        (7, 7, 6, 6),
    ]


def test_a_fixed_size_is_kept_on_every_page(pack):
    assert pack({f"{n}.png": noise(30, 30, n) for n in range(3)}, "--size 70x40").sizes == [(70, 40)] * 2


def test_a_slow_packer_is_announced_once(pack, monkeypatch):
    monkeypatch.setitem(SLOW_FROM, "maxrects", 2)
    files = {"a.png": noise(4, 4), "b.png": noise(4, 4, 1)}
    assert pack(files, "--packer maxrects").err.count("[slow-packer]") == 1
    assert not pack(files, "--packer maxrects --allow slow-packer").err
