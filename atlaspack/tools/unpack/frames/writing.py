"""Writing the files of the frames and of their companions, all or none."""

import io
from functools import partial
from pathlib import Path

from atlaspack.errors import AtlasError
from atlaspack.packed.records import PackedAtlas, PackedPage
from atlaspack.records import PackedFrame
from atlaspack.store.commit import commit
from atlaspack.tools.unpack.frames.cutter import Cutter
from atlaspack.tools.unpack.frames.destinations import check_destinations
from atlaspack.tools.unpack.frames.file_names import is_valid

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
    cutter, cuts, written = Cutter(), dict(art), []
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
    commit("unpack", {out / file: partial(_png, cutter, *cut) for file, cut in cuts.items()}, Path(), ())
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


def _png(cutter: Cutter, page: PackedPage, frame: PackedFrame) -> bytes:
    cutter.picture(page, frame).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
