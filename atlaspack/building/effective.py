"""The settings as they will act: all the chosen formats share the pages, so each of them must suit all."""

from typing import Any

from atlaspack.config.settings import Settings, flag_of
from atlaspack.encode.formats import page_format_of
from atlaspack.errors import raise_all
from atlaspack.export.formats import format_named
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
    if find_obstacle(settings, "many_pages"):
        changes["single_page"] = True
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
    raise_all(problems + _size_problems(settings))
    return settings._replace(**changes), notes


def find_obstacle(settings: Settings, capability: str) -> str | None:
    """What prevents `trim`, `rotation`, `flips` or `many_pages`, as the subject of a sentence."""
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
