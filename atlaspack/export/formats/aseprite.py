"""The JSON of Aseprite's sheet export: a timeline of frames, with a tag over each animation's run."""

from collections.abc import Callable
from functools import partial

from atlaspack.export.base import PNG_OR_WEBP, Export, Format, Target, animation_keys, loops
from atlaspack.export.formats.texturepacker import named_entry, page_fields
from atlaspack.export.json_text import OneLine, json_text
from atlaspack.records import Atlas, Step
from atlaspack.util.geometry import round_half_up

_UNPLAYED_MS = 100  # Aseprite's own default


def _write(atlas: Atlas, target: Target, arrange: Callable[[list[OneLine]], object]) -> Export:
    timeline: list[Step] = []
    tags = []
    for key, sequence in animation_keys(atlas.sequences).items():
        run = {"from": len(timeline), "to": len(timeline) + len(sequence.steps) - 1}
        once = {} if loops(sequence) else {"repeat": "1"}
        tags.append(OneLine(name=key, **run, direction="forward", **once))
        timeline += sequence.steps
    played = {step.frame for step in timeline}
    timeline += [Step(frame=name, duration=_UNPLAYED_MS) for name in atlas.frames if name not in played]
    frames = [
        OneLine(named_entry(atlas.frames[step.frame]), duration=max(1, round_half_up(step.duration)))
        for step in timeline
    ]
    meta = {"app": "atlaspack", **page_fields(atlas, atlas.pages[0]), "frameTags": tags}
    return Export(
        {target.file(): json_text({"frames": arrange(frames), "meta": {**meta, "layers": [], "slices": []}})}
    )


def _by_place(frames: list[OneLine]) -> dict[str, OneLine]:
    """Phaser finds a tag's frames only if they are keyed by their place in the timeline."""
    return {str(place): frame for place, frame in enumerate(frames)}


ASEPRITE = Format(
    extension=".json",
    write=partial(_write, arrange=_by_place),
    image_formats=PNG_OR_WEBP,
    carries=frozenset({"durations", "play-once"}),
    many_pages=False,
)
# Most other importers expect a list.
ASEPRITE_ARRAY = ASEPRITE._replace(write=partial(_write, arrange=list))
