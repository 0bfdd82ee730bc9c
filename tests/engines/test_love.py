import pytest

from tests.engines.launch import run_love
from tests.engines.manual import code, follow
from tests.engines.stage import assert_drawn, assert_played, stage_for
from tests.export.art import ANIMATIONS, assets, draw_art, draw_split_art
from tests.support import slow_after


@pytest.mark.parametrize("is_split", slow_after(1, [True, False]))
def test_the_lua_example_draws_turned_frames_across_pages_and_plays(tmp_path, is_split):
    sources = draw_split_art(tmp_path) if is_split else draw_art(tmp_path, turned=True)
    follow("LÖVE", tmp_path, "--pieces", 8 if is_split else 1)
    assert len(assets(tmp_path, "*.png")) > 1
    assert ("pieces = {" in (tmp_path / "assets" / "atlas.lua").read_text("utf-8")) == is_split
    stage = stage_for(sources)
    places = [[name, *place] for name, place in stage["places"].items()]
    asked = {"size": [stage["width"], stage["height"]], "places": places}
    picture, *shown = run_love(tmp_path, "love/main.lua", code("LÖVE", "lua"), asked)
    assert_drawn(picture, sources)
    assert_played(shown, *ANIMATIONS["hero/walk/E"])
