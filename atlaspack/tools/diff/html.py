"""One HTML file that plays each changed animation before and after. It holds only their frames."""

import json
from collections.abc import Hashable
from io import BytesIO
from pathlib import Path
from typing import Any

from atlaspack.errors import AtlasError
from atlaspack.export.formats.native_json import to_json
from atlaspack.records import Atlas, Frame, Page, PlacedPiece, Sequence, Step
from atlaspack.store.commit import write_file
from atlaspack.tools.diff import AtlasDiff
from atlaspack.tools.diff.built import Animation, Built
from atlaspack.tools.diff.report import HEADINGS, cost_rows, described, headline
from atlaspack.tools.preview.document import PAGE, is_preview, joined_page
from atlaspack.tools.preview.images import data_url
from atlaspack.util.files import read_if_present
from atlaspack.util.geometry import Rect

_PAGE = Path(__file__).parent / "page"

Pictures = dict[Hashable, tuple[int, Rect]]  # by a frame's place: its image's number, and what that covers


def write_html(diffs: list[AtlasDiff], since: str, path: Path) -> None:
    if (old := read_if_present(path)) and not is_preview(old):
        raise AtlasError(f"{path}: is not a page that atlaspack wrote; give --html another name")
    images: dict[bytes, int] = {}
    atlases = [_atlas(diff, images) for diff in diffs if diff.has_changed or diff.notes]
    urls = list(map(data_url, images))
    data = json.dumps({"since": since, "headings": HEADINGS, "atlases": atlases, "images": urls})
    styles = [PAGE / "styles/theme.css", PAGE / "styles/controls.css", _PAGE / "diff.css"]
    write_file(path, joined_page(_PAGE, styles, data=data))


def _atlas(diff: AtlasDiff, images: dict[bytes, int]) -> dict[str, Any]:
    old = _pictures(diff.before, [one.before for one in diff.animations], images)
    new = _pictures(diff.after, [one.after for one in diff.animations], images)
    return {
        "name": diff.name,
        "headline": headline(diff),
        "remarks": [*diff.settings, *diff.notes],
        "costs": cost_rows(diff.costs, 10) if diff.costs.sets else [],
        "animations": [
            {
                "name": one.name,
                "changes": described(one),
                "repainted": one.repainted,
                "sides": [one.before and _native(one.before, old), one.after and _native(one.after, new)],
            }
            for one in diff.animations
        ],
    }


def _pictures(built: Built | None, animations: list[Animation | None], images: dict[bytes, int]) -> Pictures:
    frames = [step.frame for animation in animations if animation for step in animation.steps]
    found = {}
    for frame, picture in built.pictures(frames) if built else ():
        left, top, right, bottom = box = picture.getbbox() or (0, 0, 1, 1)
        picture.crop(box).save(file := BytesIO(), "PNG", compress_level=3)
        number = images.setdefault(file.getvalue(), len(images))
        found[frame.place] = number, Rect(left, top, right - left, bottom - top)
    return found


def _native(animation: Animation, pictures: Pictures) -> object:
    """The animation as an atlas of its own, in which each step has a page. A page's file is its number."""
    pages, frames, steps = [], {}, []
    for number, (frame, duration, events) in enumerate(animation.steps):
        (image, area), name = pictures[frame.place], str(number)
        pages.append(Page(file=str(image), size=area.size, companions={}))
        piece = PlacedPiece(Rect(0, 0, *area.size), rotated=False, flipped=False, offset=(area.x, area.y))
        frames[name] = Frame(name=name, image=number, pieces=(piece,), size=frame.size, marks=frame.marks)
        steps.append(Step(frame=name, duration=duration or 100, events=events))
    loop = Sequence(set="s", animation="a", orientation="o", next="a", steps=tuple(steps))
    return json.loads(
        to_json(Atlas(name="", scale=1, alpha="", pages=pages, frames=frames, sequences=[loop]))
    )
