"""An unsaved edit, and a change to the same value in atlaspack.toml."""

import pytest

from tests.support import save
from tests.tools.preview.test_editor import BUG, CONFIG, LEFT, RIGHT, ROOMY, box, built
from tests.tools.watch.test_stays_right import eventually

RULE = '[[sequences]]\nset = "*"\norientation = "right"\n'
slow = pytest.mark.slow


def set_rule(folder, line):
    save(folder, {"atlaspack.toml": f"{CONFIG}{RULE}{line}\n"})


def editing(tab, watch, folder, line):
    set_rule(save(folder, BUG), line)
    watching = watch("--edit", "--port", 0)
    tab.open(watching.url(), **ROOMY)
    return watching


def nudge(tab, field):
    if field == "duration":
        tab("fill", "[aria-label='Duration of frame 1']", "2")
    else:
        tab("click", f"#marks [data-field='{field}']")
        tab.press("Shift+ArrowRight")


def choices(tab):
    return tab.texts("#conflicts button")


def shown_box(tab):
    return tab.text("#marks [data-field='boxes.hit'] .faint")


@pytest.mark.parametrize(
    ("field", "old", "new", "mine", "theirs"),
    [
        ("boxes.hit", "[1, 1, 4, 4]", "[[7, 7, 2, 2], [1, 1, 4, 4], []]", "2, 1, 4, 4", "7, 7, 2, 2"),
        pytest.param("boxes.hit", "[1, 1, 4, 4]", '"visible"', "2, 1, 4, 4", "visible", marks=slow),
        pytest.param("points.tip", "[1, 1]", "[]", "2, 1", "none", marks=slow),
        pytest.param("anchor", "[1, 1]", "[5, 5]", "2, 1", "5, 5", marks=slow),
        pytest.param("duration", "40", "70", "2 ms", "70 ms", marks=slow),
    ],
)
def test_nothing_is_saved_until_the_artist_has_chosen(tab, watch, tmp_path, field, old, new, mine, theirs):
    watching = editing(tab, watch, tmp_path, f"{field} = {old}")
    nudge(tab, field)
    set_rule(tmp_path, f"{field} = {new}")
    watching.until("Built")
    their_atlas = (tmp_path / "atlas.json").read_bytes()
    tab("waitForSelector", "#conflicts")
    place = f"bug / walk / right: {field.split('.')[-1]} on frame 1"
    assert choices(tab) == [place, f"Keep mine: {mine}", f"Take the file's: {theirs}"]
    tab.press("Control+s")
    assert tab("isDisabled", "#save") and tab("isDisabled", "#rules .copy")
    assert (tmp_path / "atlaspack.toml").read_text().endswith(f"{field} = {new}\n")

    tab("click", "#conflicts .theirs")
    assert tab("isHidden", "#conflicts") and tab("isHidden", "#changes")
    tab("click", "#undo")
    tab("click", "#conflicts .mine")
    tab.save()
    watching.until("Built")
    assert (tmp_path / "atlas.json").read_bytes() != their_atlas
    tab("click", "#undo")
    tab.save()
    watching.until("Built")
    assert (tmp_path / "atlas.json").read_bytes() == their_atlas


@slow
def test_changes_to_other_frames_and_events_are_merged(tab, watch, tmp_path):
    watching = editing(tab, watch, tmp_path, "boxes.hit = [1, 1, 4, 4]\nevents.step = [1]")
    nudge(tab, "boxes.hit")
    tab("click", "[aria-label='step on frame 1']")
    set_rule(tmp_path, "boxes.hit = [[1, 1, 4, 4], [7, 7, 2, 2], []]\nevents.step = [2]")
    watching.until("Built")
    tab("waitForSelector", "#rules >> text=[7, 7, 2, 2]")
    tab.save()
    watching.until("Built")
    assert built(tmp_path, RIGHT, box) == [(2, 1, 4, 4), (7, 7, 2, 2), ()]
    assert built(tmp_path, RIGHT, lambda step: "events" in step) == [True, False, True]


@slow
def test_undo_never_writes_an_old_value_over_the_files_unseen(tab, watch, tmp_path):
    watching = editing(tab, watch, tmp_path, "boxes.hit = [1, 1, 4, 4]")
    nudge(tab, "boxes.hit")
    set_rule(tmp_path, "boxes.hit = [7, 7, 2, 2]")
    tab("waitForSelector", "#conflicts")
    tab.press("Shift+ArrowRight")  # this is no choice
    assert choices(tab)[1] == "Keep mine: 3, 1, 4, 4"
    tab.press("Control+z", "Control+z")
    assert (shown_box(tab), choices(tab), tab("isHidden", "#changes")) == ("7, 7, 2, 2", [], True)

    tab.press("Shift+ArrowRight")
    tab.save()
    watching.until("Built"), watching.until("Built")
    assert built(tmp_path, LEFT, box)[0] == (6, 7, 2, 2)
    set_rule(tmp_path, "boxes.hit = [0, 0, 9, 9]")
    eventually(lambda: shown_box(tab), "0, 0, 9, 9")
    tab.press("Control+z")
    assert choices(tab)[1:] == ["Keep mine: 7, 7, 2, 2", "Take the file's: 0, 0, 9, 9"]


@slow
def test_an_edit_and_its_history_follow_a_rename(tab, watch, tmp_path):
    watching = editing(tab, watch, tmp_path, "boxes.hit = [1, 1, 4, 4]")
    nudge(tab, "boxes.hit")
    tab.press("Shift+ArrowRight")
    (tmp_path / "art/bug").rename(tmp_path / "art/ant")
    watching.until("Built")
    tab("waitForSelector", "#notice >> text=was renamed")
    tab.press("Control+z")
    tab.save()
    watching.until("Built")
    assert built(tmp_path, ("ant", "walk", "right"), box) == [(2, 1, 4, 4), (1, 1, 4, 4), (1, 1, 4, 4)]
