"""What this build records for the next."""

from atlaspack.building.budget import pixels_by_set
from atlaspack.building.disk import output_digest
from atlaspack.building.inputs import Inputs
from atlaspack.building.rebuild.pixel_keys import frame_keys_of, pixel_key
from atlaspack.building.records import BuiltScale, LockEntries, Packed, Planned
from atlaspack.config.settings import Settings
from atlaspack.decode.duplicates import checksum_of
from atlaspack.records import DecodedFrames, Place, Trimmed
from atlaspack.store.cells_and_marks import cells_and_marks_entry
from atlaspack.store.lock import Lock, LockedLayout, Summary
from atlaspack.store.places import frame_text, piece_text, place_text, trim_text
from atlaspack.util.text import file_word


def new_lock(inputs: Inputs, planned: Planned, scales: list[BuiltScale]) -> Lock:
    places: dict[str, list[str]] = {}
    for built in scales:
        for name, texts in built.lock_entries.places.items():
            places.setdefault(name, []).extend(texts)
    used, saved = sum(b.areas.used for b in scales), sum(b.areas.saved for b in scales)
    pieces = [len(frame.pieces) for built in scales for frame in built.atlas.frames.values()]
    notes = [*(note for built in scales for note in built.notes), *planned.notes]
    warnings = [*planned.warnings, *(warning for built in scales for warning in built.warnings)]
    outputs = {inputs.name_in_lock(output.path): output for built in scales for output in built.outputs}
    in_order = sorted(outputs.items(), key=lambda named: not named[1].is_page)
    return Lock(
        fingerprint=inputs.fingerprint,
        outputs={name: output.digest or output_digest(output.data) for name, output in in_order},
        pixels={name: output.pixels for name, output in in_order if output.pixels},
        layouts={str(built.atlas.scale): built.lock_entries.layout for built in scales},
        lossy={name: output.lossy for name, output in in_order if output.lossy},
        places=places,
        cells_and_marks={
            name: cells_and_marks_entry(found) for name, found in planned.cells_and_marks.items()
        },
        warnings=list(dict.fromkeys(warnings)),
        summary=Summary(
            frames=len(planned.plan.frames),
            sequences=len(planned.plan.sequences),
            duplicates=scales[0].duplicates,
            fill=round(used / sum(built.areas.pages for built in scales), 4),
            notes=list(dict.fromkeys(notes)),
            pieces=round(sum(pieces) / len(pieces), 4),
            saved=round(saved / (used + saved), 4),
            pixels=planned.plan.pixels,
            sets=pixels_by_set(scales[0].atlas),
        ),
    )


def lock_entries(
    whole: DecodedFrames,
    trimmed: list[Trimmed],
    packed: Packed,
    settings: Settings,
) -> LockEntries:
    """Enough to keep the layout of one scale, and to take its frames from the pages."""
    decoded = packed.frames
    layout = LockedLayout(
        key=packed.key,
        pages=packed.layout.pages,
        tilesets={file_word(tileset.name): tileset.grid.columns for tileset in packed.layout.tilesets},
        pixel_key=pixel_key(settings),
        spacings=tuple(map(packed.layout.spacing_on, range(len(packed.layout.pages)))),
    )
    frame_keys = frame_keys_of(decoded.frame_sources, decoded.scale, settings)
    first_of_stored: dict[int, Place] = {}
    first_of_whole: dict[int, Place] = {}
    texts: dict[str, list[str]] = {}
    rows = zip(decoded.frame_sources, decoded.pieces, packed.layout.places, trimmed, strict=True)
    for index, (frame, pieces, places, trim) in enumerate(rows):
        name, piece, place, elsewhere = frame.source.file.name, pieces[0], places[0], None
        sprite = whole.sprites[whole.pieces[index][0].sprite]
        if piece.crop:
            first_places = map(first_of_stored.setdefault, (piece.sprite for piece in pieces), places)
            text = " + ".join(map(piece_text, pieces, places, first_places))
        else:
            text = place_text(place)
            if (first := first_of_whole.setdefault(whole.pieces[index][0].sprite, place)) != place:
                elsewhere = first
        text += trim_text(trim, piece, elsewhere, sprite)
        if name in frame_keys and name not in texts:
            text += f" by {frame_keys[name]}"
        checksum = checksum_of(sprite) if frame.part else 0
        texts.setdefault(name, []).append(frame_text(text, decoded.scale, frame.part, checksum))
    return LockEntries(layout=layout, places=texts)
