"""Boxes, outlines, events and data in the formats that carry them, and the note from those that do not."""

import json
from pathlib import Path

from jsonschema import Draft202012Validator
from lxml import etree

from tests.support import noise, save

ODD = 'a "b" \\ <c>&\'é'
DATA = {"damage": 5, "tiny": 1e-07, "loud": True, "number": "5", "empty": "", ODD: f"{ODD}\ne\u0301"}
ART = {f"hit{n}.png": noise(4, 3, n, margins=(1, 2, 3, 0)) for n in range(2)}
RULES = f"""
[[sequences]]
boxes.{json.dumps(ODD)} = [[], [-1, 0.5, 2, 3]]
outline = 4
events = {{ swing = [1], {json.dumps(ODD)} = [0, 1] }}
order = [0, 1, 0]
data = {{ {", ".join(f"{json.dumps(name)} = {json.dumps(value)}" for name, value in DATA.items())} }}
"""
OUTLINE = [(1, 2), (5, 2), (5, 5), (1, 5)]
EVENTS = [[ODD], [ODD, "swing"], [ODD]]


def test_json(cli, pack):
    packed = pack(ART, rules=RULES)
    Draft202012Validator(json.loads(cli("schema json").out)).validate(packed.data)
    (sequence,), (first, second) = packed.data["sequences"], packed.frames.values()
    assert json.dumps(sequence["data"]) == json.dumps(DATA, sort_keys=True)
    assert [step["events"] for step in sequence["frames"]] == EVENTS
    assert [(vertex["x"], vertex["y"]) for vertex in first["outline"]] == OUTLINE
    assert ("boxes" in first, second["boxes"]) == (False, {ODD: {"x": -1, "y": 0.5, "w": 2, "h": 3}})


def test_xml(cli, pack):
    pack(ART, "-f json -f xml", RULES)
    document = etree.parse("out/atlas.xml")
    etree.XMLSchema(etree.XML(cli("schema xml").out.encode())).assertValid(document)
    read = {"text": str, "number": float, "boolean": {"true": True, "false": False}.get}
    data = document.findall("sequence/data")
    assert {item.get("name"): read[item.get("type")](item.get("value")) for item in data} == DATA
    steps = document.findall("sequence/frame")
    assert [step.xpath("event/@name") for step in steps] == EVENTS
    assert [(int(v.get("x")), int(v.get("y"))) for v in steps[2].findall("outline/vertex")] == OUTLINE
    assert dict(steps[1].find("box").attrib) == {"name": ODD, "x": "-1", "y": "0.5", "w": "2", "h": "3"}


def test_xml_refuses_text_that_it_cannot_hold(refused):
    for text in ('data.a = "\\u0001"', 'data."\\u0001" = 1', 'events."\\u0001" = 0'):
        assert "cannot hold the control character U+0001" in refused(ART, "-f xml", f"[[sequences]]\n{text}")


def test_a_template_sees_them(pack):
    text = (
        "{{ sequences[0].data.damage }} {{ sequences[0].frames[1].events[1] }} "
        "{{ frames['hit1.png'].outline[2].x }} {{ (frames['hit1.png'].boxes.values() | first).h }}"
    )
    save(".", {"t.txt.j2": text})
    pack(ART, "-f json -f template=t.txt.j2", RULES)
    assert Path("out/atlas.txt").read_text() == "5 swing 5 3"


def test_a_format_says_what_it_leaves_out(pack):
    printed = pack(ART, "-f json -f xml -f godot -f pixi -f phaser -f cocos", RULES).out
    assert "the cocos format leaves out boxes, outlines, events, data" in printed
    assert printed.count("leaves out") == 1


def test_a_visible_content_box_is_the_pad_of_libgdx(pack):
    rules = '[[files]]\nmatch = "*"\nnine_slice = [1, 1, 1, 1]\nboxes.content = "visible"'
    assert "boxes" not in pack(ART, "-f json -f libgdx", rules).out
    assert "pad: 1, 3, 2, 0" in Path("out/atlas.atlas").read_text()
