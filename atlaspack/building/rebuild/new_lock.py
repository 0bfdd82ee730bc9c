"""What the lock records of one scale: enough to keep its layout, and to take its frames from the pages."""

from atlaspack.building.layout.kept import checksum_of
from atlaspack.building.rebuild.pixel_keys import pixel_key, recipes_of
from atlaspack.building.records import LockEntries, Packed
from atlaspack.config.settings import Settings
from atlaspack.records import DecodedFrames, Place, Trimmed
from atlaspack.store.lock import LockedLayout
from atlaspack.store.places import frame_text, piece_text, place_text, trim_text
from atlaspack.util.text import file_word


def lock_entries(
    whole: DecodedFrames,
    trimmed: list[Trimmed],
    decoded: DecodedFrames,
    packed: Packed,
    settings: Settings,
) -> LockEntries:
    layout = LockedLayout(
        key=packed.key,
        pages=packed.layout.pages,
        tilesets={file_word(tileset.name): tileset.grid.columns for tileset in packed.layout.tilesets},
        pixel_key=pixel_key(settings),
        spacings=tuple(map(packed.layout.spacing_on, range(len(packed.layout.pages)))),
    )
    recipes = recipes_of(decoded.frame_sources, decoded.scale, settings)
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
        if name in recipes and name not in texts:
            text += f" by {recipes[name]}"
        checksum = checksum_of(sprite) if frame.part else 0
        texts.setdefault(name, []).append(frame_text(text, decoded.scale, frame.part, checksum))
    return LockEntries(layout=layout, places=texts)
