"""A flat JSON array of rectangles, for readers that know one page and neither trimming nor rotation."""

import json

from atlaspack.export.base import PNG_OR_WEBP, Export, Format, Target
from atlaspack.records import Atlas


def _write(atlas: Atlas, target: Target) -> Export:
    rows = (
        {"filename": target.folder_prefix + frame.name, **frame.only_piece.rectangle._asdict(), "rotated": 0}
        for frame in atlas.frames.values()
    )
    lines = ",\n".join(f"  {json.dumps(row, ensure_ascii=False)}" for row in rows)
    return Export({target.file(): f"[\n{lines}\n]\n"})


FORMAT = Format(
    extension=".json",
    write=_write,
    premultiplied=True,
    image_formats=PNG_OR_WEBP,
    pattern=r'\A\[\n  \{"filename": .*"rotated": 0\}',
    trim=False,
    many_pages=False,
    names_pages=False,
    names_folder=True,
    pieces=False,
    textures=None,
)
