"""The tags of a file, such as Aseprite's, as one clip each."""

from collections import defaultdict
from itertools import count

from atlaspack.errors import AtlasWarning
from atlaspack.imaging.readers import Tag
from atlaspack.plan.files.opened import OpenedFile
from atlaspack.plan.files.rules import MergedRules, with_given_names
from atlaspack.plan.names.built_in import read_tag
from atlaspack.plan.records import Clip, InputFrame
from atlaspack.records import Reading
from atlaspack.util.globs import matches
from atlaspack.util.text import nfc


def tagged_clips(
    file: OpenedFile, frames: list[InputFrame], set_name: str
) -> tuple[list[Clip], list[AtlasWarning]]:
    """The frames that no tag holds are the set's default animation. A slice may lack some of the steps."""
    values, by_step = file.rules.values, {frame.frame_source.step: frame for frame in frames}
    tags = [tag for tag in file.header.tags if not by_step.keys().isdisjoint(tag.steps)]
    untagged = set(by_step).difference(*(tag.steps for tag in tags))
    if "tags" in values:
        tags = [tag for tag in tags if any(matches(glob, nfc(tag.name)) for glob in values["tags"])]
    labels = [f"the tag '{nfc(tag.name)}'" for tag in tags]
    if untagged and values.get("untagged", True):
        tags.append(Tag(name="", steps=tuple(sorted(untagged)), loops=True))
        labels.append("the untagged frames")
    readings = [reading_in_set(set_name, nfc(tag.name), file.rules) for tag in tags]
    messages: list[str] = []
    if "animation" not in file.rules.naming:  # a rule that names the animation asks for the tags to be joined
        readings, messages = _number_duplicates(readings, labels)
    clips = [
        Clip(
            reading=reading,
            frames=[by_step[step] for step in tag.steps if step in by_step],
            allow=file.rules.allow,
            loops=tag.loops,
        )
        for tag, reading in zip(tags, readings, strict=True)
    ]
    if "duplicate-tag" in file.rules.allow:
        return clips, []
    return clips, [AtlasWarning("duplicate-tag", f"{file.source.file.name}: {text}") for text in messages]


def reading_in_set(set_name: str, name: str, rules: MergedRules) -> Reading:
    """For the name of a tag or of a grid's row, such as walk_left."""
    animation, orientation = read_tag(name)
    reading = Reading(set=set_name, animation=animation, orientation=orientation, number=None)
    return with_given_names(reading, rules)._replace(set=set_name)


def _number_duplicates(readings: list[Reading], labels: list[str]) -> tuple[list[Reading], list[str]]:
    """The second `idle` becomes `idle_2`, or takes a higher number if another tag has that name."""
    taken = {reading.animation.casefold() for reading in readings}
    first_labels: dict[tuple[str, str], str] = {}
    numbers: dict[tuple[str, str], count[int]] = defaultdict(lambda: count(2))
    distinct, messages = [], []
    for reading, label in zip(readings, labels, strict=True):
        key = reading.animation.casefold(), reading.orientation
        if key not in first_labels:
            first_labels[key] = label
            distinct.append(reading)
            continue
        names = (f"{reading.animation}_{number}" for number in numbers[key])
        name = next(name for name in names if name.casefold() not in taken)
        distinct.append(reading._replace(animation=name))
        if label == first_labels[key]:
            clash = f"{label} is there more than once"
        else:
            clash = f"{first_labels[key]} and {label} give the same animation name"
        messages.append(f"{clash}, so the later one becomes the animation '{name}'; rename a tag")
    return distinct, messages
