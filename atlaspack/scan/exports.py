"""The same art in two formats, side by side. Only one of the files is packed."""

from atlaspack.config.settings import Settings
from atlaspack.imaging.readers.formats import SOURCE_FORMATS
from atlaspack.scan.selection import is_wanted
from atlaspack.util.densities import split_density
from atlaspack.util.text import some

_OPT_IN = tuple(f".{name}" for row in SOURCE_FORMATS if row.opt_in for name in row.extensions.split())
_RARER = tuple(f".{name}" for row in SOURCE_FORMATS if row.gives_way for name in row.extensions.split())
_NEVER_EXPORTS = (*_OPT_IN, ".ase", ".aseprite")


def without_copies(settings: Settings, paths: dict[str, str], notes: list[str]) -> dict[str, str]:
    def without(copies: set[str], reason: str) -> dict[str, str]:
        if wanted := sorted(name for name in copies if is_wanted(settings, name)):
            notes.append(
                f"{reason}, and is not packed ({some(wanted)}); "
                "to pack the image, exclude that file or rename one of them"
            )
        return {name: path for name, path in paths.items() if name not in copies} if copies else paths

    paths = without(
        _exports(settings, paths),
        "an image beside a file of the same name that --read adds is taken for its export",
    )
    return without(
        _rarer_copies(settings, paths),
        "an image beside a file of the same name in a more usual format is taken for a copy of it",
    )


def _exports(settings: Settings, paths: dict[str, str]) -> set[str]:
    """Where hero.psd is read, hero.png. Where names give densities, hero@2x.png too."""
    if not settings.read:
        return set()

    def stem(name: str) -> str:
        return _stem(split_density(name)[0] if settings.source_scale == "name" else name)

    stems = {stem(name) for name in paths if name.lower().endswith(_OPT_IN) and is_wanted(settings, name)}
    return {name for name in paths if stem(name) in stems and not name.lower().endswith(_NEVER_EXPORTS)}


def _rarer_copies(settings: Settings, paths: dict[str, str]) -> set[str]:
    """Beside hero.png, hero.tif is its master, and hero.avif or hero.ico was made from it."""
    rarer = {name for name in paths if name.lower().endswith(_RARER)}
    if not rarer:
        return rarer
    stems = {_stem(name).lower() for name in paths.keys() - rarer if is_wanted(settings, name)}
    return {name for name in rarer if _stem(name).lower() in stems}


def _stem(name: str) -> str:
    return name.rpartition(".")[0]
