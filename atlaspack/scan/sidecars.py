"""Joining marker layers and companions to their frames, by name."""

from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasWarning
from atlaspack.scan.selection import is_excluded, is_wanted

_MARKER_ENDING = ".points.png"


def families_of(
    settings: Settings, paths: dict[str, str], problems: list[str], warnings: list[AtlasWarning]
) -> list[tuple[str, ...]]:
    """For each chosen frame file: its name, its marker's and its companions'; empty where there is none."""
    markers = {name[: -len(_MARKER_ENDING)]: name for name in paths if name.lower().endswith(_MARKER_ENDING)}
    if not markers and not settings.companions:
        return [(name, "") for name in paths if is_wanted(settings, name)]
    by_stem: dict[str, list[str]] = {}
    for name in paths:
        if not name.lower().endswith(_MARKER_ENDING):
            by_stem.setdefault(name.rpartition(".")[0], []).append(name)
    for stem, name in markers.items():
        if stem not in by_stem and is_wanted(settings, name):
            problems.append(f"{paths[name]}: a marker layer without a frame; add {stem}.png, or remove it")

    def helper(name: str | None) -> str:
        return name if name and not is_excluded(settings, name) else ""

    def companion(name: str, stem: str) -> str:
        candidates = by_stem.get(stem, [""])
        same_kind = stem + name[name.rindex(".") :]
        return helper(same_kind if same_kind in candidates else candidates[0])

    families = []
    for stem, names in by_stem.items():
        owners = [stem.removesuffix(suffix) for suffix in settings.companions if stem.endswith(suffix)]
        if any(owner in by_stem for owner in owners):
            continue
        for name in filter(lambda name: is_wanted(settings, name), names):
            if owners:
                message = f"{name} is named like a companion but has no frame, so it is packed as one"
                warnings.append(AtlasWarning("companion", message))
            companions = (companion(name, stem + suffix) for suffix in settings.companions)
            families.append((name, helper(markers.get(stem)), *companions))
    return sorted(families)
