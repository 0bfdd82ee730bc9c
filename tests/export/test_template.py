import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.engines.manual import code, follow
from tests.export.art import ANIMATIONS, assets, build, draw_art, run_in
from tests.support import Packed, noise, run, save

TEMPLATE = "template=list.txt.j2"


def render(folder, template, *options, status=0):
    save(folder, {"list.txt.j2": template, "gfx/a.png": noise(3, 2)})
    result = build(folder, "-f", TEMPLATE, *options, status=status)
    return result.stderr if status else (folder / "assets" / "atlas.txt").read_bytes().decode()


def test_a_template_sees_the_native_data_and_the_keys(tmp_path):
    draw_art(tmp_path, turned=True)
    template = "{{ [name, scale, premultiplied, images, frames, sequences] | json }}"
    *seen, sequences = json.loads(render(tmp_path, template, "-f", "json", "--rotate"))
    native = Packed(tmp_path / "assets" / "atlas.json").data
    assert seen == ["atlas", 1, False, native["images"], native["frames"]]
    keyed = {sequence.pop("key"): sequence for sequence in sequences}
    assert sequences == native["sequences"]
    for key, (steps, _) in ANIMATIONS.items():
        assert [(step["frame"], step["duration"]) for step in keyed[key]["frames"]] == steps


def test_a_template_from_windows_gives_plain_lines(tmp_path):
    template = "\ufeff  {% for frame in frames %}\r\né {{ frame }}\r\n{% endfor %}\r\n"
    assert render(tmp_path, template) == "é a.png\n"


def test_the_filters_keep_a_name_as_text(tmp_path):
    prefix = '1"\\<&é7??/'
    filters = ["json", "xml", "lua", "c", "identifier"]
    template = "".join(f"{{{{ frames | first | {name} }}}}\n" for name in filters)
    as_json, as_xml, as_lua, as_c, identifier = render(tmp_path, template, "--prefix", prefix).splitlines()
    assert json.loads(as_json) == ElementTree.fromstring(f'<a b="{as_xml}"/>').get("b") == prefix + "a.png"
    assert as_lua == r'"1\"\\<&é7??/a.png"'
    assert as_c == r'"1\"\\<&\303\2517\?\?/a.png"'
    assert identifier == "_1____u00e97___a_png"


def test_the_lua_filter_writes_tables_and_line_breaks(tmp_path):
    table = render(tmp_path, r'{{ {"end": [1.5, true, none, "\n7"]} | lua }}')
    assert table == r'{["end"] = {1.5, true, nil, "\0107"}}'


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("{{ frmes }}", "frmes"),
        ("{{ [images[0].width] | lua }}", "width"),
        ("{% for %}", "expression"),
        ("{{ name | shout }}", "shout"),
        ("{{ 1 // 0 }}", "zero"),
        ("{{ name.__class__.__mro__ }}", "unsafe"),
        ("{% include 'other.j2' %}", "other.j2"),
        ("{{ frames | list | random }}", "random"),
        ("{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}", "recursion"),
        ("{{ ['a-b', 'A b'] | constants }}", "a-b and A b"),
        ("{{ fail('too many frames') }}", "line 2: too many frames"),
    ],
)
def test_a_fault_is_reported_with_the_templates_name_and_line(tmp_path, line, named):
    message = render(tmp_path, f"fine\n{line}\n", status=2)
    assert "list.txt.j2, line 2" in message
    assert named in message
    assert not assets(tmp_path, "atlas*")


def test_a_changed_template_makes_the_atlas_stale(tmp_path):
    render(tmp_path, "one")
    check = ["check", "gfx", "-o", "assets", "-f", TEMPLATE]
    run_in(tmp_path, *check)
    save(tmp_path, {"list.txt.j2": "two"})
    run_in(tmp_path, *check, status=1)


def test_the_manual_s_template_for_each_page_lists_that_page_s_frames(tmp_path):
    save(tmp_path / "gfx", {"a.png": noise(30, 30), "b.png": noise(29, 28), "c.png": noise(2, 3)})
    save(tmp_path, {"frames{page}.csv.j2": code("A file for each page", "jinja")})
    follow("A file for each page", tmp_path, "-f", "json", "--max-size", 40)
    packed = Packed(tmp_path / "assets" / "atlas.json")
    for page, stem in enumerate(["atlas", "atlas-1"]):
        places = {name.replace(".", "_"): packed.place(name) for name in packed.frames}
        rows = [",".join(map(str, [name, *area])) for name, (on, *area) in places.items() if on == page]
        lines = (tmp_path / "assets" / f"{stem}.csv").read_text().splitlines()
        assert lines == [f"# {stem}.png, page {page + 1} of 2", *rows]


def test_the_files_of_each_page_come_and_go_with_the_pages(cli):
    def built(template, flags=""):
        cli(f"check art -o out -f json -f template=other.json.j2 -f template={template} {flags}", code=1)
        cli(f"build art -o out -f json -f template=other.json.j2 -f template={template} {flags}")
        return {path.name: json.loads(path.read_text()) for path in Path("out").glob("*.list.json")}

    text = "{{ [files | default([]), all_frames | default([]) | list, sequences | length] | json }}"
    save(".", {"other.json.j2": "", "list.json.j2": text, "list-{page}.json.j2": text})
    save("art", {"a.png": noise(30, 30), "b.png": noise(30, 30, 1)})
    assert built("list.json.j2", "--max-size 40") == {"atlas.list.json": [[], [], 2]}
    files = ["atlas.list.json", "atlas-1.list.json"]
    assert built("list-{page}.json.j2", "--max-size 40") == {
        file: [files, ["a.png", "b.png"], 2] for file in files
    }
    assert list(built("list-{page}.json.j2")) == files[:1]
    assert built("list-{page}.json.j2", "--scale 2 --max-size 70").keys() == {
        "atlas@2x.list.json",
        "atlas@2x-1.list.json",
    }


def test_without_jinja_the_error_says_how_to_get_it(tmp_path):
    save(tmp_path, {"hidden/jinja2.py": "raise ImportError", "list.txt.j2": "", "gfx/a.png": noise(3, 2)})
    paths = os.pathsep.join(filter(None, [str(tmp_path / "hidden"), os.environ.get("PYTHONPATH")]))
    result = run("build", "gfx", "-f", TEMPLATE, cwd=tmp_path, env=os.environ | {"PYTHONPATH": paths})
    assert result.returncode == 2
    assert "pip install jinja2" in result.stderr
