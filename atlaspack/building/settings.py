"""The settings as they will act: all the chosen formats share the pages, so each of them must suit all."""

from collections.abc import Iterator
from typing import Any

from atlaspack.config.settings import DEFAULTS, Settings, flag_of
from atlaspack.encode.formats import page_format_of
from atlaspack.encode.textures.table import CONTAINERS, ENCODINGS
from atlaspack.errors import AtlasError, raise_all
from atlaspack.export.formats import format_named
from atlaspack.export.requirements import keeps_pages, power_of_two_reason, suit_engines
from atlaspack.store.lock import Lock
from atlaspack.util.geometry import Size

_USUAL_MIP_LEVELS = 2  # down to a quarter of the size; each further level doubles the room between frames

# A setting, the capability that it needs, and what a format without that cannot express.
_NEEDS = (
    ("trim", "trim", "trimmed frames"),
    ("rotate", "rotation", "rotated frames"),
    ("flip", "flips", "flips"),
)


def resolved_settings(settings: Settings, lock: Lock | None) -> tuple[Settings, list[str]]:
    """Also gives a note for each default that was changed. `lock` has the layout that could be kept."""
    if keeps_pages(settings) and "keep_layout" not in settings.given and settings.packer != "grid":
        settings = settings._replace(keep_layout=True)
    kept = lock if settings.keep_layout else None
    settings, notes = _with_pixel_defaults(settings, kept)
    changes: dict[str, Any] = {}
    problems = []
    for key, capability, what in _NEEDS:
        if getattr(settings, key) and (obstacle := find_obstacle(settings, capability)):
            changes[key] = False
            if key in settings.given:
                problems.append(f"{obstacle} cannot express {what}; leave out {flag_of(key)}, or the format")
            else:
                notes.append(f"{key} is off, as {obstacle} cannot express {what}")
    if settings.pieces > 1 and (obstacle := find_obstacle(settings, "pieces")):
        problems.append(f"{obstacle} cannot express frames in pieces; leave out either that or --pieces")
    if find_obstacle(settings, "many_pages"):
        changes["single_page"] = True
    if not settings.power_of_two and (reason := power_of_two_reason(settings)):
        changes["power_of_two"] = True
        notes.append(f"power_of_two is on, as {reason}")
        problems += [f"{reason}; change {flag_of(key)}" for key in _against_powers_of_two(settings)]
    if settings.packer == "grid":
        changes["dedupe"] = False
        problems += [
            f"--packer grid gives every frame a cell, in order; leave out {flag_of(key)}, or the packer"
            for key in ("dedupe", "keep_layout")
            if key in settings.given and getattr(settings, key)
        ]
    if settings.anchor == "top-left" and all(format_named(f.name).always_anchors for f in settings.formats):
        changes["anchor"] = None
    largest = _largest_side(settings, kept)
    changes["max_size"] = Size(*(min(side, largest) for side in settings.max_size))
    if settings.image_url != DEFAULTS.image_url and not _names_pages(settings):
        notes.append("none of the chosen formats names the pages, so --image-url has no effect")
    raise_all(
        [*problems, *_size_problems(settings), *_encoding_problems(settings), *_palette_problems(settings)]
    )
    settings, texture_notes = suit_engines(settings._replace(**changes))
    return _without_idle_settings(settings), notes + texture_notes


def _with_pixel_defaults(settings: Settings, kept: Lock | None) -> tuple[Settings, list[str]]:
    """The defaults that make a frame draw like its loose file."""
    levels, notes = _mip_levels(settings), []
    if settings.filter and not _states_filter(settings):
        notes.append("none of the chosen formats states a filter, so set it where the game loads the pages")
    was = kept.fingerprint.settings if kept else {}
    if levels and "mip_levels" not in settings.given:
        levels = was.get("mip_levels", levels)
        if not levels:
            notes.append("the kept layout has no room for mip levels; --force would pack afresh")
    settings = settings._replace(
        mip_levels=levels,
        filter="mipmap" if levels else settings.filter,
        scale_filter=settings.scale_filter or ("nearest" if settings.filter == "nearest" else None),
        source_scale=settings.source_scale or (None if settings.scales == (1,) else "name"),
    )
    settings = settings._replace(alpha=settings.alpha or _alpha_needed(settings))
    has_rings = settings.padding >= 2 or levels > 0  # two rings share the padding
    had_none = [was.get(key) for key in ("has_rings", "padding", "mip_levels")] == [
        False,
        settings.padding,
        levels,
    ]
    if has_rings and had_none and (settings.textures or levels) and settings.alpha != "bleed":
        notes.append("the kept layout has no room for the ring around each frame; --force would pack afresh")
        has_rings = False
    return settings._replace(has_rings=has_rings), notes


def _mip_levels(settings: Settings) -> int:
    if "mip_levels" not in settings.given:
        return _USUAL_MIP_LEVELS if settings.filter == "mipmap" else 0
    if settings.filter and (settings.filter == "mipmap") != (settings.mip_levels > 0):
        both = f"--filter {settings.filter} and --mip-levels {settings.mip_levels}"
        raise AtlasError(f"{both} contradict each other, as only mipmap reads mip levels; leave out one")
    return settings.mip_levels


def _alpha_needed(settings: Settings) -> str:
    """Filtering and block compression mix the colour under zero alpha into visible pixels."""
    if settings.indexed or settings.palette:  # an exact palette has no room for bled colours
        return "clear"
    if settings.textures or settings.mip_levels:
        return "bleed"
    needs = {format_named(choice.name).needs_bleed for choice in settings.formats}
    can_show = "by default" in needs or ("if filtered" in needs and settings.filter)
    return "bleed-edges" if can_show and settings.filter != "nearest" else "clear"


def _largest_side(settings: Settings, kept: Lock | None) -> int:
    """What the image format can hold and, unless the user chose a size, what every engine takes as it is."""
    largest = page_format_of(settings).largest_side
    if settings.given & {"size", "max_size"}:
        return largest
    for_engines = min(format_named(choice.name).largest_page or largest for choice in settings.formats)
    kept_sides = [max(page) for layout in kept.layouts.values() for page in layout.pages] if kept else []
    return min(largest, max([for_engines, *kept_sides]))


def _without_idle_settings(settings: Settings) -> Settings:
    """A setting that has nothing to act on is unset, so that it does not make the atlas stale."""
    if not settings.textures:
        align = None if settings.align == 1 else settings.align
        settings = settings._replace(texture_alpha=None, texture_flip=False, align=align)
    if settings.scales == (1,) and not settings.source_scale:
        settings = settings._replace(scale_filter=None)
    if settings.filter == "nearest" or not _states_filter(settings):
        settings = settings._replace(filter=None)
    return settings


def _states_filter(settings: Settings) -> bool:
    return any(format_named(choice.name).states_filter for choice in settings.formats)


def _names_pages(settings: Settings) -> bool:
    return any(format_named(choice.name).names_pages for choice in settings.formats)


def _against_powers_of_two(settings: Settings) -> Iterator[str]:
    if "power_of_two" in settings.given:
        yield "power_of_two"
    if settings.size and any(side.bit_count() > 1 for side in settings.size):
        yield "size"
    if settings.multiple_of.bit_count() > 1:
        yield "multiple_of"
    if settings.align and settings.align.bit_count() > 1:
        yield "align"
    if any(ENCODINGS[texture.encoding].block.bit_count() > 1 for texture in settings.textures):
        yield "textures"


def find_obstacle(settings: Settings, capability: str) -> str | None:
    """What prevents `trim`, `rotation`, `flips`, `pieces` or `many_pages`, as the subject of a sentence."""
    for choice in settings.formats:
        if not getattr(format_named(choice.name), capability):
            return f"the {choice.name} format"
    return "--packer grid" if settings.packer == "grid" and capability != "many_pages" else None


def _size_problems(settings: Settings) -> list[str]:
    size, largest, page_format = settings.size, settings.max_size, page_format_of(settings)
    problems = []
    if size and "max_size" in settings.given and (size.w > largest.w or size.h > largest.h):
        problems.append(f"--size {size} is larger than --max-size {largest}; change one")
    if size and max(size) > page_format.largest_side:
        limit = f"a {page_format.name}'s sides are at most {page_format.largest_side:,}"
        problems.append(f"--size {size}: {limit}; use PNG")
    return problems


def _encoding_problems(settings: Settings) -> Iterator[str]:
    if settings.quality and settings.image_format != "webp":
        yield "--quality is for lossy WebP; add --image-format webp, or use --colors for a smaller PNG"
    if settings.quality and (settings.indexed or settings.colors):
        yield "lossy WebP has no palette; leave out either --quality or the palette"
    if settings.quality and settings.alpha == "premultiply":
        yield "--quality gives transparent pixels a colour, which --alpha premultiply shows; leave out one"
    for texture in settings.textures:
        if texture.encoding not in (held := CONTAINERS[texture.container].encodings):
            others = [
                f"{texture.encoding}.{c.name}" for c in CONTAINERS.values() if texture.encoding in c.encodings
            ]
            problem = f"--texture {texture}: {texture.container} holds only {', '.join(held)}"
            yield f"{problem}; use {' or '.join(others)}"


def _palette_problems(settings: Settings) -> Iterator[str]:
    page_format = page_format_of(settings)
    if settings.palette and not page_format.holds_palette:
        yield f"--palette: a {page_format.name} file does not keep the order of a palette; use PNG pages"
    if settings.indexed and settings.colors:
        yield "--indexed keeps every colour or fails, and --colors reduces them; leave out one of them"
    if settings.palette and settings.colors:
        yield "--palette gives the colours, and --colors would choose others; leave out one of them"
    elif settings.palette and settings.dither:
        yield "--palette never changes a colour, so there is nothing to dither; leave out --dither"
    elif settings.dither and not settings.colors:
        yield "--dither works only with --colors; add --colors 256, or leave out --dither"
