import json
import random
import subprocess
import sys
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from lxml import etree
from PIL import Image, ImageOps

from tests.draw.surroundings import assert_rings, seen
from tests.pieces.art import area, assert_sound_pieces, figure, portraits, with_face
from tests.support import ROOT, Packed, noise, reseal, save, slow_after, snapshot, visible


def assert_shows(packed, files, cap=8, **rules):
    assert_sound_pieces(packed, cap, **rules)
    for name, picture in files.items():
        assert visible(packed.picture(name)) == visible(picture), name
    assert_rings(packed, files)


def split(packed):
    return {name for name, frame in packed.frames.items() if "pieces" in frame}


def test_ten_portraits_take_little_more_than_one(pack):
    files = portraits(10)
    packed = pack(files, "--pieces 8")
    assert_shows(packed, files)
    assert area(packed) < 1.5 * 60 * 80


def test_transparent_corners_are_left_out(pack):
    corner = Image.new("RGBA", (100, 100))
    corner.paste(noise(40, 30))
    corner.paste(noise(30, 30), (70, 70))
    packed = pack({"a.png": corner}, "--pieces 2")
    assert_shows(packed, {"a.png": corner}, cap=2)
    assert area(packed) < 100 * 100 / 3


@pytest.mark.parametrize("flip", [False, True])
def test_a_part_is_shared_wherever_it_lies(pack, flip):
    head, files = noise(60, 60, "head"), {}
    for number, corner in enumerate([(3, 2), (23, 7), (37, 11)]):
        files[f"{number}.png"] = picture = Image.new("RGBA", (100, 90))
        picture.paste(ImageOps.mirror(head) if number == 2 else head, corner)
        picture.paste(noise(100, 2, number), (0, 88))
    packed = pack(files, "--pieces 4 --flip" if flip else "--pieces 4")
    assert_shows(packed, files, cap=4)
    first, moved, mirrored = (max(packed.places(name), key=lambda p: p[3] * p[4]) for name in files)
    assert moved == first and (mirrored == first) == flip


def framed(picture, left, top, right, bottom):
    return picture.crop((-left, -top, picture.width + right, picture.height + bottom))


def assert_exact_rings(packed, files):
    for name, picture in files.items():
        loose = np.pad(np.asarray(picture), ((1, 1), (1, 1), (0, 0)), "edge")
        for (x, y), cut in packed.upright_pieces(name, ring=1):
            wanted = loose[y + 1 : y + 1 + cut.height, x + 1 : x + 1 + cut.width]
            assert (seen(np.asarray(cut)) == seen(wanted)).all(), name


@pytest.mark.parametrize("flags", slow_after(1, ["--keep-layout", ""]))
def test_frames_that_end_at_different_sides_of_one_picture_have_their_own_rings(cli, pack, flags):
    body, flags = figure(60, 80), f"--pieces 8 --flip {flags}"
    files = {"b.png": framed(body, 3, 3, 3, 3), "c.png": framed(body, 4, 4, 4, 4)} | portraits(3, seed=1)
    before = pack(files, flags)
    files |= {"a.png": framed(body, 0, 3, 3, 3), "d.png": ImageOps.mirror(framed(body, 3, 3, 0, 3))}
    files["c.png"] = framed(body, 4, 4, 4, 0)
    after = pack(files, flags)
    assert_shows(after, files)
    assert_exact_rings(after, files)
    assert area(after) < 3 * 60 * 80
    assert after.frames["b.png"] == before.frames["b.png"] or "--keep-layout" not in flags
    cli(f"check art -o out --full {flags}")


def test_a_part_at_the_edge_of_one_frame_is_shared_with_a_frame_that_goes_on(cli, pack):
    files = {"a.png": framed(noise(40, 40), 9, 9, 9, 9), "b.png": framed(noise(40, 40), 9, 9, 9, 9)}
    files["b.png"].paste(noise(6, 6), (1, 1))
    packed = pack(files, "--pieces 2")
    assert_shows(packed, files, cap=2)
    assert area(packed) < 1.5 * 40 * 40
    cli("check art -o out --full --pieces 2")


def test_the_frame_that_is_most_like_the_others_is_the_one_stored_whole(pack):
    files = {f"{number}.png": noise(60, 60) for number in range(5)}
    for number in range(4):
        files[f"{number}.png"].paste(noise(60, 12, number), (0, 15 * number))
    packed = pack(files, "--pieces 3")
    assert_shows(packed, files, cap=3)
    assert split(packed) == files.keys() - {"4.png"}


@pytest.mark.parametrize("flags", ["", "--no-dedupe"])
def test_equal_pieces_are_stored_once_however_small(pack, flags):
    files = {f"{number}.png": framed(noise(30, 30, number), 20, 20, 1, 1) for number in range(2)}
    for picture in files.values():
        picture.putpixel((1, 1), (255, 0, 0, 255))
    packed = pack(files, f"--pieces 2 {flags}")
    assert_shows(packed, files, cap=2)
    assert len({*packed.places("0.png"), *packed.places("1.png")}) == (4 if flags else 3)


def test_no_dedupe_shares_nothing(pack):
    files = portraits(4)
    packed = pack(files, "--pieces 8 --no-dedupe")
    assert_shows(packed, files)
    assert split(packed) and area(packed) > 3 * 60 * 80


def test_a_part_is_only_shared_if_its_companions_are_equal_too(pack):
    files, normal = portraits(3), noise(60, 80, "normal")
    normals = {"face0.png": normal, "face1.png": normal, "face2.png": noise(60, 80, "other")}
    packed = pack(
        files | {name.replace(".", "_n."): n for name, n in normals.items()}, "--pieces 8 --companion _n"
    )
    assert_shows(packed, files)
    assert area(packed) < 2.3 * 60 * 80
    for name, wanted in normals.items():
        for (x, y), cut in packed.upright_pieces(name, "_n"):
            assert cut.tobytes() == wanted.crop((x, y, x + cut.width, y + cut.height)).tobytes()
        assert_rings(packed, {name: wanted}, "_n")


@pytest.mark.parametrize("levels", slow_after(1, [2, 1, 3]))
def test_mip_texels_agree_across_a_cut(pack, levels):
    w, h = 25 * 2**levels + 3, 32 * 2**levels + 5
    files = portraits(4, w, h)
    files["mirror.png"] = ImageOps.mirror(with_face(files["face0.png"], "mirror"))
    packed = pack(files, f"--pieces 8 --rotate --flip --mip-levels {levels} --texture rgba8")
    texel = 1 << levels
    assert_shows(packed, files, ring=texel, margin=texel, step=texel)
    assert area(packed) < 3 * w * h


def test_the_trim_margin_is_kept_around_the_visible_pixels(pack):
    files = {"a.png": figure(150, 150)}
    packed = pack(files, "--pieces 8 --trim-margin 5")
    assert split(packed)
    assert_shows(packed, files, margin=5)


@pytest.mark.parametrize("group", slow_after(1, ["sequence", "set", "none"]))
def test_what_many_share_is_drawn_once_on_each_page(pack, group):
    files = {f"set{n % 2}/{name[:-4]}x.png": p for n, (name, p) in enumerate(portraits(30, 48, 60).items())}
    packed = pack(files, f"--pieces 8 --max-size 80 --group {group}")
    assert_shows(packed, files)
    assert 1 < len(packed.images) <= 6  # whole, each frame takes a page


def test_a_shared_part_is_dithered_alike_on_every_page(pack):
    packed = pack(portraits(12, 41, 55), "--pieces 8 --max-size 60 --group none --colors 16 --dither")
    assert len(packed.images) > 1
    assert len({visible(packed.picture(name).crop((0, 0, 41, 12))) for name in packed.frames}) == 1


def test_a_frame_whose_pieces_would_not_fit_one_page_stays_whole(pack):
    files = portraits(4, 30, 40) | portraits(2, 126, 126, "large")
    packed = pack(files, "--pieces 8 --max-size 128")
    assert_shows(packed, files)
    assert split(packed) and "large1.png" not in split(packed)


@pytest.mark.parametrize("rule", ["pieces = 1", "trim = false", "extrude = 1", "nine_slice = [2, 2, 2, 2]"])
def test_frames_that_stay_whole(pack, rule):
    files = portraits(3)
    packed = pack(files, "--pieces 8", f'[[files]]\nmatch = "face1.png"\n{rule}')
    assert_shows(packed, files)
    assert "face2.png" in split(packed) and "face1.png" not in split(packed)


def test_a_file_rule_alone_asks_for_pieces(pack):
    files = portraits(3) | portraits(3, name="other", seed=1)
    packed = pack(files, rules='[[files]]\nmatch = "face*"\npieces = 3')
    assert_shows(packed, files, cap=3)
    assert {"face1.png", "face2.png"} <= split(packed) <= set(portraits(3))


@pytest.mark.parametrize(
    ("files", "flags", "reason"),
    [
        ({"a.png": noise(30, 30), "b.png": noise(9, 9)}, "", "would not make the pages smaller"),
        (portraits(2), "--size 256", "would not make the pages smaller"),
        (portraits(2), "--no-trim", "not trimmed, stay whole"),
        (portraits(2), "--max-size 80", "face0.png leaves no room for the border"),
    ],
)
def test_where_pieces_do_not_pay_the_atlas_is_the_plain_one(cli, pack, files, flags, reason):
    assert reason in pack(files, f"--pieces 8 {flags}").out
    cli(f"check art -o out --full --pieces 8 {flags}")
    cli(f"build art -o plain {flags}")
    assert snapshot("out") | {"atlas.lock": b""} == snapshot("plain") | {"atlas.lock": b""}


@pytest.mark.parametrize(
    ("flags", "obstacle"), [("--packer grid", "--packer grid"), ("-f css", "the css format")]
)
def test_what_cannot_hold_pieces_refuses(refused, flags, obstacle):
    assert f"{obstacle} cannot express frames in pieces" in refused(portraits(2), f"--pieces 2 {flags}")
    error = refused(flags=flags, rules='[[files]]\nmatch = "*"\npieces = 2')
    assert "atlaspack.toml" in error and f"{obstacle} cannot express frames in pieces" in error


def test_the_summary_tells_the_saving_and_the_quads(cli, pack):
    packed = pack(portraits(10), "--pieces 8")
    summary = json.loads(cli("check art -o out --pieces 8 --json").out)
    quads = sum(len(packed.pieces(name)) for name in packed.frames) / 10
    assert summary["pieces_per_frame"] == quads
    assert summary["saved_by_pieces"] == pytest.approx(1 - area(packed) / (10 * 62 * 82), abs=0.03)
    assert 0.7 < summary["fill"] <= 1
    assert f"pieces save {summary['saved_by_pieces']:.1%} of the area" in packed.out
    assert f"{quads:.1f} quads a frame" in packed.out


def test_json_and_xml_agree_and_follow_their_schemas(pack):
    files = portraits(3) | {"whole.png": noise(5, 5)}
    assert_follows_the_schemas(pack(files, "--pieces 8 --rotate -f json -f xml"))


def assert_follows_the_schemas(packed):
    schema = json.loads((ROOT / "atlaspack/schemas/atlas.schema.json").read_text())
    jsonschema.validate(packed.data, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(packed.data | {"version": 1}, schema)
    document = etree.parse(packed.folder / "atlas.xml")
    etree.XMLSchema(etree.parse(ROOT / "atlaspack/schemas/atlas.xsd")).assertValid(document)
    assert document.getroot().get("version") == "2"
    for frame in document.iter("frame"):
        pieces = [
            {key: piece.get(key) == "true" for key in ("rotated", "flipped")}
            | {tag: {key: int(n) for key, n in piece.find(tag).items()} for tag in ("rectangle", "offset")}
            for piece in frame.findall("piece") or [frame]
        ]
        assert pieces == [{key: own[key] for key in pieces[0]} for own in packed.pieces(frame.get("name"))]


@pytest.mark.slow
def test_the_cuts_do_not_depend_on_the_workers(cli):
    chance = random.Random(0)
    for seed in range(120):  # enough for several shards
        save("art", portraits(5, chance.randint(60, 120), chance.randint(60, 120), f"set{seed}/a", seed))
    for workers in (1, 3):
        cli(f"build art -o out{workers} --pieces 8 --flip --jobs {workers}")
    assert snapshot("out1") == snapshot("out3")
    assert len(split(Packed("out1/atlas.json"))) >= 32


@pytest.mark.parametrize("pieces", slow_after(1, [1, 8]))
def test_only_pieces_load_numpy(tmp_path, pieces):
    save(tmp_path / "art", portraits(2))
    script = f"import sys, atlaspack; atlaspack.build('art', out='out', pieces={pieces}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split()
    assert ("numpy" in loaded) == (pieces > 1)


def assert_kept(cli, pack, files, changes, flags):
    """Gives the atlas before and after. Only the frames in `changes` may differ."""
    flags = f"--pieces 8 --keep-layout {flags}"
    before = pack(files, flags)
    for name in [name for name, picture in changes.items() if picture is None]:
        Path("art", name).unlink()
    now = {name: picture for name, picture in (files | changes).items() if picture}
    after = pack({name: picture for name, picture in changes.items() if picture}, flags)
    assert_shows(after, now)
    assert split(before)
    assert all(after.frames[name] == before.frames[name] for name in files if name not in changes)
    cli(f"check art -o out --full {flags}")
    return before, after


@pytest.mark.parametrize("flags", slow_after(1, ["--rotate --flip", "", "--align 4", "--max-size 90"]))
@pytest.mark.parametrize(
    "changes",
    [{"face0.png": None}, {"face0.png": figure(60, 80, "new")}, {"face1.png": figure(70, 50)}],
    ids=["the first goes", "the first is repainted", "one changes size"],
)
def test_keep_layout_leaves_the_other_frames_alone(cli, pack, changes, flags):
    assert_kept(cli, pack, portraits(20 if "--max-size" in flags else 4), changes, flags)


def test_with_keep_layout_a_new_face_stays_in_place_and_a_new_frame_shares(cli, pack):
    body = figure(60, 80)
    changes = {"face2.png": with_face(body, "repainted"), "a new one.png": with_face(body, "new")}
    before, after = assert_kept(cli, pack, portraits(6), changes, "")
    assert after.frames["face2.png"] == before.frames["face2.png"]
    assert area(after) < 1.3 * area(before)


@pytest.mark.parametrize("normal", [noise(60, 80, "new"), None], ids=["repainted", "removed"])
def test_with_keep_layout_a_changed_companion_leaves_the_other_frames_alone(pack, normal):
    normals = {f"face{number}_n.png": noise(60, 80) for number in range(4)}
    before = pack(portraits(4) | normals, flags := "--pieces 8 --keep-layout --companion _n")
    Path("art/face0_n.png").unlink()
    after = pack({"face0_n.png": normal} if normal else {}, flags)
    assert [name for name in split(before) if after.frames[name] != before.frames[name]] == ["face0.png"]


def test_with_keep_layout_a_repainted_cell_of_a_companion_leaves_the_other_cells_alone(pack):
    sheet, normals = Image.new("RGBA", (240, 80)), Image.new("RGBA", (240, 80), "blue")
    for number, picture in enumerate(portraits(4).values()):
        sheet.paste(picture, (60 * number, 0))
    flags, rules = "--pieces 8 --keep-layout --companion _n", '[[files]]\nmatch = "*"\ngrid.cell = [60, 80]'
    before = pack({"a.png": sheet, "a_n.png": normals}, flags, rules)
    normals.paste("red", (0, 0, 60, 80))
    after = pack({"a_n.png": normals}, flags, rules)
    assert [name for name in split(before) if after.frames[name] != before.frames[name]] == ["a.png#0"]


def test_with_keep_layout_a_repainted_larger_drawing_leaves_the_other_frames_alone(pack):
    larger = {name.replace(".", "@2x."): picture for name, picture in portraits(4).items()}
    flags = "--pieces 8 --keep-layout --source-scale name --scale 1 --scale 2"
    pack(portraits(4, 30, 40) | larger, flags)
    before = Packed("out/atlas@2x.json")
    pack({"face0@2x.png": figure(60, 80, "new")}, flags)
    after = Packed("out/atlas@2x.json")
    assert [name for name in split(before) if after.frames[name] != before.frames[name]] == ["face0.png"]


@pytest.mark.parametrize("size", [(62, 81), (61, 82)])
def test_a_frame_that_grows_within_a_mip_texel_loses_no_pixels(pack, size):
    first, grown = Image.new("RGBA", (61, 81)), Image.new("RGBA", size)
    for picture in (first, grown):
        picture.paste(noise(20, 20))
        picture.paste(noise(30, 30), (50, 70))
    assert split(pack({"a.png": first}, flags := "--pieces 8 --keep-layout --mip-levels 2"))
    assert visible(pack({"a.png": grown}, flags).picture("a.png")) == visible(grown)


def test_keep_layout_keeps_whole_frames_whole_until_forced(pack):
    whole = pack(portraits(3), "--keep-layout")
    kept = pack(flags="--keep-layout --pieces 8")
    assert kept.frames == whole.frames and "--force would try afresh" in kept.out
    assert split(pack(flags="--keep-layout --pieces 8 --force"))
    assert not split(pack(flags="--keep-layout"))


@pytest.mark.parametrize("seed", slow_after(1, range(12)))
def test_a_lock_with_wrong_cuts_never_gives_wrong_pixels(pack, seed):
    files, chance = portraits(3, 40, 50), random.Random(seed)
    assert split(pack(files, "--pieces 8 --keep-layout"))
    lock = Path("out/atlas.lock").read_text()
    digits = [at for at in range(lock.index('", "0:'), lock.index('"warnings"')) if lock[at].isdigit()]
    for at in chance.sample(digits, 4):
        reseal(lock[:at] + chance.choice(["", "0", "7", "99999"]) + lock[at + 1 :])
        Path("out/atlas.json").unlink()
        assert_shows(pack(flags="--pieces 8 --keep-layout"), files)
