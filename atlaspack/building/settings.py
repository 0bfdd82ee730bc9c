"""The settings as they will act: all the chosen formats share the pages, so each of them must suit all."""

from collections.abc import Iterator
from typing import Any

from atlaspack.config.settings import DEFAULTS, Settings, flag_of
from atlaspack.encode.formats import page_format_of
from atlaspack.encode.textures.table import CONTAINERS
from atlaspack.errors import raise_all
from atlaspack.export.formats import format_named
from atlaspack.export.texture_rules import texture_terms
from atlaspack.util.geometry import Size

# A setting, the capability that it needs, and what a format without that cannot express.
_NEEDS = (
    ("trim", "trim", "trimmed frames"),
    ("rotate", "rotation", "rotated frames"),
    ("flip", "flips", "flips"),
)


def effective_settings(settings: Settings) -> tuple[Settings, list[str]]:
    """Also gives a note for each default that was switched off."""
    changes: dict[str, Any] = {}
    notes, problems = [], []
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
    resampler = next((f.name for f in settings.formats if format_named(f.name).power_of_two), None)
    if resampler and not settings.power_of_two:
        changes["power_of_two"] = True
        reason = f"the {resampler} format needs pages whose sides are powers of two"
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
    largest = page_format_of(settings).largest_side
    changes["max_size"] = Size(*(min(side, largest) for side in settings.max_size))
    # Filtering and block compression mix the colour under zero alpha into visible pixels.
    has_exact_palette = settings.indexed or settings.palette  # which has no room for bled colours
    if (settings.textures or settings.mip_levels) and "alpha" not in settings.given and not has_exact_palette:
        changes["alpha"] = "bleed"
    if settings.filter and not _states_filter(settings):
        notes.append("none of the chosen formats states a filter, so set it where the game loads the pages")
    if settings.image_url != DEFAULTS.image_url and not _names_pages(settings):
        notes.append("none of the chosen formats names the pages, so --image-url has no effect")
    terms = texture_terms(settings)
    changes["texture_alpha"] = terms.alpha
    notes += terms.notes
    problems += terms.problems
    raise_all(
        [*problems, *_size_problems(settings), *_encoding_problems(settings), *_palette_problems(settings)]
    )
    return _without_idle_settings(settings._replace(**changes)), notes


def _without_idle_settings(settings: Settings) -> Settings:
    """A setting that has nothing to act on is unset, so that it does not make the atlas stale."""
    if not settings.textures:
        align = None if settings.align == 1 else settings.align
        settings = settings._replace(texture_alpha=None, texture_flip=False, align=align)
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
    if settings.palette and settings.colors:
        yield "--palette gives the colours, and --colors would choose others; leave out one of them"
    elif settings.palette and settings.dither:
        yield "--palette never changes a colour, so there is nothing to dither; leave out --dither"
    elif settings.dither and not settings.colors:
        yield "--dither works only with --colors; add --colors 256, or leave out --dither"
