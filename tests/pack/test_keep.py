import random
from pathlib import Path

import pytest

from atlaspack.pack.keep import keep_layout
from atlaspack.pack.problem import FAST, Claim, PageRules, Problem, area_of
from atlaspack.pack.solve import solve
from atlaspack.pack.verify import fault_in
from atlaspack.util.geometry import Size
from atlaspack.util.progress import SILENT
from tests.support import noise, slow_after, visible

KEEP = "--keep-layout"


def places(packed):
    return {name: packed.place(name) for name in packed.frames}


@pytest.mark.parametrize("seed", slow_after(1, range(5)))
@pytest.mark.parametrize("flags", slow_after(1, ["--max-size 70", "", "--rotate --extrude 1 --power-of-two"]))
def test_one_change_leaves_every_other_rectangle(cli, pack, seed, flags):
    chance = random.Random(seed)

    def picture():
        return noise(chance.randint(3, 20), chance.randint(3, 20), chance.random())

    files = {f"{chance.choice('abcdef')}/go{n}.png": picture() for n in range(25)}
    packed = pack(files, flags)
    before = places(packed)
    for number in range(8):
        name, other = chance.sample(sorted(files), 2)
        kind = chance.choice(["add", "add a twin", "remove", "repaint", "resize", "become a twin"])
        if kind == "remove":
            del files[name]
            Path("art", name).unlink()
        else:
            name = f"{name[0]}/a{number}.png" if "add" in kind else name
            twin = files[other] if "twin" in kind else picture()
            files[name] = noise(*files[name].size, number) if kind == "repaint" else twin
        page_count = len(packed.sizes)
        packed = pack({name: files[name]} if name in files else {}, f"{flags} {KEEP}")
        now = places(packed)
        start = 1 if len(packed.sizes) < page_count else 0  # the last page may take an emptied one's number
        assert all(now[n][start:] == before[n][start:] for n in {*now, *before} - {name})
        assert all(visible(packed.picture(n)) == visible(files[n]) for n in files)
        cli(f"check art -o out --full {flags} {KEEP}")
        before = now


def test_a_repainted_frame_stays_unless_its_twin_needs_the_place(pack):
    before = places(pack({"a.png": noise(9, 9), "b.png": noise(9, 9), "c.png": noise(9, 9, 1)}))
    now = places(pack({"a.png": noise(9, 9, 2), "c.png": noise(9, 9, 3)}, KEEP))
    assert (now["b.png"], now["c.png"]) == (before["b.png"], before["c.png"])
    assert now["a.png"] != before["a.png"]


def test_new_frames_go_into_gaps_first(pack):
    first = pack({f"t{n}.png": noise(10, 10, n) for n in range(9)})
    Path("art/t4.png").unlink()
    second = pack({"new.png": noise(9, 8)}, KEEP)
    assert second.sizes == first.sizes
    assert second.place("new.png")[:3] == first.place("t4.png")[:3]


def test_waste_is_pointed_out_and_force_fixes_it(pack):
    first = pack({f"{name}.png": noise(20, 20, name) for name in "abcdefghi"})
    for name in "bcdefgh":
        Path(f"art/{name}.png").unlink()
    kept = pack(flags=KEEP)
    assert kept.sizes == first.sizes
    assert "--force would pack afresh" in kept.out
    assert pack(flags=f"{KEEP} --force").fill() == 1


def test_places_that_no_longer_meet_the_settings_are_given_up(pack):
    before = places(pack({f"t{n}.png": noise(10, 10, n) for n in range(9)}))
    now = places(pack(flags=f"{KEEP} --padding 4"))
    assert len(set(now.items()) & set(before.items())) == 4  # the corners


def test_no_room_on_a_single_page_moves_nothing(pack, refused):
    pack({f"t{n}.png": noise(10, 10, n) for n in range(4)}, "--max-size 22")
    for n in (0, 3):
        Path(f"art/t{n}.png").unlink()
    assert "--force" in refused({"wide.png": noise(22, 5)}, f"--max-size 22 --single-page {KEEP}")


@pytest.mark.parametrize(("before", "after"), [("rrb", "grb"), ("rgb", "bgb")])
def test_repainting_one_cell_of_a_sheet_leaves_the_others(pack, before, after):
    def strip(cells):
        sheet = noise(24, 8)
        for position, cell in enumerate(cells):
            sheet.paste(noise(8, 8, cell), (8 * position, 0))
        return {"s_strip3.png": sheet}

    old, new = places(pack(strip(before))), places(pack(strip(after), KEEP))
    assert all(old[f"s_strip3.png#{n}"] == new[f"s_strip3.png#{n}"] for n in (1, 2))


@pytest.mark.parametrize("flags", ["--max-size 32", "--size 32x32"])
@pytest.mark.parametrize("emptied", slow_after(2, [[1], [0, 3], [0], [3], [0, 1, 2]]))
def test_an_emptied_page_is_dropped(cli, pack, flags, emptied):
    files = {f"{name}.png": noise(30, 30, name) for name in "abcd"}
    before = places(pack(files, flags))
    for name in [name for name, place in before.items() if place[0] in emptied]:
        del files[name]
        Path("art", name).unlink()
    packed = pack(flags=f"{flags} {KEEP}")
    assert len(packed.sizes) == len(list(Path("out").glob("*.png"))) == len(files)
    for name, picture in files.items():
        assert visible(packed.picture(name)) == visible(picture)
        assert packed.place(name) == before[name] or before[name][0] >= len(files)
    cli(f"check art -o out --full {flags} {KEEP}")


def test_a_new_frame_takes_an_emptied_page(pack):
    before = places(pack({f"{name}.png": noise(30, 30, name) for name in "abc"}, "--max-size 32"))
    Path("art/b.png").unlink()
    now = places(pack({"d.png": noise(28, 28)}, f"--max-size 32 {KEEP}"))
    assert (now["a.png"], now["c.png"], now["d.png"][0]) == (
        before["a.png"],
        before["c.png"],
        before["b.png"][0],
    )


@pytest.mark.parametrize("side", slow_after(1, [256, 4096]))
@pytest.mark.parametrize("rotate", slow_after(1, [True, False]))
@pytest.mark.parametrize("change", ["more padding", "many new frames"])
def test_many_changes_at_once(change, rotate, side):
    rng = random.Random(0)
    sizes = [(rng.randint(8, 30), rng.randint(8, 30), rotate) for _ in range(1000)]

    def problem_of(sizes):
        sequences = [list(range(start, start + 5)) for start in range(0, len(sizes), 5)]
        return Problem(
            sizes, list(range(len(sizes))), [sequences], PageRules(Size(side, side)), False, "auto", FAST
        )

    old = solve(problem_of(sizes if change == "more padding" else sizes[:200]), 1, SILENT)
    problem = problem_of([(w + 2, h + 2, rotate) for w, h, _ in sizes] if change == "more padding" else sizes)
    new = keep_layout(problem, old.pages, [Claim(piece, spot, True) for piece, spot in enumerate(old.spots)])
    assert fault_in(problem, new) is None
    assert {page for page, *_ in new.spots} == set(range(len(new.pages)))
    assert area_of(problem.sizes) >= 0.8 * sum(page.area for page in new.pages)
    if change == "many new frames":
        assert new.spots[:200] == old.spots
        assert all(
            len({new.spots[piece][0] for piece in group}) == 1 for group in problem.same_page_groups[0]
        )
