"""The user's own ways of reading names: `{set}_{animation}_{frame}`, or `re:` and a regular expression."""

import re
import warnings
from typing import NamedTuple

from atlaspack.errors import AtlasError
from atlaspack.plan.names import spelled_orientation
from atlaspack.records import DEFAULT, Reading
from atlaspack.util.text import did_you_mean

_FIELDS = ("set", "animation", "orientation", "frame")
_MOST_WILDCARDS = 8  # each one multiplies the ways in which a long name can fail to match


class Pattern(NamedTuple):
    text: str
    expression: re.Pattern[str]
    whole_path: bool


def compile_pattern(text: str, label: str) -> Pattern:
    try:
        is_regular = text.startswith("re:")
        with warnings.catch_warnings(action="ignore"):  # about what "[[" may mean one day
            expression = re.compile(text[3:]) if is_regular else _from_fields(text.replace("\\", "/"))
        for name in expression.groupindex:
            _require_field(name)
        if not expression.groupindex:
            raise ValueError(f"it names none of {', '.join(_FIELDS)}, as {{animation}}_{{frame}} does")
    except (re.error, ValueError, OverflowError, RecursionError) as error:
        raise AtlasError(f"{label} '{text}': {error}") from None
    return Pattern(text, expression, is_regular or "/" in text or "\\" in text)


def apply_pattern(pattern: Pattern, path: str, folder: str = "") -> Reading | None:
    """`path` has no extension, and begins with the `folder` that the pattern is written for."""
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
        raise AtlasError(f"the pattern '{pattern.text}' reads '{digits}' as its frame, which is no number")
    return Reading(
        set_name or DEFAULT,
        fields.get("animation") or DEFAULT,
        (spelled_orientation(orientation) or orientation) if orientation else DEFAULT,
        int(digits) if digits else None,
    )


def _require_field(name: str) -> None:
    if name not in _FIELDS:
        hint = did_you_mean(name, _FIELDS) or f"; the fields are {', '.join(_FIELDS)}"
        raise ValueError(f"'{name}' is no field{hint}")


def _from_fields(text: str) -> re.Pattern[str]:
    parts = []
    seen = set()
    tokens = re.findall(r"\{[^{}]*\}|\*\*+/|\*+|.", text, re.DOTALL)
    if sum(token[0] in "{*" for token in tokens) > _MOST_WILDCARDS:
        raise ValueError(f"it has more than {_MOST_WILDCARDS} fields and stars; use re: instead")
    for token in tokens:
        if token in "{}":
            raise ValueError(f"a '{token}' has no partner")
        if token[0] == "{":
            _require_field(name := token[1:-1])
            body = "(?<![0-9])[0-9]+" if name == "frame" else "[^/]+?"
            if name == "animation":
                body = "[^/]+"  # of two fields that could hold a separator, the animation is likelier to
            parts.append(f"(?P={name})" if name in seen else f"(?P<{name}>{body})")
            seen.add(name)
        elif token[0] == "*":
            parts.append("(?:.*/)?" if token[-1] == "/" else "[^/]*?" if token == "*" else ".*?")
        else:
            parts.append(re.escape(token))
    return re.compile("".join(parts), re.IGNORECASE | re.DOTALL)
