"""Every setting, once. Flags, TOML keys, the schema, the lock and the reference page come from here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.config import values as kinds
from atlaspack.config.values import Anchor, FormatChoice, Kind, choice, complaint, number, several, whole
from atlaspack.errors import WARNING_CODES, raise_all
from atlaspack.geometry import Size
from atlaspack.limits import MAX_PIXELS
from atlaspack.text import did_you_mean


class Option(NamedTuple):
    kind: Kind
    topic: str
    help: str
    flags: tuple[str, ...]  # where they are not just the key with dashes
    unset: str  # what a default of None means


def _setting(default: object, kind: Kind, topic: str, help: str, *flags: str, unset: str = "") -> Any:
    return field(default=default, metadata={"option": Option(kind, topic, help, flags, unset)})


OUTPUT, NAMES, PAGES, PACKING, PIXELS, PLAYING, CHECKS = TOPICS = (
    *("Output", "Files and names", "Pages", "Packing", "Pixels", "Animation", "Warnings and limits"),
)
ALLOW = several(choice(*WARNING_CODES)._replace(metavar="CODE"))
FPS = number(0.001, 1000)
SPACE = whole(0, 1024)
_GLOBS = several(kinds.GLOB)
_ON_OFF = kinds.SWITCH


# fmt: off
@dataclass(frozen=True, eq=False, repr=False)
class Settings:
    out: Path = _setting(
        Path("."), kinds.FOLDER, OUTPUT, "Where the metadata and the lock go.", "-o", "--out")
    image_dir: Path | None = _setting(
        None, kinds.FOLDER, OUTPUT, "Where the pages go.", unset="as --out")
    lock: Path | None = _setting(
        None, kinds.FILE, OUTPUT, "Another place for the lock.", unset="NAME.lock in --out")
    name: str = _setting(
        "atlas", kinds.NAME, OUTPUT, "Names the files: NAME.json, NAME.png, NAME-1.png and so on.")
    formats: tuple[FormatChoice, ...] = _setting(
        (FormatChoice("json"),), several(kinds.FORMAT, at_least_one=True), OUTPUT,
        f"One of {', '.join(kinds.FORMAT_NAMES)}=FILE.EXT.j2. For all but a template, "
        "FILE names the output, from --out.", "-f", "--format")

    include: tuple[str, ...] = _setting(
        (), _GLOBS, NAMES, "Take only these paths below SOURCE. * stays in a folder; ** crosses folders.")
    exclude: tuple[str, ...] = _setting(
        (), _GLOBS, NAMES, "Leave out these paths or folders.")
    patterns: tuple[str, ...] = _setting(
        (), several(kinds.TEXT), NAMES,
        "How to read names, such as {set}_{animation}_{orientation}_{frame}, or re:REGEX.", "--pattern")
    prefix: str | None = _setting(
        None, kinds.TEXT, NAMES, "Put this before every frame's name.")
    strip_extension: bool = _setting(
        False, _ON_OFF, NAMES, "Leave the file extension out of frame names.")

    max_size: Size = _setting(
        Size(4096, 4096), kinds.SIZE, PAGES, "The largest page.")
    size: Size | None = _setting(
        None, kinds.SIZE._replace(metavar="WxH"), PAGES, "Make every page just this size.")
    power_of_two: bool = _setting(
        False, _ON_OFF, PAGES, "Make the sides powers of two.")
    square: bool = _setting(
        False, _ON_OFF, PAGES, "Make the pages square.")
    multiple_of: int = _setting(
        1, kinds.SIDE, PAGES, "Make the sides multiples of N.")
    single_page: bool = _setting(
        False, _ON_OFF, PAGES, "Fail rather than start a second page.")
    padding: int = _setting(
        2, SPACE, PAGES, "Space between frames.")
    border: int = _setting(
        0, SPACE, PAGES, "Space at the page's edge.")
    extrude: int = _setting(
        0, SPACE, PAGES, "Repeat each frame's edge pixels this far outside its rectangle.")

    trim: bool = _setting(
        True, _ON_OFF, PACKING, "Cut clear margins.")
    trim_threshold: int = _setting(
        0, whole(0, 255), PACKING, "Margins whose alpha is at most N count as clear.")
    dedupe: bool = _setting(
        True, _ON_OFF, PACKING, "Let frames that are equal after trimming share a rectangle.")
    rotate: bool = _setting(
        False, _ON_OFF, PACKING, "Allow quarter turns.")
    flip: bool = _setting(
        False, _ON_OFF, PACKING, "Let mirror images share a rectangle.")
    group: str = _setting(
        "sequence", choice("sequence", "set", "none"), PACKING,
        "What stays on one page, unless it is too big for one.")
    packer: str = _setting(
        "auto", choice("auto", "maxrects", "skyline", "guillotine", "grid"), PACKING,
        "auto is the fast, tight one. grid lays equal cells in order. The others are rectpack's.")
    effort: str = _setting(
        "normal", choice("fast", "normal", "best"), PACKING, "Work spent on layout and compression.")
    keep_layout: bool = _setting(
        False, _ON_OFF, PACKING, "Leave frames of unchanged size where the lock says they were.")

    color_key: str | None = _setting(
        None, kinds.COLOR_KEY, PIXELS, "Make this colour clear: #rrggbb, or each file's top-left pixel.")
    alpha: str = _setting(
        "clear", choice("clear", "keep", "bleed", "premultiply"), PIXELS,
        "Colour under zero alpha is zeroed, kept or filled from its neighbours; or pages are premultiplied.")
    scales: tuple[float, ...] = _setting(
        (1,), several(number(0.001, 64), at_least_one=True), PIXELS,
        "Pack at this scale. Any but 1 writes NAME@Nx files.", "--scale")
    scale_filter: str = _setting(
        "smooth", choice("smooth", "nearest"), PIXELS, "How frames are scaled; nearest suits pixel art.")
    image_format: str = _setting(
        "png", choice("png", "webp"), PIXELS, "The pages' format. Both are lossless.")
    indexed: bool = _setting(
        False, _ON_OFF, PIXELS, "Write pages with one exact palette, or fail.")
    colors: int | None = _setting(
        None, whole(2, 256), PIXELS, "Reduce all pages to one palette of N colours. Lossy.")
    companions: tuple[str, ...] = _setting(
        (), several(kinds.SUFFIX), PIXELS,
        "With _normal, x_normal.png goes on NAME_normal.png just where x.png lies.", "--companion")

    fps: float = _setting(
        10, FPS, PLAYING, "Frames a second, where no file or rule says otherwise.")
    anchor: Anchor | None = _setting(
        None, kinds.ANCHOR, PLAYING,
        "The spot drawn at a sprite's position: X,Y or a name such as center or bottom-center.",
        unset="top-left")

    allow: tuple[str, ...] = _setting(
        (), ALLOW, CHECKS, "Silence the warnings with this code.")
    max_pixels: int = _setting(
        MAX_PIXELS, whole(1, 10**13), CHECKS, "Refuse an atlas with more pixels than this in its frames.")

    # An explicit --trim and the default mean different things to a format that cannot trim.
    given: frozenset[str] = frozenset()
    # fmt: on

    @property
    def page_folder(self) -> Path:
        return self.image_dir or self.out

    @property
    def lock_path(self) -> Path:
        return self.lock or self.out / f"{self.name}.lock"


OPTIONS: dict[str, Option] = {f.name: f.metadata["option"] for f in fields(Settings) if f.metadata}
DEFAULTS = Settings()


def flag_of(key: str) -> str:
    return (OPTIONS[key].flags or (f"--{key.replace('_', '-')}",))[-1]


def parse_settings(values: Mapping[str, object], where: str = "{key}") -> dict[str, Any]:
    """Typed values for those given. `where` places a culprit in its message, by {key} or {flag}."""
    parsed, problems = {}, []
    for key, value in values.items():
        if key not in OPTIONS:
            problems.append(f"{where.format(key=key, flag=key)}: no such setting{did_you_mean(key, OPTIONS)}")
        elif value is not None:
            try:
                parsed[key] = OPTIONS[key].kind.parse(value)
            except (ValueError, TypeError, OverflowError):
                single = value[0] if isinstance(value, list | tuple) and len(value) == 1 else value
                reason = complaint(OPTIONS[key].kind.schema, single)
                problems.append(f"{where.format(key=key, flag=flag_of(key))}: {reason}")
    raise_all(problems)
    return parsed


def plain(value: object) -> Any:
    """A setting's value as JSON or TOML would hold it."""
    if isinstance(value, Size):
        return str(value)
    if isinstance(value, Path):
        return value.as_posix()
    if isinstance(value, FormatChoice):
        return f"{value.name}={value.file.as_posix()}" if value.file else value.name
    return [plain(item) for item in value] if isinstance(value, tuple) else value


def default_text(key: str) -> str:
    """The default, for help and the reference."""
    value = plain(getattr(DEFAULTS, key))
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return OPTIONS[key].unset if value is None else str(value)
