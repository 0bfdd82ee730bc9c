"""Every setting, once. Flags, TOML keys, the schema, the lock and the reference page come from here."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from atlaspack.config import values as kinds
from atlaspack.config.kinds import Kind, choice, number, parse_keys, several, whole
from atlaspack.config.values import Anchor, FormatChoice, TextureChoice
from atlaspack.errors import MAX_PIXELS, WARNING_CODES
from atlaspack.util.geometry import Size


class Option(NamedTuple):
    kind: Kind
    topic: str
    help: str
    flags: tuple[str, ...] = ()  # where they are not just the key with dashes
    unset: str = ""  # what a default of None means
    changes_output: bool = True  # if not, the lock leaves it out, and it never makes an atlas stale


OUTPUT, NAMES, PAGES, PACKING, PIXELS, GPU, PLAYING, CHECKS = TOPICS = (
    "Output",
    "Files and names",
    "Pages",
    "Packing",
    "Pixels",
    "GPU textures",
    "Animation",
    "Warnings and limits",
)
ALLOW = several(choice(*WARNING_CODES)._replace(metavar="CODE"))
FPS = number(0.001, 1000)
PIECES = whole(1, 64)
SPACE = whole(0, 1024)
_GLOBS = several(kinds.GLOB)
_ON_OFF = kinds.SWITCH


class Settings(NamedTuple):
    # fmt: off
    out: Annotated[Path, Option(
        kinds.FOLDER, OUTPUT, "Where the metadata and the lock go.", flags=("-o", "--out"))] = Path(".")
    image_dir: Annotated[Path | None, Option(
        kinds.FOLDER, OUTPUT, "Where the pages go.", unset="as --out")] = None
    lock: Annotated[Path | None, Option(
        kinds.FILE, OUTPUT, "Another place for the lock.", unset="NAME.lock in --out")] = None
    name: Annotated[str, Option(
        kinds.NAME, OUTPUT, "Names the files: NAME.json, NAME.png, NAME-1.png and so on.")] = "atlas"
    each: Annotated[bool, Option(
        _ON_OFF, OUTPUT, "Make one atlas of each folder in SOURCE, named after it. --name then picks one.",
        changes_output=False)] = False
    formats: Annotated[tuple[FormatChoice, ...], Option(
        several(kinds.FORMAT, least=1), OUTPUT,
        f"One of {', '.join(kinds.FORMAT_NAMES)}=FILE.EXT.j2. Except for a template, "
        "FILE is the output's path, relative to --out.", flags=("-f", "--format"))] = (FormatChoice("json"),)
    image_url: Annotated[str, Option(
        kinds.IMAGE_URL, OUTPUT,
        "How the metadata names a page: with {file}, {stem} and {hash}, as in {file}?v={hash}.")] = "{file}"

    include: Annotated[tuple[str, ...], Option(
        _GLOBS, NAMES, "Take only these paths below SOURCE. * stays in a folder; ** crosses folders.")] = ()
    exclude: Annotated[tuple[str, ...], Option(
        _GLOBS, NAMES, "Leave out these paths or folders.")] = ()
    read: Annotated[tuple[str, ...], Option(
        several(choice("psd", "ora", "kra", "svg")), NAMES,
        "Also pack Photoshop, OpenRaster, Krita or SVG files.")] = ()
    patterns: Annotated[tuple[str, ...], Option(
        several(kinds.TEXT), NAMES,
        "How to read names, such as {set}_{animation}_{orientation}_{frame}, or re:REGEX.",
        flags=("--pattern",))] = ()
    prefix: Annotated[str | None, Option(
        kinds.TEXT, NAMES, "Put this before every frame's name.")] = None
    strip_extension: Annotated[bool, Option(
        _ON_OFF, NAMES, "Leave the file extension out of frame names.")] = False

    max_size: Annotated[Size, Option(
        kinds.SIZE, PAGES, "The largest page.")] = Size(4096, 4096)
    size: Annotated[Size | None, Option(
        kinds.SIZE._replace(metavar="WxH"), PAGES, "Make every page exactly this size.")] = None
    power_of_two: Annotated[bool, Option(
        _ON_OFF, PAGES, "Make the sides powers of two.")] = False
    square: Annotated[bool, Option(
        _ON_OFF, PAGES, "Make the pages square.")] = False
    multiple_of: Annotated[int, Option(
        kinds.SIDE, PAGES, "Make the sides multiples of N.")] = 1
    single_page: Annotated[bool, Option(
        _ON_OFF, PAGES, "Fail rather than start a second page.")] = False
    padding: Annotated[int, Option(
        SPACE, PAGES, "Space between frames.")] = 2
    border: Annotated[int, Option(
        SPACE, PAGES, "Space at the page's edge.")] = 0
    extrude: Annotated[int, Option(
        SPACE, PAGES, "Repeat each frame's edge pixels this far outside its rectangle.")] = 0

    trim: Annotated[bool, Option(
        _ON_OFF, PACKING, "Cut off transparent margins.")] = True
    trim_threshold: Annotated[int, Option(
        whole(0, 255), PACKING, "Margins whose alpha is at most N count as transparent.")] = 0
    trim_margin: Annotated[int, Option(
        SPACE, PACKING, "Keep N transparent pixels around the visible ones, within the frame.")] = 0
    dedupe: Annotated[bool, Option(
        _ON_OFF, PACKING, "Let frames that are equal after trimming share a rectangle.")] = True
    rotate: Annotated[bool, Option(
        _ON_OFF, PACKING, "Allow frames to be rotated by 90 degrees.")] = False
    flip: Annotated[bool, Option(
        _ON_OFF, PACKING, "Let mirror images share a rectangle.")] = False
    pieces: Annotated[int, Option(
        PIECES, PACKING,
        "Store a frame as up to N rectangles, without its transparent corners, and shared parts once.")] = 1
    group: Annotated[str, Option(
        choice("sequence", "set", "none"), PACKING,
        "What stays on one page, unless it is too big for one.")] = "sequence"
    packer: Annotated[str, Option(
        choice("auto", "maxrects", "skyline", "guillotine", "grid"), PACKING,
        "auto is the fast, tight one. grid lays equal cells in order. The others are rectpack's.")] = "auto"
    effort: Annotated[str, Option(
        choice("fast", "normal", "best"), PACKING, "Work spent on layout and compression.")] = "normal"
    keep_layout: Annotated[bool, Option(
        _ON_OFF, PACKING, "Leave frames of unchanged size where the lock says they were.")] = False

    color_key: Annotated[str | None, Option(
        kinds.COLOR_KEY, PIXELS,
        "Make this colour transparent: #rrggbb, or each file's top-left pixel.")] = None
    color_profiles: Annotated[bool, Option(
        _ON_OFF, PIXELS, "Convert art that has another colour profile to sRGB.")] = True
    alpha: Annotated[str | None, Option(
        choice("bleed-edges", "bleed", "clear", "keep", "premultiply"), PIXELS,
        "Colour under zero alpha is filled in for 1 px or everywhere, zeroed or kept; or pages are "
        "premultiplied.", unset="as the formats and textures need")] = None
    scales: Annotated[tuple[float, ...], Option(
        several(kinds.SCALE, least=1), PIXELS,
        "Pack at this scale. Any but 1 writes NAME@Nx files.", flags=("--scale",))] = (1,)
    source_scale: Annotated[float | str | None, Option(
        kinds.SOURCE_SCALE, PIXELS,
        "The art is drawn at N times scale 1. With name, x@2x.png is x.png at twice the size.",
        unset="name, if a scale is not 1")] = None
    scale_filter: Annotated[str | None, Option(
        choice("smooth", "nearest"), PIXELS, "How frames are scaled.",
        unset="nearest for pixel art that is enlarged by a whole number, otherwise smooth")] = None
    image_format: Annotated[str, Option(
        choice("png", "webp"), PIXELS, "The pages' format. It is lossless without --quality.")] = "png"
    quality: Annotated[int | None, Option(
        whole(1, 100), PIXELS, "Write lossy WebP of this quality. Alpha stays exact.",
        unset="lossless")] = None
    indexed: Annotated[bool, Option(
        _ON_OFF, PIXELS, "Write pages with one exact palette, or fail.")] = False
    colors: Annotated[int | None, Option(
        whole(2, 256), PIXELS, "Reduce all pages to one palette of N colours. Lossy.")] = None
    dither: Annotated[bool, Option(
        _ON_OFF, PIXELS, "With --colors, mix neighbouring pixels so that gradients show no bands.")] = False
    palette: Annotated[Path | None, Option(
        kinds.FILE, PIXELS,
        "Index the pages with this palette, in its order: an indexed image, .gpl, .pal or .hex.")] = None
    companions: Annotated[tuple[str, ...], Option(
        several(kinds.SUFFIX), PIXELS,
        "With _normal, x_normal.png goes on NAME_normal.png at the same place as x.png.",
        flags=("--companion",))] = ()

    textures: Annotated[tuple[TextureChoice, ...], Option(
        several(kinds.TEXTURE), GPU,
        f"Also write each page for the GPU: {', '.join(kinds.ENCODING_NAMES)}; in ktx (the default), ktx2 or "
        "dds.", flags=("--texture",))] = ()
    texture_alpha: Annotated[str | None, Option(
        choice("straight", "premultiplied"), GPU, "The alpha of the textures.",
        unset="as the pages, or as the engine needs")] = None
    texture_flip: Annotated[bool, Option(
        _ON_OFF, GPU, "Store the rows of textures from the bottom up, as Phaser 4 needs.")] = False
    align: Annotated[int | None, Option(
        whole(1, 1024), GPU, "No block of N x N pixels holds two frames, and page sides are multiples of N.",
        unset="1, or what the textures need")] = None
    mip_levels: Annotated[int, Option(
        whole(0, 8), GPU, "Keep frames apart down to mip level N. Textures then hold a whole mip chain.")] = 0
    filter: Annotated[str | None, Option(
        choice("nearest", "linear", "mipmap"), GPU,
        "The texture filter that the game draws with. mipmap turns on --mip-levels 2.",
        unset="any; formats that state one say nearest")] = None

    fps: Annotated[float, Option(
        FPS, PLAYING, "Frames a second, where no file or rule says otherwise.")] = 10
    anchor: Annotated[Anchor | None, Option(
        kinds.ANCHOR, PLAYING,
        "The point that is drawn at a sprite's position: X,Y or a name such as center or bottom-center.",
        unset="top-left")] = None

    allow: Annotated[tuple[str, ...], Option(
        ALLOW, CHECKS, "Silence the warnings with this code.", changes_output=False)] = ()
    max_pixels: Annotated[int, Option(
        whole(1, 10**13), CHECKS, "Refuse an atlas with more pixels than this in its frames.",
        changes_output=False)] = MAX_PIXELS
    frame_cache: Annotated[int, Option(
        whole(0, 10**7)._replace(metavar="MB"), CHECKS,
        "Keep this much decoded art in memory, and decode the rest again for each page.",
        changes_output=False)] = 200
    max_memory: Annotated[int | None, Option(
        kinds.BYTES, CHECKS,
        "Refuse an atlas that takes more GPU memory than this at any scale, such as 64MB.",
        unset="no limit", changes_output=False)] = None

    # An explicit --trim and the default mean different things to a format that cannot trim.
    given: frozenset[str] = frozenset()
    has_rings: bool = True  # resolved: whether there is room for a ring around each frame
    plain_textures: tuple[TextureChoice, ...] = ()  # resolved: see TextureSupport.plain
    # fmt: on

    @property
    def page_folder(self) -> Path:
        return self.image_dir or self.out

    @property
    def has_premultiplied_textures(self) -> bool:
        return self.texture_alpha == "premultiplied" if self.texture_alpha else self.alpha == "premultiply"

    @property
    def bleeds(self) -> bool:
        return self.alpha in ("bleed", "bleed-edges")

    @property
    def has_palette(self) -> bool:
        return bool(self.indexed or self.colors or self.palette)

    @property
    def frame_room(self) -> int:
        """The bytes of decoded frames, or of decoded old pages, that stay in memory."""
        return self.frame_cache * 10**6

    @property
    def page_room(self) -> int:
        """The same for the pages that are drawn together, for those that are encoded, and for old files."""
        return self.frame_room // 4

    @property
    def shown_scale(self) -> float:
        """The one that the preview shows."""
        return 1 if 1 in self.scales else max(self.scales)

    @property
    def lock_path(self) -> Path:
        return self.lock or self.out / f"{self.name}.lock"


OPTIONS: dict[str, Option] = {
    key: hint.__metadata__[0]
    for key, hint in Settings.__annotations__.items()
    if hasattr(hint, "__metadata__")
}
KINDS = {key: option.kind for key, option in OPTIONS.items()}
DEFAULTS = Settings()


def flag_of(key: str) -> str:
    return (OPTIONS[key].flags or (f"--{key.replace('_', '-')}",))[-1]


def parse_settings(values: Mapping[str, object], where: str = "{key}") -> dict[str, Any]:
    """Typed values for those given. `where` says in a message where the bad value is."""
    given = {key: value for key, value in values.items() if value is not None or key not in OPTIONS}
    return parse_keys(given, KINDS, lambda key: where.replace("{key}", key))


def plain(value: object) -> Any:
    """A setting's value as JSON or TOML would hold it."""
    if isinstance(value, Size | TextureChoice):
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
