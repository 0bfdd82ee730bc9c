"""What a data file says of one sheet, checked so that a build can use it."""

import os
from collections.abc import Iterator

from atlaspack.errors import AtlasError, raise_all
from atlaspack.imaging.readers import read_header
from atlaspack.packed.metadata import check_page
from atlaspack.packed.records import PackedAtlas, PackedPage
from atlaspack.packed.usable import corners_of, is_duration, is_in_range
from atlaspack.records import InputFile, Marks, PackedSequence, SheetData
from atlaspack.util.geometry import Point, tidy_number
from atlaspack.util.numbering import distinct
from atlaspack.util.text import is_text, nfc, some


def sheet_data(atlas: PackedAtlas, sheet: InputFile, goes_by_name: bool) -> SheetData:
    """With `goes_by_name`, the data file may call its sheet anything, as those of many packs do."""
    raise_all(filter(None, (_missing(page, goes_by_name) for page in atlas.pages)))
    own = [number for number, page in enumerate(atlas.pages) if os.path.samefile(page.file, sheet.path)]
    if not own:
        raise AtlasError(
            f"{atlas.files[0]}: describes {some([page.file.name for page in atlas.pages])}, and not "
            f"{sheet.path}; correct the rule's match, or the image's name in the data file"
        )
    page = atlas.pages[own[0]]
    names = list(distinct([nfc(frame.name) for frame in atlas.frames], "{}#{}".format, str))  # gem, gem#2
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


def _usable(marks: Marks) -> Marks:
    anchor = marks.anchor and Point(*map(tidy_number, marks.anchor))
    return marks._replace(anchor=anchor, outline=(), outline_corners=corners_of(marks))


def _sequences(atlas: PackedAtlas, names: list[str]) -> Iterator[PackedSequence]:
    for sequence, frames in atlas.played(names):
        steps = (step._replace(frame=name) for step, name in zip(sequence.steps, frames, strict=True))
        yield sequence._replace(steps=tuple(steps))


def _problems(data: SheetData) -> Iterator[str]:
    texts = [*(frame.name for frame in data.frames), *(sequence.label for sequence in data.sequences)]
    for frame in data.frames:
        marks = frame.marks
        texts += [*marks.points, *marks.boxes]
        places = (marks.anchor or (), *marks.points.values(), *marks.boxes.values())
        if not all(map(is_in_range, places)) or min(marks.nine_slice or [0]) < 0:
            yield f"frame {frame.name!r} has a damaged anchor, point, box or nine-slice"
    for sequence in data.sequences:
        for step in sequence.steps:
            texts += step.events
            if step.duration is not None and not is_duration(step.duration):
                yield f"{sequence.label!r} has a duration of {step.duration:g} ms"
    yield from (f"the name {text!a} is not valid text" for text in texts if not is_text(text))
