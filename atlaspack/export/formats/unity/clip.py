"""An AnimationClip: the sprites and events of a sequence, and the curves of the prefab's boxes and points."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any, NamedTuple
from zlib import crc32

from atlaspack.export.animated_sets import anchor_of, colliding_boxes
from atlaspack.export.base import loops
from atlaspack.export.formats.unity.documents import NOTHING, Fields, Text, asset_text
from atlaspack.export.formats.unity.page_meta import UnitySprite
from atlaspack.export.formats.unity.prefab import (
    BOX_COLLIDER,
    GAME_OBJECT,
    SPRITE_RENDERER,
    TRANSFORM,
    child_name,
)
from atlaspack.records import Atlas, Sequence

CLIP_ID = 7400000
_POSITION = "position"  # the one curve of vectors, which Unity knows by a number
_STEPPED = 103
_NEEDS_NO_RECEIVER = 1
_MAX_SAMPLE_RATE = 1000


class _Property(NamedTuple):
    path: str
    kind: int  # the number of its class
    attribute: str


def clip_text(name: str, sequence: Sequence, atlas: Atlas, sprites: Mapping[str, UnitySprite]) -> str:
    *starts, end = accumulate((step.duration / 1000 for step in sequence.steps), initial=0.0)
    rate = _sample_rate(sequence)
    keys = [(time, sprites[step.frame].reference) for time, step in zip(starts, sequence.steps, strict=True)]
    # Unity ends a clip one sample after its last sprite, whatever the stop time says.
    if end - starts[-1] > 1.5 / rate:
        keys.append((end - 1 / rate, keys[-1][1]))
    curves = _curves(sequence, starts, atlas, sprites)
    sprite_binding = _binding(_Property("", SPRITE_RENDERER, "")) | {"customType": 23, "isPPtrCurve": 1}
    clip = {
        "m_Name": Text(name),
        "serializedVersion": 6,
        "m_Legacy": 0,
        "m_PositionCurves": [
            {"curve": curve, "path": Text(of.path)}
            for of, curve in curves.items()
            if of.attribute == _POSITION
        ],
        "m_FloatCurves": [
            {"curve": curve, **_named(of)} for of, curve in curves.items() if of.attribute != _POSITION
        ],
        "m_PPtrCurves": [
            {
                "curve": [{"time": time, "value": sprite} for time, sprite in keys],
                **_named(_Property("", SPRITE_RENDERER, "m_Sprite")),
            }
        ],
        "m_SampleRate": rate,
        "m_WrapMode": 0,
        "m_ClipBindingConstant": {
            "genericBindings": [*map(_binding, curves), sprite_binding],
            "pptrCurveMapping": [sprite for _, sprite in keys],
        },
        "m_AnimationClipSettings": {
            "serializedVersion": 2,
            "m_StartTime": 0,
            "m_StopTime": end,
            "m_LoopTime": int(loops(sequence)),
        },
        "m_Events": [
            {
                "time": time,
                "functionName": "OnFrameEvent",
                "data": Text(event),
                "messageOptions": _NEEDS_NO_RECEIVER,
            }
            for time, step in zip(starts, sequence.steps, strict=True)
            for event in step.events
        ],
    }
    return asset_text([(74, CLIP_ID, "AnimationClip", clip)])


def _sample_rate(sequence: Sequence) -> int:
    """The lowest at which every step is a whole number of samples, as the Animation window wants them."""
    lengths = {step.duration / 1000 for step in sequence.steps}
    for rate in range(1, _MAX_SAMPLE_RATE):
        if all(abs(length - round(length * rate) / rate) < 1e-6 for length in lengths):
            return rate
    return _MAX_SAMPLE_RATE


def _curves(
    sequence: Sequence, starts: list[float], atlas: Atlas, sprites: Mapping[str, UnitySprite]
) -> dict[_Property, Fields]:
    """What a clip leaves alone is as in the prefab, where every box and point is off."""
    steps = [dict(_values(step.frame, atlas, sprites[step.frame].pixels_per_unit)) for step in sequence.steps]
    curves = {}
    for animated in sorted({one for values in steps for one in values}):
        keys: list[Fields] = []
        for time, values in zip(starts, steps, strict=True):
            value = values.get(animated, 0 if animated.attribute in ("m_Enabled", "m_IsActive") else None)
            if value is not None and not (keys and keys[-1]["value"] == value):
                slope = dict.fromkeys("xyz", "Infinity") if animated.attribute == _POSITION else "Infinity"
                key = {"serializedVersion": 3, "time": time if keys else 0, "value": value}
                keys.append(key | {"inSlope": slope, "outSlope": slope, "tangentMode": _STEPPED})
        curves[animated] = {"serializedVersion": 2, "m_Curve": keys, "m_PreInfinity": 2, "m_PostInfinity": 2}
    return curves


def _values(name: str, atlas: Atlas, unit: float) -> Iterator[tuple[_Property, Any]]:
    """In units from the anchor, with y up."""
    marks, anchor = atlas.frames[name].marks, anchor_of(atlas.frames[name])
    for box, (x, y, w, h) in colliding_boxes(marks).items():
        path = f"Boxes/{child_name(box)}"
        yield _Property(path, BOX_COLLIDER, "m_Enabled"), 1
        yield _Property(path, BOX_COLLIDER, "m_Offset.x"), (x + w / 2 - anchor.x) / unit
        yield _Property(path, BOX_COLLIDER, "m_Offset.y"), (anchor.y - y - h / 2) / unit
        yield _Property(path, BOX_COLLIDER, "m_Size.x"), w / unit
        yield _Property(path, BOX_COLLIDER, "m_Size.y"), h / unit
    for point, (x, y) in marks.points.items():
        path = f"Points/{child_name(point)}"
        yield _Property(path, GAME_OBJECT, "m_IsActive"), 1
        yield (
            _Property(path, TRANSFORM, _POSITION),
            {"x": (x - anchor.x) / unit, "y": (anchor.y - y) / unit, "z": 0},
        )


def _named(animated: _Property) -> Fields:
    path = animated.path and Text(animated.path)
    return {"attribute": animated.attribute, "path": path, "classID": animated.kind, "script": NOTHING}


def _binding(animated: _Property) -> Fields:
    return {
        "serializedVersion": 2,
        "path": crc32(animated.path.encode()),
        "attribute": 1 if animated.attribute == _POSITION else crc32(animated.attribute.encode()),
        "script": NOTHING,
        "typeID": animated.kind,
        "customType": 0,
        "isPPtrCurve": 0,
    }
