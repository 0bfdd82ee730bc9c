"""The packer by itself, on seeded sizes. Raise a floor when the packer improves."""

import random
from math import isqrt
from pathlib import Path

import pytest

from atlaspack.pack.problem import BEST, FAST, NORMAL, PageRules, Problem, Solution, area_of
from atlaspack.pack.search import SearchBudget, StripSearch
from atlaspack.pack.solve import solve
from atlaspack.pack.verify import fault_in
from atlaspack.util.geometry import Size
from atlaspack.util.progress import SILENT
from tests.support import noise, slow_after


def animations(count, seed=0):
    """Runs of frames of about one size, as characters have."""
    chance, sizes, groups = random.Random(seed), [], []
    while len(sizes) < count:
        w, h, length = chance.randint(20, 90), chance.randint(20, 90), chance.randint(1, 8)
        groups.append(list(range(len(sizes), len(sizes) + length)))
        sizes += [(w + chance.randint(-6, 6), h + chance.randint(-3, 3)) for _ in range(length)]
    return sizes, [groups]


def scattered(count, seed=0):
    chance = random.Random(seed)
    return [(chance.randint(6, 100), chance.randint(6, 100)) for _ in range(count)], []


def with_giants(count, seed=0):
    return [(900, 700), (640, 480), (1200, 40), (30, 1000), *scattered(count, seed)[0]], []


def solved(art, effort=NORMAL, side=4096, rotate=False, packer="auto", **options):
    sizes, groups = art
    padded, rules = [(w, h, rotate) for w, h in sizes], PageRules(Size(side, side), **options)
    problem = Problem(padded, list(range(len(padded))), groups, rules, False, packer, effort)
    solution = solve(problem, 1, SILENT)
    assert fault_in(problem, solution) is None
    return problem, solution


def area(solution):
    return sum(page.area for page in solution.pages)


@pytest.mark.parametrize(
    ("art", "count", "floor"),
    slow_after(
        1,
        [
            (animations, 300, 0.977),
            (scattered, 300, 0.983),
            (with_giants, 300, 0.989),
            (animations, 1200, 0.989),
            (scattered, 1200, 0.992),
        ],
    ),
)
def test_fill_for_a_fixed_amount_of_work(art, count, floor):
    """No stopping rule has a say here, so a worse skyline or search shows as a lower fill."""
    fills = []
    for seed in range(3):
        sizes = [(w, h, False) for w, h in art(count, seed)[0]]
        search = StripSearch(sizes, PageRules(Size(4096, 4096)))
        search.run(SearchBudget(effort=BEST, placements=20_000, patience=20_000))
        fills.append(area_of(sizes) / search.best_page().size.area)
    assert sum(fills) / len(fills) >= floor


@pytest.mark.slow
@pytest.mark.parametrize(("art", "count"), [(animations, 300), (with_giants, 300), (animations, 4000)])
def test_the_default_effort_comes_near_to_a_long_search(art, count):
    problem, solution = solved(art(count))
    search = StripSearch(problem.sizes, problem.page_rules)
    search.run(SearchBudget(effort=BEST, placements=80_000, patience=80_000))
    assert area(solution) <= 1.02 * search.best_page().size.area
    assert max(solution.pages[0]) <= 3 * min(solution.pages[0])


@pytest.mark.parametrize(
    ("count", "pages", "rotate"), slow_after(1, [(250, 3, False), (80, 1, False), (80, 1, True)])
)
def test_large_uneven_frames_fill_their_pages(count, pages, rotate):
    chance = random.Random(count)
    sizes = [(chance.randint(250, 520), chance.randint(250, 520)) for _ in range(count)]
    sequences = [list(range(first, first + 10)) for first in range(0, count, 10)]
    problem, solution = solved((sizes, [sequences]), rotate=rotate)
    assert len(solution.pages) == pages
    assert area_of(problem.sizes) / area(solution) > 0.975
    assert all(len({solution.spots[frame][0] for frame in frames}) == 1 for frames in sequences)


@pytest.mark.parametrize("count", slow_after(1, [5000, 8000, 12_000]))
def test_thousands_of_tiny_frames_fill_their_page(count):
    chance, sizes = random.Random(count), []
    for _ in range(count // 10):
        w, h = chance.randint(10, 28), chance.randint(10, 28)
        sizes += [(w + chance.randint(0, 4), h + chance.randint(0, 2)) for _ in range(10)]
    problem, solution = solved((sizes, []))
    assert area_of(problem.sizes) / area(solution) > 0.99


@pytest.mark.parametrize("seed", slow_after(1, range(3)))
def test_bundles_give_way_on_a_tight_fixed_page(seed):
    art = animations(600, seed)
    side = isqrt(sum(w * h for w, h in art[0]) * 1000 // 985)
    assert len(solved(art, side=side, is_fixed=True)[1].pages) == 1


def alike_frames():
    """Animations whose frames differ in a patch, a variant of each under a distant name, and small items."""
    rng, files = random.Random(0), {}
    for number in range(60):
        picture = noise(rng.randint(16, 60), rng.randint(16, 60), number)
        for name in [*(f"a/{number}/go{n}.png" for n in range(rng.randint(1, 6))), f"b/{number}/ruin.png"]:
            files[name] = picture.copy()
            files[name].paste(noise(4, 4, name), (rng.randrange(12), rng.randrange(12)))
    return files | {f"c/{n}/item.png": noise(rng.randint(4, 24), rng.randint(4, 24), n) for n in range(150)}


def png_bytes():
    return sum(page.stat().st_size for page in Path("out").glob("*.png"))


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "ceiling"), [("", 490_000), ("--max-size 512", 620_000)])
def test_png_bytes(pack, flags, ceiling):
    """Noise only compresses where frames that are alike lie level. Lower a ceiling when you can."""
    pack(alike_frames(), flags)
    assert png_bytes() <= ceiling


def assert_nothing_costs_area(art, efforts=(FAST, NORMAL), **options):
    upright, rotated = (
        [area(solved(art, e, rotate=r, **options)[1]) for e in efforts] for r in (False, True)
    )
    assert upright == sorted(upright, reverse=True)
    assert rotated == sorted(rotated, reverse=True)
    assert all(with_rotation <= without for with_rotation, without in zip(rotated, upright, strict=True))


@pytest.mark.slow
def test_a_rotated_layout_survives_a_squarer_but_larger_upright_one():
    assert_nothing_costs_area(([(11, 11), (8, 12), (8, 10), (12, 8)], []), (FAST, NORMAL, BEST), padding=2)


@pytest.mark.parametrize(
    "options",
    [{}, {"side": 24}, {"power_of_two": True}, {"square": True}, {"multiple": 4}, {"packer": "maxrects"}],
)
@pytest.mark.slow
def test_rotation_and_effort_never_cost_area(options):
    """Small sizes make many layouts of nearly one area, which is where the choice between them matters."""
    for seed in range(40):
        rng = random.Random(seed)
        sizes = [(rng.randint(6, 14), rng.randint(6, 14)) for _ in range(rng.randint(3, 7))]
        efforts = (FAST, NORMAL, BEST) if seed == 0 else (FAST, NORMAL)
        assert_nothing_costs_area((sizes, []), efforts, padding=2, **options)


@pytest.mark.parametrize("options", [{}, {"side": 200}])
@pytest.mark.parametrize("seed", slow_after(1, range(4)))
def test_rotation_and_effort_never_cost_area_on_animations(options, seed):
    assert_nothing_costs_area(animations(10 + 10 * seed, seed), **options)


@pytest.mark.parametrize(("count", "page"), [(16, (64, 64)), (64, (128, 128)), (400, (320, 320))])
@pytest.mark.parametrize("options", [{}, {"square": True}, {"multiple": 16}])
def test_equal_tiles_make_a_square(count, page, options):
    assert solved(([(16, 16)] * count, []), **options)[1].pages == [page]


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


def test_a_slow_packer_is_announced_once(pack):
    flags = "--packer maxrects --effort fast --no-dedupe --size 128"
    rules = '[[files]]\nmatch = "a.png"\ngrid.cell = 1'
    assert pack({"a.png": noise(40, 20)}, flags, rules).err.count("[slow-packer]") == 1
    assert not pack(flags=f"{flags} --allow slow-packer").err


@pytest.mark.parametrize("seed", slow_after(1, range(3)))
def test_tiles_of_about_one_height_lie_on_shelves(seed):
    """There, variants of one tile are level however far apart their names are, and compress together."""
    chance = random.Random(seed)
    sizes = [(chance.randint(30, 60), chance.randint(60, 70)) for _ in range(600)]
    art = sizes + [(chance.randint(8, 50), chance.randint(8, 50)) for _ in range(300)], []
    problem, solution = solved(art)
    assert len({y for _, _, y, _ in solution.spots[:600]}) < 50
    assert area_of(problem.sizes) / area(solution) > 0.97
    assert area(solved(art, rotate=True)[1]) <= area(solution) <= area(solved(art, FAST)[1])
