"""An atlas back to frame files and a config. Names and pages are checked before anything is written."""

import io
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PIL.Image import Image

from atlaspack.config.toml_file import CONFIG_NAME
from atlaspack.errors import MAX_CONFIG_BYTES, AtlasError, collecting
from atlaspack.tools.unpack.config_file import config_path, config_text
from atlaspack.tools.unpack.destinations import check_destinations
from atlaspack.tools.unpack.file_names import file_names, is_valid, usual_file_name
from atlaspack.tools.unpack.metadata import read_atlas
from atlaspack.tools.unpack.pixels import read_page, restore
from atlaspack.tools.unpack.records import PackedAtlas, PackedFrame, PackedPage
from atlaspack.tools.unpack.rules import config_for
from atlaspack.tools.unpack.tilesets import join_tiles
from atlaspack.util.text import counted, some

__all__ = ["Unpacked", "unpack"]

_PROBLEMS_SHOWN = 5
_MAX_COMPANIONS = 64

# The frames of each page, with the file that each becomes.
_Cuts = list[tuple[PackedPage, list[tuple[PackedFrame, str]]]]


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
    files = file_names([frame.name for frame in atlas.frames])
    inputs = [
        *atlas.files,
        *(path for page in atlas.pages for path in (page.file, *page.companions.values())),
    ]
    check = partial(check_destinations, out=out, force=force, inputs=inputs)
    check(files)
    cuts = _by_page(atlas, files)
    _check_pages(cuts)
    renamed = [
        (f.name, name) for f, name in zip(atlas.frames, files, strict=True) if name != usual_file_name(f.name)
    ]
    if renamed:
        examples = some([f"{name!r} is {new}" for name, new in renamed])
        atlas.notes.append(
            f"{counted(len(renamed), 'frame')} got a name that every system can hold: {examples}"
        )

    companions = {} if frames_only else _companions(atlas, cuts, check)

    _write_frames(cuts, out, skip_blank=False)
    for own in companions.values():
        _write_frames(own, out, skip_blank=True)
    config = None
    if not frames_only:
        text = config_text(config_for(atlas, files, list(companions)), file.name, renamed)
        config = _write_config(atlas, text, out, force)
        atlas.notes += _left_out_notes(atlas.left_out)
    return Unpacked(frames=len(files), config=config, notes=list(dict.fromkeys(atlas.notes)))


def _by_page(atlas: PackedAtlas, files: list[str]) -> _Cuts:
    cuts: _Cuts = [(page, []) for page in atlas.pages]
    for frame, file in zip(atlas.frames, files, strict=True):
        cuts[frame.page][1].append((frame, file))
    return [(page, frames) for page, frames in cuts if frames]


def _companions(atlas: PackedAtlas, cuts: _Cuts, check: Callable[[list[str]], None]) -> dict[str, _Cuts]:
    """By suffix. The frames can do without them, so a problem with these does not stop the work."""
    suffixes = list(dict.fromkeys(suffix for page in atlas.pages for suffix in page.companions))
    if len(suffixes) > _MAX_COMPANIONS:
        atlas.left_out.append(f"the companions, which have more than the limit of {_MAX_COMPANIONS} suffixes")
        return {}
    companions = {}
    planned = _files_of(cuts)
    for suffix in suffixes:
        with atlas.optional():
            own = list(_companion_cuts(cuts, suffix))
            files = _files_of(own)
            if "/" in suffix or not all(map(is_valid, files)) or not set(files).isdisjoint(planned):
                raise AtlasError(
                    f"the companions with the suffix {suffix!r} cannot be named after their frames"
                )
            check(planned + files)
            _check_pages(own)
            if own:
                companions[suffix], planned = own, planned + files
    return companions


def _files_of(cuts: _Cuts) -> list[str]:
    return [file for _, frames in cuts for _, file in frames]


def _companion_cuts(cuts: _Cuts, suffix: str) -> Iterator[tuple[PackedPage, list[tuple[PackedFrame, str]]]]:
    for page, frames in cuts:
        if suffix in page.companions:
            own_page = page._replace(file=page.companions[suffix], premultiplied=False)
            yield own_page, [(frame, f"{file[: -len('.png')]}{suffix}.png") for frame, file in frames]


def _check_pages(cuts: _Cuts) -> None:
    """The pages are decoded twice, so that a damaged one stops the work with only one in memory at a time."""
    with collecting() as attempt:
        for page, frames in cuts:
            with attempt():
                read_page(page, (frame for frame, _ in frames))


def _write_frames(cuts: _Cuts, out: Path, *, skip_blank: bool) -> None:
    for page, frames in cuts:
        pixels = read_page(page, ())
        for frame, file in frames:
            picture = restore(pixels, frame, premultiplied=page.premultiplied)
            if not skip_blank or picture.getbbox(alpha_only=False):
                _save(_as_png(picture), out / file)


def _write_config(atlas: PackedAtlas, text: bytes, out: Path, force: bool) -> Path | None:
    if len(text) > MAX_CONFIG_BYTES:
        atlas.notes.append(
            f"no config was written: it would be over the limit of {MAX_CONFIG_BYTES >> 20} MB"
        )
        return None
    path = config_path(out, text, force=force)
    try:
        _save(text, path)
    except AtlasError as error:  # the frames are there, which is all that a script may count on
        atlas.notes += error.problems
        return None
    if path.name.lower() != CONFIG_NAME:
        atlas.notes.append(
            f"{out / CONFIG_NAME} was left as it is; copy the rules that you need from {path.name}"
        )
    return path


def _left_out_notes(problems: list[str]) -> list[str]:
    notes = [f"left out: {problem}" for problem in dict.fromkeys(problems)]
    if len(notes) > _PROBLEMS_SHOWN:
        notes[_PROBLEMS_SHOWN:] = [f"left out: {len(notes) - _PROBLEMS_SHOWN:,} more"]
    return notes


def _as_png(image: Image) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "PNG")
    return encoded.getvalue()


def _save(data: bytes, path: Path) -> None:
    """Writes by a rename, which never leaves half a file and never writes through a link."""
    staged = path.with_name(f".unpack-{os.urandom(6).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            staged.write_bytes(data)
            staged.replace(path)
        finally:
            staged.unlink(missing_ok=True)
    except OSError as error:
        raise AtlasError(f"{path}: cannot write it: {error.strerror}") from None
