"""What the lock records of one scale: enough to keep its layout, and to take its frames from the pages."""

from atlaspack.building.locked_layout import part_checksum
from atlaspack.building.recipes import pixel_key, recipes_of
from atlaspack.building.records import LockEntries, Packed
from atlaspack.config.settings import Settings
from atlaspack.draw.pages import bleeds_of
from atlaspack.records import DecodedFrames, FrameSource, Piece, Place, Trimmed
from atlaspack.store.lock import LockedLayout
from atlaspack.store.places import LockedFrame, file_text, frame_text, piece_text, place_text, trim_text
from atlaspack.util.text import file_word


def lock_entries(
    whole: DecodedFrames,
    trimmed: list[Trimmed],
    decoded: DecodedFrames,
    packed: Packed,
    shapes: dict[str, str],
    settings: Settings,
) -> LockEntries:
    layout = LockedLayout(
        key=packed.key,
        pages=packed.layout.pages,
        tilesets={file_word(tileset.name): tileset.grid.columns for tileset in packed.layout.tilesets},
        pixel_key=pixel_key(settings),
        bleeds=tuple(filter(None, bleeds_of(packed.layout, settings))),
    )
    recipes = recipes_of(decoded.frame_sources, decoded.scale, settings)
    first_of_stored: dict[int, Place] = {}
    first_of_whole: dict[int, Place] = {}
    texts: dict[str, list[str]] = {}
    rows = zip(decoded.frame_sources, decoded.pieces, packed.layout.places, trimmed, strict=True)
    for index, (frame, pieces, places, trim) in enumerate(rows):
        name, piece, place, elsewhere = frame.source.file.name, pieces[0], places[0], None
        if piece.crop:
            first_places = map(first_of_stored.setdefault, (piece.sprite for piece in pieces), places)
            text = " + ".join(map(piece_text, pieces, places, first_places))
        else:
            text = place_text(place)
            if (first := first_of_whole.setdefault(whole.pieces[index][0].sprite, place)) != place:
                elsewhere = first
        text += trim_text(trim, piece, elsewhere, decoded.sprites[piece.sprite].extrude)
        if name not in texts:
            text += file_text(recipes.get(name, ""), shapes.get(name, ""))
        checksum = part_checksum(whole, index, is_cut=bool(piece.crop)) if frame.part else 0
        texts.setdefault(name, []).append(frame_text(text, decoded.scale, frame.part, checksum))
    return LockEntries(layout=layout, places=texts)


def repainted_text(frame: FrameSource, locked: LockedFrame, new: Trimmed, scale: float) -> str:
    """The entry of a whole frame that keeps its place, and shares it as before."""
    assert locked.trimmed and locked.trimmed.old
    (place,), old = locked.places, locked.trimmed.old
    piece = Piece(sprite=0, offset=(new.area.x, new.area.y), flipped=old.flipped)
    trim = trim_text(new, piece, None if old.place == place else old.place, locked.extrude)
    text = place_text(place) + trim + file_text(locked.recipe, locked.shape)
    return frame_text(text, scale, frame.part, (new.mirror_checksum or 0) if old.flipped else new.checksum)
