"""What each key of a rule takes. With the settings, that gives the JSON Schema of atlaspack.toml."""

from typing import Any

from atlaspack.config import values
from atlaspack.config.kinds import (
    Kind,
    Schema,
    checked,
    choice,
    either,
    fixed_list,
    list_of,
    number,
    one_or_list,
    parse_keys,
    refused,
    require,
    whole,
)
from atlaspack.config.settings import ALLOW, DEFAULTS, FPS, OPTIONS, PIECES, SPACE, plain
from atlaspack.config.values import COLOR, COORDINATE, SIDE, SWITCH
from atlaspack.errors import MAX_FRAMES_IN_FILE, MAX_SIDE, AtlasError
from atlaspack.util.geometry import FloatRect, Insets, Rect, Size, exact_number
from atlaspack.util.globs import tidy_glob


def _object(title: str, keys: dict[str, Schema]) -> Schema:
    return {"title": title, "type": "object", "properties": keys, "additionalProperties": False}


def _schemas(kinds: dict[str, Kind]) -> dict[str, Schema]:
    return {key: kind.schema for key, kind in kinds.items()}


def _table(title: str, keys: dict[str, Kind], required: str = "") -> Kind:
    setting = refused(f"not a key of {title}; settings go above the first table")
    settings = {"source", *OPTIONS} - {"name", *keys}

    def parse(table: Any) -> Any:
        require(isinstance(table, dict))
        parsed = parse_keys(table, keys | {key: setting for key in table if key in settings}, _dotted)
        if required and required not in table:
            raise AtlasError(f": needs {required}")
        return parsed

    return Kind(_object(title, _schemas(keys)) | ({"required": [required]} if required else {}), parse)


def _named(title: str, kind: Kind, **exceptions: Kind) -> Kind:
    """A table whose keys the user picks."""

    def parse(table: Any) -> Any:
        require(isinstance(table, dict) and "" not in table)
        return parse_keys(table, dict.fromkeys(table, kind) | exceptions, _dotted)

    names = {"propertyNames": _NAME.schema, "additionalProperties": kind.schema}
    return Kind(_object(title, _schemas(exceptions)) | names, parse)


def _dotted(key: str) -> str:
    return f".{key}"


def _per_frame(one: Kind, in_list: Kind | None = None) -> Kind:
    """Gives a list if there is a value for each frame."""
    each, is_number = list_of("a list", in_list or one), one.schema.get("type") == "number"

    def parse(value: Any) -> Any:
        # Where one value may be a list too, as [x, y] is, the first item shows what was meant.
        if isinstance(value, list) and value and (is_number or isinstance(value[0], list | str)):
            return list(each.parse(value))
        return one.parse(value)

    return either(f"{one.title}; or a list with one for each frame", one, each)._replace(parse=parse)


def _one_or_pair(one: Kind) -> Kind:
    return either(
        f"{one.title}, or a pair of them", one.then(lambda n: (n, n)), fixed_list("a pair", one, one)
    )


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    require(len(set(names)) == len(names))
    return names


_TEXT = checked({"title": "text", "type": "string"}, lambda value: isinstance(value, str))
_NAME = checked({"title": "a name", "type": "string", "minLength": 1}, _TEXT.parse)
_GLOB = _NAME.titled("a glob")
_PATHS = one_or_list(_GLOB.then(tidy_glob), least=1)
_OFFSET, _COUNT, _POSITION = whole(0, MAX_SIDE), whole(1, MAX_FRAMES_IN_FILE), whole(0, 1_000_000)
_FALSE = checked({"const": False}, lambda value: value is False)
_NONE = checked({"const": []}, lambda value: value == []).then(lambda _: None)
_LENGTH = number(0, COORDINATE.schema["maximum"]).then(exact_number)
_BOX = fixed_list("[x, y, w, h]", COORDINATE, COORDINATE, _LENGTH, _LENGTH).then(FloatRect._make)
_REGION = fixed_list("[x, y, w, h]", _OFFSET, _OFFSET, SIDE, SIDE).then(Rect._make)
_ORIENTATIONS = list_of("a list of different orientations", _NAME).then(_distinct)
_DATA_VALUE = either(
    "text, true, false or a number of at most 15 digits before the point",
    _TEXT,
    SWITCH,
    number(-values.MAX_DATA_NUMBER, values.MAX_DATA_NUMBER),
)
_GRID = _table(
    "a table such as { cell = [32, 32] }",
    {
        "cell": _one_or_pair(SIDE).then(Size._make),
        **dict.fromkeys(("margin", "spacing"), _one_or_pair(_OFFSET)),
        **dict.fromkeys(("columns", "rows", "count"), _COUNT),
        **dict.fromkeys(("animations", "orientations"), list_of("a list of names, one for each row", _NAME)),
    },
)
_NAMING_KEYS = dict.fromkeys(("set", "animation", "orientation"), _NAME)
_MARK_KEYS = {
    "anchor": _per_frame(values.ANCHOR, either(values.ANCHOR.title, values.ANCHOR, _NONE)),
    "points": _named(
        "a table of points, such as points.tip = [60, 40]",
        _per_frame(either("[x, y], or [] for none", values.POINT, _NONE)),
    ),
    "boxes": _named(
        "a table of boxes, such as boxes.hit = [8, 16, 32, 32]",
        _per_frame(either('[x, y, w, h], "visible", or [] for none', _BOX, choice("visible"), _NONE)),
    ),
    "outline": either(
        f"the most corners, from 3 to {values.MAX_CORNERS}, or false for no outline",
        whole(3, values.MAX_CORNERS),
        _FALSE.then(int),
    ),
}
_FILE_KEYS = {
    "match": _PATHS,
    "pattern": one_or_list(_TEXT),
    **_NAMING_KEYS,
    **dict.fromkeys(("layers", "skip_layers", "tags"), one_or_list(_GLOB)),
    **dict.fromkeys(("stills", "only_listed", "split_layers", "untagged"), SWITCH),
    **dict.fromkeys(("tileset", "trim", "strip_extension"), SWITCH),
    "slices": choice("frames", "boxes"),
    "anchor_slice": _NAME.then(lambda name: (name,)),
    "color_key": values.COLOR_KEY,
    "grid": either(f'{_GRID.title}, or "auto" or false', _GRID, choice("auto"), _FALSE),
    "regions": either('a table of regions, or "auto"', _named("a table of regions", _REGION), choice("auto")),
    "gap": _OFFSET,
    "frames_from": _NAME.titled('the name of a data file, such as "sheet.json" or "*.xml"'),
    "extrude": SPACE,
    "pieces": PIECES,
    "nine_slice": fixed_list("[left, top, right, bottom]", *[_OFFSET] * 4).then(Insets._make),
    **_MARK_KEYS,
    "allow": ALLOW,
}
_SEQUENCE_KEYS = {
    **_NAMING_KEYS,
    "frames": _PATHS,
    "from": _NAME,
    "orientations": _ORIENTATIONS._replace(schema=_ORIENTATIONS.schema | {"uniqueItems": True}),
    "fps": _per_frame(FPS),
    "duration": _per_frame(number(values.SHORTEST_MS, values.LONGEST_MS)),
    "ticks": _per_frame(number(0.001, 10_000_000)),
    "next": _NAME,
    "play": choice("loop", "once", "pingpong"),
    "order": list_of("a list of frame positions, counted from 0", _POSITION),
    "repeat": _COUNT,
    "events": _named(
        "a table of events, such as events.step = [0, 4]",
        one_or_list(_POSITION).titled("a frame position, counted from 0, or a list of them"),
    ),
    "data": _named("a table such as { damage = 5 }", _DATA_VALUE),
    "reverse": SWITCH,
    "mirror": _named('a table such as { left = "right" }', _NAME),
    **_MARK_KEYS,
    "allow": ALLOW,
}
_COLORS = _named("a table of colours", COLOR)
RULE_KINDS = {
    "markers": _named(_COLORS.title, COLOR, boxes=either(_COLORS.title, _COLORS, COLOR)),
    "files": list_of(
        "[[files]] tables, in double brackets", _table("a [[files]] table", _FILE_KEYS, "match"), least=0
    ),
    "sequences": list_of(
        "[[sequences]] tables, in double brackets", _table("a [[sequences]] table", _SEQUENCE_KEYS), least=0
    ),
}


def config_schema() -> Schema:
    keys = {"source": {**values.FOLDER.schema, "description": "The folder of art."}}
    for key, option in OPTIONS.items():
        default = plain(getattr(DEFAULTS, key))
        stated = {} if default is None else {"default": default}
        keys[key] = {**option.kind.schema, "description": option.help, **stated}
    keys |= _schemas(RULE_KINDS)
    atlas = _object("an [atlas.NAME] table", {key: value for key, value in keys.items() if key != "name"})
    names = {"propertyNames": values.NAME.schema, "additionalProperties": atlas}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **_object("atlaspack.toml", keys | {"atlas": _object("[atlas.NAME] tables", {}) | names}),
    }
