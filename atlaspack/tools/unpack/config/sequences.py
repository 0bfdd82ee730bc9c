"""The atlas's animations as sequences that a config file can name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from atlaspack.packed.records import PackedAtlas
from atlaspack.plan.names.built_in import normal_orientation, read_name, spelled_orientation
from atlaspack.plan.names.groups import key_of
from atlaspack.records import DEFAULT, PackedSequence, SequenceKey, sequence_label
from atlaspack.tools.unpack.pictures import Picture
from atlaspack.util.numbering import distinct
from atlaspack.util.text import nfc, some

# What a rule would take for a glob, and what is not text at all.
_NOT_IN_SETS = re.compile(r"[*\\\ud800-\udfff]")
_NOT_IN_ANIMATIONS = re.compile(r"[*?\ud800-\udfff]")


class NamedSequence(NamedTuple):
    key: SequenceKey
    files: list[str]
    packed: PackedSequence  # it has a step for each file


def named_sequences(atlas: PackedAtlas, files: dict[str, Picture]) -> list[NamedSequence]:
    """Changes of name go into the notes."""
    in_rules, tile_keys = {}, {}
    for file, (_, indices, tileset) in files.items():
        for number, index in enumerate(indices):
            in_rules[index] = f"{file}#{number}" if tileset else file
            if tileset:
                tile_keys[in_rules[index]] = tileset.name, str(number), DEFAULT
    sequences = [
        NamedSequence(key=sequence_key(packed, played[0]), files=played, packed=packed)
        for packed, played in atlas.played([in_rules[index] for index in sorted(in_rules)])
        if not (is_still(packed) and packed.key == tile_keys.get(played[0]))  # a build makes those unasked
    ]
    return list(_with_known_next(atlas, list(_with_valid_keys(atlas, sequences))))


def is_still(sequence: PackedSequence) -> bool:
    return len(sequence.steps) == 1 and sequence.loops and not (sequence.steps[0].events or sequence.data)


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
    set_name = "/".join(part for part in _plain(key[0], _NOT_IN_SETS).split("/") if part.strip()).strip()
    return (
        DEFAULT if set_name in ("", ".") else set_name,
        _plain(key[1], _NOT_IN_ANIMATIONS),
        normal_orientation(_plain(key[2], _NOT_IN_ANIMATIONS)),
    )


def _plain(text: str, forbidden: re.Pattern[str]) -> str:
    return nfc(forbidden.sub("_", text)).strip() or DEFAULT


def _with_valid_keys(atlas: PackedAtlas, sequences: list[NamedSequence]) -> Iterator[NamedSequence]:
    """The second `idle` becomes `idle_2`, as in an Aseprite file. So does `Idle`, which is the same name."""
    keys = distinct(
        [valid_key(sequence.key) for sequence in sequences],
        numbered=lambda key, number: (key[0], f"{key[1]}_{number}", key[2]),
        key=lambda key: (key[0], key[1].casefold(), key[2]),
    )
    changes = []
    for sequence, key in zip(sequences, keys, strict=True):
        if key != sequence.key:
            changes.append(f"{sequence.packed.label!r} is {sequence_label(key)!r}")
        yield sequence._replace(key=key)
    if changes:
        reason = "because a name was taken or cannot be in a rule"
        atlas.notes.append(f"animations were renamed, {reason}: {some(changes)}")


def _with_known_next(atlas: PackedAtlas, sequences: list[NamedSequence]) -> Iterator[NamedSequence]:
    known = {(sequence.key[0], sequence.key[1].casefold()) for sequence in sequences}
    for key, files, packed in sequences:
        following = packed.next and _plain(packed.next, _NOT_IN_ANIMATIONS)
        if following and known.isdisjoint((name, following.casefold()) for name in (key[0], DEFAULT)):
            atlas.left_out.append(f"{sequence_label(key)!r} is followed by {following!r}, which is not there")
            following = None
        yield NamedSequence(key, files, packed._replace(next=following))
