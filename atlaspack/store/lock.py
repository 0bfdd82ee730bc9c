"""NAME.lock: what an atlas was built from, and what was built. JSON with one entry a line.

The last line is a checksum of the others, so a lock that git merged, or that was edited, is damaged.
"""

import json
import re
from collections.abc import Iterable, Mapping
from json.encoder import encode_basestring as quoted
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.errors import AtlasWarning
from atlaspack.records import Place
from atlaspack.util.files import digest_of, with_lf
from atlaspack.util.geometry import Rect, Size

VERSION = 1
# Raised by a release that corrects a wrong output, so that matching hashes no longer vouch for older atlases.
REVISION = 1

_CHECKSUM = b' "checksum": '
_PLACE = re.compile(
    r"(\d{1,6}):(\d{1,6}),(\d{1,6}) (\d{1,6})x(\d{1,6})( turned)?(?: @([0-9.]+))?"
    r"(?: ([0-9a-f]{8}) (#.*))?",
    re.S,
)


class Fingerprint(NamedTuple):
    """All that decides the outputs."""

    settings: dict[str, Any]  # those that differ from their defaults
    others: dict[str, str]  # rules and templates: a label and a hash
    sources: dict[str, str]  # a name and a hash


class Packing(NamedTuple):
    """One scale's pages, and a hash of what the packer was given."""

    input: str
    pages: list[Size]


class Lock(NamedTuple):
    revision: int
    fingerprint: Fingerprint
    outputs: dict[str, str]  # a path from the lock's folder, and a hash
    packings: dict[str, Packing]  # by scale
    places: Mapping[str, list[str]]  # by source, as `place_text` writes them
    warnings: list[AtlasWarning]
    summary: dict[str, Any]


def output_digest(data: bytes) -> str:
    return digest_of(data if data.startswith((b"\x89PNG", b"RIFF")) else with_lf(data))


def place_text(place: Place, scale: float, part: str, checksum: int) -> str:
    """A file's hash cannot tell which of its parts was repainted, so a part has a checksum of its own."""
    page, (x, y, w, h), rotated = place
    text = f"{page}:{x},{y} {w}x{h} turned" if rotated else f"{page}:{x},{y} {w}x{h}"
    return f"{text}{'' if scale == 1 else f' @{scale}'}{part and f' {checksum:08x} {part}'}"


def places_at(lock: Lock, scale: float) -> dict[tuple[str, str], tuple[Place, int | None]]:
    """By source and part: the place, and the part's checksum."""
    places = {}
    for source, texts in lock.places.items():
        for text in texts:
            found = _PLACE.fullmatch(text) if isinstance(text, str) else None
            if found and (found[7] or "1") == str(scale):
                page, *box = map(int, found.group(1, 2, 3, 4, 5))
                checksum = int(found[8], 16) if found[8] else None
                places[source, found[9] or ""] = Place(page, Rect(*box), bool(found[6])), checksum
    return places


def dump_lock(lock: Lock) -> bytes:
    settings, others, sources = lock.fingerprint
    packings = {
        scale: {"input": p.input, "pages": [str(size) for size in p.pages]}
        for scale, p in lock.packings.items()
    }
    source_lines = (
        f'{quoted(name)}: ["{digest}"{"".join([", " + quoted(text) for text in lock.places.get(name, ())])}]'
        for name, digest in sources.items()
    )
    sections = [
        f'"atlaspack-lock": {VERSION}, "revision": {lock.revision}',
        _section("settings", _entries(settings)),
        _section("rules", _entries(others)),
        _section("outputs", _entries(lock.outputs)),
        _section("layout", _entries(packings)),
        _section("sources", source_lines),
        _section("warnings", map(_json, lock.warnings), "[]"),
        f'"summary": {_json(lock.summary)}',
    ]
    body = ("{\n" + "".join(f" {section},\n" for section in sections)).encode("utf-8", "backslashreplace")
    return body + _ending(body)


def parse_lock(data: bytes) -> Lock | None:
    """None for a lock that is damaged, or of a version that this release does not know."""
    data = with_lf(data).removeprefix(b"\xef\xbb\xbf")
    body = data[: data.rfind(_CHECKSUM)]
    if data[len(body) :].split() != _ending(body).split():
        return None
    try:
        document = json.loads(data)
        if document["atlaspack-lock"] != VERSION:
            return None
        sources = document["sources"]
        return Lock(
            int(document["revision"]),
            Fingerprint(
                {**document["settings"]}, {**document["rules"]}, {k: v[0] for k, v in sources.items()}
            ),
            {path: digest for path, digest in document["outputs"].items() if "\0" not in path},
            {
                scale: Packing(
                    packing["input"], [Size(*map(int, page.split("x"))) for page in packing["pages"]]
                )
                for scale, packing in document["layout"].items()
            },
            {name: entry[1:] for name, entry in sources.items()},
            [AtlasWarning(str(code), str(message)) for code, message in document["warnings"]],
            _summary(document["summary"]),
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        return None


def read_lock(path: Path) -> tuple[bytes | None, Lock | None]:
    """The file's bytes, if there is one, and the lock, if it is sound."""
    try:
        data = path.read_bytes()
    except OSError:
        return None, None
    return data, parse_lock(data)


def _summary(written: dict[str, Any]) -> dict[str, Any]:
    counts = {key: int(written[key]) for key in ("frames", "sequences", "duplicates")}
    return {**counts, "fill": float(written["fill"]), "notes": [str(note) for note in written["notes"]]}


def _ending(body: bytes) -> bytes:
    return _CHECKSUM + f'"{digest_of(body)}"\n}}\n'.encode()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _entries(table: Mapping[str, object]) -> Iterable[str]:
    return (f"{quoted(key)}: {_json(value)}" for key, value in table.items())


def _section(name: str, lines: Iterable[str], brackets: str = "{}") -> str:
    body = ",\n  ".join(lines)
    return f'"{name}": {brackets[0]}\n  {body}\n {brackets[1]}' if body else f'"{name}": {brackets}'
