"""NAME.lock: what an atlas was built from, and what was built. JSON with one entry a line.

The last line is a checksum of the others, so a lock that git merged, or that was edited, is damaged.
"""

import json
import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from json.encoder import encode_basestring as quoted
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.records import Loss, Spacing
from atlaspack.util.files import digest_of, read_if_present, with_lf
from atlaspack.util.geometry import Rect, Size

VERSION = 2  # of this file's format
# Raise this when the same art and settings give other pixels, places or names. It makes every atlas stale.
DRAWING = 3
EACH_SOURCE = "the SOURCE of --each"  # a label in `Fingerprint.others`, for a path from the lock's folder

_CHECKSUM = b' "checksum": '


class Fingerprint(NamedTuple):
    """All that decides the outputs."""

    settings: dict[str, Any]  # all that shape the output, as resolved
    others: dict[str, str]  # rules and templates: a label and a hash
    sources: dict[str, str]  # a name and a hash
    drawing: int = DRAWING


class LockedLayout(NamedTuple):
    """One scale's pages, and the hash of what the packer was given."""

    key: str
    pages: list[Size]
    tilesets: Mapping[str, int] = {}  # for each of the last pages, the word for its tileset, and its columns
    pixel_key: str = ""  # see building/rebuild/pixel_keys.py
    spacings: tuple[Spacing, ...] = ()  # for each page

    @property
    def packed_pages(self) -> list[Size]:
        return self.pages[: len(self.pages) - len(self.tilesets)]

    @property
    def page_labels(self) -> list[int | str]:
        return [*range(len(self.packed_pages)), *self.tilesets]


class LossyFile(NamedTuple):
    """Its pixels cannot be compared with the art, so it is known by what went into it."""

    digest: str
    loss: Loss | None = None


class Summary(NamedTuple):
    """What a build reports. It is stored, so that an up-to-date run can report it too."""

    frames: int
    sequences: int
    duplicates: int
    fill: float
    notes: list[str]
    pieces: float = 1  # in a frame, on average
    saved: float = 0  # the share of the whole frames' area that pieces save
    pixels: int = 0  # as --max-pixels counts them
    sets: Mapping[str, int] = {}  # the pixels that each covers of the largest scale's pages


class Lock(NamedTuple):
    fingerprint: Fingerprint
    outputs: dict[str, str]  # a path from the lock's folder, and a hash
    layouts: dict[str, LockedLayout]  # by scale
    places: Mapping[str, list[str]]  # by source, as places.py writes them
    warnings: list[AtlasWarning]
    summary: Summary
    lossy: Mapping[str, LossyFile] = {}  # by output
    old_pages: tuple[str, ...] = ()  # earlier outputs that are still in SOURCE, from the lock's folder
    cells_and_marks: Mapping[str, object] = {}  # by source, as cells_and_marks.py writes them
    pixels: Mapping[str, str] = {}  # by page: a checksum that recompressing does not change

    def output_paths(self, folder: Path) -> dict[Path, str]:
        """The outputs and their hashes, given the folder that the lock is in."""
        return {folder / path: digest for path, digest in self.outputs.items()}


def dump_lock(lock: Lock) -> bytes:
    fingerprint = lock.fingerprint
    layouts = {scale: _layout_entry(layout) for scale, layout in lock.layouts.items()}
    # The frames of x@2x.png may be named after an x.png that does not exist, and so has no hash.
    digests = fingerprint.sources | {name: "" for name in lock.places if name not in fingerprint.sources}
    source_lines = (
        f'{quoted(name)}: ["{digest}"{"".join([", " + quoted(text) for text in lock.places.get(name, ())])}]'
        for name, digest in digests.items()
    )
    summary = lock.summary._asdict()
    sections = [
        f'"atlaspack-lock": {VERSION}, "drawing": {fingerprint.drawing}',
        _section("settings", _entries(fingerprint.settings)),
        _section("rules", _entries(fingerprint.others)),
        _section("outputs", _entries(lock.outputs)),
        _section("pixels", _entries(lock.pixels)),
        _section("layout", _entries(layouts)),
        _section("sources", source_lines),
        _section("warnings", (_json([warning.code, warning.message]) for warning in lock.warnings), "[]"),
        _section("sets", (f"{quoted(name)}: {area}" for name, area in summary.pop("sets").items())),
        f'"summary": {_json(summary)}',
    ]
    if lock.lossy:
        sections.append(
            _section("lossy", _entries({path: _lossy_entry(file) for path, file in lock.lossy.items()}))
        )
    if lock.cells_and_marks:
        sections.append(_section("found", _entries(lock.cells_and_marks)))
    if lock.old_pages:
        sections.append(_section("old pages", map(quoted, lock.old_pages), "[]"))
    body = ("{\n" + "".join(f" {section},\n" for section in sections)).encode("utf-8", "backslashreplace")
    return body + _ending(body)


@lru_cache(maxsize=1)  # a build reads its lock again, to see who owns a file
def parse_lock(data: bytes) -> Lock | None:
    """None for a lock that is damaged, or of a version that this release does not know."""
    data = with_lf(data).removeprefix(b"\xef\xbb\xbf")
    body = data[: data.rfind(_CHECKSUM)]
    return parse_unchecked_lock(data) if data[len(body) :].split() == _ending(body).split() else None


def parse_unchecked_lock(data: bytes) -> Lock | None:
    try:
        document = json.loads(data)
        if document["atlaspack-lock"] == 1:
            document = _from_version_1(document)
        elif document["atlaspack-lock"] != VERSION:
            return None
        sources = document["sources"]
        return Lock(
            fingerprint=Fingerprint(
                drawing=int(document["drawing"]),
                settings={**document["settings"]},
                others={**document["rules"]},
                sources={name: entry[0] for name, entry in sources.items() if entry[0]},
            ),
            outputs={path: digest for path, digest in document["outputs"].items() if is_path(path)},
            layouts={scale: _layout(written) for scale, written in document["layout"].items()},
            places={name: entry[1:] for name, entry in sources.items()},
            warnings=[AtlasWarning(str(code), str(message)) for code, message in document["warnings"]],
            summary=_summary(document["summary"], document.get("sets", {})),
            lossy={path: _lossy_file(entry) for path, entry in document.get("lossy", {}).items()},
            old_pages=tuple(path for path in map(str, document.get("old pages", ())) if is_path(path)),
            cells_and_marks={**document.get("found", {})},
            pixels={**document.get("pixels", {})},
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        return None


def _from_version_1(document: dict[str, Any]) -> dict[str, Any]:
    """Its atlas is stale, but it still says which files are the atlas's own, and where each frame lies.

    It lists only the settings that differ from their defaults. The ones that are read back are filled in.
    """
    settings = {"name": "atlas", "companions": [], "textures": [], "padding": 2, "mip_levels": 0}
    settings |= document["settings"]
    # In blocks, only a frame whose colours were bled had room on its left and above.
    has_blocks = settings["textures"] or settings["mip_levels"]
    settings["has_rings"] = not has_blocks or settings.get("alpha") == "bleed"
    summary = {"pieces": 1, "saved": 0, **document["summary"]}
    return document | {"drawing": 0, "settings": settings, "summary": summary}


def read_lock(path: Path) -> tuple[bytes | None, Lock | None]:
    """The file's bytes, if there is one, and the lock, unless it is damaged."""
    data = read_lock_bytes(path)
    return data, parse_lock(data) if data else None


def read_lock_bytes(path: Path) -> bytes | None:
    try:
        return read_if_present(path)
    except AtlasError:
        return None


def each_source_of(lock: Lock, lock_path: Path) -> Path | None:
    """The SOURCE in which --each found the atlas, if it did."""
    written = lock.fingerprint.others.get(EACH_SOURCE)
    return lock_path.parent / written if isinstance(written, str) and is_path(written) else None


def is_path(text: str) -> bool:
    try:
        return b"\0" not in os.fsencode(text)
    except UnicodeEncodeError:
        return False


def _layout_entry(layout: LockedLayout) -> dict[str, Any]:
    pages = [str(size) for size in layout.pages]
    entry = {"input": layout.key, "pages": pages, "pixels": layout.pixel_key, "spacing": layout.spacings}
    return entry | {"tilesets": layout.tilesets} if layout.tilesets else entry


def _layout(written: dict[str, Any]) -> LockedLayout:
    pages = [Size(*map(int, page.split("x"))) for page in written["pages"]]
    tilesets = {word: int(columns) for word, columns in written.get("tilesets", {}).items()}
    spacings = tuple(Spacing(*map(int, numbers)) for numbers in written.get("spacing", ()))
    if any(spacing.align < 1 for spacing in spacings):
        raise ValueError
    return LockedLayout(
        key=written["input"],
        pages=pages,
        tilesets=tilesets,
        pixel_key=written.get("pixels", ""),
        spacings=spacings,
    )


def _lossy_entry(file: LossyFile) -> dict[str, Any]:
    loss = {"psnr": file.loss.psnr, "worst": file.loss.worst} if file.loss else {}
    return {"input": file.digest, **loss}


def _lossy_file(written: dict[str, Any]) -> LossyFile:
    if "psnr" not in written:
        return LossyFile(digest=written["input"])
    worst = tuple((Rect(*map(int, area)), float(psnr)) for area, psnr in written["worst"])
    psnr = None if written["psnr"] is None else float(written["psnr"])
    return LossyFile(digest=written["input"], loss=Loss(psnr=psnr, worst=worst))


def _summary(written: dict[str, Any], sets: dict[str, Any]) -> Summary:
    return Summary(
        frames=int(written["frames"]),
        sequences=int(written["sequences"]),
        duplicates=int(written["duplicates"]),
        fill=float(written["fill"]),
        notes=[str(note) for note in written["notes"]],
        pieces=float(written["pieces"]),
        saved=float(written["saved"]),
        pixels=int(written.get("pixels", 0)),
        sets={name: int(area) for name, area in sets.items()},
    )


def _ending(body: bytes) -> bytes:
    return _CHECKSUM + f'"{digest_of(body)}"\n}}\n'.encode()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _entries(table: Mapping[str, object]) -> Iterable[str]:
    return (f"{quoted(key)}: {_json(value)}" for key, value in table.items())


def _section(name: str, lines: Iterable[str], brackets: str = "{}") -> str:
    body = ",\n  ".join(lines)
    return f'"{name}": {brackets[0]}\n  {body}\n {brackets[1]}' if body else f'"{name}": {brackets}'
