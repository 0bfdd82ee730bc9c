"""Joining marker layers and companions to their frames, by name."""

from typing import NamedTuple

from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasWarning
from atlaspack.scan.selection import is_excluded, is_wanted
from atlaspack.util.densities import split_density

_MARKER_ENDING = ".points.png"


class SourceNames(NamedTuple):
    """The names of a frame file and of the files that belong to it. A missing file has an empty name."""

    file: str
    marker: str = ""
    companions: tuple[str, ...] = ()


def with_sidecars(
    settings: Settings, paths: dict[str, str], problems: list[str], warnings: list[AtlasWarning]
) -> list[SourceNames]:
    """One for each frame file that is to be packed. `paths` holds all the images, by name."""
    markers = {name[: -len(_MARKER_ENDING)]: name for name in paths if name.lower().endswith(_MARKER_ENDING)}
    if not markers and not settings.companions:
        return [SourceNames(name) for name in paths if is_wanted(settings, name)]
    by_stem: dict[str, list[str]] = {}
    for name in paths:
        if not name.lower().endswith(_MARKER_ENDING):
            by_stem.setdefault(_stem_of(name, settings), []).append(name)
    for stem, name in markers.items():
        if stem not in by_stem and is_wanted(settings, name):
            problems.append(f"{paths[name]}: a marker layer without a frame; add {stem}.png, or remove it")

    def unless_excluded(name: str | None) -> str:
        return name if name and not is_excluded(settings, name) else ""

    def companion(name: str, stem: str) -> str:
        candidates = by_stem.get(stem, [""])
        extension = name[name.rindex(".") :]
        return unless_excluded(next((one for one in candidates if one.endswith(extension)), candidates[0]))

    sources = []
    for stem, names in by_stem.items():
        owners = [stem.removesuffix(suffix) for suffix in settings.companions if stem.endswith(suffix)]
        if any(owner in by_stem for owner in owners):
            continue
        for name in filter(lambda name: is_wanted(settings, name), names):
            if owners:
                message = f"{name} is named like a companion but has no frame, so it is packed as a frame"
                warnings.append(AtlasWarning("companion", message))
            companions = tuple(companion(name, stem + suffix) for suffix in settings.companions)
            sources.append(
                SourceNames(name, marker=unless_excluded(markers.get(stem)), companions=companions)
            )
    return sorted(sources)


def _stem_of(name: str, settings: Settings) -> str:
    """Where names give densities, the companion x_normal@2x.png counts as x@2x_normal.png."""
    stem = name.rpartition(".")[0]
    if settings.source_scale == "name" and split_density(name)[1]:
        before, at, density = stem.rpartition("@")
        for suffix in settings.companions:
            if before.endswith(suffix):
                return before.removesuffix(suffix) + at + density + suffix
    return stem
