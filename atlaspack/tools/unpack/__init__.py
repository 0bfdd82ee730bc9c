"""An atlas back to frame files and a config. If a name or a page is bad, nothing changes."""

from pathlib import Path
from typing import NamedTuple

from atlaspack.packed.metadata import read_atlas
from atlaspack.tools.unpack.config.file import config_text, write_config
from atlaspack.tools.unpack.frames.file_names import file_names, usual_file_name
from atlaspack.tools.unpack.frames.writing import write_frames
from atlaspack.tools.unpack.pictures import pictures_of
from atlaspack.util.text import counted, some

_PROBLEMS_SHOWN = 5


class Unpacked(NamedTuple):
    frames: int
    config: Path | None
    notes: list[str]


def unpack(
    file: Path, out: Path, *, force: bool = False, image: Path | None = None, frames_only: bool = False
) -> Unpacked:
    """Write each frame as an untrimmed, upright PNG below `out`. `image` replaces the only page."""
    atlas = read_atlas(file, image)
    pictures = pictures_of(atlas, [] if frames_only else atlas.tilesets)
    names = [picture.frame.name for picture in pictures]
    files = dict(zip(file_names(names), pictures, strict=True))
    renamed = [(name, new) for name, new in zip(names, files, strict=True) if new != usual_file_name(name)]
    if renamed:
        examples = some([f"{name!r} is {new}" for name, new in renamed])
        atlas.notes.append(
            f"{counted(len(renamed), 'frame')} got a name that every system can hold: {examples}"
        )
    frames = {file: picture.frame for file, picture in files.items()}
    companions = write_frames(atlas, frames, out, force=force, with_companions=not frames_only)
    config = None
    if not frames_only:
        text = config_text(atlas, files, companions, renamed)
        config, notes = write_config(text, out, force=force)
        atlas.notes += notes + _left_out_notes(atlas.left_out)
    return Unpacked(frames=len(files), config=config, notes=list(dict.fromkeys(atlas.notes)))


def _left_out_notes(problems: list[str]) -> list[str]:
    notes = [f"left out: {problem}" for problem in dict.fromkeys(problems)]
    if len(notes) > _PROBLEMS_SHOWN:
        notes[_PROBLEMS_SHOWN:] = [f"left out: {len(notes) - _PROBLEMS_SHOWN:,} more"]
    return notes
