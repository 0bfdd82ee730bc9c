"""PixiJS sprite sheets: a file for each page, each linked to the others."""

from collections.abc import Mapping

from atlaspack.errors import AtlasWarning
from atlaspack.export.base import PNG_OR_WEBP, Export, Format, Target, animation_keys, frames_by_page, loops
from atlaspack.export.json_text import OneLine, json_text
from atlaspack.export.texturepacker import as_url, frame_entry, linked_meta, refuse_reserved
from atlaspack.records import Atlas, Frame, Sequence
from atlaspack.util.geometry import tidy_number
from atlaspack.util.text import counted, some


def _write(atlas: Atlas, target: Target) -> Export:
    keyed = animation_keys(atlas.sequences)
    refuse_reserved([*atlas.frames, *keyed], {"__proto__"}, "pixi")
    # An animation is listed with the page of its first frame.
    animations: list[dict[str, Sequence]] = [{} for _ in atlas.pages]
    for key, sequence in keyed.items():
        animations[atlas.frames[sequence.steps[0].frame].image][key] = sequence
    files = {}
    for index, frames in enumerate(frames_by_page(atlas)):
        listed = animations[index].items()
        files[target.file(index)] = json_text(
            {
                "frames": {frame.name: _entry(frame, atlas.scale) for frame in frames},
                "animations": {key: [step.frame for step in sequence.steps] for key, sequence in listed},
                "durations": {key: [step.duration for step in sequence.steps] for key, sequence in listed},
                "loops": {key: loops(sequence) for key, sequence in listed},
                "meta": linked_meta(atlas, target, index, as_url),
            }
        )
    return Export(files, _split_warnings(atlas, keyed, target))


def _entry(frame: Frame, scale: float) -> OneLine:
    entry = frame_entry(frame, "anchor")
    if frame.marks.nine_slice:
        # PixiJS divides every other length by the sheet's scale, but takes these as they stand.
        insets = frame.marks.nine_slice._asdict()
        entry["borders"] = {side: tidy_number(inset / scale) for side, inset in insets.items()}
    return entry


def _split_warnings(atlas: Atlas, keyed: Mapping[str, Sequence], target: Target) -> tuple[AtlasWarning, ...]:
    split = [
        key
        for key, sequence in keyed.items()
        if len({atlas.frames[step.frame].image for step in sequence.steps}) > 1
    ]
    message = (
        f"{target.file()} has {counted(len(split), 'animation')} on more than one page ({some(split)}), "
        "where PixiJS leaves "
        "undefined frames in sheet.animations; raise --max-size and keep --group sequence, or look the "
        'frames up with Texture.from(name) and set allow = ["split"]'
    )
    return (AtlasWarning("split", message),) if split else ()


FORMAT = Format(
    extension=".json",
    write=_write,
    escape_file=as_url,
    premultiplied=True,
    image_formats=PNG_OR_WEBP,
    pattern="",
    carries=frozenset({"durations", "play-once", "anchors", "nine-slices"}),
    rotation=True,
    pieces=False,
)
