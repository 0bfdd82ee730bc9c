"""The preview plays split frames, outlines their pieces, and says which frames share one."""

from tests.in_process import run
from tests.runtimes.split_art import SPLIT_FLAGS, assert_varied, split_pictures
from tests.support import Packed, noise, save

SHARED, NOT_SHARED = (18, 184, 134, 255), (76, 141, 255, 255)


def overlap(one, other):
    (page, x, y, w, h), (other_page, left, top, width, height) = one, other
    return page == other_page and left - w < x < left + width and top - h < y < top + height


def sharers(packed, name, place):
    return {
        other
        for other in packed.frames.keys() - {name}
        if any(overlap(place, its_own) for its_own in packed.places(other))
    }


def test_split_frames_are_drawn_as_painted(tab, tmp_path):
    pictures = split_pictures()
    save(tmp_path, {f"art/letter_{number}.png": picture for number, picture in enumerate(pictures)})
    run("build", "art", *SPLIT_FLAGS, cwd=tmp_path)
    assert_varied(Packed(tmp_path / "atlas.json"))
    tab.preview(tmp_path, "art", *SPLIT_FLAGS)
    tab.hide_overlays()
    for picture in pictures:
        assert tab.shows(picture)
        tab.press("ArrowRight")


def test_pieces_are_outlined_and_name_the_frames_that_share_them(tab, tmp_path):
    portraits = {}
    for name in ("face/talk_0.png", "face/talk_1.png", "face/talk_2.png", "mask/rest.png"):
        portraits[name] = noise(61, 47)
        portraits[name].paste(noise(13, 9, name), (21, 30 if "mask" in name else 11))
    save(tmp_path / "art", portraits | {"wall/stone.png": noise(40, 40)})
    run("build", "art", "--pieces", 8, cwd=tmp_path)
    packed, name = Packed(tmp_path / "atlas.json"), "face/talk_1.png"
    places = packed.places(name)
    shared_by = [sharers(packed, name, place) for place in places]
    assert set() in shared_by
    assert any(overlap(a, b) and a != b for a in places for b in packed.places("mask/rest.png"))

    tab.preview(tmp_path, "art", "--pieces", 8)
    tab.hide_overlays()
    tab.press("ArrowRight")
    left, top, *_ = tab.canvas().getbbox()
    tab("dispatchEvent", "#show-pieces", "click")
    stage, zoom, said = tab.canvas(), tab.zoom(), tab.texts("#pieces .faint")
    for (offset, _), others, text in zip(packed.upright_pieces(name), shared_by, said, strict=True):
        on_its_edge = left + offset[0] * zoom, top + offset[1] * zoom + 1
        assert stage.getpixel(on_its_edge) == (SHARED if others else NOT_SHARED)
        assert text == (f"shared with {len(others)}" if others else "not shared")

    for number, others in enumerate(shared_by):
        tab("dispatchEvent", f"#pieces button >> nth={number}", "click")
        title, which, *lines, _ = tab.texts("#tip p")
        assert (title, which.partition(":")[0]) == (name, f"Piece {number + 1} of {len(places)}")
        assert {line.removeprefix("also ") for line in lines if line.endswith(".png")} == others
        assert len(tab.texts("#highlights div")) == len(places)
        tab.press("1")

    # Shared pixels count once, so the wall's part is that of its pixels among all that are stored.
    stored = sum(packed.page().getchannel("A").histogram()[1:])
    room = tab.texts("#room span")
    assert abs(float(room[room.index("wall") + 1][:-1]) - 100 * 40 * 40 / stored) < 4

    # Once it is shrunk, an opaque frame must still be opaque where its pieces meet.
    tab.hide_overlays()
    while tab.zoom():
        tab.press("-")
    for canvas in (tab.canvas(), tab.canvas("#strip [aria-pressed=true] canvas")):
        x0, y0, x1, y1 = canvas.getbbox()
        inside = canvas.crop((x0 + 2, y0 + 2, x1 - 2, y1 - 2))
        assert inside.getchannel("A").getextrema() == (255, 255)
