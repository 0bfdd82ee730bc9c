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
    markers = dict.fromkeys(name for name in paths if name.lower().endswith(_MARKER_ENDING))
    if not markers and not settings.companions:
        return [SourceNames(name) for name in paths if is_wanted(settings, name)]
    stems = {name: _stem_of(name, settings) for name in paths if name not in markers}
    spellings: dict[str, set[str]] = {}
    for stem in stems.values():
        spellings.setdefault(stem.lower(), set()).add(stem)
    sidecars: dict[tuple[str, str], list[str]] = {}  # by the frame's stem, and the suffix
    offered: dict[str, str] = {}  # each sidecar of a packed frame, and the one that this frame took
    taken: set[str] = set()

    def attach(name: str, text: str, suffix: str) -> bool:
        """To the frame whose stem, with the suffix, is this text. Letter case only decides between frames."""
        stem = text[: -len(suffix)]
        owners = spellings.get(stem.lower(), set()) if _ends_with(text, suffix) else set()
        for owner in {stem} & owners or owners:
            sidecars.setdefault((owner, suffix), []).append(name)
        return bool(owners)

    def sidecar(frame: str, suffix: str) -> str:
        """Of several, the one in the frame's own format."""
        names = [name for name in sidecars.get((stems[frame], suffix), ()) if not is_excluded(settings, name)]
        extension = frame[frame.rindex(".") :]
        chosen = min(names, key=lambda name: not _ends_with(name, extension), default="")
        offered.update(dict.fromkeys(names, chosen))
        taken.add(chosen)
        return chosen

    for name in markers:
        if not attach(name, name, _MARKER_ENDING) and is_wanted(settings, name):
            frame = f"{name[: -len(_MARKER_ENDING)]}.png"
            problems.append(f"{paths[name]}: a marker layer without a frame; add {frame}, or remove it")
    attached = {name for name in stems for suffix in settings.companions if attach(name, stems[name], suffix)}
    sources = []
    for name, stem in stems.items():
        if name not in attached and is_wanted(settings, name):
            if any(_ends_with(stem, suffix) for suffix in settings.companions):
                message = f"{name} is named like a companion but has no frame, so it is packed as a frame"
                warnings.append(AtlasWarning("companion", message))
            companions = tuple(sidecar(name, suffix) for suffix in settings.companions)
            sources.append(SourceNames(name, marker=sidecar(name, _MARKER_ENDING), companions=companions))
    for name in sorted(offered.keys() - taken):
        message = f"{name} is not used, because {offered[name]} belongs to the same frame; remove one of them"
        warnings.append(AtlasWarning("companion", message))
    return sorted(sources)


def _ends_with(text: str, suffix: str) -> bool:
    return text[-len(suffix) :].lower() == suffix.lower()


def _stem_of(name: str, settings: Settings) -> str:
    """Where names give densities, the companion x_normal@2x.png counts as x@2x_normal.png."""
    stem = name.rpartition(".")[0]
    if settings.source_scale == "name" and split_density(name)[1]:
        before, at, density = stem.rpartition("@")
        for suffix in settings.companions:
            if _ends_with(before, suffix):
                return before[: -len(suffix)] + at + density + suffix
    return stem
