"""Long chains of rules, and the index that spares each rule a look at every name."""

import random

import pytest

from atlaspack.util.globs import GlobIndex, matches, matches_path, path_index
from tests.support import noise

D = "Default"
WALK = {f"a0_{n}.png": noise(2, 2, n) for n in range(3)}


@pytest.mark.slow
def test_a_chain_of_from_rules_deeper_than_the_recursion_limit(pack):
    rules = "".join(
        f'[[sequences]]\nanimation = "a{n + 1}"\nfrom = "a{n}"\nreverse = true\nanchor = [{n}, 1]\n'
        for n in range(1001)
    )
    packed = pack(WALK, "--strict", rules)
    assert packed.played(D, "a1001", D) == [f"a0_{n}.png#a1001" for n in (2, 1, 0)]
    assert packed.frames["a0_0.png#a1001"]["anchor"] == {"x": 1000, "y": 1}


def test_a_chain_of_orientations_and_mirror_rules(pack):
    rules = "".join(f'[[sequences]]\norientations = ["o{n}"]\n' for n in range(1001))
    rules += "".join(f'[[sequences]]\nmirror = {{ o{n + 1} = "o{n}" }}\n' for n in range(1000, 1040))
    packed = pack(WALK, "--strict", rules)
    assert list(packed.sequences) == [(D, "a0", f"o{n}") for n in range(1000, 1041)]
    assert packed.played(D, "a0", "o1039")[0] == "a0_0.png#o1039"
    assert packed.played(D, "a0", "o1040")[0] == "a0_0.png"


def test_a_mistake_at_the_start_of_a_chain_is_reported_once(refused):
    rules = "[[sequences]]\nfps = [1, 2]\n" + "".join(
        f'[[sequences]]\nanimation = "a{n + 1}"\nfrom = "a{n}"\n' for n in range(20)
    )
    assert refused(WALK, rules=rules).count("error:") == 1


@pytest.mark.parametrize("glob", ["**/{}/*.png", "*{}*", "{}/*", "{}/g*"])
def test_a_glob_is_only_tried_on_the_names_that_may_match_it(glob):
    index = GlobIndex(glob.format(f"u{n}x") for n in range(60))
    assert index.candidates("u7x/go1.png") == [glob.format("u7x")]


def test_the_index_misses_no_match():
    chance = random.Random(5)
    letters = ["a", "B", "b", "/", "1", "[", "]", "s", "ß", "\u017f", "i", "\u0131", "İ", "\u03c3", "Σ", "ς"]
    wildcards = ["*", "*", "**", "**/", "?", "[ab]", "[!a]"]
    for count in (3, 400):
        patterns = [
            "".join(chance.choices(letters + wildcards, k=chance.randint(1, 4))) for _ in range(count)
        ]
        index, lookup = GlobIndex(patterns), path_index((glob, n) for n, glob in enumerate(patterns))
        for _ in range(200):
            name = "".join(chance.choices(letters, k=chance.randint(1, 4)))
            assert {glob for glob in patterns if matches(glob, name)} <= set(index.candidates(name))
            path = f"{name.strip('/')}x"
            assert lookup(path) == {n for n, glob in enumerate(patterns) if matches_path(glob, path)}
