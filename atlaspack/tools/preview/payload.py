"""All that the page knows of an atlas, as JSON."""

import json
from base64 import b64encode
from typing import Any

from atlaspack.encode.formats import PNG, image_format_of
from atlaspack.export.formats.native_json import to_json
from atlaspack.records import BaseFrame, SequenceKey
from atlaspack.tools.preview.images import Encoding, PageImage
from atlaspack.tools.preview.making import Preview
from atlaspack.tools.preview.rule_heads import Home, Homes, shown_path, toml_key


def payload(preview: Preview) -> str:
    """`native` is the native format itself. The rest is what a game has no use for."""
    more = {
        "name": preview.settings.name,
        "fill": round(preview.fill, 4),
        "duplicates": preview.duplicates,
        "notes": preview.notes,
        "warnings": [warning._asdict() for warning in preview.warnings],
        "bases": _bases(preview),
        "pageImages": [_image(image) for image in preview.images],
    }
    return f'{{"native":{to_json(preview.atlas)},{json.dumps(more, separators=(",", ":"))[1:]}'


def _bases(preview: Preview) -> list[dict[str, Any]]:
    """One for each sequence, in source pixels whatever the scale."""
    bases, homes = preview.plan.bases(), Homes(preview.survey)
    return [
        {
            "frames": [_base_frame(frame) for frame in basis.frames],
            "played": basis.played,
            "mirrorOf": basis.mirror_of,
            "rule": _rule(homes.of(basis.files), sequence.key),
        }
        for sequence in preview.atlas.sequences
        for basis in [bases[sequence.key]]
    ]


def _rule(home: Home, key: SequenceKey) -> dict[str, str]:
    lines = [
        f"[[{toml_key(*home.path)}]]",
        *(f"{k} = {json.dumps(v)}" for k, v in home.selectors(key).items()),
    ]
    return {"file": shown_path(home.file), "text": "\n".join(lines)}


def _base_frame(frame: BaseFrame) -> list[object]:
    painted = dict(frame.painted.points)
    if frame.painted.anchor:
        painted["anchor"] = frame.painted.anchor
    return [frame.size, frame.marks.anchor, frame.marks.points, painted]


def _image(image: PageImage) -> dict[str, Any]:
    return {
        "page": image.page,
        "encodings": [_encoding(encoding) for encoding in image.encodings],
        "original": image.original and _data_url(image.original),
    }


def _encoding(encoding: Encoding) -> dict[str, Any]:
    return {
        "label": encoding.label,
        "file": encoding.file,
        "fileSize": encoding.file_size,
        "memory": encoding.memory,
        "error": encoding.error,
        "worst": encoding.worst,
        "url": _data_url(encoding.shown),
    }


def _data_url(image: bytes) -> str:
    return f"data:image/{(image_format_of(image) or PNG).extension};base64,{b64encode(image).decode()}"
