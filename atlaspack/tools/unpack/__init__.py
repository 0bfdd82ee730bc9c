"""An atlas back to frame files and a config. Names and pages are checked before anything is written."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from atlaspack.packed.metadata import read_atlas
from atlaspack.tools.unpack.config.file import config_text, write_config
from atlaspack.tools.unpack.config.rules import config_for
from atlaspack.tools.unpack.config.tilesets import join_tiles
from atlaspack.tools.unpack.frames.destinations import check_destinations
from atlaspack.tools.unpack.frames.file_names import file_names, usual_file_name
from atlaspack.tools.unpack.frames.writing import companions_by_suffix, frames_by_page, write_frames
from atlaspack.util.text import counted, some

__all__ = ["Unpacked", "unpack"]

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
    if not frames_only:
        join_tiles(atlas)
    names = [frame.name for frame in atlas.frames]
    files = file_names(names)
    renamed = [(name, new) for name, new in zip(names, files, strict=True) if new != usual_file_name(name)]
    if renamed:
        examples = some([f"{name!r} is {new}" for name, new in renamed])
        atlas.notes.append(
            f"{counted(len(renamed), 'frame')} got a name that every system can hold: {examples}"
        )

    images = (path for page in atlas.pages for path in (page.file, *page.companions.values()))
    check_files = partial(check_destinations, out=out, force=force, inputs=[*atlas.files, *images])
    check_files(files)
    pages = frames_by_page(atlas, files)
    companions = {} if frames_only else companions_by_suffix(atlas, pages, check_files)

    write_frames(pages, out, skip_blank=False)
    for own_pages in companions.values():
        write_frames(own_pages, out, skip_blank=True)
    config = None
    if not frames_only:
        text = config_text(config_for(atlas, files, list(companions)), file.name, renamed)
        config, notes = write_config(text, out, force=force)
        atlas.notes += notes + _left_out_notes(atlas.left_out)
    return Unpacked(frames=len(files), config=config, notes=list(dict.fromkeys(atlas.notes)))


def _left_out_notes(problems: list[str]) -> list[str]:
    notes = [f"left out: {problem}" for problem in dict.fromkeys(problems)]
    if len(notes) > _PROBLEMS_SHOWN:
        notes[_PROBLEMS_SHOWN:] = [f"left out: {len(notes) - _PROBLEMS_SHOWN:,} more"]
    return notes
