"""Editing in Chromium with the mouse and the keyboard, saving, and what the build makes of it."""

from urllib.parse import urlsplit

import pytest

from tests.support import Packed, noise, save

RIGHT, LEFT = ("bug", "walk", "right"), ("bug", "walk", "left")
CONFIG = '# Mine\nsource = "art"\n\n[[sequences]]\nfps = 10  # slow\nmirror = { left = "right" }\n'
BUG = {f"art/bug/walk_right_{number}.png": noise(16, 12, number) for number in range(3)}
ROOMY = {"viewport": {"width": 1100, "height": 600}}
BOX_COLOR = (255, 122, 69, 255)


def built(folder, key, read):
    packed = Packed(folder / "atlas.json")
    return [read(step | packed.frames[step["frame"]]) for step in packed.sequences[key]["frames"]]


def box(frame):
    return tuple(frame.get("boxes", {}).get("hit", {}).values())


def asks_before_leaving(tab):
    return not tab("evaluate", "dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def test_a_box_that_is_drawn_with_the_mouse_is_saved_and_built(tab, watch, tmp_path):
    save(tmp_path, BUG | {"atlaspack.toml": CONFIG})
    watching = watch("--edit", "--port", 0)
    tab.open(watching.url(), **ROOMY)
    assert "token" not in tab("url")  # it can be sent as a link
    tab("reload")
    tab.new_box("hit")
    tab.hide_overlays()
    (left, top), zoom = tab.screen_position(0, 0), tab.zoom()
    tab.drag((left + 2 * zoom, top + 3 * zoom), (left + 9 * zoom, top + 8 * zoom))
    assert tab.text("#marks [aria-pressed=true] .faint") == "2, 3, 7, 5"
    tab.save()
    watching.until("Built")
    assert built(tmp_path, RIGHT, box) == [(2, 3, 7, 5), (), ()]
    assert built(tmp_path, LEFT, box) == [(7, 3, 7, 5), (), ()]


@pytest.mark.slow
def test_boxes_durations_and_events_are_saved_and_built(tab, watch, tmp_path):
    save(tmp_path, BUG | {"atlaspack.toml": CONFIG})
    watching = watch("--edit", "--port", 0)
    tab.open(watching.url(), **ROOMY)
    tab.new_box("hit")
    tab("fill", "#event-name", "step")
    tab.press("Enter")
    tab("click", "[aria-label='step on frame 1']")
    tab.hide_overlays()
    (left, top), zoom = tab.screen_position(0, 0), tab.zoom()

    def drag(*ends):
        tab.drag(*((left + x * zoom, top + y * zoom) for x, y in ends))
        return tab.text("#marks [aria-pressed=true] .faint")

    assert drag((10.2, 8.4), (1.8, 3)) == "2, 3, 8, 5"
    assert drag((6, 5.5), (7, 4.5)) == "3, 2, 8, 5"
    assert drag((11, 7), (14, 9)) == "3, 2, 11, 7"
    assert drag((3, 5), (1, 1)) == "1, 2, 13, 7"
    tab.press("Control+z", "Control+z", "Control+Shift+z")
    corner = tab("evaluate", "document.querySelector('#stage').getBoundingClientRect().toJSON()")
    on_left_edge = round(left - corner["x"]) + 3 * zoom, round(top - corner["y"]) + 4 * zoom
    assert tab.canvas().getpixel(on_left_edge) == BOX_COLOR
    tab.press("Escape")
    tab("check", "#show-boxes")
    tab("mouse.click", left + 8 * zoom, top + 5 * zoom)  # this picks the box
    tab.press("f", "ArrowRight", "Delete", "ArrowRight", "Shift+ArrowDown")
    tab("click", "[aria-label='step on frame 2']")
    tab("click", "[aria-label='Duration of frame 3']")
    tab("keyboard.type", "250")
    assert asks_before_leaving(tab)
    tab.press("Control+s")
    watching.until("Built")
    tab("waitForSelector", "#save:text-is('Saved')")
    assert not asks_before_leaving(tab)
    assert built(tmp_path, RIGHT, box) == [(3, 2, 11, 7), (), (3, 3, 11, 7)]
    assert built(tmp_path, LEFT, box) == [(2, 2, 11, 7), (), (2, 3, 11, 7)]
    timing = built(tmp_path, LEFT, lambda step: (step["duration"], step.get("events")))
    assert timing == [(100, None), (100, ["step"]), (250, None)]
    assert (tmp_path / "atlaspack.toml").read_text().startswith(CONFIG)

    tab("click", "#duration-to-all")
    tab.press("p")
    assert drag((0, 0), (5, 2)) == "5, 2"
    tab.save()
    watching.until("Built")
    assert built(tmp_path, LEFT, lambda step: step["duration"]) == [250] * 3
    assert built(tmp_path, LEFT, lambda frame: frame["anchor"]["x"]) == [0, 0, 11]
    assert (tmp_path / "atlaspack.toml").read_text().count("[[sequences]]") == 2


@pytest.mark.slow
def test_changes_outlast_a_refusal_a_missing_frame_and_the_server(tab, watch, tmp_path):
    save(tmp_path, BUG | {"atlaspack.toml": CONFIG})
    watching = watch("--edit", "--port", 0)
    tab.open(url := watching.url())
    tab.press("ArrowLeft", "p", "Shift+ArrowDown")

    def refusal():
        tab("click", "#save")
        tab("waitForSelector", "#notice.error")
        said = tab.text("#notice p")
        tab("click", "#notice button")
        return said

    save(tmp_path, {"atlaspack.toml": CONFIG + "play = 1\n"})
    tab("waitForSelector", "#failure")
    assert "atlaspack.toml changed" in refusal()
    assert (tmp_path / "atlaspack.toml").read_text() == CONFIG + "play = 1\n"
    save(tmp_path, {"atlaspack.toml": CONFIG})
    (tmp_path / "art/bug/walk_right_2.png").unlink()
    tab("waitForSelector", "#notice >> text=are gone from bug / walk / right")
    assert asks_before_leaving(tab)
    save(tmp_path, BUG)
    tab("waitForSelector", "#changes")

    watching.stop()
    assert "does not answer" in refusal()
    new_url = watch("--edit", "--port", urlsplit(url).port).url()
    tab("waitForSelector", "#connection:text-is('Live')")
    assert "open the address" in refusal()
    tab("evaluate", f"void open({new_url!r})")
    # A comment leaves the atlas up to date, and still the page must learn of it.
    save(tmp_path, {"atlaspack.toml": f"\n{CONFIG}"})
    for _ in range(100):
        tab("evaluate", "document.querySelector('#save').click()")
        tab("waitForTimeout", 100)
        if tab.text("#save") == "Saved":
            break
    assert (tmp_path / "atlaspack.toml").read_text().startswith(f"\n{CONFIG}")
    assert "anchor = [[], [], [0, 1]]" in (tmp_path / "atlaspack.toml").read_text()


@pytest.mark.parametrize("comma", ["", ","])
@pytest.mark.slow
def test_a_typed_number_is_copied_at_once_in_the_form_that_the_file_needs(tab, cli, tmp_path, comma):
    lines = ['source = "art"', "sequences = [", f'  {{ mirror = {{ left = "right" }} }}{comma}  # ]', "]"]
    tab.preview(save(tmp_path, BUG | {"atlaspack.toml": "\n".join(lines)}), **ROOMY)
    tab.press("p", "Shift+ArrowDown")
    tab("click", "#mark-x", {"clickCount": 3})
    tab("keyboard.type", "12")
    tab("click", "#rules .copy")
    tab("waitForSelector", "text=Copied")
    assert "on line 4" in tab.text("#rules p")
    assert not asks_before_leaving(tab)
    lines[3] = tab("evaluate", "navigator.clipboard.readText()") + "]"
    save(tmp_path, {"atlaspack.toml": "\n".join(lines)})
    cli("build --strict")
    # The frames that were not touched keep the default anchor, which a mirror does not move.
    assert built(tmp_path, LEFT, lambda frame: tuple(frame["anchor"].values())) == [(4, 1), (0, 0), (0, 0)]

    tab("click", "#discard-all")
    tab.press("Control+z")
    assert "[12, 1]" in tab.text("#rules pre")
    tab.press("Control+z")  # both digits at once
    assert "[0, 1]" in tab.text("#rules pre")


@pytest.mark.slow
def test_what_the_artist_did_not_mean_is_no_edit(tab, tmp_path):
    tab.preview(save(tmp_path, BUG | {"atlaspack.toml": CONFIG + "anchor = [15, 2]\n"}), **ROOMY)
    tab.press("p")
    for keys in (["End", "Backspace", "Backspace"], ["End", *"9" * 9]):
        tab("click", "#mark-x")
        tab.press(*keys, "Enter")
        assert (tab("inputValue", "#mark-x"), tab("isHidden", "#changes")) == ("15", True)
    tab("click", "#mark-x")
    tab.press("End", "Backspace", "Backspace", "-", "3", "Enter")
    assert "anchor = [[-3, 2], [15, 2], [15, 2]]" in tab.text("#rules pre")

    tab.new_box("hit")
    tab.hide_overlays()
    left, top = tab.screen_position(2, 2)
    for step in (["move", left, top], ["down"], ["move", left + 40, top + 40]):
        tab(f"mouse.{step[0]}", *step[1:])
    tab.press("ArrowRight")
    tab("mouse.move", left + 60, top + 60)
    tab("mouse.up")
    assert "], [], []]" in tab.text("#rules pre")


@pytest.mark.slow
def test_edited_durations_play_and_outlines_and_data_are_shown(tab, tmp_path):
    more = 'outline = 4\ndata = { damage = 5, sound = "<b>" }\n'
    tab.preview(save(tmp_path, BUG | {"atlaspack.toml": CONFIG + more}), **ROOMY)
    assert tab.texts("#data-facts > *") == ["damage", "5", "sound", '"<b>"']
    tab.hide_overlays()
    left, top, right, bottom = tab.canvas().getbbox()
    tab("check", "#show-outline")
    assert tab.canvas().getbbox() == (left - 1, top - 1, right + 1, bottom + 1)

    tab("fill", "[aria-label='Duration of frame 1']", "400")
    tab.press("Enter", "e", "Space")
    for milliseconds, frame in ((350, 1), (100, 2), (100, 3)):
        tab("clock.fastForward", milliseconds)
        assert tab.text("#position") == f"Frame {frame} of 3 · 600 ms, loops"
    assert tab.text("#title") == "bug / walk / left"
