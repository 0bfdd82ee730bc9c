"""Unity's YAML, and the ids by which its files refer to each other."""

import hashlib
import re
from collections.abc import Iterator
from typing import Any

from atlaspack import lazy
from atlaspack.errors import AtlasError
from atlaspack.export.base import Target, text_of

Fields = dict[str, Any]
UnityObject = tuple[int, int, str, Fields]  # its class's number, its id, its class's name, its fields
NOTHING = {"fileID": 0}
LEFT_TO_USERS = dict.fromkeys(("userData", "assetBundleName", "assetBundleVariant"), "")  # ends each .meta

_PLAIN = re.compile(r"(-?[\w.][\w.+ -]*(?<! ))?", re.ASCII)
_PLAIN_TEXT = re.compile(r"(?!(y|n|yes|no|on|off|true|false|null)\Z)[a-z_]", re.IGNORECASE)
_ON_ONE_LINE = ({*"xyzw"}, {*"rgba"}, {"fileID", "guid", "type"})


class Text(str):
    """A user's name. It is quoted wherever YAML would take it for something else."""


def hex_id(*names: str) -> str:
    return hashlib.sha256("\0".join(names).encode(errors="replace")).hexdigest()[:32]


def file_id(*names: str) -> int:
    """Positive in 64 bits, and far above the small ids that Unity gives out itself."""
    return int(hex_id(*names)[:15], 16) | 1 << 60


def read_meta(target: Target, asset: str) -> Fields:
    """The asset's .meta as it is on disk, or a new one. Every value is text, as Unity's YAML has no types."""
    if not (text := target.read(f"{asset}.meta")):
        return {"fileFormatVersion": 2, "guid": hex_id(target.project_folder, asset)}
    try:
        meta = _value_of(lazy.yaml.compose(text, getattr(lazy.yaml, "CBaseLoader", lazy.yaml.BaseLoader)))
    except (lazy.yaml.YAMLError, RecursionError):
        meta = None
    if not (isinstance(meta, dict) and re.fullmatch("[0-9a-fA-F]{32}", str(meta.get("guid")))):
        raise damaged_meta(asset)
    return meta


def _value_of(node: Any) -> Any:
    if isinstance(node, lazy.yaml.MappingNode):
        return {_value_of(key): _value_of(value) for key, value in node.value if key.id == "scalar"}
    if isinstance(node, lazy.yaml.SequenceNode):
        return list(map(_value_of, node.value))
    return node and (Text(node.value) if node.style and node.value else node.value)


def damaged_meta(asset: str) -> AtlasError:
    return AtlasError(
        f"{asset}.meta: is damaged, and it holds the ids by which scenes find {asset}; restore it, or "
        "remove it to get new ids"
    )


def meta_text(meta: Fields) -> str:
    return text_of(_lines(meta))


def asset_text(objects: list[UnityObject]) -> str:
    parts = (
        f"--- !u!{kind} &{own_id}\n{meta_text({name: fields})}" for kind, own_id, name, fields in objects
    )
    return "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + "".join(parts)


def _lines(fields: Fields) -> Iterator[str]:
    """Laid out as Unity does it, since its own reader takes only a part of YAML."""
    for key, value in fields.items():
        if (text := _inline(value)) is not None:
            yield f"{_scalar(key)}: {text}"
        else:
            yield f"{_scalar(key)}:"
            yield from _items(value) if isinstance(value, list) else (f"  {line}" for line in _lines(value))


def _items(items: list[Any]) -> Iterator[str]:
    for item in items:
        text = _inline(item)
        first, *rest = [text] if text is not None else (_items if isinstance(item, list) else _lines)(item)
        yield f"- {first}"
        yield from (f"  {line}" for line in rest)


def _inline(value: Any) -> str | None:
    if isinstance(value, list):
        return None if value else "[]"
    if not isinstance(value, dict):
        return _scalar(value)
    if not any(value.keys() <= keys for keys in _ON_ONE_LINE) or any(isinstance(k, Text) for k in value):
        return None
    return "{" + ", ".join(f"{key}: {_scalar(item)}" for key, item in value.items()) + "}"


def _scalar(value: object) -> str:
    if isinstance(value, float):
        return f"{value + 0.0:.9f}".rstrip("0").rstrip(".")
    if not isinstance(value, str):
        return str(value)
    if _PLAIN.fullmatch(value) and (not isinstance(value, Text) or _PLAIN_TEXT.match(value)):
        return value
    if value.isascii() and value.isprintable():
        return "'" + value.replace("'", "''") + "'"
    return '"' + "".join(map(_escaped, value)) + '"'


def _escaped(character: str) -> str:
    if character.isprintable():
        return f"\\{character}" if character in '"\\' else character
    return f"\\u{ord(character):04X}" if ord(character) < 1 << 16 else f"\\U{ord(character):08X}"
