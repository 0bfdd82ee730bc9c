"""All that the page knows of an atlas, as JSON."""

import json
from pathlib import Path
from typing import Any

from atlaspack.export.formats.native_json import to_json
from atlaspack.records import ClipFrame, Parent, SequenceKey
from atlaspack.tools.preview.editor.fields import frame_fields, mark_fields
from atlaspack.tools.preview.editor.homes import Home, Homes, config_stamps, shown_path
from atlaspack.tools.preview.editor.rule_text import inline_list_end
from atlaspack.tools.preview.editor.sharing import ConfigReaders
from atlaspack.tools.preview.editor.toml_layout import KeyPath
from atlaspack.tools.preview.making import Preview
from atlaspack.tools.toml_text import toml_key


def payload(preview: Preview, readers: ConfigReaders) -> str:
    """`native` is the native format itself. The rest is what a game has no use for."""
    more = {
        "name": preview.inputs.settings.name,
        "scales": sorted(preview.inputs.settings.scales),
        "notes": preview.notes,
        "warnings": [warning._asdict() for warning in preview.warnings],
        **_for_editing(preview, readers),
        **preview.shown,
    }
    return f'{{"native":{to_json(preview.atlas)},{json.dumps(more, separators=(",", ":"))[1:]}'


def _for_editing(preview: Preview, readers: ConfigReaders) -> dict[str, Any]:
    """`bases` has one item for each sequence, in source pixels whatever the scale."""
    editable, find_home = preview.editable, Homes(preview.inputs, readers).of
    indices = {sequence.key: index for index, sequence in enumerate(preview.atlas.sequences)}
    homes: dict[tuple[Path, KeyPath], dict[str, Any]] = {}
    described = []
    for key in indices:
        one = editable[key]
        home = find_home(one.files)
        if home.place not in homes:
            homes[home.place] = {"index": len(homes), **_home(home)}
        described.append(
            {
                "frames": [_base_frame(frame) for frame in one.frames],
                "played": one.played,
                "parent": one.parent and _parent(one.parent, indices),
                "home": homes[home.place]["index"],
                "selectors": home.selectors(key),
            }
        )
    return {"bases": described, "homes": list(homes.values()), "stamps": config_stamps(preview.inputs)}


def _home(home: Home) -> dict[str, Any]:
    end = inline_list_end(home.rules.config.text, home.path)
    return {
        "file": shown_path(home.file),
        "header": f"[[{toml_key(home.path)}]]",
        "inlineList": end and {"line": end.line, "needsComma": end.needs_comma},
        "otherAtlases": [reader.atlas.settings.name for reader in home.other_readers],
    }


def _parent(parent: Parent, indices: dict[SequenceKey, int]) -> dict[str, Any]:
    return {
        "sequence": indices[parent.key],
        "frames": parent.frames,
        "isMirrored": parent.is_mirrored,
        "replaced": parent.replaced,
    }


def _base_frame(frame: ClipFrame) -> list[object]:
    return [frame.frame_source.name, frame.frame_source.size, frame_fields(frame), mark_fields(frame.painted)]
