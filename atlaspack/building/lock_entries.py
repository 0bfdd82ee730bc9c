"""What the lock records of one scale: enough to keep its layout, and to take its frames from the pages."""

from atlaspack.building.locked_layout import part_checksum
from atlaspack.building.recipes import frames_by_file, pixel_key, recipe_of
from atlaspack.building.records import LockEntries, Packed
from atlaspack.config.settings import Settings
from atlaspack.draw.pages import bleeds_of
from atlaspack.records import DecodedFrames, FrameSource, Piece, Place, Trimmed
from atlaspack.store.lock import LockedLayout
from atlaspack.store.places import LockedFrame, file_text, frame_text, piece_text, trim_text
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
    frames, scale, all_places = decoded.frame_sources, decoded.scale, packed.layout.places
    first_of_stored: dict[int, Place] = {}
    first_of_whole: dict[int, Place] = {}
    texts = {}
    for name, indices in frames_by_file(frames).items():
        texts[name] = own = list[str]()
        of_file = file_text(
            recipe_of([frames[index] for index in indices], scale, settings), shapes.get(name, "")
        )
        for index in indices:
            pieces, places, part = decoded.pieces[index], all_places[index], frames[index].part
            piece, place, elsewhere = pieces[0], places[0], None
            if piece.crop:
                first_places = map(first_of_stored.setdefault, (piece.sprite for piece in pieces), places)
                parts = list(map(piece_text, pieces, places, first_places))
            else:
                parts = [piece_text(piece, place, place)]
                if (first := first_of_whole.setdefault(whole.pieces[index][0].sprite, place)) != place:
                    elsewhere = first
            extrude = decoded.sprites[piece.sprite].extrude
            parts.append(trim_text(trimmed[index], piece, elsewhere, extrude) + of_file)
            checksum = part_checksum(whole, index, is_cut=bool(piece.crop)) if part else 0
            own.append(frame_text(parts, scale, part, checksum))
            of_file = ""
    return LockEntries(layout=layout, places=texts)


def repainted_text(frame: FrameSource, locked: LockedFrame, new: Trimmed, scale: float) -> str:
    """The entry of a whole frame that keeps its place, and shares it as before."""
    assert locked.trimmed and locked.trimmed.old
    (place,), old = locked.places, locked.trimmed.old
    piece = Piece(sprite=0, offset=(new.area.x, new.area.y), flipped=old.flipped)
    trim = trim_text(new, piece, None if old.place == place else old.place, locked.extrude)
    texts = piece_text(piece, place, place), trim + file_text(locked.recipe, locked.shape)
    return frame_text(texts, scale, frame.part, (new.mirror_checksum or 0) if old.flipped else new.checksum)
