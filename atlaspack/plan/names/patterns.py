"""The user's own ways of reading names: `{set}_{animation}_{frame}`, or `re:` and a regular expression."""

import re
import warnings
from collections.abc import Container
from typing import NamedTuple

from atlaspack.errors import AtlasError
from atlaspack.plan.names.built_in import SEPARATORS, normal_orientation
from atlaspack.records import DEFAULT, Reading
from atlaspack.util.text import did_you_mean

_FIELDS = ("set", "animation", "orientation", "frame")
_MAX_WILDCARDS = 8  # each one multiplies the ways in which a long name can fail to match


class Pattern(NamedTuple):
    text: str
    expression: re.Pattern[str]
    whole_path: bool  # whether it can match folders too, and not only the stem
    label: str  # where it was given, for messages
    folder: str  # below SOURCE: the folder whose config file gave it


def compile_pattern(text: str, label: str, folder: str = "") -> Pattern:
    try:
        is_regex = text.startswith("re:")
        with warnings.catch_warnings(action="ignore"):  # about what "[[" may mean one day
            expression = re.compile(text[3:]) if is_regex else _from_fields(text.replace("\\", "/"))
        for name in expression.groupindex:
            _require_field(name)
        if not expression.groupindex:
            raise ValueError(f"it names none of {', '.join(_FIELDS)}, as {{animation}}_{{frame}} does")
    except (re.error, ValueError, OverflowError, RecursionError) as error:
        raise AtlasError(f"{label} '{text}': {error}") from None
    return Pattern(
        text=text,
        expression=expression,
        whole_path=is_regex or "/" in text or "\\" in text,
        label=label,
        folder=folder,
    )


def apply_pattern(pattern: Pattern, path: str) -> Reading | None:
    """`path` has no extension, and begins with the pattern's folder."""
    folder = pattern.folder
    below = path[len(folder) :]
    parents, _, stem = below.rpartition("/")
    found = None
    # A regular expression without a "/" is tried on the stem, and then on the whole path.
    if "/" not in pattern.text.replace("[^/]", "") and (found := pattern.expression.fullmatch(stem)):
        folder += parents
    elif pattern.whole_path:
        found = pattern.expression.fullmatch(below)
    if not found:
        return None
    fields = found.groupdict()
    set_name = "/".join(filter(None, (folder.rstrip("/"), fields.get("set"))))
    orientation, digits = fields.get("orientation"), fields.get("frame")
    if digits and not re.fullmatch("[0-9]{1,300}", digits):
        raise AtlasError(f"the pattern '{pattern.text}' reads '{digits}' as its frame, which is not a number")
    return Reading(
        set=set_name or DEFAULT,
        animation=fields.get("animation") or DEFAULT,
        orientation=normal_orientation(orientation) if orientation else DEFAULT,
        number=int(digits) if digits else None,
    )


def separator_note(pattern: Pattern, file_name: str, reading: Reading, overridden: Container[str]) -> str:
    """A note if a name keeps the separator beside it, as `{animation}{frame}` does in bow-attack-1."""
    for field in ("animation", "set", "orientation"):
        name: str = getattr(reading, field)
        if field not in pattern.expression.groupindex or field in overridden:
            continue
        last_part, token = name.rpartition("/")[2], f"{{{field}}}"
        after = last_part[len(last_part.rstrip(SEPARATORS)) :]
        before = last_part[: len(last_part) - len(last_part.lstrip(SEPARATORS))]
        if after and pattern.text.startswith("re:"):
            advice = f"match the '{after}' outside the group"
        elif after and re.search(rf"{re.escape(token)}[{{*]", pattern.text):
            advice = f"write '{pattern.text.replace(token, token + after)}'"
        elif before and re.search(rf"[}}*]{re.escape(token)}", pattern.text):
            advice = f"write '{pattern.text.replace(token, before + token)}'"
        else:
            continue
        return (
            f"{pattern.label} '{pattern.text}' reads {file_name} as the {field} '{name}'; "
            f"to leave out the separator, {advice}"
        )
    return ""


def _require_field(name: str) -> None:
    if name not in _FIELDS:
        hint = did_you_mean(name, _FIELDS) or f"; the fields are {', '.join(_FIELDS)}"
        raise ValueError(f"'{name}' is not a field{hint}")


def _from_fields(text: str) -> re.Pattern[str]:
    parts = []
    seen = set()
    tokens = re.findall(r"\{[^{}]*\}|\*\*+/|\*+|.", text, re.DOTALL)
    if sum(token[0] in "{*" for token in tokens) > _MAX_WILDCARDS:
        raise ValueError(f"it has more than {_MAX_WILDCARDS} fields and stars; use re: instead")
    for token in tokens:
        if token in "{}":
            raise ValueError(f"a '{token}' has no matching brace")
        if token[0] == "{":
            _require_field(name := token[1:-1])
            body = "(?<![0-9])[0-9]+" if name == "frame" else "[^/]+?"
            if name == "animation":
                body = "[^/]+"  # greedy: an animation is the likeliest field to hold a separator
            parts.append(f"(?P={name})" if name in seen else f"(?P<{name}>{body})")
            seen.add(name)
        elif token[0] == "*":
            parts.append("(?:.*/)?" if token[-1] == "/" else "[^/]*?" if token == "*" else ".*?")
        else:
            parts.append(re.escape(token))
    return re.compile("".join(parts), re.IGNORECASE | re.DOTALL)
