"""For small SDL games with readers of their own: a JSON array of rectangles, and a list of animations."""

import json
import re

from atlaspack.errors import raise_all
from atlaspack.export.base import PNG_OR_WEBP, Export, Format, Target
from atlaspack.records import DEFAULT, Atlas, Sequence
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
    lines, problems = [], []
    titled: dict[str, str] = {}
    for sequence in atlas.sequences:
        title, label = _title(sequence), "/".join(sequence.key)
        if len(title) > _LONGEST_TITLE:
            problems.append(
                f"{label}: the dat format holds sequence names of {_LONGEST_TITLE} bytes, "
                f"and {title} has {len(title)}; shorten the folder or file names"
            )
        if title in titled:
            problems.append(f"{titled[title]} and {label} are both {title} in the dat format; rename one")
        titled[title] = label
        lines += [title, str(len(sequence.steps))]
        for step in sequence.steps:
            name = target.folder_prefix + step.frame
            if problem := _file_name_problem(name.encode()):
                problems.append(f"{name}: {problem}; rename it, or change --prefix")
            lines.append(f"{name} {max(1, round_half_up(step.duration * _TICKS_PER_MS))}")
    raise_all(problems)
    # After a final newline, feof would stay false and the reader would take one more, empty, sequence.
    return Export({target.file(): "\n".join(lines)})


def _title(sequence: Sequence) -> str:
    parts = [part for part in sequence.key if part != DEFAULT] or [DEFAULT]
    return re.sub("[^A-Za-z0-9]", "_", "_".join(parts)).upper()


def _file_name_problem(name: bytes) -> str | None:
    if re.search(rb"[\s\0]", name):
        return "the dat format cannot hold white space in a file name"
    if len(name) > _LONGEST_FILE_NAME:
        return f"the dat format holds file names of {_LONGEST_FILE_NAME} bytes, and this has {len(name)}"
    return None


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
