"""Which files the chosen formats write, and what the build may use so that all of them can express it."""

from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.config.settings import Settings, flag_of
from atlaspack.errors import AtlasError, raise_all
from atlaspack.export.base import Format, Target
from atlaspack.export.formats import format_named
from atlaspack.records import FEATURES
from atlaspack.util.geometry import Size

_LARGEST_WEBP = 16_383
# A setting, the capability that it needs, and what is said of a format without it.
_NEEDS = (
    ("trim", "trim", "trimmed frames"),
    ("rotate", "rotation", "rotated frames"),
    ("flip", "flips", "flips"),
)


class Destination(NamedTuple):
    name: str  # the format's
    format: Format
    folder: Path
    target: Target  # at scale 1, and still without the template's text
    template: Path | None


def destinations(settings: Settings) -> list[Destination]:
    found = []
    named = [settings.out / file for name, file in settings.formats if file and name != "template"]
    taken = {path.as_posix().casefold() for path in named}
    for name, file in settings.formats:
        chosen = format_named(name)
        if file and name != "template":
            path = settings.out / file
            found.append(Destination(name, chosen, path.parent, Target(path.stem, path.suffix), None))
            continue
        extension, marks = chosen.extension, ["", f".{name}"]
        if file:
            output = Path(file.name.removesuffix(".j2"))
            if not (output.suffix and file.suffix == ".j2"):
                raise AtlasError(f"{file}: name a template FILE.EXT.j2, where EXT is the output's extension")
            extension, marks = output.suffix, [*marks, f".{output.stem}"]
        for mark in marks:
            target = Target(settings.name, mark + extension, template_name=file.name if file else "")
            if (key := (settings.out / target.file()).as_posix().casefold()) not in taken:
                break
        taken.add(key)
        found.append(Destination(name, chosen, settings.out, target, file))
    return found


def lacking(settings: Settings, capability: str) -> str | None:
    """What stands in the way of `trim`, `rotation`, `flips` or `many_pages`, as the subject of a sentence."""
    for name, _ in settings.formats:
        if not getattr(format_named(name), capability):
            return f"the {name} format"
    return "--packer grid" if settings.packer == "grid" and capability != "many_pages" else None


def effective(settings: Settings) -> tuple[Settings, list[str]]:
    """The settings as they will act, and a note for each default that was switched off."""
    changes: dict[str, Any] = {}
    notes, problems = [], []
    for key, capability, what in _NEEDS:
        if getattr(settings, key) and (obstacle := lacking(settings, capability)):
            changes[key] = False
            if key in settings.given:
                problems.append(f"{obstacle} cannot express {what}; leave out {flag_of(key)}, or the format")
            else:
                notes.append(f"{key} is off, as {obstacle} cannot express {what}")
    if lacking(settings, "many_pages"):
        changes["single_page"] = True
    if settings.packer == "grid":
        changes["dedupe"] = False
        problems += [
            f"--packer grid gives every frame a cell, in order; leave out {flag_of(key)}, or the packer"
            for key in ("dedupe", "keep_layout")
            if key in settings.given and getattr(settings, key)
        ]
    size, largest = settings.size, settings.max_size
    if size and "max_size" in settings.given and (size.w > largest.w or size.h > largest.h):
        problems.append(f"--size {size} is larger than --max-size {largest}; change one")
    if settings.image_format == "webp":
        changes["max_size"] = Size(*(min(side, _LARGEST_WEBP) for side in settings.max_size))
        if settings.size and max(settings.size) > _LARGEST_WEBP:
            problems.append(f"--size {settings.size}: a WebP's sides are at most {_LARGEST_WEBP:,}; use PNG")
    if settings.anchor == "top-left" and all(
        format_named(name).always_anchors for name, _ in settings.formats
    ):
        changes["anchor"] = None
    raise_all(problems)
    return settings._replace(**changes), notes


def omissions(chosen: list[Destination], features: frozenset[str]) -> list[str]:
    """One line for each format that leaves out something which the user's files or rules say."""
    words = {"play-once": "whether animations loop", "next": "which animation is next"}
    left_out = {
        d.name: [words.get(f, f) for f in FEATURES if f in features - d.format.carries] for d in chosen
    }
    return [f"the {name} format leaves out {', '.join(lost)}" for name, lost in left_out.items() if lost]
