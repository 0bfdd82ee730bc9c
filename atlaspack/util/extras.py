"""What to say when a feature needs a library that is not installed."""

from collections.abc import Iterable

from atlaspack.errors import AtlasError


def missing_extra(features: str, extra: str, packages: Iterable[str]) -> AtlasError:
    """`features` is in the plural, such as "templates"."""
    names = " ".join(packages)
    return AtlasError(
        f"{features} need the optional extra '{extra}'; install what is missing "
        f"with `pip install {names}`, or under pipx with `pipx inject atlaspack {names}`"
    )
