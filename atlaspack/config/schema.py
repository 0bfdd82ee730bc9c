"""The JSON Schema of atlaspack.toml, and validation against it."""

import json
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from atlaspack import lazy
from atlaspack.config import values as kinds
from atlaspack.config.settings import ALLOW, DEFAULTS, FPS, OPTIONS, PIECES, SPACE, plain
from atlaspack.config.toml_file import ConfigFile
from atlaspack.config.values import Schema, choice, complaint, fixed_list, number, several, whole
from atlaspack.errors import MAX_FRAMES_IN_FILE, MAX_SIDE, raise_all
from atlaspack.util.text import did_you_mean

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

_NAME = {"title": "a name", "type": "string", "minLength": 1}
_SIDE, _OFFSET = kinds.SIDE.schema, whole(0, MAX_SIDE).schema
_COUNT = whole(1, MAX_FRAMES_IN_FILE).schema
_POSITION = whole(0, 1_000_000).schema


def _table(title: str, properties: dict[str, Schema], **more: object) -> Schema:
    return {"title": title, "type": "object", "properties": properties, "additionalProperties": False, **more}


def _named(title: str, values: Schema) -> Schema:
    return {"title": title, "type": "object", "propertyNames": _NAME, "additionalProperties": values}


def _list(title: str, items: Schema) -> Schema:
    return {"title": title, "type": "array", "items": items, "minItems": 1}


def _per_frame(one: Schema, in_list: Schema | None = None) -> Schema:
    options = [*one.get("anyOf", [one]), _list("a list", in_list or one)]
    return {"title": f"{one['title']}; or a list with one for each frame", "anyOf": options}


def _or_words(table: Schema, *words: object) -> Schema:
    """Unlike `anyOf`, this keeps the complaints about the table's own keys."""
    title = f"{table['title']}, or {' or '.join(map(json.dumps, words))}"
    return {
        "title": title,
        "if": {"type": "object"},
        "then": table,
        "else": {"title": title, "enum": list(words)},
    }


def _one_or_pair(one: Schema) -> Schema:
    return {"title": f"{one['title']}, or a pair of them", "anyOf": [one, fixed_list("a pair", one, one)]}


def _boxes() -> Schema:
    at, length = kinds.COORDINATE.schema, number(0, kinds.COORDINATE.schema["maximum"]).schema
    forms = [fixed_list("[x, y, w, h]", at, at, length, length), {"enum": ["visible"]}, {"const": []}]
    box = {"title": '[x, y, w, h], "visible", or [] for none', "anyOf": forms}
    return _named("a table of boxes, such as boxes.hit = [8, 16, 32, 32]", _per_frame(box))


def _events() -> Schema:
    positions = {
        "title": "a frame position, counted from 0, or a list of them",
        "anyOf": [_POSITION, {"type": "array", "items": _POSITION}],
    }
    return _named("a table of events, such as events.step = [0, 4]", positions)


def _data() -> Schema:
    value = {
        "title": "text, true, false or a number of at most 15 digits before the point",
        "anyOf": [
            {"type": ["string", "boolean"]},
            number(-kinds.MAX_DATA_NUMBER, kinds.MAX_DATA_NUMBER).schema,
        ],
    }
    return _named("a table such as { damage = 5 }", value)


def _markers() -> Schema:
    boxes = {
        "title": "a table of colours",
        "anyOf": [_named("a table of colours", kinds.COLOR_SCHEMA), kinds.COLOR_SCHEMA],
    }
    return {**_named("a table of colours", kinds.COLOR_SCHEMA), "properties": {"boxes": boxes}}


def _rule_tables() -> dict[str, Schema]:
    point = {"title": "[x, y], or [] for none", "anyOf": [kinds.POINT_SCHEMA, {"const": []}]}
    anchor = kinds.ANCHOR.schema
    marks = {
        "anchor": _per_frame(anchor, {**anchor, "anyOf": [*anchor["anyOf"], {"const": []}]}),
        "points": _named("a table of points, such as points.tip = [60, 40]", _per_frame(point)),
        "boxes": _boxes(),
        "outline": {
            "title": f"the most corners, from 3 to {kinds.MAX_CORNERS}, or false for no outline",
            "anyOf": [whole(3, kinds.MAX_CORNERS).schema, {"const": False}],
        },
        "allow": ALLOW.schema,
    }
    naming = {"set": _NAME, "animation": _NAME, "orientation": _NAME}
    grid = {
        "cell": _one_or_pair(_SIDE),
        "margin": _one_or_pair(_OFFSET),
        "spacing": _one_or_pair(_OFFSET),
        **dict.fromkeys(("columns", "rows", "count"), _COUNT),
        **dict.fromkeys(("animations", "orientations"), _list("a list of names, one for each row", _NAME)),
    }
    region = fixed_list("[x, y, w, h]", _OFFSET, _OFFSET, _SIDE, _SIDE)
    file_rule = {
        "match": several(kinds.GLOB, at_least_one=True).schema,
        "pattern": OPTIONS["patterns"].kind.schema,
        **naming,
        **dict.fromkeys(("stills", "only_listed"), kinds.SWITCH.schema),
        **dict.fromkeys(("layers", "skip_layers", "tags"), several(kinds.GLOB).schema),
        **dict.fromkeys(("split_layers", "untagged"), kinds.SWITCH.schema),
        "slices": choice("frames", "boxes").schema,
        "anchor_slice": _NAME,
        "color_key": kinds.COLOR_KEY.schema,
        "grid": _or_words(_table("a table such as { cell = [32, 32] }", grid), "auto", False),
        "tileset": kinds.SWITCH.schema,
        "regions": _or_words(_named("a table of regions", region), "auto"),
        "gap": _OFFSET,
        "frames_from": {**_NAME, "title": 'the name of a data file, such as "sheet.json" or "*.xml"'},
        "trim": kinds.SWITCH.schema,
        "strip_extension": kinds.SWITCH.schema,
        "extrude": SPACE.schema,
        "pieces": PIECES.schema,
        "nine_slice": fixed_list("[left, top, right, bottom]", *[_OFFSET] * 4),
        **marks,
    }
    sequence_rule = {
        **naming,
        "frames": several(kinds.GLOB, at_least_one=True).schema,
        "from": _NAME,
        "orientations": {**_list("a list of different orientations", _NAME), "uniqueItems": True},
        "fps": _per_frame(FPS.schema),
        "duration": _per_frame(number(kinds.SHORTEST_MS, kinds.LONGEST_MS).schema),
        "ticks": _per_frame(number(0.001, 10_000_000).schema),
        "next": _NAME,
        "play": choice("loop", "once", "pingpong").schema,
        "order": _list("a list of frame positions, counted from 0", _POSITION),
        "repeat": _COUNT,
        "events": _events(),
        "data": _data(),
        "reverse": kinds.SWITCH.schema,
        "mirror": _named('a table such as { left = "right" }', _NAME),
        **marks,
    }
    return {
        "markers": _markers(),
        "files": _array_of("files", _table("a [[files]] table", file_rule, required=["match"])),
        "sequences": _array_of("sequences", _table("a [[sequences]] table", sequence_rule)),
    }


def _array_of(key: str, table: Schema) -> Schema:
    return {"title": f"[[{key}]] tables, in double brackets", "type": "array", "items": table}


def config_schema() -> Schema:
    settings = {"source": {**kinds.FOLDER.schema, "description": "The folder of art."}}
    for key, option in OPTIONS.items():
        default = plain(getattr(DEFAULTS, key))
        stated = {} if default is None else {"default": default}
        settings[key] = {**option.kind.schema, "description": option.help, **stated}
    keys = {**settings, **_rule_tables()}
    atlas = _table("an [atlas.NAME] table", {key: value for key, value in keys.items() if key != "name"})
    atlases = {**_named("[atlas.NAME] tables", atlas), "propertyNames": kinds.NAME.schema}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **_table("atlaspack.toml", {**keys, "atlas": atlases}),
    }


# All the atlases of a project ask about the same file, which grows with their number.
_problems_by_digest: dict[str, list[str]] = {}


def validate(config: ConfigFile) -> None:
    """The same text is only checked once."""
    problems = _problems_by_digest.get(config.digest)
    if problems is None:
        errors = _validator().iter_errors(config.document)
        problems = [problem for error in errors for problem in _explain(error)]
        if config.digest:
            _problems_by_digest[config.digest] = problems
    raise_all(f"{config.path}: {problem}" for problem in problems)


@cache
def _validator() -> "Draft202012Validator":
    return lazy.jsonschema.Draft202012Validator(config_schema())


def _explain(error: "ValidationError") -> Iterator[str]:
    where = _key_path(list(error.absolute_path))
    schema: Any = error.schema
    instance: Any = error.instance
    if error.validator == "additionalProperties":
        for key in instance:
            if key not in schema["properties"]:
                yield f"{_key_path([*error.absolute_path, key])}: {_unknown(key, schema, bool(where))}"
    elif error.validator == "required":
        yield f"{where}: needs {' and '.join(schema['required'])}"
    else:
        # In a list, the one wrong item says more than the whole.
        items = [inner for inner in _meant(error) if inner.relative_path and "title" in inner.schema]  # type: ignore[operator]
        if items:
            yield from _explain(max(items, key=lambda inner: len(inner.relative_path)))
        else:
            yield f"{where}: {complaint(schema, instance)}"


def _meant(error: "ValidationError") -> list["ValidationError"]:
    """Where both [x, y] and a list of those are allowed, the first item shows which of them was meant."""
    errors = list(error.context or ())
    options: Any = error.validator_value
    instance: Any = error.instance
    if not (errors and isinstance(instance, list) and instance and any("prefixItems" in o for o in options)):
        return errors
    is_one = not isinstance(instance[0], list | str)
    has_list = any(option.get("items") for option in options)
    return [
        inner
        for inner in errors
        if not has_list or ("prefixItems" in options[inner.relative_schema_path[0]]) == is_one
    ]


def _unknown(key: str, schema: Schema, in_table: bool) -> str:
    if in_table and key != "name" and (key in OPTIONS or key == "source"):
        return f"not a key of {schema['title']}; settings go above the first table"
    hint = did_you_mean(key, schema["properties"]) or f"; the keys are {', '.join(schema['properties'])}"
    return f"unknown key{hint}"


def _key_path(path: list[str | int]) -> str:
    """`sequences[2].fps`, counting tables and items from 1 as a reader would."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")
