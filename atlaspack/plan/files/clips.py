"""From a file's frames to the sequences that its name, tags, rows, slices or data file put them in."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from atlaspack.errors import AtlasWarning
from atlaspack.imaging.readers import Tag
from atlaspack.plan.files.names import names_of
from atlaspack.plan.files.opened import OpenedFile
from atlaspack.plan.files.rules import MergedRules, PathReader, with_given_names
from atlaspack.plan.names.built_in import normal_orientation, read_tag, spelled_orientation
from atlaspack.plan.names.together import read_together
from atlaspack.plan.records import Clip
from atlaspack.plan.sheets.names import without_extension
from atlaspack.records import DEFAULT, ClipFrame, PackedSequence, Reading, SequenceKey, SheetData
from atlaspack.util.geometry import tidy_number
from atlaspack.util.globs import matches
from atlaspack.util.numbering import distinct
from atlaspack.util.text import nfc


def clips_of(
    file: OpenedFile, frames: list[ClipFrame], paths: PathReader
) -> tuple[list[Clip], list[AtlasWarning]]:
    """Errors name no file."""
    reading = _reading_of(file, paths)
    if file.source.data:
        return _described_clips(file, file.source.data, frames, reading, paths)
    if file.sheet:
        return _sheet_clips(file, frames, reading), []
    if file.has_slice_frames:
        return _slice_clips(file, frames)
    if file.header.tags:
        return _tagged_clips(file, frames, file.own_set)
    return [Clip(reading=reading, frames=frames, allow=file.rules.allow)], []


def _reading_of(file: OpenedFile, paths: PathReader) -> Reading:
    is_numbered = file.header.steps == 1 and not (file.sheet or file.nine_patch)
    if file.split_layer is None:
        return paths.read(file.source.file.name, file.stem, file.rules, numbered=is_numbered)
    if is_numbered and "set" in file.rules.naming:  # the rule joins files, such as walk_1.psd and walk_2.psd
        reading = paths.read(file.source.file.name, file.stem, file.rules, numbered=True)
        if reading.number is not None:
            return reading._replace(set=file.own_set)
    return _reading_in_set(file.own_set, "", file.rules)


def _sheet_clips(file: OpenedFile, frames: list[ClipFrame], reading: Reading) -> list[Clip]:
    """The cells are one clip, or one for each name of a row. Each region, island and tile is a still."""
    cell_count = len(frames) - len(file.regions)
    if file.has_islands or (file.sheet and file.sheet.is_tileset):
        stills = [(_plain_reading(file.own_set, frame.section), [frame]) for frame in frames]
        return [Clip(reading=own, frames=still, allow=file.rules.allow) for own, still in stills]
    rows = [
        (_row_reading(file, name, reading), cells) for name, cells in _by_section(frames[:cell_count]).items()
    ]
    regions = [(_plain_reading(reading.set, region.section), [region]) for region in frames[cell_count:]]
    return [
        Clip(reading=own, frames=its_frames, allow=file.rules.allow) for own, its_frames in rows + regions
    ]


def _row_reading(file: OpenedFile, name: str | None, of_file: Reading) -> Reading:
    if name is None:
        return of_file
    if file.sheet and file.sheet.rows_are == "orientations":
        return of_file._replace(orientation=normal_orientation(name))
    return _reading_in_set(file.own_set, name, file.rules)


def _slice_clips(file: OpenedFile, frames: list[ClipFrame]) -> tuple[list[Clip], list[AtlasWarning]]:
    """Each slice is an animation in the file's set. Where tags name the animations, it is a set itself."""
    clips, warnings = [], []
    for name, its_frames in _by_section(frames).items():
        if file.header.tags and file.header.steps > 1:
            tagged, tag_warnings = _tagged_clips(file, its_frames, f"{file.own_set}/{name}")
            clips += tagged
            warnings += tag_warnings
        else:
            reading = with_given_names(_plain_reading(DEFAULT, name), file.rules)._replace(set=file.own_set)
            clips.append(Clip(reading=reading, frames=its_frames, allow=file.rules.allow))
    return clips, list(dict.fromkeys(warnings))


def _plain_reading(set_name: str, animation: str | None) -> Reading:
    return Reading(set=set_name, animation=animation or DEFAULT, orientation=DEFAULT, number=None)


def _by_section(frames: list[ClipFrame]) -> dict[str | None, list[ClipFrame]]:
    sections: dict[str | None, list[ClipFrame]] = {}
    for frame in frames:
        sections.setdefault(frame.section, []).append(frame)
    return sections


def _tagged_clips(
    file: OpenedFile, frames: list[ClipFrame], set_name: str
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
    readings = [_reading_in_set(set_name, nfc(tag.name), file.rules) for tag in tags]
    readings, warnings = _told_apart(file, readings, labels)
    clips = [
        Clip(
            reading=reading,
            frames=[by_step[step] for step in tag.steps if step in by_step],
            allow=file.rules.allow,
            loops=tag.loops,
        )
        for tag, reading in zip(tags, readings, strict=True)
    ]
    return clips, warnings


def _described_clips(
    file: OpenedFile, data: SheetData, frames: list[ClipFrame], of_file: Reading, paths: PathReader
) -> tuple[list[Clip], list[AtlasWarning]]:
    """Each step is a numbered clip, so that an animation can go on in the next page."""
    values, by_name = file.rules.values, {frame.section or "": frame for frame in frames}
    # Pages share a set. A sheet with a density has lost that part of its name.
    folder, slash, _ = file.stem.rpartition("/")
    set_name = file._replace(stem=file.stem if file.by_density else folder + slash + data.name).own_set
    played = {step.frame for sequence in data.sequences for step in sequence.steps}
    others = [name for name in by_name if name not in played] if values.get("untagged", True) else []
    sequences = [one for one in data.sequences if _is_chosen(one.label, values)]
    readings = [_sequence_reading(set_name, sequence, file.rules) for sequence in sequences]
    if [sequence.key for sequence in data.sequences] == [DEFAULT]:  # like an Aseprite file with no tags
        readings = [of_file] * len(sequences)
    named = _read_frame_names(others, set_name, data.reads_names, file.rules, paths)
    stills = [] if data.reads_names else others  # they must not join an animation of their name
    labels = [f"'{name}'" for name in (*(sequence.label for sequence in sequences), *stills)]
    readings, warnings = _told_apart(file, readings + [named[name] for name in stills], labels)
    named.update(zip(stills, readings[len(sequences) :], strict=True))
    clips = [Clip(reading=named[name], frames=[by_name[name]], allow=file.rules.allow) for name in others]
    numbers = count()  # through all the sequences, in case a rule joins them
    for sequence, reading in zip(sequences, readings, strict=False):
        for step, number in zip(sequence.steps, numbers, strict=False):
            if frame := by_name.get(str(step.frame)):
                duration, events = step.duration and tidy_number(step.duration), tuple(sorted(step.events))
                shown = [frame._replace(duration=duration, events=events)]
                clips.append(Clip(reading._replace(number=number), shown, file.rules.allow, sequence.loops))
    return clips, warnings


def _is_chosen(tag: str, values: Mapping[str, Any]) -> bool:
    if tag == DEFAULT:
        return bool(values.get("untagged", True))
    return "tags" not in values or any(matches(glob, nfc(tag)) for glob in values["tags"])


def _sequence_reading(set_name: str, sequence: PackedSequence, rules: MergedRules) -> Reading:
    """Its name may be a path, such as knight/walk/left."""
    *folders, name = [part for part in nfc(sequence.label).split("/") if part not in ("", DEFAULT)] or [""]
    if folders and spelled_orientation(name):
        name = f"{folders.pop()} {name}"
    return _reading_in_set("/".join([set_name, *folders]), name, rules)


def _read_frame_names(
    names: list[str], set_name: str, numbered: bool, rules: MergedRules, paths: PathReader
) -> dict[str, Reading]:
    """As if they were files, in a folder that is named after the set."""
    stems = {name: f"{set_name}/{without_extension(name)}" for name in names}
    files = {
        f"{stem}.png": paths.read(f"{stem}.png", stem, rules, numbered=numbered) for stem in stems.values()
    }
    if numbered:
        files |= read_together(names_of(dict.fromkeys(files, rules), paths, [], []))
    return {name: files[f"{stem}.png"] for name, stem in stems.items()}


def _told_apart(
    file: OpenedFile, readings: list[Reading], labels: list[str]
) -> tuple[list[Reading], list[AtlasWarning]]:
    if "animation" in file.rules.naming:  # a rule that names the animation asks for the tags to be joined
        return readings, []
    readings, messages = _number_duplicates(readings, labels)
    warnings = [AtlasWarning("duplicate-tag", f"{file.source.file.name}: {text}") for text in messages]
    return readings, [] if "duplicate-tag" in file.rules.allow else warnings


def _reading_in_set(set_name: str, name: str, rules: MergedRules) -> Reading:
    """For the name of a tag or of a grid's row, such as walk_left."""
    animation, orientation = read_tag(name)
    reading = Reading(set=set_name, animation=animation, orientation=orientation, number=None)
    return with_given_names(reading, rules)._replace(set=set_name)


def _number_duplicates(readings: list[Reading], labels: list[str]) -> tuple[list[Reading], list[str]]:
    """The second `idle` becomes `idle_2`, or takes a higher number if another tag has that name."""
    taken = {reading.animation.casefold() for reading in readings}

    def key(reading: Reading) -> SequenceKey:
        return reading.set, reading.animation.casefold(), reading.orientation

    def numbered(reading: Reading, number: int) -> Reading:
        name = f"{reading.animation}_{number}"
        return reading if name.casefold() in taken else reading._replace(animation=name)

    renamed, messages = list(distinct(readings, numbered, key)), []
    first_labels: dict[SequenceKey, str] = {}
    for reading, new, label in zip(readings, renamed, labels, strict=True):
        first = first_labels.setdefault(key(reading), label)
        if new != reading:
            clash = f"{first} and {label} give the same animation name"
            clash = f"{label} is there more than once" if label == first else clash
            messages.append(
                f"{clash}, so the later one becomes the animation '{new.animation}'; rename a tag"
            )
    return renamed, messages
