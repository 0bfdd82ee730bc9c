"""The settings and rules with which a build makes the same atlas of the unpacked files."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from atlaspack.config.settings import DEFAULTS
from atlaspack.config.values import LONGEST_MS, SHORTEST_MS
from atlaspack.packed.records import PackedAtlas
from atlaspack.plan.sheets.names import STRIP, cell_in_name
from atlaspack.records import DEFAULT, PackedFrame, SequenceKey
from atlaspack.tools.unpack.config.gameplay import events_and_data, mark_values
from atlaspack.tools.unpack.config.sequences import NamedSequence, named_sequences, valid_key
from atlaspack.tools.unpack.config.tilesets import sheet_rule
from atlaspack.util.geometry import tidy_number
from atlaspack.util.globs import glob_for
from atlaspack.util.text import natural_key

_DEFAULT_MS = 1000 / DEFAULTS.fps

Table = dict[str, Any]


class Config(NamedTuple):
    settings: Table
    file_rules: list[Table]
    sequence_rules: list[Table]
    reads_names: bool  # the animations are left to the files' names


def config_for(atlas: PackedAtlas, files: list[str], companions: list[str]) -> Config:
    """The rules list their files, so that they leave alone whatever else is in the folder, now or later."""
    sequences = named_sequences(atlas, files)
    uneven = _with_uneven_counts(sequences)
    naming, listed = _naming(atlas, sequences, files, uneven)
    alike: dict[str, Table] = {}  # files with the same values share a rule
    for file, frame in sorted(zip(files, atlas.frames, strict=True), key=lambda pair: natural_key(pair[0])):
        if sheet := atlas.sheets.get(frame.name):
            set_name = _names(valid_key((sheet.name, DEFAULT, DEFAULT)))["set"]
            values = {"set": set_name} | _as_it_was_named(file, frame) | sheet_rule(atlas, sheet)
        else:
            values = naming.get(file, {}) | _as_it_was_named(file, frame) | mark_values(atlas, frame)
        if color_key := atlas.pages[frame.page].color_key:
            values["color_key"] = color_key
        if values:
            alike.setdefault(repr(values), {"match": [], **values})["match"].append(glob_for(file))
    # As few settings as possible, because the file of a folder inside SOURCE may hold only rules.
    settings: Table = {"prefix": ""} if atlas.names_hold_folder else {}
    if companions:
        settings["companions"] = companions
    return Config(
        settings=settings,
        file_rules=list(alike.values()),
        sequence_rules=[_sequence_rule(atlas, sequence, sequence.key[:2] in uneven) for sequence in listed],
        reads_names=atlas.other_frames == "by name",
    )


def _naming(
    atlas: PackedAtlas, sequences: list[NamedSequence], files: list[str], uneven: set[tuple[str, str]]
) -> tuple[dict[str, Table], list[NamedSequence]]:
    """The values that put each file into a sequence, and the sequences that need a rule of their own.

    Every file is read into some sequence, and a rule with `frames` takes the place of the one that it names.
    So a file that is named after such a rule makes no sequence by itself.
    """
    owners: dict[str, NamedSequence] = {}
    whole_files = set(files)  # a sequence may also list the cells of a sheet
    for sequence in sequences:
        for file in sequence.files:
            owners.setdefault(file, sequence)
    naming = {file: _names(sequence.key) for file, sequence in owners.items()}
    others = [file for file in files if file not in owners]
    hosts = set()
    if atlas.other_frames == "unplayed" and sequences:
        # It plays nowhere, but is best kept with the sequence of a file beside it.
        in_folder = {file.rpartition("/")[0]: sequence for file, sequence in owners.items()}
        for file in others:
            host = in_folder.get(file.rpartition("/")[0], sequences[0]).key
            naming[file] = _names(host)
            hosts.add(host)
    elif atlas.other_frames != "by name":
        naming |= {file: {"stills": True} for file in others}

    def is_plain_still(sequence: NamedSequence) -> bool:
        has_own_file = len(sequence.files) == 1 and owners[sequence.files[0]] is sequence
        has_own_file &= sequence.files[0] in whole_files
        plays_as_usual = sequence.loops and sequence.durations[0] in (None, _DEFAULT_MS)
        plays_as_usual = plays_as_usual and not (sequence.events[0] or sequence.data)
        return (
            has_own_file and plays_as_usual and sequence.key not in hosts and sequence.key[:2] not in uneven
        )

    return naming, [sequence for sequence in sequences if not is_plain_still(sequence)]


def _names(key: SequenceKey) -> Table:
    """ "." is the folder's own set, so the rules also hold when the folder is a part of a larger SOURCE."""
    return {"set": "." if key[0] == DEFAULT else key[0], "animation": key[1], "orientation": key[2]}


def _as_it_was_named(file: str, frame: PackedFrame) -> Table:
    values: Table = {}
    if not frame.name.lower().endswith(".png"):
        values["strip_extension"] = True
    if STRIP.search(file[: -len(".png")]) or cell_in_name(file, frame.size):  # a build would cut it
        values["grid"] = False
    return values


def _with_uneven_counts(sequences: list[NamedSequence]) -> set[tuple[str, str]]:
    """The animations whose orientations differ in length. That is how they were, so it needs no warning."""
    counts = defaultdict(set)
    for sequence in sequences:
        if sequence.key[2] != DEFAULT:
            counts[sequence.key[:2]].add(len(sequence.files))
    return {names for names, found in counts.items() if len(found) > 1}


def _sequence_rule(atlas: PackedAtlas, sequence: NamedSequence, is_uneven: bool) -> Table:
    rule = _names(sequence.key) | {"frames": list(map(glob_for, sequence.files))}
    if any(duration is not None for duration in sequence.durations):
        durations = list(_durations(atlas, sequence))
        rule["duration"] = durations[0] if len(set(durations)) == 1 else durations
    if sequence.next:
        rule["next"] = sequence.next
    elif not sequence.loops:
        rule["play"] = "once"
    rule |= events_and_data(atlas, sequence)
    if is_uneven:
        rule["allow"] = ["frame-count"]
    return rule


def _durations(atlas: PackedAtlas, sequence: NamedSequence) -> Iterator[float]:
    for file, duration in zip(sequence.files, sequence.durations, strict=True):
        if duration is not None and not SHORTEST_MS <= duration <= LONGEST_MS:
            atlas.left_out.append(f"{file} has a duration of {duration:g} ms")
            duration = None
        yield tidy_number(duration or _DEFAULT_MS)
