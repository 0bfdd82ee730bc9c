"""Files that are only packed on request, and the exports that lie beside them."""

from atlaspack.config.settings import Settings
from atlaspack.imaging.readers.formats import opt_in_format
from atlaspack.scan.selection import is_wanted
from atlaspack.util.densities import split_density
from atlaspack.util.text import some

_NEVER_EXPORTS = (".ase", ".aseprite")


def without_exports(settings: Settings, paths: dict[str, str], notes: list[str]) -> dict[str, str]:
    """Where hero.psd is read, hero.png beside it is the same art, and would be packed a second time."""
    if not settings.read:
        return paths
    stems = {_stem(name, settings) for name in paths if opt_in_format(name) and is_wanted(settings, name)}
    exports = {
        name
        for name in paths
        if _stem(name, settings) in stems
        and not (opt_in_format(name) or name.lower().endswith(_NEVER_EXPORTS))
    }
    if left_out := sorted(name for name in exports if is_wanted(settings, name)):
        notes.append(
            f"an image beside a file of the same name that --read adds is taken for its export, and is not "
            f"packed ({some(left_out)}); to pack the image, exclude that file or rename one of them"
        )
    return {name: path for name, path in paths.items() if name not in exports}


def _stem(name: str, settings: Settings) -> str:
    """Where names give densities, icon@2x.png is an export of icon.svg as much as icon.png is."""
    if settings.source_scale == "name":
        name, _ = split_density(name)
    return name.rpartition(".")[0]
