"""Seeded random edits in Chromium: what the page shows is what the build gives."""

import json
import random
from pathlib import Path

import pytest
from PIL import Image

from tests.support import Packed, noise, save

FIELDS = ["anchor", "points.tip", "points.new", "boxes.hit", "boxes.hurt"]
PLAYBACK = ["order = [2, 0, 0, 3]", "reverse = true", 'play = "pingpong"', "repeat = 2", "fps = 12"]
MARKS = [
    *("anchor = [3, 4]", 'anchor = "center"', "points.tip = [1.5, 2]", "events.step = [0]", "duration = 70"),
    *("boxes.hit = [1, 2, 3, 4]", 'boxes.hurt = "visible"'),
]


def random_project(rng):
    """Mirrors and copies of each other, some with rules of their own."""

    def some(lines):
        chosen = {line.split()[0].replace("fps", "duration"): line for line in lines if rng.random() < 0.3}
        return list(chosen.values())

    def rule(*lines):
        return "\n".join(["[[sequences]]", *lines, ""])

    art = {f"art/bug/walk_right_{n}.png": noise(7, 6, n, (n, 2, 4 - n, 1)) for n in range(4)}
    marker = Image.new("RGBA", (11, 9))
    marker.putpixel((3, 2), (255, 0, 255, 255))
    settings = rng.choice(["", "scales = [2]", "scales = [0.5]", 'anchor = "bottom"', "scales = [1.5]"])
    rules = [
        rule('animation = "walk"', *some(PLAYBACK + MARKS), 'mirror = { left = "right" }'),
        rule('animation = "walk"', 'orientation = "left"', *some(MARKS)),
        rule('animation = "back"', 'from = "walk"', "reverse = true", *some(MARKS)),
        rule('animation = "back"', 'orientation = "left"', *some(MARKS)),
        rule('animation = "flee"', 'from = "back"', 'orientation = "left"', *some(MARKS)),
        rule('animation = "flee"', 'mirror = { right = "left" }'),
        rule('animation = "spin"', 'frames = "**/walk_right_?.png"', 'set = "bug"', *some(MARKS)),
        rule('animation = "half"', 'from = "spin"', 'orientations = ["N", "S"]', *some(MARKS)),
        rule('animation = "walk"', *some(PLAYBACK[1:] + MARKS)),
    ]
    config = {"atlaspack.toml": f'source = "art"\n{settings}\n[markers]\ntip = "#ff00ff"\n'}
    home = rng.choice(["atlaspack.toml", "art/atlaspack.toml"])
    config[home] = config.get(home, "") + "".join(rules)
    return art | config | {"art/bug/walk_right_1.points.png": marker}


def random_steps(rng, built, count):
    for _ in range(count):
        key = rng.choice(list(built))
        yield "goTo", key, rng.randrange(len(built[key]))
        kind = rng.choice(["mark"] * 7 + ["duration", "event"] * 2 + ["history", "other"])
        if kind == "mark":
            field = rng.choice(FIELDS)
            yield "take", field
            for axis in rng.sample("xywh" if field.startswith("boxes") else "xy", rng.choice([1, 2])):
                yield "type", f"#mark-{axis}", rng.choice([0, 1, 2, 5.5, 9])
            for button in rng.sample(["#to-all", "#as-previous", "#remove"], rng.choice([0, 0, 0, 1])):
                yield "click", button
            if field.startswith("boxes") and rng.random() < 0.2:
                yield "click", "#fit-box"
        elif kind == "duration":
            yield "type", ".current input", rng.choice([20, 70, 33.25])
        elif kind == "event":
            yield "toggle", rng.choice(["step", "swing"])
        elif kind == "history":
            yield from [("click", "#undo")] * rng.randrange(4) + [("click", "#redo")] * rng.randrange(2)
        else:
            yield "click", rng.choice(["#duration-to-all", "#share-timing", ".discard"])


def built_fields(folder):
    """For each sequence and step, all that the editor can change."""
    (file,) = folder.glob("atlas*.json")
    packed = Packed(file)

    def fields(step):
        frame = packed.frames[step["frame"]]
        marks = {"anchor": frame["anchor"]} | {
            f"{kind}.{name}": at for kind in ("points", "boxes") for name, at in frame.get(kind, {}).items()
        }
        return (
            {field: pytest.approx(list(at.values()), abs=1e-9) for field, at in marks.items()}
            | {f"events.{name}": True for name in step.get("events", ())}
            | {"duration": step["duration"]}
        )

    return {key: list(map(fields, sequence["frames"])) for key, sequence in packed.sequences.items()}


class Artist:
    def __init__(self, tab, keys):
        self.tab, self.keys = tab, list(keys)
        tab("evaluate", Path(__file__).with_name("artist.js").read_text(encoding="utf-8"))

    def act(self, steps):
        self.tab("evaluate", f"artist.act({json.dumps(list(steps))})")

    def sees(self):
        return dict(
            zip(self.keys, self.tab("evaluate", f"artist.read({json.dumps(self.keys)})"), strict=True)
        )


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_copied_rules_build_what_the_page_shows(tab, cli, seed):
    rng, folder = random.Random(seed), Path.cwd()
    save(folder, random_project(rng))
    cli("build")
    cli("preview")
    before = built_fields(folder)
    tab.open((folder / "atlas.html").as_uri())
    artist = Artist(tab, before)
    artist.act(random_steps(rng, before, 40))
    shown = artist.sees()
    assert sum(shown[key] != before[key] for key in before) > len(before) / 2
    tab.paste_rules(folder)
    cli("build")
    assert shown == built_fields(folder)

    artist.act([("click", "#undo")] * 200)
    assert artist.sees() == before
    assert tab("isHidden", "#changes")


@pytest.mark.slow
def test_each_save_builds_what_the_page_shows_and_can_be_undone(tab, watch, tmp_path):
    rng = random.Random(10)
    project = random_project(rng)
    configs = {name: text for name, text in project.items() if name.endswith(".toml")}
    save(tmp_path, project)
    watching = watch("--edit", "--port", 0)
    tab.open(watching.url())
    before = built_fields(tmp_path)
    artist = Artist(tab, before)
    for steps in [*(random_steps(rng, before, 15) for _ in range(3)), [("click", "#undo")] * 200]:
        artist.act(steps)
        shown = artist.sees()
        tab("evaluate", "document.querySelector('#warnings').replaceChildren()")
        tab.save()
        watching.until("Built")
        tab("waitForSelector", "#warnings li", {"state": "attached"})  # the page has the new build
        assert shown == built_fields(tmp_path)
        assert shown == artist.sees()
    assert shown == before
    for name, config in configs.items():
        assert (tmp_path / name).read_text() == config
