"""Which atlases an earlier release may have built wrongly.

A lock's revision says which corrections its atlas has had. If that is lower than the atlas needs, matching
hashes prove nothing, and the atlas is compared by content until a build refreshes the lock. An atlas that no
correction concerns keeps its revision, so an upgrade leaves its lock as it is.
"""

import re

from atlaspack.building.inputs import Inputs
from atlaspack.records import NINE_PATCH_ENDING
from atlaspack.store.lock import Lock

_MISREAD_BEFORE_3 = (
    ".ase",  # tags with one name were joined, and several slices gave the canvas a nine-slice
    ".aseprite",
    NINE_PATCH_ENDING,  # guides were packed
)
_MANY_DECIMALS = re.compile(r"\.[0-9]{5}")  # before 4, a point was rounded before it was scaled


def revision_needed(inputs: Inputs, lock: Lock) -> int:
    settings = inputs.settings
    has_many_pages = any(len(layout.pages) > 1 for layout in lock.layouts.values())
    needs_2 = (
        settings.companions  # their colour under zero alpha was lost
        or (settings.flip and not settings.dedupe)  # equal frames were shared
        or (settings.keep_layout and has_many_pages)  # an emptied page was kept
        or lock.warnings  # they named no file
    )
    needs_3 = any(name.lower().endswith(_MISREAD_BEFORE_3) for name in inputs.scan.inputs)
    needs_4 = any(scale != 1 for scale in settings.scales) and any(
        _MANY_DECIMALS.search(repr(rules.tables)) for rules in inputs.scan.rules
    )
    return 4 if needs_4 else 3 if needs_3 else 2 if needs_2 else 1
