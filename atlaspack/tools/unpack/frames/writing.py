"""Checking and writing the files of the frames, and of their companions."""

import io
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from atlaspack.errors import AtlasError, collecting
from atlaspack.imaging.stored_frames import restore, with_straight_alpha
from atlaspack.packed.records import PackedAtlas, PackedPage
from atlaspack.records import PackedFrame
from atlaspack.tools.unpack.frames.file_names import is_valid
from atlaspack.tools.unpack.frames.pixels import read_page

_MAX_COMPANIONS = 64


class PageFrames(NamedTuple):
    page: PackedPage
    frames: dict[str, PackedFrame]  # by the file that each becomes


def frames_by_page(atlas: PackedAtlas, files: list[str]) -> list[PageFrames]:
    pages = [PageFrames(page, {}) for page in atlas.pages]
    for frame, file in zip(atlas.frames, files, strict=True):
        pages[frame.page].frames[file] = frame
    return _checked([page for page in pages if page.frames])


def companions_by_suffix(
    atlas: PackedAtlas, pages: list[PageFrames], check_files: Callable[[list[str]], None]
) -> dict[str, list[PageFrames]]:
    """The frames can do without them, so a problem with these does not stop the work."""
    suffixes = list(dict.fromkeys(suffix for page, _ in pages for suffix in page.companions))
    if len(suffixes) > _MAX_COMPANIONS:
        atlas.left_out.append(f"the companions, which have more than the limit of {_MAX_COMPANIONS} suffixes")
        return {}
    companions = {}
    taken = [file for page in pages for file in page.frames]
    for suffix in suffixes:
        with atlas.optional():
            own = list(_companion_pages(pages, suffix))
            files = [file for page in own for file in page.frames]
            if "/" in suffix or not all(map(is_valid, files)) or not set(files).isdisjoint(taken):
                raise AtlasError(
                    f"the companions with the suffix {suffix!r} cannot be named after their frames"
                )
            check_files(taken + files)
            companions[suffix] = _checked(own)
            taken += files
    return companions


def _companion_pages(pages: list[PageFrames], suffix: str) -> Iterator[PageFrames]:
    for page, frames in pages:
        if suffix in page.companions:
            yield PageFrames(
                page=page._replace(file=page.companions[suffix], premultiplied=False),
                frames={f"{file[: -len('.png')]}{suffix}.png": frame for file, frame in frames.items()},
            )


def _checked(pages: list[PageFrames]) -> list[PageFrames]:
    """The pages are decoded twice, so that a damaged one stops the work with only one in memory at a time."""
    with collecting() as attempt:
        for page, frames in pages:
            with attempt():
                read_page(page, frames.values())
    return pages


def write_frames(pages: list[PageFrames], out: Path, *, skip_blank: bool) -> None:
    for page, frames in pages:
        pixels = read_page(page, ())
        for file, frame in frames.items():
            picture = restore(pixels, frame.size, frame.pieces)
            if page.premultiplied:
                picture = with_straight_alpha(picture)
            if not skip_blank or picture.getbbox(alpha_only=False):
                picture.save(png := io.BytesIO(), "PNG")
                replace_file(out / file, png.getvalue())


def replace_file(path: Path, data: bytes) -> None:
    """By a rename, which never leaves half a file and never writes through a link.

    Unlike a build's, the staged file is not named after its target, whose name may be as long as any can be.
    """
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
