"""From the naming schemes that were found to the patterns that read them."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from atlaspack.errors import AtlasError
from atlaspack.plan.names.built_in import SEPARATORS, read_tag, spelled_orientation
from atlaspack.plan.names.patterns import Pattern, apply_pattern, compile_pattern
from atlaspack.plan.names.records import Kind, Rereading, Scheme, Span, path_of
from atlaspack.records import DEFAULT, Reading
from atlaspack.tools.init.scope import Tree, folder_of, globs_for
from atlaspack.tools.init.toml_text import Rule, toml
from atlaspack.util.text import counted

_MOST_UNSURE_RULES = 4
_WORDS = "words"  # text that no field takes, such as the name of the folder once more
_Part = tuple[str, str]  # a field, _WORDS or "" for fixed text; and the text in the path
_Shape = tuple[_Part, ...]  # the parts without the text that differs from file to file


class _Family(NamedTuple):
    """The files that one pattern is to read."""

    kind: Kind
    is_sure: bool
    shape: _Shape


def pattern_rules(schemes: list[Scheme], readings: dict[str, Reading], tree: Tree) -> list[Rule]:
    """`readings` holds the built-in reading of the files that nothing else speaks of."""
    wanted = readings | {file.clip.file_name: file.reading for s in schemes if s.is_sure for file in s.files}
    families: dict[_Family, list[tuple[Rereading, list[_Part]]]] = {}
    for scheme in schemes:
        for file in scheme.files:
            if parts := _parts(file):
                family = _Family(scheme.kind, scheme.is_sure, _shape(parts, scheme.kind))
                families.setdefault(family, []).append((file, parts))
    by_size = sorted(families.items(), key=lambda item: -len(item[1]))
    sure = [item for item in by_size if item[0].is_sure]
    unsure = [item for item in by_size if not item[0].is_sure][:_MOST_UNSURE_RULES]
    rules = (_rule(family, members, wanted, tree) for family, members in sure + unsure)
    return [rule for rule in rules if rule]


def _rule(
    family: _Family, members: list[tuple[Rereading, list[_Part]]], others: dict[str, Reading], tree: Tree
) -> Rule | None:
    """The pattern is tried on every file that the rule takes, so it reads none in a way that is not meant."""
    own = {file.clip.file_name: file.reading for file, _ in members}
    best: tuple[Pattern, list[str]] | None = None
    for pattern in _patterns(family, [parts for _, parts in members]):
        read = [name for name, reading in own.items() if _reading(pattern, name) == reading]
        if len(read) > (len(best[1]) if best else 0):
            best = pattern, read
    if not best:
        return None
    pattern, read = best

    def is_harmed(name: str) -> bool:
        return _reading(pattern, name) not in (None, own.get(name) or others.get(name))

    changed = [file for file, _ in members if file.reading != file.clip.reading]
    example = next((file for file in changed if not is_harmed(file.clip.file_name)), None)
    if not example or not (globs := globs_for(read, is_harmed, tree)):
        return None
    return Rule(
        remark=f"The names of {counted(len(read), 'file')} have {family.kind.value}.",
        example=f"{toml(example.clip.file_name)} is {_described(example.reading)}.",
        match=globs,
        key="pattern",
        value=pattern.text,
        is_sure=family.is_sure,
    )


def _reading(pattern: Pattern, name: str) -> Reading | None:
    return apply_pattern(pattern, name.rpartition(".")[0])


def _described(reading: Reading) -> str:
    frame = "" if reading.number is None else f"frame {reading.number} of "
    facing = "" if reading.orientation == DEFAULT else f", facing {reading.orientation}"
    where = "" if reading.set == DEFAULT else f" in the set {toml(reading.set)}"
    return f"{frame}{toml(reading.animation)}{where}{facing}"


def _parts(file: Rereading) -> list[_Part]:
    """The path, cut into its fields and the text between them. Folders that are the set are left off."""
    path, reading = path_of(file.clip), file.reading
    folder = folder_of(path)
    spans = {"frame": file.frame, "orientation": file.orientation}
    start = len(folder)
    searched = {"animation": reading.animation}
    if not f"{reading.set}/".startswith(folder) and reading.set != (folder[:-1] or DEFAULT):
        start = 0
        if reading.set != DEFAULT:
            spans["set"] = 0, len(reading.set)
    elif reading.set != (folder[:-1] or DEFAULT):
        searched["set"] = reading.set[start:]
    if not file.orientation and reading.orientation != DEFAULT:
        spans["orientation"] = _direction_in(path, file.frame, reading.orientation)
    taken = {field: span for field, span in spans.items() if span}
    for field, text in searched.items():
        if text != DEFAULT and (span := _last_free(text, path, start, list(taken.values()))):
            taken[field] = span
    parts: list[_Part] = []
    for field, (begin, end) in sorted(taken.items(), key=lambda item: item[1]):
        parts += [*_between(path[start:begin]), (field, path[begin:end])]
        start = end
    return parts + _between(path[start:])


def _direction_in(path: str, frame: Span | None, orientation: str) -> Span | None:
    """Where the built-in reading found it: before the number, at the end, or in the innermost folder."""
    folder = folder_of(path)
    for end in (frame[0] if frame else len(path), len(path)):
        stem = path[len(folder) : end].rstrip(SEPARATORS)
        rest, found = read_tag(stem)
        if found == orientation:
            word = stem.removeprefix(rest).lstrip(SEPARATORS)
            return len(folder) + len(stem) - len(word), len(folder) + len(stem)
    parent = folder_of(folder[:-1])
    return (len(parent), len(folder) - 1) if spelled_orientation(folder[len(parent) : -1]) else None


def _last_free(text: str, path: str, start: int, taken: list[Span]) -> Span | None:
    end = len(path)
    while (at := path.rfind(text, start, end)) >= 0:
        if all(at + len(text) <= begin or stop <= at for begin, stop in taken):
            return at, at + len(text)
        end = at + len(text) - 1
    return None


def _between(text: str) -> list[_Part]:
    edges = f"{SEPARATORS}/"
    words = text.strip(edges)
    before, _, after = text.partition(words) if words else (text, "", "")
    return [part for part in (("", before), (_WORDS, words), ("", after)) if part[1]]


def _shape(parts: list[_Part], kind: Kind) -> _Shape:
    if kind is Kind.DIRECTION:  # one pattern is for files with a number and without
        parts = _without_number(parts)
    return tuple((role, "" if role else text) for role, text in parts)


def _without_number(parts: list[_Part]) -> list[_Part]:
    if parts[-1][0] == "frame":
        return parts[:-2] if len(parts) > 1 and not parts[-2][1].strip(SEPARATORS) else parts[:-1]
    return parts


def _patterns(family: _Family, members: list[list[_Part]]) -> Iterator[Pattern]:
    """The plainest first."""
    roles = [[role for role, _ in parts] for parts in members]
    commonest = Counter(map(tuple, roles)).most_common(1)[0][0]
    for text in (_with_fields(members[roles.index(list(commonest))]), _expression(family, members)):
        try:
            if text == text.strip():  # the config reader would drop the spaces
                yield compile_pattern(text, "pattern")
        except AtlasError:  # a brace in a name, for one
            continue


def _with_fields(parts: list[_Part]) -> str:
    return "".join(text if role in ("", _WORDS) else f"{{{role}}}" for role, text in parts)


def _expression(family: _Family, members: list[list[_Part]]) -> str:
    has_folders = any("/" in text for _, text in members[0])
    pieces = []
    for index, (role, _) in enumerate(family.shape):
        texts = sorted({parts[index][1] for parts in members}, key=lambda text: (-len(text), text))
        either = "|".join(map(_escaped, texts))
        if role == "orientation" and family.kind is Kind.ANGLE:
            pieces.append("0*(?P<orientation>[0-9]+)")
        elif role == "orientation":
            pieces.append(f"(?P<orientation>{either})")
        elif role == "frame":
            pieces.append("(?P<frame>[0-9]{4})" if family.kind is Kind.SYMBOL else "(?P<frame>[0-9]+)")
        elif role == "animation" and family.kind is Kind.DIRECTION and not any(t[0].isdigit() for t in texts):
            pieces.append("(?P<animation>[^0-9].*?)")  # leaves archer-shoot-se-1 to the built-in reading
        elif role in ("set", "animation"):
            pieces.append(f"(?P<{role}>{'[^/]' if has_folders and role == 'animation' else '.'}+?)")
        else:
            pieces.append(either if len(texts) == 1 else f"(?:{either})")
    if family.kind is Kind.DIRECTION and all(role != "frame" for role, _ in family.shape):
        pieces.append("[ _.-]*(?P<frame>[0-9]+)?")
    if any("\n" in text for parts in members for _, text in parts):
        pieces.insert(0, "(?s)")
    return f"re:{''.join(pieces)}"


def _escaped(text: str) -> str:
    """Brackets are easier to read in TOML than backslashes, which it doubles."""
    return re.sub(r"[.$*+?{}()|]|\s\Z", r"[\g<0>]", re.sub(r"[\\^[\]]", r"\\\g<0>", text))
