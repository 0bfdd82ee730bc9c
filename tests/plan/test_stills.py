from tests.support import noise

CARDS = {f"cards/clubs{number}.png": noise(4, 4, number) for number in (2, 3, 10)}
STILLS = '[[files]]\nmatch = "cards"\nstills = true\n'


def test_numbered_stills_are_not_an_animation(pack):
    packed = pack({**CARDS, "walk1.png": noise(3, 3), "walk2.png": noise(3, 4)}, "--strict", STILLS)
    assert {key[:2]: len(packed.played(*key)) for key in packed.sequences} == {
        ("cards", "clubs2"): 1,
        ("cards", "clubs3"): 1,
        ("cards", "clubs10"): 1,
        ("Default", "walk"): 2,
    }


def test_a_pattern_finds_no_frame_number_in_a_still(pack):
    packed = pack({**CARDS, "hero/run1.png": noise(3, 3)}, "--pattern {set}/{animation}{frame}", STILLS)
    assert [animation for _, animation, _ in packed.sequences] == ["clubs2", "clubs3", "clubs10", "run"]
