"""What Save does to config files, and who may ask for it."""

import json
import os
import tomllib
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from atlaspack.building.project.atlases import load_project
from atlaspack.errors import AtlasError
from atlaspack.tools.preview.editor import saving
from tests.in_process import run
from tests.support import Packed, noise, save, slow_after, snapshot
from tests.tools.preview.test_command import embedded

ART = {f"art/bug/walk_{number}.png": noise(6, 6, number) for number in range(2)}
WALK = ("bug", "walk", "Default")
HEAD = 'set = "bug"\nanimation = "walk"\norientation = "Default"\n'
INLINE_HEAD = 'set = "bug", animation = "walk", orientation = "Default"'
STAMPS = {}  # what the page holds, for each state of the configs


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(save(tmp_path, ART))
    STAMPS.clear()


def project():
    return load_project(None if Path("atlaspack.toml").exists() else Path("art"), {})


def configs_of(atlas):
    return atlas, *sorted((name, data) for name, data in snapshot(".").items() if "toml" in name.lower())


def request(values, sequence=WALK, atlas="atlas", more=()):
    """As the page of the present build would make it. `more` pairs other sequences with their values."""
    if (configs := configs_of(atlas)) not in STAMPS:
        with TemporaryDirectory() as scratch:
            source = [] if Path("atlaspack.toml").exists() else ["art"]
            run("preview", *source, "--name", atlas, "--html", page := Path(scratch, "page.html"))
            STAMPS[configs] = embedded(page)["stamps"]
    rules = [
        {"sequence": name, "values": [[key.split("."), value] for key, value in its_values.items()]}
        for name, its_values in [(sequence, values), *more]
    ]
    return {"atlas": atlas, "stamps": STAMPS[configs], "rules": rules}


def saved(values, **which):
    """Like the page, it keeps the stamps of the answer for its next request."""
    done = saving.save_changes(project(), body := request(values, **which))
    STAMPS[configs_of(body["atlas"])] = done.stamps
    return done.files


def text(file="atlaspack.toml"):
    return Path(file).read_bytes().decode()


def test_it_makes_a_file_and_then_updates_its_own_rule(cli):
    assert saved({"anchor": [1, 2], "boxes.hit": [[], "visible"]}) == ["art/atlaspack.toml"]
    with open("art/atlaspack.toml", "a", newline="") as file:
        file.write('points.a = [0, 0]  # why\n\n# The next rule\n[[files]]\nmatch = "**"\n')
    saved({"anchor": [3, 4], "points.a": [5, 6], "boxes.a b": [1, 1, 2, 2], "events.step": [1]})
    assert text("art/atlaspack.toml") == (
        f'[[sequences]]\n{HEAD}anchor = [3, 4]\nboxes.hit = [[], "visible"]\nboxes."a b" = [1, 1, 2, 2]\n'
        'points.a = [5, 6]  # why\nevents.step = [1]\n\n# The next rule\n[[files]]\nmatch = "**"\n'
    )
    cli("build art --strict")
    assert Packed("atlas.json").sequences[WALK]["frames"][1]["events"] == ["step"]


TANGLED = """# Art
source = "art\\FOLDER/.."   # a Windows path

[[files]]
match = '*'  # [[sequences]]
[[sequences]]
data.text = \"""
[[sequences]]
""\"
  [[ files ]]
  match = "**"

# The end"""


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-8", "\r")])
@pytest.mark.parametrize("name", slow_after(1, ["gfx", "bug"]), ids=["a stray backslash", "valid TOML"])
def test_it_keeps_comments_order_line_ends_backslashes_and_the_bom(encoding, newline, name):
    def encoded(config):
        return config.replace("FOLDER", name).replace("\n", newline).encode(encoding)

    Path("art/gfx").mkdir()
    save(".", {"atlaspack.toml": encoded(TANGLED)})
    saved({"duration": 10})
    saved({"duration": [20, 30], "points.é": [1, 1]})
    rule = f'\n\n[[sequences]]\n{HEAD}duration = [20, 30]\npoints."é" = [1, 1]\n'
    assert Path("atlaspack.toml").read_bytes() == encoded(TANGLED + rule)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("sequences = []", "sequences = [RULE]"),
        ("sequences = [ { fps = 5 } ] # ]", "sequences = [ { fps = 5 }, RULE ] # ]"),
        ("sequences = [\n\t{ fps = 5 }  # slow\n]\n", "sequences = [\n\t{ fps = 5 },  # slow\n\tRULE,\n]\n"),
        (
            "sequences = [\n  {fps=5},\n  # end\n ]",
            "sequences = [\n  {fps=5},\n  # end\n  RULE,\n ]",
        ),
        ("atlas.atlas = { sequences = [{fps=5},] }", "atlas.atlas = { sequences = [{fps=5}, RULE] }"),
    ],
)
def test_it_adds_to_an_inline_list(before, after):
    save(".", {"atlaspack.toml": f'source = "art"\n{before}'.replace("\n", "\r\n")})
    saved({"anchor": [1, 2]})
    saved({"anchor": [3, 4], "events.step": [0]})
    saved({"events.jump": [1]})
    rule = f"{{ {INLINE_HEAD}, anchor = [3, 4], events.step = [0], events.jump = [1] }}"
    assert text() == f'source = "art"\n{after.replace("RULE", rule)}'.replace("\n", "\r\n")


@pytest.mark.parametrize(
    "rules",
    [
        f"[[sequences]]\n{HEAD}duration = 5\n[[sequences]]\nfps = 50\n",  # a later rule wins
        f"[[sequences]]\n{HEAD}ticks = 5\n",
        f"[[sequences]]\n{HEAD}duration = [\n  5,  # a comment that would be lost\n  6,\n]\n",
    ],
)
def test_a_rule_that_cannot_be_updated_is_followed_by_one_that_can(rules, cli):
    save(".", {"atlaspack.toml": f'source = "art"\n{rules}'})
    saved({"duration": 7})
    saved({"duration": 8})
    assert text() == f'source = "art"\n{rules}\n[[sequences]]\n{HEAD}duration = 8\n'
    cli("build")
    assert Packed("atlas.json").durations(*WALK) == [8, 8]


@pytest.mark.parametrize("table", ["points = {}", "[sequences.points]"])
def test_a_rule_with_an_empty_table_is_followed_by_a_new_one(table):
    save(".", {"atlaspack.toml": (config := f'source = "art"\n[[sequences]]\n{HEAD}{table}\n')})
    saved({"points.a": [1, 2]})
    assert text() == f"{config}\n[[sequences]]\n{HEAD}points.a = [1, 2]\n"


def test_any_spelling_of_its_rule_is_updated_without_changing_another_value():
    groups = [
        "points.a = [1, 1] # 1\nfps = 9\npoints.b = [2, 2]",
        "points = { a = [1, 1] }  # 1",
        "'points' . \"a\"=[1, 1]",
        "[sequences.points] # 1\n# 2\na = [1, 1]",
        "boxes.a = []\n[sequences.events]",
    ]
    for group in groups:
        save(".", {"atlaspack.toml": f'source = "art"\n[[sequences]]\n{HEAD}{group}\n\n[markers]\n'})
        wanted = tomllib.loads(text())
        values = {"points.a": [3, 3], "points.c": [[], [4, 4]], "boxes.z": "visible", "anchor": [[], [1, 1]]}
        saved(values)
        for key, value in values.items():
            kind, _, name = key.rpartition(".")
            rule = wanted["sequences"][0]
            (rule.setdefault(kind, {}) if kind else rule)[name] = value
        assert tomllib.loads(text()) == wanted
        assert text().count("#") == group.count("#")


@pytest.mark.parametrize(
    "config",
    [
        'source = "art"\r\n[[sequences]]\r\nfps = 10\r\n',
        'source = "art"\nsequences = [\n  { fps = 10 },  # slow\n]\n',
        'source = "art"\nsequences = [{ fps = 10 }]\n',
    ],
)
def test_changes_that_are_taken_back_leave_no_rule_behind(config):
    save(".", {"atlaspack.toml": config})
    saved({"duration": [5, 6], "boxes.hit": [1, 2, 3, 4], "anchor": [1, 1]})
    saved({"boxes.hit": [], "anchor": [2, 2]})
    assert ("hit" in text(), "anchor = [2, 2]" in text()) == (False, True)
    saved({"duration": 100, "anchor": [[], []]})
    assert text() == config


def test_a_mirror_follows_again_once_its_key_makes_no_difference():
    config = 'source = "art"\n[[sequences]]\nmirror = { left = "Default" }\n'
    left = ("bug", "walk", "left")
    save(".", {"atlaspack.toml": config})
    saved({"anchor": [1, 1]}, more=[(left, {"anchor": [0, 0]})])
    saved({"anchor": [2, 2]}, more=[(left, {"anchor": [4, 2]})])
    assert text() == f"{config}\n[[sequences]]\n{HEAD}anchor = [2, 2]\n"
    # Here only the original changes, as when both edits are undone and the mirror is left as it was.
    saved({"anchor": [3, 3]}, sequence=left)
    saved({"anchor": [3, 3]})
    assert text() == f"{config}\n[[sequences]]\n{HEAD}anchor = [3, 3]\n"


@pytest.mark.parametrize(
    "rules",
    slow_after(
        2,
        [
            f"[[sequences]]  # mine\n{HEAD}  data.a  = 1\n",
            f"[[sequences]]\r\n{HEAD}points = {{ b = [1, 1] }} # mine",
            f"[[sequences]]\n{HEAD}[sequences.points]\n# mine\nb = [1, 1]\n",
            f"sequences = [{{{INLINE_HEAD}, fps=5}}]",
        ],
    ),
)
def test_keys_that_are_taken_back_leave_a_rule_of_the_user_as_it_was(rules):
    save(".", {"atlaspack.toml": (config := f'source = "art"\n{rules}')})
    saved({"points.a": [1, 2], "boxes.hit": [1, 2, 3, 4], "events.step": [0]})
    assert text().count("bug") == 1
    saved({"points.a": [], "boxes.hit": [], "events.step": []})
    assert "".join(text().split()) == "".join(config.split())


@pytest.mark.parametrize(
    "rules", slow_after(1, ["", "sequences = [{ fps = 5 }]\n", "sequences = [\n  { fps = 5 },\n]\n"])
)
def test_many_sequences_are_added_updated_and_taken_back_in_one_save(rules):
    config = f'source = "art"\n{rules}'
    save(".", {f"art/bug/{name}.png": noise(2, 2) for name in "abc"} | {"atlaspack.toml": config})
    a, b, c = (("bug", name, "Default") for name in "abc")
    saved({"anchor": [1, 1]}, more=[(a, {"anchor": [2, 2]}), (b, {"anchor": [3, 3]})])
    saved({"anchor": [40, 4]}, more=[(b, {"anchor": [50, 5]}), (c, {"anchor": [6, 6]})])
    anchors = [rule.get("anchor") for rule in tomllib.loads(text())["sequences"]]
    assert anchors[-4:] == [[40, 4], [2, 2], [50, 5], [6, 6]]
    saved({"anchor": [[], []]}, more=[(key, {"anchor": [[]]}) for key in (a, b, c)])
    assert text() == config


def test_a_long_list_is_wrapped():
    save(".", {f"art/bug/walk_{number}.png": noise(2, 2) for number in range(30)})
    for x in (100, 200):
        saved({"points.tip": [[x, y] for y in range(30)]})
    assert max(map(len, text("art/atlaspack.toml").splitlines())) <= 110
    assert tomllib.loads(text("art/atlaspack.toml"))["sequences"][0]["points"]["tip"][29] == [200, 29]


@pytest.mark.parametrize(
    ("files", "home"),
    [
        ({"art/AtlasPack.TOML": "# Nothing yet\n"}, "art/AtlasPack.TOML"),
        ({"art/bug/ATLASPACK.toml": "[[sequences]]\nfps = 1\n"}, "art/bug/ATLASPACK.toml"),
        ({"atlaspack.toml": 'atlas.atlas = { source = "art" }'}, "art/atlaspack.toml"),
        ({"atlaspack.toml": 'atlas.atlas.source = "art"\natlas.other.source = "more"'}, "atlaspack.toml"),
        ({"atlaspack.toml": 'source = "art"\n[atlas.other]\nsource = "more"'}, "art/atlaspack.toml"),
    ],
)
def test_it_writes_where_the_rule_wins_and_reaches_no_other_atlas(files, home, cli):
    before = snapshot(save(".", files | {"more/bug/walk.png": noise(3, 3)}))
    assert [file.lower() for file in saved({"duration": 7})] == [home.lower()]
    assert {name for name, data in snapshot(".").items() if data != before.get(name)} == {home}
    cli("build --strict" if "atlaspack.toml" in files else "build art --strict")
    assert Packed("atlas.json").durations(*WALK) == [7, 7]
    assert not Path("other.json").exists() or Packed("other.json").durations(*WALK) != [7]


@pytest.mark.parametrize(
    ("other", "is_shared", "durations"),
    slow_after(
        2,
        [
            ('source = "art"', True, [7, 8]),
            ('source = "art"\nexclude = "bug"', False, None),
            ('source = "art"\nexclude = "bug/walk*"', True, None),
            ('source = "art/bug"', True, None),
            ('source = "art"\ninclude = "ui"', False, None),
        ],
    ),
)
def test_another_atlas_that_reads_the_file_is_named_and_still_builds(other, is_shared, durations, cli):
    config = f'atlas.atlas.source = "art"\n[atlas.other]\n{other}\n'
    art = {"art/ui/ok.png": noise(2, 2), "art/bug/idle.png": noise(2, 2)}
    save(".", art | {"atlaspack.toml": config, "art/bug/atlaspack.toml": "[[sequences]]\nfps = 1\n"})
    for duration in (5, [7, 8]):
        assert saved({"duration": duration}) == ["art/bug/atlaspack.toml"]
    assert text("art/bug/atlaspack.toml").count("duration") == 1
    cli("build --strict")
    packed = Packed("other.json")
    assert (packed.durations(*WALK) if WALK in packed.sequences else None) == durations
    cli("preview --name atlas")
    assert ('"otherAtlases":["other"]' in text("atlas.html")) == is_shared


@pytest.mark.parametrize("files", [{}, {"art/atlaspack.toml": "[[sequences]]\nfps = 1\n"}])
def test_it_refuses_a_rule_that_would_break_another_atlas(files):
    config = 'atlas.atlas = { source = "art" }\natlas.other = { source = "art", exclude = "**/*_1.png" }'
    save(".", files | {"atlaspack.toml": config})
    assert_refused(request({"duration": [7, 8]}), r"the atlas other also reads art/atlaspack\.toml")


def test_with_each_a_rule_reaches_one_atlas(cli):
    art = {f"art/{folder}walk.png": noise(3, 3) for folder in ("", "ant/", "bee/")}
    save(".", art | {"atlaspack.toml": 'source = "art"\neach = true\n[[sequences]]\nduration = 5\n'})
    key = ("Default", "walk", "Default")
    for duration in (1, 2):
        assert saved({"duration": duration}, sequence=key, atlas="art") == ["art/atlaspack.toml"]
        assert saved({"duration": 2 * duration}, sequence=key, atlas="ant") == ["art/ant/atlaspack.toml"]
    assert text("art/atlaspack.toml").count("[[") == 1
    cli("build --strict")
    assert [Packed(f"{name}.json").durations(*key) for name in ("art", "ant", "bee")] == [[2], [4], [5]]


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_linked_config_stays_a_link_and_keeps_its_mode():
    save(".", {"shared.toml": 'source = "art"\n'})
    Path("shared.toml").chmod(0o640)
    Path("atlaspack.toml").symlink_to("shared.toml")
    saved({"duration": 7})
    assert Path("atlaspack.toml").is_symlink()
    assert ("duration = 7" in text("shared.toml"), Path("shared.toml").stat().st_mode & 0o777) == (
        True,
        0o640,
    )


def assert_refused(body, message):
    before = snapshot(".")
    with pytest.raises(AtlasError, match=message):
        saving.save_changes(project(), body)
    assert snapshot(".") == before


def test_it_refuses_when_a_config_has_changed(monkeypatch):
    save(".", {"atlaspack.toml": 'source = "art"\n'})
    body = request({"duration": 7})
    save(".", {"atlaspack.toml": 'source = "art"  # mine\n'})
    assert_refused(body, r"atlaspack\.toml changed")
    body = request({"duration": 7})
    save(".", {"art/bug/atlaspack.toml": "[[sequences]]\nfps = 1"})
    assert_refused(body, r"art/bug/atlaspack\.toml changed")

    # Even while the new text is being written beside it.
    body, fsync = request({"duration": 7}), os.fsync
    monkeypatch.setattr(os, "fsync", lambda file: (fsync(file), save(".", {"art/bug/atlaspack.toml": "# x"})))
    with pytest.raises(AtlasError, match="changed"):
        saving.save_changes(project(), body)
    assert snapshot("art/bug").keys() == {"atlaspack.toml", "walk_0.png", "walk_1.png"}
    assert text("art/bug/atlaspack.toml") == "# x"


def test_it_refuses_a_read_only_config(monkeypatch):
    save(".", {"atlaspack.toml": 'source = "art"\n'})
    body = request({"duration": 7})
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write to anything
    assert_refused(body, "is read-only")


def test_a_full_disk_leaves_the_old_file(monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    save(".", {"atlaspack.toml": 'source = "art"\n'})
    body = request({"duration": 7})
    monkeypatch.setattr(os, "fsync", fail)
    assert_refused(body, "No space left")


def test_it_refuses_what_would_break_the_build_and_all_but_the_editors_keys():
    for values, message in [
        ({"duration": [1, 2, 3]}, "3 values"),
        ({"duration": 0}, "duration"),
        ({"boxes.hit": 'visible"\nout = "'}, "boxes.hit"),
        ({"anchor": [float("nan"), 0]}, "not valid TOML"),
        *(({key: "x"}, "not one that the editor makes") for key in ("out", "frames", "data.a", "points.a.b")),
        ({"anchor": {"x": 1}}, "not one that"),
        ({"points.\ud800": [1, 1]}, "not one that"),
    ]:
        assert_refused(request(values), message)
    assert_refused(request({"duration": 1}, sequence=("../bug", "walk", "Default")), "no longer in the atlas")
    assert_refused(request({"duration": 1}) | {"atlas": "other"}, "no atlas other")
    for body in (None, [], {"rules": [1]}, request({})):
        assert_refused(body, "not one that")


def test_it_refuses_a_rule_that_would_select_another_sequence_too():
    save(".", {"art/x.png": noise(2, 2), "art/atlaspack.toml": '[[files]]\nmatch = "x.png"\nset = "BUG"\n'})
    with open("art/atlaspack.toml", "a") as file:
        file.write('animation = "walk"\n')
    assert_refused(request({"duration": 1}), "would also change BUG/walk")


def ask(url, path, body=None, **headers):
    connection = HTTPConnection(url.split("/")[2], timeout=60)
    try:
        sent = {name.replace("_", "-"): value for name, value in headers.items() if value is not None}
        connection.request("GET" if body is None else "POST", path, body, sent)
        response = connection.getresponse()
        return response.status, response.read(), response.headers
    finally:
        connection.close()


@pytest.mark.skipif(os.name == "nt", reason="the browser is a shell command")
def test_the_address_that_the_browser_is_started_with_works_once(watch, monkeypatch):
    monkeypatch.setenv("BROWSER", "echo opened %s")
    watching = watch("art", "--edit", "--open", "--port", 0)
    url, opened = watching.url(), watching.until("opened").split()[-1]
    home, token = url.split("#token=")
    assert token not in opened
    assert [ask(url, "/" + opened.removeprefix(home))[2]["Location"] for _ in range(2)] == [url, home]


def test_only_the_served_page_may_save(watch):
    viewer, editor = watch("art", "-o", "a", "--port", 0), watch("art", "-o", "b", "--edit", "--port", 0)
    viewer, editor = viewer.url(), editor.url()
    origin, token = editor.split("/#token=")
    for path in ("/", "/news", "/data", "/open/", "/open/guess"):
        assert token not in "".join(map(str, ask(editor, path)))
    good, body = {"Origin": origin, "X_Atlaspack_Token": token}, json.dumps(request({"duration": 7}))
    before = snapshot(".")
    for wrong in [
        *({"X_Atlaspack_Token": other} for other in (None, "", token[:-1], "é", "None")),
        *({"Origin": other} for other in (None, "null", "http://site.example", "http://127.0.0.1:1")),
        {"Host": "site.example", "Origin": "http://site.example"},
    ]:
        assert ask(editor, "/save", body, **good | wrong)[0] == 403
    for guess in (token, "None", None):
        assert ask(viewer, "/save", body, Origin=viewer.rstrip("/"), X_Atlaspack_Token=guess)[0] == 403
    assert ask(editor, "/save", "{", **good)[0] == 400
    assert ask(editor, "/atlaspack.toml", body, **good)[0] == 404
    assert snapshot(".") == before
    assert ask(editor, "/")[2]["X-Frame-Options"] == "DENY"

    assert ask(editor, "/save", body, **good)[0] == 200
    assert "duration = 7" in text("art/atlaspack.toml")
    assert ask(editor, "/save", body, **good)[0] == 409
