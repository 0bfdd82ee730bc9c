"""Writing the files of the frames and of their companions, all or none."""

import io
from functools import partial
from pathlib import Path

from PIL import Image

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import read_steps
from atlaspack.imaging.stored_frames import restore, with_straight_alpha
from atlaspack.packed.metadata import check_page
from atlaspack.packed.reading.page_files import page_bytes
from atlaspack.packed.records import PackedAtlas, PackedPage
from atlaspack.records import PackedFrame
from atlaspack.store.commit import commit
from atlaspack.tools.unpack.frames.destinations import check_destinations
from atlaspack.tools.unpack.frames.file_names import is_valid
from atlaspack.util.geometry import Size

_MAX_COMPANIONS = 64

_Cuts = dict[str, tuple[PackedPage, PackedFrame]]  # by the file that each becomes, page by page


def write_frames(
    atlas: PackedAtlas, frames: dict[str, PackedFrame], out: Path, *, force: bool, with_companions: bool
) -> list[str]:
    """`frames` are by their files. Returns the suffixes of the companions that were written."""
    images = (path for page in atlas.pages for path in (page.file, *page.companions.values()))
    check = partial(check_destinations, out=out, force=force, inputs=[*atlas.files, *images])
    check(list(frames))
    in_order = sorted(frames.items(), key=lambda item: item[1].page)
    art = {file: (atlas.pages[frame.page], frame) for file, frame in in_order}
    cutter, cuts, written = _Cutter(), dict(art), []
    for suffix in _suffixes(atlas) if with_companions else ():
        with atlas.optional():  # the frames can do without them
            own = _companion_cuts(art, suffix)
            if "/" in suffix or not all(map(is_valid, own)) or not cuts.keys().isdisjoint(own):
                raise AtlasError(
                    f"the companions with the suffix {suffix!r} cannot be named after their frames"
                )
            check([*cuts, *own])
            cuts |= {file: cut for file, cut in own.items() if cutter.picture(*cut).getbbox(alpha_only=False)}
            written.append(suffix)
    commit("unpack", {out / file: partial(cutter.png, *cut) for file, cut in cuts.items()}, Path(), ())
    return written


def _suffixes(atlas: PackedAtlas) -> list[str]:
    suffixes = list(dict.fromkeys(suffix for page in atlas.pages for suffix in page.companions))
    if len(suffixes) > _MAX_COMPANIONS:
        atlas.left_out.append(f"the companions, which have more than the limit of {_MAX_COMPANIONS} suffixes")
        return []
    return suffixes


def _companion_cuts(art: _Cuts, suffix: str) -> _Cuts:
    cuts = {}
    for file, (page, frame) in art.items():
        if suffix in page.companions:
            companion = page._replace(file=page.companions[suffix], premultiplied=False)
            cuts[f"{file[: -len('.png')]}{suffix}.png"] = companion, frame
    return cuts


class _Cutter:
    """It holds only the page of the last frame in memory."""

    def __init__(self) -> None:
        self._file: Path | None = None

    def picture(self, page: PackedPage, frame: PackedFrame) -> Image.Image:
        if page.file != self._file:
            data = page_bytes(page)
            try:
                self._file, self._image = page.file, next(read_steps(data))
            except AtlasError as error:
                raise error.about(str(page.file)) from None
        check_page(page, Size(*self._image.size), [frame])
        picture = restore(self._image, frame.size, frame.pieces)
        return with_straight_alpha(picture) if page.premultiplied else picture

    def png(self, page: PackedPage, frame: PackedFrame) -> bytes:
        self.picture(page, frame).save(file := io.BytesIO(), "PNG")
        return file.getvalue()
