"""The warning for frames that changed their page, where the engine knows a sprite by its page."""

from atlaspack import lazy
from atlaspack.building.inputs import Inputs
from atlaspack.building.records import LastScale, Packed
from atlaspack.errors import AtlasWarning
from atlaspack.export.requirements import keeps_pages
from atlaspack.util.text import some


def moved_frames(packed: Packed, last: LastScale, inputs: Inputs) -> list[AtlasWarning]:
    """It also looks at the lock under --force, which is when most frames move."""
    lock, scale = inputs.last_build.our_lock, packed.frames.scale
    if not (keeps_pages(inputs.settings) and lock and (layout := lock.layouts.get(str(scale)))):
        return []
    files = last.locked.files if last.locked else lazy.read_places.locked_frames(lock.places, scale)
    labels, old_labels = packed.layout.page_labels, dict(enumerate(layout.page_labels))
    moved = [
        frame.name
        for frame, places in zip(packed.frames.frame_sources, packed.layout.places, strict=True)
        if (old := files.get(frame.source.file.name, {}).get(frame.part))
        and any(old_labels.get(place.page) != labels[places[0].page] for place in old.places)
    ]
    message = (
        f"{some(moved)} moved to another page, and Unity knows a sprite by its page; the clips follow, but "
        "assign the sprite again wherever your own scenes, prefabs or tiles use it"
    )
    return [AtlasWarning("moved", message)] if moved else []
