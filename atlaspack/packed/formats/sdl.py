"""The sdl format's list of rectangles, and the dat file with its animations."""

from pathlib import Path

from atlaspack.errors import AtlasError
from atlaspack.packed.reading.durations import MS_PER_TICK
from atlaspack.packed.reading.fields import named_rows
from atlaspack.packed.reading.files import first_file, paths_beside, read_text
from atlaspack.packed.reading.page_files import find_page
from atlaspack.packed.records import PackedAtlas
from atlaspack.records import PackedFrame, PackedPiece, PackedSequence, PackedStep


def read(atlas: PackedAtlas, file: Path, rows: list[object]) -> None:
    page = atlas.add_page(find_page(atlas, file, None))
    for name, row in named_rows(file, rows, "filename"):
        piece = PackedPiece(rectangle=row.rectangle(), rotation=90 if row.flag("rotated") else 0)
        atlas.add_frame(PackedFrame(name=name, page=page, size=piece.size, pieces=(piece,)))
    atlas.names_hold_folder = True
    if dat := first_file(paths_beside(file, [".dat"])):
        atlas.files.append(dat)
        with atlas.optional():
            _read_dat(atlas, dat)


def _read_dat(atlas: PackedAtlas, file: Path) -> None:
    words = (word.decode() for word in read_text(file).encode().split())  # as fscanf splits
    sequences = []
    try:
        for title in words:
            steps = [
                PackedStep(frame=next(words), duration=int(next(words)) * MS_PER_TICK)
                for _ in range(int(next(words)))
            ]
            sequences.append(PackedSequence(key=title, steps=tuple(steps)))
    except (StopIteration, ValueError, OverflowError):
        raise AtlasError(f"{file}: this is not a list of animations in the dat format") from None
    atlas.other_frames = "unplayed"
    for sequence in sequences:
        atlas.add_sequence(sequence)
