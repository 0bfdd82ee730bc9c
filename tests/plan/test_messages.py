"""What warnings, notes and suggestions say."""

import pytest

from atlaspack.util.text import did_you_mean
from tests.readers import builders
from tests.support import noise, save

D = "Default"


def art(*names):
    return {f"{name}.png": noise(2, 2, name) for name in names}


def tagged(*names, untagged=0):
    """An Aseprite file with two frames for each tag."""
    cels = [[builders.ase_cel([[(n, 9, 9, 255)]])] for n in range(2 * len(names) + untagged)]
    tags = [builders.ase_tag(name, 2 * n, 2 * n + 1) for n, name in enumerate(names)]
    cels[0][:0] = [builders.ase_layer(), builders.ase_tags(*tags)]
    return {"guy.ase": builders.aseprite((1, 1), cels)}


@pytest.mark.parametrize(
    ("tags", "sequences"),
    [
        (["Idle", "Idle"], [("Idle", D), ("Idle_2", D)]),
        (["Idle", "IDLE", "idle"], [("Idle", D), ("IDLE_2", D), ("idle_3", D)]),
        (["idle", "idle", "Idle_2"], [("idle", D), ("idle_3", D), ("Idle_2", D)]),
        (["go_north", "go N", "go_s", "go south"], [("go", "N"), ("go_2", "N"), ("go", "S"), ("go_2", "S")]),
        (["caf\u00e9", "cafe\u0301"], [("café", D), ("café_2", D)]),
    ],
)
def test_tags_with_one_name_stay_apart(pack, tags, sequences):
    packed = pack(tagged(*tags))
    assert len(packed.sequences) == len(tags)
    for n, names in enumerate(sequences):
        assert packed.played("guy", *names) == [f"guy.ase#{2 * n}", f"guy.ase#{2 * n + 1}"]
    assert all("guy.ase: " in line and line.endswith("[duplicate-tag]") for line in packed.err.splitlines())
    assert f"'{sequences[1][0]}'" in packed.err
    pack(flags="--strict", rules='[[files]]\nmatch = "*"\nallow = "duplicate-tag"')


def test_a_tag_named_default_is_not_joined_with_the_untagged_frames(pack):
    packed = pack(tagged("Default", untagged=1))
    assert packed.played("guy", "Default_2", D) == ["guy.ase#2"]
    assert "the untagged frames" in packed.err


def test_tags_of_different_orientations_are_not_duplicates(pack):
    packed = pack(tagged("go_left", "go_right"), "--strict")
    assert list(packed.sequences) == [("guy", "go", "left"), ("guy", "go", "right")]


def test_a_rule_can_still_join_tags(pack):
    packed = pack(tagged("a", "a"), rules='[[files]]\nmatch = "*"\nanimation = "all"')
    assert len(packed.played("guy", "all", D)) == 4


@pytest.mark.parametrize(
    ("files", "config", "code", "named"),
    [
        (art("walk1", "walk2", "walk4", "walk5"), "", "hole", "no frame 3 after walk2.png"),
        (art("go_left1", "go_up1", "go_up2"), "", "frame-count", "go_left1.png"),
        (art("go1", "go01"), "", "duplicate-number", "go01.png"),
        (art("go1", "Go2"), "", "case", "go1.png"),
        (
            art("a", "b"),
            '[[files]]\nmatch = "a*"\nset = "x"\n[[files]]\nmatch = "b*"\nset = "X"',
            "case",
            "b.png",
        ),
        (art("go_up", "hit_left"), '[[sequences]]\nnext = "go"', "next", "atlaspack.toml: sequences[1].next"),
        (art("go"), 'patterns = ["{frame}"]', "unmatched", "go.png"),
        (art("go"), '[[files]]\nmatch = "x"', "unmatched", "atlaspack.toml: files[1]: "),
    ],
)
def test_every_warning_names_a_file(pack, files, config, code, named):
    (warning,) = pack(files, rules=config).err.splitlines()
    assert named in warning
    assert warning.endswith(f"[{code}]")


@pytest.mark.parametrize(
    ("folder", "flags", "shown"),
    [("art", "", "art"), ("art", "--each", "art"), ("art/bat", "", "bat"), ("art/bat", "--each", "bat")],
)
def test_a_wrong_rule_is_reported_with_the_folder_of_its_file(cli, folder, flags, shown):
    save("art/bat", art("go_1", "go_2", "go_3"))
    save(folder, {"atlaspack.toml": '[[sequences]]\nanimation = "go"\nduration = [1, 2]'})
    assert f" {shown}/atlaspack.toml: sequences[1].duration" in cli(f"build art {flags}", code=2).err


@pytest.mark.parametrize("files", [art("go_right"), art("go_right", "hit_left")])
def test_a_mirror_rule_that_selects_the_side_to_make_is_explained(pack, files):
    rule = '[[sequences]]\norientation = "left"\nmirror = { left = "right" }'
    said = pack(files, rules=rule).err
    assert "atlaspack.toml: sequences[1]: " in said
    assert 'write orientation = "right"' in said
    fixed = pack(flags="--strict", rules=rule.replace('orientation = "left"', 'orientation = "right"'))
    assert (D, "go", "left") in fixed.sequences


@pytest.mark.parametrize(
    ("name", "pattern", "kept", "better"),
    [
        ("bow-attack-{}", "{animation}{frame}", "bow-attack-", "{animation}-{frame}"),
        ("{}_bow-attack", "{frame}{animation}", "_bow-attack", "{frame}_{animation}"),
    ],
)
def test_a_pattern_that_leaves_a_separator_gets_one_note(cli, pack, name, pattern, kept, better):
    packed = pack(art(name.format(1), name.format(2)), f"--strict --pattern {pattern}")
    assert list(packed.sequences) == [(D, kept, D)]
    for said in (packed.out, cli(f"list art --strict --pattern {pattern}").err):
        assert said.count(f"write '{better}'") == 1
        assert f"{name.format(1)}.png" in said
    packed = pack(flags=f"--pattern {better}")
    assert (list(packed.sequences), "separator" in packed.out) == ([(D, "bow-attack", D)], False)


def test_a_name_s_own_underscore_gets_no_note(cli):
    save("art", art("_idle_1"))
    assert not cli("list art --pattern {animation}_{frame}").err


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((word, None) for word in ("jpg", "jpeg", "bmp", "right", "run")),
        *{"pgn": "png", "web": "webp", "pad": "padding", "output": "out", "colours": "colors"}.items(),
    ],
)
def test_only_a_likely_slip_gets_a_suggestion(typed, meant):
    known = ["png", "webp", "padding", "out", "colors", "left", "height_map", "turns"]
    assert did_you_mean(typed, known) == (f"; did you mean '{meant}'?" if meant else "")
