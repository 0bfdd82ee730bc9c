"""What the preview shows, in Chromium."""

import json

import pytest
from PIL import Image, ImageOps

from atlaspack.tools.preview.document import PAGE
from atlaspack.util.text import bytes_text
from tests.in_process import run
from tests.support import Packed, noise, save, slow_after

KNIGHT = {
    f"art/{look}/{animation}_{facing}_{number}.png": noise(
        9, 12, (look, animation, facing, number), (3, 1, 2, 4)
    )
    for look in ("axe", "bow")
    for animation in ("hit", "idle")
    for facing in "ns"
    for number in range(3)
}
RULES = """
source = "art"
[[sequences]]
animation = "hit"
duration = [100, 300, 200]
next = "idle"
[[sequences]]
animation = "idle"
duration = 400
play = "once"
"""


def test_it_plays_in_true_time_and_switches_in_mid_play(tab, tmp_path):
    tab.preview(save(tmp_path, KNIGHT | {"atlaspack.toml": RULES}))
    tab.hide_overlays()
    tab.choose("axe", "hit")
    tab.press("Space")

    def shows_after(milliseconds, name):
        for passed in range(0, milliseconds, 500):
            tab("clock.fastForward", min(500, milliseconds - passed))
        return tab.shows(KNIGHT[f"art/{name}.png"])

    assert shows_after(80, "axe/hit_s_0")
    assert shows_after(50, "axe/hit_s_1")
    tab.press("e")
    assert shows_after(120, "axe/hit_n_1")
    tab.press("s")
    assert shows_after(130, "bow/hit_n_1")
    assert shows_after(50, "bow/hit_n_2")
    assert shows_after(200, "bow/idle_n_0")
    assert tab.text("#title") == "bow / idle / N after hit"
    assert shows_after(1500, "bow/idle_n_2")
    assert tab("getAttribute", "#play", "aria-label") == "Play"

    tab("selectOption", "#speed", "0.25")
    tab.press("l", "r")
    assert shows_after(350, "bow/hit_n_0")
    assert shows_after(2100, "bow/hit_n_0")
    tab.press("ArrowLeft")
    assert shows_after(1000, "bow/hit_n_2")
    assert tab("requests") == [(tmp_path / "seen.html").as_uri()]


def test_search_side_by_side_onion_skin_overlays_and_reload(tab, tmp_path):
    tab.preview(save(tmp_path, KNIGHT), "art", "--anchor", "center")
    tab.hide_overlays()
    tab.press("/")
    tab("keyboard.type", "IDL bow\n")
    assert tab.texts("#list .clipped") == ["bow", "idle"]
    assert tab.shows(KNIGHT["art/bow/idle_s_0.png"])

    def colors():
        return {color for _, color in tab.canvas().getcolors(1 << 20)}

    def colors_of(name):
        return {color for _, color in KNIGHT[f"art/bow/{name}.png"].getcolors()}

    tab.press("a")
    assert colors() >= colors_of("idle_n_0") | colors_of("idle_s_0")
    tab.press("a")
    left, top, right, bottom = tab.canvas().getbbox()
    tab("check", "#show-anchor")
    zoom = tab.zoom()
    assert tab.canvas().getpixel((left + (7 - 3) * zoom, top + (8 - 1) * zoom)) == (255, 77, 109, 255)
    tab("check", "#show-trim")
    assert tab.canvas().getbbox() == (left - 1, top - 1, right + 1, bottom + 1)

    # With its anchor moved, a frame no longer covers its neighbours.
    tab.hide_overlays()
    tab.press("p", "Shift+ArrowRight", "Shift+ArrowRight", "Escape", "o")
    assert tab.canvas().getbbox() == (left, top, right + 2 * zoom, bottom)
    assert 0 < tab.canvas().getpixel((right + 1, top))[3] < 255

    tab("reload")
    tab("waitForSelector", "#list .animation")
    assert tab.text("#title") == "bow / idle / S"


@pytest.mark.parametrize("options", slow_after(1, [["--indexed"], ["--image-format", "webp"]]))
def test_rotated_and_flipped_frames_on_several_pages_are_drawn_as_painted(tab, tmp_path, options):
    tall, wide = noise(4, 20, 1, (1, 2, 5, 0)), noise(20, 4, 2)
    pictures = [tall, ImageOps.mirror(tall), wide, noise(19, 4, 3)]
    save(tmp_path, {f"art/stick_{number}.png": picture for number, picture in enumerate(pictures)})
    options = "art", "--rotate", "--flip", "--max-size", "20x10", *options
    run("build", *options, cwd=tmp_path)
    packed = Packed(tmp_path / "atlas.json")
    assert len(packed.images) > 1
    assert any(frame["rotated"] and frame["flipped"] for frame in packed.frames.values())
    tab.preview(tmp_path, *options)
    tab.hide_overlays()
    for picture in pictures:
        assert tab.shows(picture)
        tab.press("ArrowRight")


def test_premultiplied_pages_are_not_darkened_twice(tab, tmp_path):
    save(tmp_path, {"art/glass.png": Image.new("RGBA", (6, 6), (240, 120, 40, 128))})
    tab.preview(tmp_path, "art", "--alpha", "premultiply")
    stage = tab.canvas()
    assert stage.getpixel((stage.width // 2, stage.height // 2)) == pytest.approx((240, 120, 40, 128), abs=3)


def test_the_pages_tell_what_lies_where_and_what_it_costs(tab, tmp_path):
    coin = noise(10, 10)
    art = {f"art/coin/spin_{number}.png": coin for number in (1, 2, 3, 5)} | {
        "art/wall/stone.png": noise(30, 10)
    }
    run("build", "art", cwd=save(tmp_path, art))
    packed = Packed(tmp_path / "atlas.json")
    tab.preview(tmp_path, "art")
    tab("click", "#warning-count")
    [warning] = json.loads(run("build", "art", "--json", cwd=tmp_path).stdout)["warnings"]
    assert tab.texts("#warnings li") == [f"hole{warning['message']}"]
    (w, h), size = packed.sizes[0], (tmp_path / "atlas.png").stat().st_size
    assert tab.texts("#figures dd") == [
        f"{packed.fill():.1%}",
        f"{size / 1e3:.1f} kB",
        f"{w * h * 4 / 1e3:.1f} kB",
    ]
    assert tab.texts("#room span") == ["wall", "75.0%", "coin", "25.0%"]

    _, x, y, *_ = packed.place("coin/spin_1.png")
    tab("mouse.move", *tab.screen_position(x + 5, y + 5, "#page"))
    aliases = [f"also coin/spin_{number}.png" for number in (2, 3, 5)]
    assert tab.texts("#tip p")[:5] == ["coin/spin_1.png", f"10 × 10 at {x}, {y}", *aliases]  # noqa: RUF001

    tab.press("-")
    left, top, *_ = tab.canvas("#page").getbbox()
    for step in (["move", 300, 300], ["down"], ["move", 340, 275], ["up"]):
        tab(f"mouse.{step[0]}", *step[1:])
    assert tab.canvas("#page").getbbox()[:2] == (left + 40, top - 25)
    _, x, y, *_ = packed.place("wall/stone.png")
    tab("mouse.click", *tab.screen_position(x + 5, y + 5, "#page"))
    assert tab("innerText", "#title") == "wall / stone"
    assert tab("isVisible", "#stage")


def test_names_stay_text_and_a_long_list_stays_small_on_a_dark_phone(tab, tmp_path):
    name = "</script><!--<img src=x onerror=alert(1)>{{script}}&amp;\u2028é"
    regions = ", ".join(f"tile{number}x = [0, 0, 1, 1]" for number in range(500))
    config = f"""
        [[files]]
        match = "a.png"
        set = '{name}'
        animation = "__proto__"
        [[files]]
        match = "b.png"
        set = "tiles"
        regions = {{ {regions} }}
    """
    save(tmp_path, {"art/a.png": noise(4, 4), "art/b.png": noise(1, 1), "atlaspack.toml": config})
    phone = {"viewport": {"width": 360, "height": 700}, "colorScheme": "dark"}
    tab.preview(tmp_path, "art", "--prefix", name, **phone)
    assert tab.text("#title") == f"{name} / __proto__"
    assert tab.text("#frame-facts dd") == f"{name}a.png"
    assert tab.texts("img") == []
    assert 3 < len(tab.texts("#list .animation")) < 30
    assert tab("evaluate", "document.documentElement.scrollWidth") == 360
    assert tab("evaluate", "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/))") < 60
    tab("evaluate", "document.querySelector('#list').scrollTop = 1e6")
    tab("click", "text=tile499x")
    assert tab.text("#title") == "tiles / tile499x"


def test_the_address_the_search_and_the_dropdowns_lead_to_what_was_asked_for(tab, tmp_path):
    tab.preview(save(tmp_path, KNIGHT | {"art/cat/idle_s_0.png": noise(3, 3)}), "art")
    url = (tmp_path / "seen.html").as_uri()
    tab("goto", f"{url}#set=bow&animation=idle&orientation=N")
    tab("waitForSelector", "#title:text-is('bow / idle / N')")
    tab.press("s")
    assert tab.text("#title") == "cat / idle / S"
    tab.press("s")
    assert tab.text("#title") == "axe / idle / N"

    for dropdown, value in (("#sets", "bow"), ("#speed", "2")):
        tab("dispatchEvent", dropdown, "pointerdown")
        tab("focus", dropdown)
        tab("selectOption", dropdown, value)
        tab.press("ArrowRight")
        assert tab("inputValue", dropdown) == value
    assert tab.text("#position").startswith("Frame 3 of 3")

    for words, title in (("axe hit s", "axe / hit / S"), ("hit_n_2.png", "axe / hit / N")):
        tab("fill", "#search", words)
        tab.press("Enter")
        assert tab.text("#title") == title
    assert tab("isHidden", "#notice")
    tab("goto", f"{url}#set=bow&animation=swim")
    tab("waitForSelector", "#notice >> text=bow / swim")
    assert tab.text("#title").startswith("bow / ")


@pytest.mark.slow
def test_names_read_as_written_and_neither_headings_nor_pictures_get_lost(tab, tmp_path):
    art = {f"art/long/pose{number}x.png": noise(4, 4, number) for number in range(40)}
    odd = {f"art/{name}.png": noise(4, 4) for name in ("אב/גד", "long/a  b")}
    tab.preview(save(tmp_path, art | odd), "art")
    tab.choose("long", "a  b")
    assert tab("innerText", "#title") == "long / a  b"
    tab("evaluate", "document.querySelector('#list').scrollTop = 500")
    tab("waitForSelector", "#list-heading:text-is('long')")
    assert tab(
        "evaluate", "document.elementFromPoint(60, document.querySelector('#list').offsetTop + 9).id"
    ) == ("list-heading")

    tab.hide_overlays()
    tab.drag((300, 150), (1000, 150))
    assert tab.canvas().getbbox() is None
    tab("fill", "#search", "גד")
    tab.press("Enter")
    assert tab.shows(odd["art/אב/גד.png"])
    left_of = """letter => {
        const [text, range] = [document.querySelector('#title').firstChild, new Range()];
        range.setStart(text, text.data.indexOf(letter));
        range.setEnd(text, text.data.indexOf(letter) + 1);
        return range.getBoundingClientRect().left;
    }"""
    assert tab("evaluate", f"({left_of})('א')") < tab("evaluate", f"({left_of})('ג')")


def test_sizes_are_rounded_as_in_the_terminal(tab):
    sizes = [1, 999, *range(1000, 4000, 50), 999_949, 999_950, *range(1_000_000, 1_400_000, 5000)]
    source = (PAGE / "common/dom.js").read_text(encoding="utf-8").replace("export ", "")
    tab("open", {})
    assert tab("evaluate", f"{{{source}; {sizes}.map(byteSize)}}") == list(map(bytes_text, sizes))
