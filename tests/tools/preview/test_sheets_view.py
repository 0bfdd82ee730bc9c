"""The preview shows each sheet with its cuts."""

from tests.plan.sheet_art import described, trimmed_frames
from tests.support import noise, save

CUT = (76, 141, 255, 255)
RULES = """
files = [
  { match = "walk.bmp", grid = { cell = 8, margin = 2, spacing = 2, columns = 2, rows = 1 } },
  { match = "hero.png", frames_from = "hero.json" },
]
"""


def test_cuts_are_drawn_named_and_played(tab, tmp_path):
    sheet, data = described(trimmed_frames("run_1", "run_2"))
    walk = noise(22, 12)
    files = {"hero.png": sheet, "hero.json": data, "walk.bmp": walk.convert("RGB"), "gem.png": noise(4, 4)}
    save(tmp_path / "art", files | {"atlaspack.toml": RULES})
    tab.preview(tmp_path, "art")
    tab.press("3", "ArrowRight")
    assert tab.texts("#sheet-list .clipped") == ["hero.png", "walk.bmp"]
    assert tab.text("#cut").startswith("hero.png#run_1 5 \u00d7 3 at 0, 0")

    tab.press("ArrowDown")
    tab("waitForSelector", "#sheet-title:has-text('walk.bmp')")
    drawn, zoom = tab.canvas("#sheet"), tab.zoom("#sheet")
    left, top = (edge + 1 for edge in drawn.getbbox()[:2])
    assert drawn.getpixel((left + 12 * zoom, top + 5 * zoom)) == CUT
    assert drawn.getpixel((left + 14 * zoom, top + 5 * zoom)) == walk.getpixel((14, 5))
    assert drawn.getpixel((left + 11 * zoom, top + 5 * zoom))[3] < 128  # no frame takes the spacing

    tab("mouse.click", *tab.screen_position(15, 5, "#sheet"))
    tab.hide_overlays()
    assert tab.shows(walk.crop((12, 2, 20, 10)))


def test_without_sheets_there_is_no_such_view(tab, tmp_path):
    save(tmp_path / "art", {"gem.png": noise(4, 4)})
    tab.preview(tmp_path, "art")
    tab.press("3")
    assert not tab("isVisible", "#tab-sheets")
    assert tab("isVisible", "#stage")
