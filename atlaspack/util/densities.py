"""The density in a file's name, such as the @2x of ball@2x.png."""

import re

_DENSITY = re.compile(r"(?<=[^/])@([0-9]{1,2}(?:\.[0-9]{1,3})?)x(?=(?:\.9)?\.[^./]+\Z)", re.IGNORECASE)


def split_density(name: str) -> tuple[str, float | None]:
    """The name without its density, and the density. In a nine-patch's name it comes before the .9."""
    found = _DENSITY.search(name) if "@" in name else None
    if found and float(found[1]):
        return name[: found.start()] + name[found.end() :], float(found[1])
    return name, None
