"""[[files]], [[sequences]] and [markers] tables, validated and turned into records."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from atlaspack.config.kinds import parse_keys
from atlaspack.config.load import RuleTables
from atlaspack.config.schema import RULE_KINDS
from atlaspack.errors import MAX_FRAMES, UNMATCHED_HERE, AtlasError, AtlasWarning, collecting
from atlaspack.records import DataValue
from atlaspack.util.geometry import Size, tidy_number
from atlaspack.util.ranges import count_names
from atlaspack.util.text import counted, nfc

AUTO = "auto"  # in place of a grid or of regions: find them from the pixels
VISIBLE = "visible"  # in place of a box: the bounds of the frame's visible pixels


class Origin(NamedTuple):
    """Where a rule is written, and which files it can apply to."""

    label: str  # "atlaspack.toml: sequences[2]"
    folder: str  # below SOURCE, ending in "/"; empty for all of it
    shared: bool  # by several atlases, so it need not match in each
    allow: tuple[str, ...]  # the warning codes that it silences
    atlas_folder: str = ""  # as in RuleTables

    def unmatched(self, what: str) -> list[AtlasWarning]:
        """The message begins with the label, by which a shared rule is recognised across atlases."""
        warning = AtlasWarning(UNMATCHED_HERE if self.shared else "unmatched", f"{self.label}: {what}")
        return [] if "unmatched" in self.allow else [warning]


class PerFrame(NamedTuple):
    """One value for all frames, or one for each."""

    key: str
    values: tuple[Any, ...]
    for_all: bool

    def for_frames(self, count: int, origin: Origin, subject: str) -> tuple[Any, ...]:
        """One value for each of `count` frames. `subject` names them in an error."""
        if self.for_all:
            return self.values * count
        if len(self.values) != count:
            raise AtlasError(
                f"{origin.label}.{self.key}: {counted(len(self.values), 'value')}, but {subject} has "
                f"{counted(count, 'frame')}; give one value, or one for each frame"
            )
        return self.values


class Grid(NamedTuple):
    cell: Size | None = None
    margin: tuple[int, int] = (0, 0)
    spacing: tuple[int, int] = (0, 0)
    columns: int | None = None
    rows: int | None = None
    cell_count: int | None = None  # the `count` key
    row_names: tuple[str, ...] = ()  # from the top
    rows_are: str = "animations"  # or "orientations"


class FileRule(NamedTuple):
    origin: Origin
    match: tuple[str, ...]
    values: Mapping[str, Any]  # by key, for those that are given
    anchor: PerFrame | None
    points: Mapping[str, PerFrame]
    boxes: Mapping[str, PerFrame]
    outline: int | None  # the most corners; 0 takes an outline away


class SequenceRule(NamedTuple):
    origin: Origin
    set: str | None
    animation: str | None
    orientation: str | None
    frames: tuple[str, ...]
    made_from: str | None
    orientations: tuple[str, ...]
    duration: PerFrame | None  # in milliseconds, whichever key gave it
    anchor: PerFrame | None
    points: Mapping[str, PerFrame]
    boxes: Mapping[str, PerFrame]
    outline: int | None
    events: Mapping[str, tuple[int, ...]]  # the positions of the frames on which each fires
    data: Mapping[str, DataValue]
    next: str | None
    play: str | None
    repeat: int | None  # 0 where `play` takes an earlier rule's away
    order: tuple[int, ...] | None
    reverse: bool | None
    mirror: Mapping[str, str]  # the orientation to make, and the one to make it from


class Marker(NamedTuple):
    name: str
    is_box: bool

    def __str__(self) -> str:
        return f"boxes.{self.name}" if self.is_box else self.name


class MarkerColors(NamedTuple):
    """One [markers] table."""

    folder: str
    names: dict[str, Marker]  # for each "#rrggbb" colour


class Rules(NamedTuple):
    files: list[FileRule]
    sequences: list[SequenceRule]
    markers: list[MarkerColors]


_MILLISECONDS: dict[str, Callable[[float], float]] = {
    "fps": lambda fps: 1000 / fps,
    "duration": lambda duration: duration,
    "ticks": lambda ticks: ticks * 1000 / 60,
}


def parse_rules(all_tables: Iterable[RuleTables]) -> Rules:
    """Later tables win, so they come in order of depth."""
    rules = Rules(files=[], sequences=[], markers=[])
    with collecting() as attempt:
        for tables in all_tables:
            with attempt():
                _add_rules(tables, rules)
    return rules


def _add_rules(written: RuleTables, rules: Rules) -> None:
    place = f"{written.config.path}: {written.key_prefix}"
    tables = parse_keys(_normalized(written.tables), RULE_KINDS, lambda key: place + key)

    def origin(key: str, index: int) -> Origin:
        return Origin(
            label=f"{written.label}{key}[{index + 1}]",
            folder=written.folder,
            shared=written.shared,
            allow=tables[key][index].get("allow", ()),
            atlas_folder=written.atlas_folder,
        )

    if "markers" in tables:
        rules.markers.append(MarkerColors(written.folder, _markers(tables["markers"], written.label)))
    for index, table in enumerate(tables.get("files", ())):
        rules.files.append(_file_rule(table, origin("files", index)))
    for index, table in enumerate(tables.get("sequences", ())):
        data = written.tables["sequences"][index].get("data", {})  # it names no file, so it stays as written
        rules.sequences.append(_sequence_rule(table, data, origin("sequences", index)))


def _normalized(value: Any) -> Any:
    """File names are compared in NFC, so the rules' text is too."""
    if isinstance(value, dict):
        return {nfc(key): _normalized(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_normalized(item) for item in value]
    return nfc(value) if isinstance(value, str) else value


def _markers(table: dict[str, Any], label: str) -> dict[str, Marker]:
    # With a colour in place of a table, `boxes` is a point like any other.
    boxes = table["boxes"] if isinstance(table.get("boxes"), dict) else {}
    colors = {Marker(name, is_box=False): color for name, color in table.items() if color is not boxes}
    colors |= {Marker(name, is_box=True): color for name, color in boxes.items()}
    names: dict[str, Marker] = {}
    for name, color in colors.items():
        if color in names:
            raise AtlasError(f"{label}markers: {names[color]} and {name} are both {color}; change one")
        names[color] = name
    return names


def _file_rule(table: dict[str, Any], origin: Origin) -> FileRule:
    values = {key: value for key, value in table.items() if key not in (*FileRule._fields, "allow")}
    if isinstance(values.get("grid"), dict):
        values["grid"] = _grid(values["grid"], origin)
    return FileRule(origin=origin, match=table["match"], values=values, **_marks(table))


def _grid(table: dict[str, Any], origin: Origin) -> Grid:
    if "animations" in table and "orientations" in table:
        raise AtlasError(f"{origin.label}.grid: has animations and orientations; name rows as in walk_left")
    rows_are = "orientations" if "orientations" in table else "animations"
    row_names = table.get(rows_are, ())
    if row_names and "cell" not in table:
        table = {"rows": len(row_names), **table}
    if "cell" not in table and not ("columns" in table and "rows" in table):
        raise AtlasError(f"{origin.label}.grid: needs cell = [w, h], or both columns and rows")
    lengths = {key: value for key, value in table.items() if key in Grid._fields}
    return Grid(**lengths, cell_count=table.get("count"), row_names=row_names, rows_are=rows_are)


def _sequence_rule(table: dict[str, Any], data: dict[str, DataValue], origin: Origin) -> SequenceRule:
    for alternatives in (_MILLISECONDS, ("frames", "from")):
        if len(given := [key for key in alternatives if key in table]) > 1:
            raise AtlasError(f"{origin.label}: has {' and '.join(given)}; keep one of them")
    duration = None
    for key, to_milliseconds in _MILLISECONDS.items():
        if key in table:
            timing = _per_frame(key, table[key])
            duration = timing._replace(values=tuple(tidy_number(to_milliseconds(n)) for n in timing.values))
    return SequenceRule(
        origin=origin,
        set=table["set"].replace("\\", "/") if "set" in table else None,
        animation=table.get("animation"),
        orientation=table.get("orientation"),
        frames=_frames(table, origin),
        made_from=table.get("from"),
        orientations=table.get("orientations", ()),
        duration=duration,
        **_marks(table),
        events=table.get("events", {}),
        data=data,
        next=table.get("next"),
        play=table.get("play"),
        repeat=_repeat(table, origin),
        order=table.get("order"),
        reverse=table.get("reverse"),
        mirror=table.get("mirror", {}),
    )


def _frames(table: dict[str, Any], origin: Origin) -> tuple[str, ...]:
    globs: tuple[str, ...] = table.get("frames", ())
    if (count := sum(map(count_names, globs))) > MAX_FRAMES:
        raise AtlasError(f"{origin.label}.frames: lists {count:,} frames, but the limit is {MAX_FRAMES:,}")
    return globs


def _repeat(table: dict[str, Any], origin: Origin) -> int | None:
    if "repeat" not in table:
        return 0 if table.get("play") in ("loop", "once") else None
    if table.get("play") == "loop":
        raise AtlasError(f'{origin.label}: has repeat, but play = "loop" never ends; keep one of them')
    return int(table["repeat"])


def _marks(table: dict[str, Any]) -> dict[str, Any]:
    """The fields that both kinds of rule have."""

    def named(key: str) -> dict[str, PerFrame]:
        return {name: _per_frame(f"{key}.{name}", value) for name, value in table.get(key, {}).items()}

    anchor = _per_frame("anchor", table["anchor"]) if "anchor" in table else None
    return {
        "anchor": anchor,
        "points": named("points"),
        "boxes": named("boxes"),
        "outline": table.get("outline"),
    }


def _per_frame(key: str, value: Any) -> PerFrame:
    for_all = not isinstance(value, list)
    return PerFrame(key=key, values=(value,) if for_all else tuple(value), for_all=for_all)
