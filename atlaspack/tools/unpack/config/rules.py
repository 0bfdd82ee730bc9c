"""The rules with which a build makes the same atlas of the unpacked files."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from atlaspack.config.settings import DEFAULTS
from atlaspack.packed.records import PackedAtlas
from atlaspack.packed.usable import is_duration
from atlaspack.plan.sheets.names import STRIP, cell_in_name
from atlaspack.records import DEFAULT, PackedFrame, SequenceKey
from atlaspack.tools.unpack.config.gameplay import events_and_data, mark_values, one_or_all, tile_mark_values
from atlaspack.tools.unpack.config.sequences import NamedSequence, is_still, named_sequences, valid_key
from atlaspack.tools.unpack.pictures import Picture
from atlaspack.util.geometry import tidy_number
from atlaspack.util.globs import glob_for
from atlaspack.util.text import natural_key

_DEFAULT_MS = 1000 / DEFAULTS.fps

Table = dict[str, Any]


def rules_for(atlas: PackedAtlas, files: dict[str, Picture]) -> Iterator[tuple[str, Table]]:
    """Each with its table's name. They list their files, so as to leave alone all else in the folder."""
    sequences = named_sequences(atlas, files)
    uneven = _with_uneven_counts(sequences)
    naming, listed = _naming(atlas, sequences, files, uneven)
    alike: dict[str, Table] = {}  # files with the same values share a rule
    for file in sorted(files, key=natural_key):
        frame, indices, tileset = files[file]
        if tileset:
            tiles = [atlas.frames[index] for index in indices]
            values = {"set": _names(valid_key((tileset.name, DEFAULT, DEFAULT)))["set"]}
            values |= _as_it_was_named(file, frame)
            grid = {"cell": list(tiles[0].size), "columns": tileset.columns, "count": len(tiles)}
            values |= {"grid": grid, "tileset": True} | tile_mark_values(atlas, tiles)
        else:
            values = naming.get(file, {}) | _as_it_was_named(file, frame) | mark_values(atlas, frame)
        if color_key := atlas.pages[frame.page].color_key:
            values["color_key"] = color_key
        if values:
            alike.setdefault(repr(values), {"match": [], **values})["match"].append(glob_for(file))
    yield from (("files", rule) for rule in alike.values())
    yield from (("sequences", _sequence_rule(atlas, one, one.key[:2] in uneven)) for one in listed)


def _naming(
    atlas: PackedAtlas,
    sequences: list[NamedSequence],
    files: dict[str, Picture],
    uneven: set[tuple[str, str]],
) -> tuple[dict[str, Table], list[NamedSequence]]:
    """The values that put each file into a sequence, and the sequences that need a rule of their own.

    Every file is read into some sequence, and a rule with `frames` takes the place of the one that it names.
    So a file that is named after such a rule makes no sequence by itself.
    """
    owners: dict[str, NamedSequence] = {}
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
        key, (file, *_), packed = sequence
        has_own_file = owners[file] is sequence and file in files  # and not a cell of a sheet
        plays_as_usual = is_still(packed) and packed.steps[0].duration in (None, _DEFAULT_MS)
        return has_own_file and plays_as_usual and key not in hosts and key[:2] not in uneven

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
    key, files, packed = sequence
    rule = _names(key) | {"frames": list(map(glob_for, files))}
    if any(step.duration is not None for step in packed.steps):
        rule["duration"] = one_or_all(list(_durations(atlas, sequence)))
    if packed.next:
        rule["next"] = packed.next
    elif not packed.loops:
        rule["play"] = "once"
    rule |= events_and_data(atlas, packed)
    if is_uneven:
        rule["allow"] = ["frame-count"]
    return rule


def _durations(atlas: PackedAtlas, sequence: NamedSequence) -> Iterator[float]:
    for file, step in zip(sequence.files, sequence.packed.steps, strict=True):
        duration = _DEFAULT_MS if step.duration is None else step.duration
        if not is_duration(duration):
            atlas.left_out.append(f"{file} has a duration of {duration:g} ms")
            duration = _DEFAULT_MS
        yield tidy_number(duration)
