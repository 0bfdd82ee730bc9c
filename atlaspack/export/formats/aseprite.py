"""The JSON of Aseprite's sheet export: a timeline of frames, with a tag over each animation's run."""

from atlaspack.export.base import PNG_OR_WEBP, Export, Format, Target, animation_keys, loops
from atlaspack.export.json_text import OneLine, json_text
from atlaspack.export.texturepacker import named_entry, page_fields
from atlaspack.records import Atlas, Step
from atlaspack.util.geometry import round_half_up

_UNPLAYED_MS = 100  # Aseprite's own default


def _write(atlas: Atlas, target: Target) -> Export:
    timeline: list[Step] = []
    tags = []
    for key, sequence in animation_keys(atlas.sequences).items():
        run = {"from": len(timeline), "to": len(timeline) + len(sequence.steps) - 1}
        once = {} if loops(sequence) else {"repeat": "1"}
        tags.append(OneLine(name=key, **run, direction="forward", **once))
        timeline += sequence.steps
    played = {step.frame for step in timeline}
    timeline += [Step(frame=name, duration=_UNPLAYED_MS) for name in atlas.frames if name not in played]
    # Phaser finds a tag's frames only if they are keyed by their place in the timeline.
    frames = {
        str(place): OneLine(
            named_entry(atlas.frames[step.frame]), duration=max(1, round_half_up(step.duration))
        )
        for place, step in enumerate(timeline)
    }
    meta = {"app": "atlaspack", **page_fields(atlas, atlas.pages[0]), "frameTags": tags}
    return Export(
        {target.file(): json_text({"frames": frames, "meta": {**meta, "layers": [], "slices": []}})}
    )


FORMAT = Format(
    extension=".json",
    write=_write,
    premultiplied=False,
    image_formats=PNG_OR_WEBP,
    pattern="",
    carries=frozenset({"durations", "play-once"}),
    many_pages=False,
    pieces=False,
    textures=None,
)
