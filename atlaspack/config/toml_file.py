"""Reading atlaspack.toml as editors save it."""

import math
import os
import re
import stat
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack import lazy
from atlaspack.config.settings import OPTIONS
from atlaspack.config.values import tidy_spot
from atlaspack.errors import MAX_CONFIG_BYTES, AtlasError
from atlaspack.util.files import decode_text, digest_of, names_in

CONFIG_NAME = "atlaspack.toml"

_PATH_KEYS = {"source", "formats", "match", "frames"}
_PATH_KEYS |= {key for key, option in OPTIONS.items() if option.kind.metavar in ("DIR", "FILE", "GLOB")}
# Rules are hashed as they are tidied here, and another spelling must not make an atlas stale.
_WORD_KEYS = {"slices", "play", "boxes", "color_key", "allow"}
_TABLES_OF_NAMES = ("markers", "points", "events", "regions", "mirror", "atlas")  # the user picks their keys
# TOML's strings and comments. Those in "double quotes" may hold any backslash.
STRING_OR_COMMENT = (
    r'"""(?:[^"\\]|\\.|"{1,2}(?!"))*+"{3,5}'
    r"|'''.*?'{3,5}"
    r'|"(?:[^"\\\n]|\\.)*+"'
    r"|'[^']*'"
    r"|#[^\r\n]*"
)
_BACKSLASH = r'(\\(?:["\\btnfr\n]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}))|\\'  # the group is an escape
_STRAY_BACKSLASH = "\udc5c"  # stands for one that begins no escape. No UTF-8 text can hold this character
# What the backslashes of "dev\gfx", "dev\tiles" or "dev\new" have become when the parser is done.
_AS_FOLDERS = str.maketrans(
    {_STRAY_BACKSLASH: "/", "\b": "/b", "\x1b": "/e", "\f": "/f", "\n": "/n", "\r": "/r", "\t": "/t"}
)
_MAX_DEPTH = 12
_SHELL_PIPES = ("/dev/stdin", "/dev/fd/", "/proc/self/fd/")


class ConfigFile(NamedTuple):
    path: Path
    document: dict[str, Any]
    digest: str = ""  # of the text, whatever its line ends; empty for a document that no file gave
    text: str = ""


def config_in(folder: Path) -> Path:
    """The folder's file, in any letter case, since that is what Windows and macOS would open."""
    names = [] if os.path.isfile(folder / CONFIG_NAME) else names_in(folder)
    return folder / next((name for name in names if name.lower() == CONFIG_NAME), CONFIG_NAME)


def read_config(path: Path) -> ConfigFile:
    try:
        _check_reading_ends(path)
        with path.open("rb") as file:
            data = file.read(MAX_CONFIG_BYTES + 1)
    except OSError as error:
        raise AtlasError(f"{path}: cannot be read ({error.strerror}); check the path") from None
    if len(data) > MAX_CONFIG_BYTES:
        raise AtlasError(f"{path}: larger than the limit of {MAX_CONFIG_BYTES >> 20} MB for a config file")
    return parse_config(path, decode_text(data, path, keep_line_ends=True))


def parse_config(path: Path, text: str) -> ConfigFile:
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        document = _tidy(_parsed(lines), "", 0)
    except (ValueError, RecursionError) as error:
        raise AtlasError(f"{path}: not valid TOML: {error}{_syntax_hint(lines, str(error))}") from None
    return ConfigFile(path=path, document=document, digest=digest_of(lines.encode()), text=text)


def _parsed(text: str) -> dict[str, Any]:
    r"""A Windows path such as "dev\gfx" is not TOML, so a file that is refused gets a second try."""
    try:
        return lazy.tomllib.loads(text)
    except lazy.tomllib.TOMLDecodeError:
        return lazy.tomllib.loads(re.sub(STRING_OR_COMMENT, _with_strays_marked, text, flags=re.DOTALL))


def _with_strays_marked(token: re.Match[str]) -> str:
    if not token[0].startswith('"'):
        return token[0]
    return re.sub(_BACKSLASH, lambda found: found[1] or _STRAY_BACKSLASH, token[0])


def _check_reading_ends(path: Path) -> None:
    """Reading a named pipe or a device may wait for ever. `--config /dev/null` and `<(command)` do not."""
    mode = path.stat().st_mode
    is_from_shell = stat.S_ISFIFO(mode) and str(path).startswith(_SHELL_PIPES)
    if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode) or is_from_shell or str(path).lower() == os.devnull):
        raise AtlasError(f"{path}: is not a regular file; replace it with a config file, or remove it")


def _tidy(value: Any, key: str, depth: int) -> Any:
    """Forgive stray spaces, capitals in keywords and backslashes in paths."""
    if depth > _MAX_DEPTH:
        raise ValueError(f"{key} is nested too deeply")
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{key} is {value}")
    if isinstance(value, dict):
        return {
            _without_strays(name): _tidy(item, _meaning(name, key), depth + 1) for name, item in value.items()
        }
    if isinstance(value, list):
        return [_tidy(item, key, depth + 1) for item in value]
    if not isinstance(value, str):
        return value
    if key in _PATH_KEYS:
        return _as_path(value)
    text = _without_strays(value)
    if key in ("prefix", "data"):
        return text
    if key == "anchor":
        return tidy_spot(text)
    return text.strip().lower() if key in _WORD_KEYS else text.strip()


def _meaning(key: str, table: str) -> str:
    """The key whose kind of value this one holds. Data or a point may be called `source`, and is no path."""
    if table in ("data", "boxes"):
        return table
    return "" if table in _TABLES_OF_NAMES else key


def _as_path(value: str) -> str:
    path = value.translate(_AS_FOLDERS)
    # If one backslash is not an escape, none is: the two that open a network path stay two.
    return path.replace("\\", "/" if path == value else "//").strip()


def _without_strays(text: str) -> str:
    if _STRAY_BACKSLASH in text:
        written = text.replace(_STRAY_BACKSLASH, "\\")
        raise ValueError(f"""a backslash in "{written}" begins no escape; put the text in 'single quotes'""")
    return text


def _syntax_hint(text: str, error: str) -> str:
    found = re.search(r"\(at (?:line (\d+), column \d+|end of document)\)\Z", error)
    if not found:
        return ""
    line = text.split("\n")[int(found[1]) - 1] if found[1] else text.rstrip().rpartition("\n")[2]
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
