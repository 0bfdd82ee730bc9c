"""Names that once gave a rule that matched nothing, or two frames of one name."""

import json

from tests.plan.sheet_art import described, trimmed_frames
from tests.support import Packed, noise, save, visible


def test_init_with_each_names_a_folder_that_begins_with_a_space(cli):
    sizes = [(9, 30), (40, 9), (12, 12)]
    save("art/ walls", {f"brick{n}.png": noise(*size) for n, size in enumerate(sizes, 1)})
    cli("init art --each -o out")
    cli("build --strict")
    assert len(Packed("out/ walls.json").sequences) == len(sizes)


def test_a_repeated_frame_name_does_not_take_the_name_of_another_frame(pack):
    frames = trimmed_frames(*"abc")
    sheet, text = described(frames)
    data = json.loads(text)
    names = zip(("gem", "gem", "gem#2"), frames, strict=True)
    data["frames"] = [data["frames"][key] | {"filename": name} for name, key in names]
    rules = '[[files]]\nmatch = "hero.png"\nframes_from = "hero.json"'
    packed = pack({"hero.png": sheet, "hero.json": json.dumps(data)}, rules=rules)
    pictures = [packed.picture(f"hero.png#{name}") for name in ("gem", "gem#3", "gem#2")]
    assert list(map(visible, pictures)) == list(map(visible, frames.values()))
