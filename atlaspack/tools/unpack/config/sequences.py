"""The atlas's animations as sequences that a config file can name."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from atlaspack.packed.records import PackedAtlas
from atlaspack.plan.names.built_in import normal_orientation, read_name, spelled_orientation
from atlaspack.plan.names.groups import key_of
from atlaspack.records import DEFAULT, DataValue, PackedSequence, SequenceKey, sequence_label
from atlaspack.util.text import nfc, some

# What a rule would take for a glob, and what is not text at all.
_NOT_IN_SETS = re.compile(r"[*\\\ud800-\udfff]")
_NOT_IN_ANIMATIONS = re.compile(r"[*?\ud800-\udfff]")


class NamedSequence(NamedTuple):
    key: SequenceKey
    files: list[str]
    durations: list[float | None]
    loops: bool
    next: str | None
    events: list[tuple[str, ...]]  # for each file
    data: tuple[tuple[str, DataValue], ...]


def named_sequences(atlas: PackedAtlas, files: list[str]) -> list[NamedSequence]:
    """`files` has one item for each frame. Changes of name go into the notes."""
    file_of = {key: files[index] for key, index in atlas.frame_indices().items()}
    for frame, file in zip(atlas.frames, files, strict=True):
        if sheet := atlas.sheets.get(frame.name):
            file_of.update((tile.name, f"{file}#{number}") for number, tile in enumerate(sheet.tiles))
    labels, sequences = [], []
    for packed in dict.fromkeys(atlas.sequences):  # linked files may each list an animation
        label = packed.label
        steps = [step for step in packed.steps if step.frame in file_of]
        if len(steps) < len(packed.steps):
            atlas.left_out.append(f"the animation {label!r} plays frames that are not there to pack")
        if steps:
            labels.append(label)
            sequences.append(
                NamedSequence(
                    key=sequence_key(packed, file_of[steps[0].frame]),
                    files=[file_of[step.frame] for step in steps],
                    durations=[step.duration for step in steps],
                    loops=packed.loops,
                    next=packed.next and _plain(packed.next, _NOT_IN_ANIMATIONS),
                    events=[step.events for step in steps],
                    data=packed.data,
                )
            )
    changes = []
    for index, key in enumerate(_distinct([valid_key(sequence.key) for sequence in sequences])):
        if key != sequences[index].key:
            changes.append(f"{labels[index]!r} is {sequence_label(key)!r}")
            sequences[index] = sequences[index]._replace(key=key)
    if changes:
        atlas.notes.append(
            f"animations were renamed, because a name was taken or cannot be in a rule: {some(changes)}"
        )
    return list(_with_known_next(atlas, sequences))


def sequence_key(packed: PackedSequence, first_file: str) -> SequenceKey:
    """A set, an animation and an orientation that an engine's format joins into the same name again."""
    if not isinstance(packed.key, str):
        return packed.key
    if sequence_label(guess := key_of(read_name(first_file[: -len(".png")]))) == packed.key:
        return guess
    parts, orientation = packed.key.split("/"), DEFAULT
    if (len(parts) > 1 and spelled_orientation(parts[-1]) == parts[-1]) or (
        len(parts) > 2 and parts[-1] == DEFAULT
    ):
        orientation = parts.pop()
    return "/".join(parts[:-1]) or DEFAULT, parts[-1], orientation


def valid_key(key: SequenceKey) -> SequenceKey:
    set_name = (
        "/".join(part for part in _plain(key[0], _NOT_IN_SETS).split("/") if part.strip()).strip() or DEFAULT
    )
    return (
        DEFAULT if set_name == "." else set_name,
        _plain(key[1], _NOT_IN_ANIMATIONS),
        normal_orientation(_plain(key[2], _NOT_IN_ANIMATIONS)),
    )


def _plain(text: str, forbidden: re.Pattern[str]) -> str:
    return nfc(forbidden.sub("_", text)).strip() or DEFAULT


def _distinct(keys: list[SequenceKey]) -> Iterator[SequenceKey]:
    """The second `idle` becomes `idle_2`, as in an Aseprite file. So does `Idle`, which is the same name."""

    def folded(key: SequenceKey) -> SequenceKey:
        return key[0], key[1].casefold(), key[2]

    taken, seen = set(map(folded, keys)), set()
    numbers: dict[SequenceKey, count[int]] = {}
    for key in keys:
        if folded(key) in seen:
            numbered = ((key[0], f"{key[1]}_{n}", key[2]) for n in numbers.setdefault(folded(key), count(2)))
            key = next(other for other in numbered if folded(other) not in taken)
            taken.add(folded(key))
        seen.add(folded(key))
        yield key


def _with_known_next(atlas: PackedAtlas, sequences: list[NamedSequence]) -> Iterator[NamedSequence]:
    known = {(sequence.key[0], sequence.key[1].casefold()) for sequence in sequences}
    for sequence in sequences:
        following = sequence.next
        if following and known.isdisjoint(
            (name, following.casefold()) for name in (sequence.key[0], DEFAULT)
        ):
            atlas.left_out.append(
                f"{sequence_label(sequence.key)!r} is followed by {following!r}, which is not there"
            )
            sequence = sequence._replace(next=None)
        yield sequence
