"""The note for opaque frames that seem to lie on a key colour.

The key is not applied unasked: a flat background may be part of the art, and a frame must draw like its file.
"""

from collections.abc import Callable

from atlaspack.imaging.backdrop import (
    MANY_FRAMES,
    edge_color,
    has_number,
    is_grey,
    is_on_key_color,
    is_usual_key,
)
from atlaspack.imaging.pixels import view_of
from atlaspack.records import FrameSource, Planes, Trimmed
from atlaspack.util.text import counted

_MOST_LOOKED_AT = 3  # frames of one colour, and colours


def color_key_notes(
    frames: list[FrameSource], all_trimmed: list[Trimmed], planes_at: Callable[[int], Planes]
) -> list[str]:
    def keyed_example(members: list[int], color: bytes) -> str | None:
        """The name of a frame that shows a sprite with hard edges on this colour. Only a few are tried."""
        for index in members[:: -(-len(members) // _MOST_LOOKED_AT)]:
            pixels = planes_at(index)[0]
            assert pixels is not None
            image = view_of(pixels, "RGBA", all_trimmed[index].area.size)
            edge, share = edge_color(image)
            if edge == color and is_on_key_color(image, color, share):
                return frames[index].name
        return None

    on_color: dict[bytes, list[int]] = {}
    for index, (frame, trimmed) in enumerate(zip(frames, all_trimmed, strict=True)):
        # Tiles often lie on a plain ground, such as sand, which is part of the art.
        if trimmed.backdrop and (not frame.tile or is_usual_key(trimmed.backdrop)):
            on_color.setdefault(trimmed.backdrop, []).append(index)
    keys = {frame.color_key for frame in frames if frame.color_key}
    commonest = sorted(on_color.items(), key=lambda item: -len(item[1]))
    # One opaque frame among transparent ones is a background, not a sprite on a key colour.
    if len(commonest) == 1 and len(commonest[0][1]) >= min(2, len(frames)) and not keys:
        color, members = commonest[0]
        if is_usual_key(color) or keyed_example(members, color):
            return [
                f"the opaque frames all have #{color.hex()} in their corner; "
                "--color-key corner would make it transparent"
            ]
        return []
    likely = [
        (color, members)
        for color, members in commonest
        # Where this key is given, the frames without it are meant as they are.
        if not keys & {"corner", f"#{color.hex()}"} and _may_be_key(color, [frames[n] for n in members])
    ]
    for color, members in likely[:_MOST_LOOKED_AT]:
        if example := keyed_example(members, color):
            return [
                f"{counted(len(members), 'opaque frame')}, such as {example}, seem to lie on the key "
                f"colour #{color.hex()}; `atlaspack init` writes the rule that makes it transparent"
            ]
    return []


def _may_be_key(color: bytes, frames: list[FrameSource]) -> bool:
    if is_usual_key(color):
        return len(frames) > 1
    return not is_grey(color) and sum(has_number(frame.name) for frame in frames) >= MANY_FRAMES
