"""What a data file says of one sheet, checked so that a build can use it."""

import os
import re
from collections import Counter
from collections.abc import Iterator

from atlaspack.config.values import COORDINATE, LONGEST_MS, MAX_CORNERS, SHORTEST_MS
from atlaspack.errors import AtlasError, raise_all
from atlaspack.imaging.readers import read_header
from atlaspack.packed.metadata import check_page
from atlaspack.packed.records import PackedAtlas, PackedPage
from atlaspack.records import InputFile, Marks, PackedSequence, SheetData
from atlaspack.util.geometry import Point, tidy_number
from atlaspack.util.text import nfc, some


def sheet_data(atlas: PackedAtlas, sheet: InputFile, goes_by_name: bool) -> SheetData:
    """With `goes_by_name`, the data file may call its sheet anything, as those of many packs do."""
    raise_all(filter(None, (_missing(page, goes_by_name) for page in atlas.pages)))
    own = [number for number, page in enumerate(atlas.pages) if os.path.samefile(page.file, sheet.path)]
    if not own:
        raise AtlasError(
            f"{atlas.files[0]}: describes {some([page.file.name for page in atlas.pages])}, and not "
            f"{sheet.path}; correct the rule's match, or the image's name in the data file"
        )
    page, names = atlas.pages[own[0]], _distinct_names(atlas)
    frames = [
        frame._replace(name=name, marks=_usable(frame.marks))
        for frame, name in zip(atlas.frames, names, strict=True)
        if frame.page in own
    ]
    try:
        size = read_header(sheet.read(), sheet.name).size
    except AtlasError as error:
        raise error.about(sheet.path) from None
    check_page(page, size, frames)
    data = SheetData(
        name=nfc(min(page.file.stem for page in atlas.pages)),
        frames=frames,
        sequences=list(_sequences(atlas, names)),
        reads_names=atlas.other_frames == "by name",
        is_premultiplied=page.premultiplied,
        color_key=page.color_key,
    )
    raise_all(f"{page.described_in}: {problem}; correct it" for problem in _problems(data))
    return data


def _missing(page: PackedPage, goes_by_name: bool) -> str | None:
    start = f"{page.described_in}: names the image {page.in_place_of or page.file.name!r}, which is missing"
    if not os.path.isfile(page.file):
        return f"{start}; put it there, or correct the name"
    if page.in_place_of and not goes_by_name:
        by_name = f'frames_from = "*{page.described_in.suffix}"'
        return f"{start}; if it means {page.file.name}, correct the name or write {by_name}"
    return None


def _distinct_names(atlas: PackedAtlas) -> list[str]:
    """The second frame that is called `gem` is `gem#2`."""
    uses: Counter[str] = Counter()
    names = []
    for name in (nfc(frame.name) for frame in atlas.frames):
        uses[name] += 1
        names.append(name if uses[name] == 1 else f"{name}#{uses[name]}")
    return names


def _usable(marks: Marks) -> Marks:
    """An outline is measured again at each scale."""
    anchor = marks.anchor and Point(*map(tidy_number, marks.anchor))
    corners = min(len(marks.outline), MAX_CORNERS) if len(marks.outline) > 2 else 0
    return marks._replace(anchor=anchor, outline=(), outline_corners=corners)


def _sequences(atlas: PackedAtlas, names: list[str]) -> Iterator[PackedSequence]:
    name_of = {key: names[index] for key, index in atlas.frame_indices().items()}
    for sequence in dict.fromkeys(atlas.sequences):  # linked files may each list an animation
        steps = [step._replace(frame=name_of[step.frame]) for step in sequence.steps if step.frame in name_of]
        if len(steps) < len(sequence.steps):
            atlas.left_out.append(f"{atlas.files[0]}: {sequence.label!r} plays frames that are not there")
        yield sequence._replace(steps=tuple(steps))


def _problems(data: SheetData) -> Iterator[str]:
    texts = [*(frame.name for frame in data.frames), *(sequence.label for sequence in data.sequences)]
    for frame in data.frames:
        marks = frame.marks
        texts += [*marks.points, *marks.boxes]
        places = (marks.anchor or (), *marks.points.values(), *marks.boxes.values())
        is_far = not all(abs(number) <= COORDINATE.schema["maximum"] for place in places for number in place)
        if is_far or min(marks.nine_slice or [0]) < 0:
            yield f"frame {frame.name!r} has a damaged anchor, point, box or nine-slice"
    for sequence in data.sequences:
        for step in sequence.steps:
            texts += step.events
            if step.duration is not None and not SHORTEST_MS <= step.duration <= LONGEST_MS:
                yield f"{sequence.label!r} has a duration of {step.duration:g} ms"
    yield from (
        f"the name {text!a} is not valid text" for text in texts if re.search("[\ud800-\udfff]", text)
    )
