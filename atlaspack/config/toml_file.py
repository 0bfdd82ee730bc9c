"""Reading atlaspack.toml as editors save it."""

import codecs
import math
import os
import re
import stat
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.config.values import tidy_spot
from atlaspack.errors import MAX_CONFIG_BYTES, AtlasError
from atlaspack.util.files import digest_of

CONFIG_NAME = "atlaspack.toml"

_PATH_KEYS = (
    "source",
    "out",
    "image_dir",
    "lock",
    "palette",
    "formats",
    "include",
    "exclude",
    "match",
    "frames",
)
_WORD_KEYS = (
    "group",
    "packer",
    "effort",
    "alpha",
    "source_scale",
    "slices",
    "scale_filter",
    "image_format",
    "textures",
    "texture_alpha",
    "filter",
    "allow",
    "play",
)
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_PATH_KEY = rf"^[ \t]*(?:{'|'.join(_PATH_KEYS)})|[{{,][ \t]*(?:match|frames)"  # or in an inline table
_PATH_ENTRY = rf"""(?m)(?:{_PATH_KEY})[ \t]*=[ \t]*(?:{_STRING}|\[(?:{_STRING}|[^\]"])*+\])"""
# A rule's data, inline or from its header to the next. Its keys are the user's, even one named `source`.
_INLINE_DATA = rf'\bdata[ \t]*=[ \t]*\{{(?:{_STRING}|[^}}"\n])*+'
_DATA_SECTION = r"^[ \t]*\[[^\n\]]*\bsequences[ \t]*\.[ \t]*data[ \t]*\].*(?:\n(?![ \t]*\[).*)*+"
_MAX_DEPTH = 12
_SHELL_PIPES = ("/dev/stdin", "/dev/fd/", "/proc/self/fd/")


class ConfigFile(NamedTuple):
    path: Path
    document: dict[str, Any]
    digest: str = ""  # of the text; empty for a document that no file gave


def config_in(folder: Path) -> Path:
    """The folder's file, in any letter case, since that is what Windows and macOS would open."""
    if not os.path.isfile(folder / CONFIG_NAME):
        with suppress(OSError):
            for name in sorted(name for name in os.listdir(folder) if name.lower() == CONFIG_NAME):
                return folder / name
    return folder / CONFIG_NAME


def read_config(path: Path) -> ConfigFile:
    return parse_config(path, read_config_text(path))


def parse_config(path: Path, text: str) -> ConfigFile:
    import tomllib  # slow to load, and many runs have no config file

    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        document = tomllib.loads(_with_forward_paths(text) if "\\" in text else text)
        return ConfigFile(path=path, document=_tidy(document, "", 0), digest=digest_of(text.encode()))
    except (ValueError, RecursionError) as error:
        raise AtlasError(f"{path}: not valid TOML: {error}{_syntax_hint(text, str(error))}") from None


def read_config_text(path: Path) -> str:
    try:
        _check_reading_ends(path)
        with path.open("rb") as file:
            data = file.read(MAX_CONFIG_BYTES + 1)
    except OSError as error:
        raise AtlasError(f"{path}: cannot be read ({error.strerror}); check the path") from None
    if len(data) > MAX_CONFIG_BYTES:
        raise AtlasError(f"{path}: larger than the limit of {MAX_CONFIG_BYTES >> 20} MB for a config file")
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise AtlasError(f"{path}: line {line} is not UTF-8; save the file with the UTF-8 encoding") from None


def _check_reading_ends(path: Path) -> None:
    """Reading a named pipe or a device may wait for ever. `--config /dev/null` and `<(command)` do not."""
    mode = path.stat().st_mode
    is_from_shell = stat.S_ISFIFO(mode) and str(path).startswith(_SHELL_PIPES)
    if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode) or is_from_shell or str(path).lower() == os.devnull):
        raise AtlasError(f"{path}: is not a regular file; replace it with a config file, or remove it")


def _with_forward_paths(text: str) -> str:
    parts = re.split(f"(?m)({_INLINE_DATA}|{_DATA_SECTION})", text)
    parts[::2] = [re.sub(_PATH_ENTRY, _with_forward_slashes, part) for part in parts[::2]]
    return "".join(parts)


def _with_forward_slashes(entry: re.Match[str]) -> str:
    r"""In TOML, "dev\gfx" is an error and "dev\tiles" holds a tab. In a path, both mean folders."""

    def converted(string: re.Match[str]) -> str:
        # If one backslash is not an escape, none is: the two that open a network path stay two.
        lone = r'\\(?!u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|")'
        return re.sub(lone, "/", string[0]) if re.search(lone, string[0].replace("\\\\", "")) else string[0]

    return re.sub(_STRING, converted, entry[0])


def _tidy(value: Any, key: str, depth: int) -> Any:
    """Forgive stray spaces, capitals in keywords and backslashes in paths."""
    if depth > _MAX_DEPTH:
        raise ValueError(f"{key} is nested too deeply")
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{key} is {value}")
    if isinstance(value, dict):
        # The keys below these are the user's names, and mean nothing here.
        named = key in ("markers", "points", "events", "regions", "atlas")
        return {
            k: _tidy(v, key if key in ("data", "boxes") else "" if named else k, depth + 1)
            for k, v in value.items()
        }
    if isinstance(value, list):
        return [_tidy(item, key, depth + 1) for item in value]
    if not isinstance(value, str) or key in ("prefix", "data"):
        return value
    text = value.strip()
    if key == "formats":
        name, equals, file = text.partition("=")
        text = name.strip().lower() + equals + file.strip()
    if key in _PATH_KEYS:
        return text.replace("\\", "/")
    if key == "anchor":
        return tidy_spot(text)
    return text.lower() if key in _WORD_KEYS or key in ("color_key", "boxes") else text


def _syntax_hint(text: str, error: str) -> str:
    found = re.search(r"at line (\d+)", error)
    lines = text.split("\n")
    line = lines[int(found[1]) - 1] if found else text.rstrip().rpartition("\n")[2]
    if "\0" in line:
        return "; save the file with the UTF-8 encoding"
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        return '; use straight quotes (") rather than curly ones'
    if odd := re.search("[\xa0\u2000-\u200f\u202f\u3000\ufeff]", line):
        return f"; that line holds an invisible character, U+{ord(odd[0]):04X}: type a plain space instead"
    if "\\" in line:
        return "; write paths with / and regular expressions in 'single quotes'"
    if line.count("{") > line.count("}"):
        return "; a table in { } must end on the line where it begins"
    if re.search(r"=\s*(#|(?!true|false)[A-Za-z])", line):
        return '; text goes in "quotes", and true and false in lower case'
    return ""
