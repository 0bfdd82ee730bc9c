"""For small SDL games with readers of their own: a JSON array of rectangles, and a list of animations."""

import json
import re
from collections.abc import Iterator

from atlaspack.errors import raise_all
from atlaspack.export.base import PNG_OR_WEBP, Export, Format, Target, clashing_names
from atlaspack.records import Atlas, Sequence, sequence_label
from atlaspack.util.geometry import round_half_up

# The readers' buffers hold 50 and 255 bytes, with the closing zero.
_LONGEST_TITLE = 49
_LONGEST_FILE_NAME = 254
_TICKS_PER_MS = 60 / 1000


def _write_rectangles(atlas: Atlas, target: Target) -> Export:
    rows = (
        {"filename": target.folder_prefix + frame.name, **frame.only_piece.rectangle._asdict(), "rotated": 0}
        for frame in atlas.frames.values()
    )
    lines = ",\n".join(f"  {json.dumps(row, ensure_ascii=False)}" for row in rows)
    return Export({target.file(): f"[\n{lines}\n]\n"})


def _write_animations(atlas: Atlas, target: Target) -> Export:
    """For readers that call fscanf("%s") until feof."""
    raise_all(_problems(atlas, target))
    lines = []
    for sequence in atlas.sequences:
        lines += [_title(sequence), str(len(sequence.steps))]
        for step in sequence.steps:
            ticks = max(1, round_half_up(step.duration * _TICKS_PER_MS))
            lines.append(f"{target.folder_prefix}{step.frame} {ticks}")
    # After a final newline, feof would stay false and the reader would take one more, empty, sequence.
    return Export({target.file(): "\n".join(lines)})


def _title(sequence: Sequence) -> str:
    return re.sub("[^A-Za-z0-9]", "_", sequence_label(sequence.key)).upper()


def _problems(atlas: Atlas, target: Target) -> Iterator[str]:
    for sequence in atlas.sequences:
        if len(title := _title(sequence)) > _LONGEST_TITLE:
            yield (
                f"{'/'.join(sequence.key)}: the dat format holds sequence names of {_LONGEST_TITLE} bytes, "
                f"and {title} has {len(title)}; shorten the folder or file names"
            )
    for one, other in clashing_names(atlas.sequences, _title):
        labels = " and ".join("/".join(sequence.key) for sequence in (one, other))
        yield f"{labels} are both {_title(one)} in the dat format; rename one"
    for name in (target.folder_prefix + step.frame for one in atlas.sequences for step in one.steps):
        if re.search(rb"[\s\0]", name.encode()) or len(name.encode()) > _LONGEST_FILE_NAME:
            yield (
                f"{name}: the dat format cannot hold a file name with white space, or of more than "
                f"{_LONGEST_FILE_NAME} bytes; rename it, or change --prefix"
            )


SDL = Format(
    extension=".json",
    write=_write_rectangles,
    premultiplied=True,
    image_formats=PNG_OR_WEBP,
    pattern=r'\A\[\n  \{"filename": .*"rotated": 0\}',
    trim=False,
    many_pages=False,
    names_pages=False,
    names_folder=True,
)
DAT = SDL._replace(
    extension=".dat",
    write=_write_animations,
    pattern=r"\A[A-Z0-9_]+\n\d+\n\S+ \d+",
    carries=frozenset({"durations"}),
)
