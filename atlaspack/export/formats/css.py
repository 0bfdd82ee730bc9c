"""A style sheet. An element takes the atlas's class, and that of a frame or of an animation."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from urllib.parse import quote

from atlaspack.errors import raise_all
from atlaspack.export.base import (
    PNG_OR_WEBP,
    Export,
    Format,
    Target,
    animation_keys,
    clashing_names,
    loops,
    scale_suffix,
    text_of,
)
from atlaspack.records import Atlas, Frame, Sequence
from atlaspack.util.geometry import tidy_number

# Padding stands for the trimmed margins, so the page must show in the content box alone.
_SHARED = (
    "display: inline-block; box-sizing: content-box; background-origin: content-box; "
    "background-clip: content-box; background-repeat: no-repeat;"
)
_CLASS_SEPARATORS = re.compile(r"[ \t\n\f\r]")
_NEEDS_ESCAPE = re.compile(r"\A[-0-9]|[^-0-9A-Za-z_]")


def _write(atlas: Atlas, target: Target) -> Export:
    keyed = animation_keys(atlas.sequences)
    raise_all(_clashes(atlas, keyed))
    base = "." + _identifier(atlas.name)
    styles = {name: _style(atlas, frame) for name, frame in atlas.frames.items()}
    page = f" {_page(atlas, 0)}" if len(atlas.pages) == 1 else ""
    lines = [f"{base} {{ {_SHARED}{page} }}"]
    lines += [f"{base}.{_identifier(name)} {{ {style} }}" for name, style in styles.items()]
    for key, sequence in keyed.items():
        selector, first = f"{base}.{_identifier(f'play-{key}')}", styles[sequence.steps[0].frame]
        if len(sequence.steps) == 1:
            lines.append(f"{selector} {{ {first} }}")
            continue
        keyframes = _identifier(f"{atlas.name}-play-{key}")
        total = sum(step.duration for step in sequence.steps)
        timing = f"{tidy_number(total)}ms step-end {'infinite' if loops(sequence) else 'forwards'}"
        lines.append(f"{selector} {{ {first} animation: {keyframes} {timing}; }}")
        lines.append(f"@keyframes {keyframes} {{")
        lines += [f"  {stop} {{ {styles[name]} }}" for stop, name in _stops(sequence, total)]
        lines.append("}")
    return Export({target.file(): text_of(_by_density(lines, atlas, target))})


def _by_density(rules: list[str], atlas: Atlas, target: Target) -> list[str]:
    """The sheet of scale 1, or else the smallest, imports the others for the screens that they suit."""
    scales = atlas.densities
    if len(scales) < 2 or atlas.scale != (1 if 1 in scales else scales[0]):
        return rules
    # Each scale serves the screens up to its own density. The limits leave room for a browser's rounding.
    limits = [f"{tidy_number(scale + 0.001)}dppx" for scale in scales[:-1]]
    screens = {}
    for scale, lower, upper in zip(scales, [None, *limits], [*limits, None], strict=True):
        bounds = (("min", lower), ("max", upper))
        screens[scale] = " and ".join(f"({end}-resolution: {limit})" for end, limit in bounds if limit)
    own_screens = screens.pop(atlas.scale)
    stem = target.stem.removesuffix(scale_suffix(atlas.scale))
    imports = [
        f'@import url("{CSS.escape_file(stem + scale_suffix(scale) + target.ending)}") {query};'
        for scale, query in screens.items()
    ]
    return [*imports, f"@media {own_screens} {{", *(f"  {rule}" for rule in rules), "}"]


def _clashes(atlas: Atlas, keys: Iterable[str]) -> Iterator[str]:
    claims = [(atlas.name, "the atlas itself"), *((name, name) for name in atlas.frames)]
    claims += [(f"play-{key}", f"animation {key}") for key in keys]
    for (name, first), (_, second) in clashing_names(claims, lambda claim: _class_name(claim[0])):
        yield f"{first} and {second} are both the class {_class_name(name)} in the css format; rename one"


def _style(atlas: Atlas, frame: Frame) -> str:
    x, y, w, h = frame.only_piece.rectangle
    left, top = frame.only_piece.offset
    padding = _lengths(atlas, top, frame.size.w - left - w, frame.size.h - top - h, left)
    style = (
        f"width: {_lengths(atlas, w)}; height: {_lengths(atlas, h)}; padding: {padding}; "
        f"background-position: {_lengths(atlas, -x, -y)};"
    )
    return style if len(atlas.pages) == 1 else f"{style} {_page(atlas, frame.image)}"


def _page(atlas: Atlas, index: int) -> str:
    page = atlas.pages[index]
    url = page.file.replace("\\", "\\\\").replace('"', '\\"')
    return f'background-image: url("{url}"); background-size: {_lengths(atlas, *page.size)};'


def _lengths(atlas: Atlas, *page_pixels: int) -> str:
    """In the sources' pixels, so that the sheets of all scales lay out alike."""
    return " ".join(f"{tidy_number(length / atlas.scale)}px" if length else "0" for length in page_pixels)


def _stops(sequence: Sequence, total: float) -> Iterator[tuple[str, str]]:
    start = 0.0
    for place, step in enumerate(sequence.steps, 1):
        # Rounded down, so that a frame shows from its very first millisecond.
        stop = f"{int(start / total * 1e6) / 1e4:g}%"
        # With no stop at 100%, a finished animation would fall back to its first frame.
        yield f"{stop}, 100%" if place == len(sequence.steps) else stop, step.frame
        start += step.duration


def _class_name(name: str) -> str:
    return _CLASS_SEPARATORS.sub("-", name)


def _identifier(name: str) -> str:
    """In ASCII, so that it holds whatever encoding the browser assumes."""
    return _NEEDS_ESCAPE.sub(lambda found: _escape(found[0]), _class_name(name))


def _escape(character: str) -> str:
    is_punctuation = "!" <= character <= "~" and not character.isdigit()
    return f"\\{character}" if is_punctuation else f"\\{ord(character):06x} "


CSS = Format(
    extension=".css",
    write=_write,
    escape_file=partial(quote, safe="/@"),
    needs_bleed="never",
    image_formats=PNG_OR_WEBP,
    pattern=re.escape(_SHARED),
    carries=frozenset({"durations", "play-once"}),
)
