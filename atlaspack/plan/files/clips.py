"""From a file's frames to the sequences that its name, its tags, its rows or its slices put them in."""

from atlaspack.errors import AtlasWarning
from atlaspack.plan.files.opened import OpenedFile
from atlaspack.plan.files.rules import PathReader, with_given_names
from atlaspack.plan.files.tags import reading_in_set, tagged_clips
from atlaspack.plan.records import Clip, InputFrame
from atlaspack.records import DEFAULT, Reading


def clips_of(
    file: OpenedFile, frames: list[InputFrame], paths: PathReader
) -> tuple[list[Clip], list[AtlasWarning]]:
    """Errors name no file."""
    reading = _reading_of(file, paths)
    if file.sheet:
        return _sheet_clips(file, frames, reading), []
    if file.has_slice_frames:
        return _slice_clips(file, frames)
    if file.header.tags:
        return tagged_clips(file, frames, file.own_set)
    return [Clip(reading=reading, frames=frames, allow=file.rules.allow)], []


def _reading_of(file: OpenedFile, paths: PathReader) -> Reading:
    is_numbered = file.header.steps == 1 and not (file.sheet or file.nine_patch)
    if file.split_layer is None:
        return paths.read(file.source.file.name, file.stem, file.rules, numbered=is_numbered)
    if is_numbered and "set" in file.rules.naming:  # the rule joins files, such as walk_1.psd and walk_2.psd
        reading = paths.read(file.source.file.name, file.stem, file.rules, numbered=True)
        if reading.number is not None:
            return reading._replace(set=file.own_set)
    return reading_in_set(file.own_set, "", file.rules)


def _sheet_clips(file: OpenedFile, frames: list[InputFrame], reading: Reading) -> list[Clip]:
    """The cells are one clip, or one for each name of a row. Each region and each tile is a still."""
    cell_count = len(frames) - len(file.rules.values.get("regions", {}))
    if file.sheet and file.sheet.is_tileset:
        stills = [(_plain_reading(file.own_set, frame.section), [frame]) for frame in frames]
        return [Clip(reading=own, frames=still, allow=file.rules.allow) for own, still in stills]
    rows = [
        (reading if name is None else reading_in_set(file.own_set, name, file.rules), cells)
        for name, cells in _by_section(frames[:cell_count]).items()
    ]
    regions = [(_plain_reading(reading.set, region.section), [region]) for region in frames[cell_count:]]
    return [
        Clip(reading=own, frames=its_frames, allow=file.rules.allow) for own, its_frames in rows + regions
    ]


def _slice_clips(file: OpenedFile, frames: list[InputFrame]) -> tuple[list[Clip], list[AtlasWarning]]:
    """Each slice is an animation in the file's set. Where tags name the animations, it is a set itself."""
    clips, warnings = [], []
    for name, its_frames in _by_section(frames).items():
        if file.header.tags and file.header.steps > 1:
            tagged, tag_warnings = tagged_clips(file, its_frames, f"{file.own_set}/{name}")
            clips += tagged
            warnings += tag_warnings
        else:
            reading = with_given_names(_plain_reading(DEFAULT, name), file.rules)._replace(set=file.own_set)
            clips.append(Clip(reading=reading, frames=its_frames, allow=file.rules.allow))
    return clips, list(dict.fromkeys(warnings))


def _plain_reading(set_name: str, animation: str | None) -> Reading:
    return Reading(set=set_name, animation=animation or DEFAULT, orientation=DEFAULT, number=None)


def _by_section(frames: list[InputFrame]) -> dict[str | None, list[InputFrame]]:
    sections: dict[str | None, list[InputFrame]] = {}
    for frame in frames:
        sections.setdefault(frame.section, []).append(frame)
    return sections
