"""PixiJS sprite sheets: a file for each page, linked from the first. Each texture has its own set."""

from collections.abc import Mapping

from atlaspack.errors import AtlasWarning
from atlaspack.export.base import PNG_OR_WEBP, Export, Format, Target, animation_keys, frames_by_page, loops
from atlaspack.export.formats.native_json import embedded
from atlaspack.export.formats.texturepacker import (
    anchor_fraction,
    as_url,
    frame_entry,
    linked_meta,
    refuse_reserved,
)
from atlaspack.export.json_text import OneLine, json_text
from atlaspack.export.mesh import mesh_of, uv_fractions
from atlaspack.export.textures import TextureSupport, in_container, texture_variants
from atlaspack.records import FEATURES, Atlas, Frame, Sequence
from atlaspack.util.geometry import tidy_number
from atlaspack.util.text import some


def _write(atlas: Atlas, target: Target) -> Export:
    keyed = animation_keys(atlas.sequences)
    refuse_reserved([*atlas.frames, *keyed], {"__proto__"}, "pixi")
    files = _sheets(atlas, keyed, target)
    for word, variant in texture_variants(atlas, _resolver_word).items():
        files |= _sheets(variant, keyed, target.variant(word))
    whole = {key: sequence for key, sequence in keyed.items() if not _needs_meshes(atlas, sequence)}
    return Export(files, _split_warnings(atlas, whole, target))


def _resolver_word(encoding: str) -> str:
    """PixiJS chooses by the word before ".json", and has one word for all of ASTC."""
    return "astc" if encoding.startswith("astc") else encoding


def _sheets(atlas: Atlas, keyed: Mapping[str, Sequence], target: Target) -> dict[str, str]:
    """Split frames and their animations have keys of their own, where no Sprite can take them for whole."""
    # An animation is listed with the page of its first frame.
    animations: list[dict[str, Sequence]] = [{} for _ in atlas.pages]
    for key, sequence in keyed.items():
        animations[atlas.frames[sequence.steps[0].frame].image][key] = sequence
    files = {}
    for index, frames in enumerate(frames_by_page(atlas)):
        listed = animations[index].items()
        steps = {key: [step.frame for step in sequence.steps] for key, sequence in listed}
        meshes = {frame.name: _mesh(frame, atlas) for frame in frames if len(frame.pieces) > 1}
        mesh_steps = {key: steps.pop(key) for key, sequence in listed if _needs_meshes(atlas, sequence)}
        sheet: dict[str, object] = {
            "frames": {
                frame.name: _entry(frame, atlas.scale) for frame in frames if frame.name not in meshes
            },
            "animations": steps,
        }
        if meshes or mesh_steps:
            sheet |= {"meshes": meshes, "meshAnimations": mesh_steps}
        sheet |= {
            "durations": {key: [step.duration for step in sequence.steps] for key, sequence in listed},
            "loops": {key: loops(sequence) for key, sequence in listed},
            "meta": linked_meta(atlas, target, index, as_url),
        }
        files[target.file(index)] = json_text(sheet if index else sheet | embedded(atlas))
    return files


def _needs_meshes(atlas: Atlas, sequence: Sequence) -> bool:
    return any(len(atlas.frames[step.frame].pieces) > 1 for step in sequence.steps)


def _mesh(frame: Frame, atlas: Atlas) -> OneLine:
    """As MeshGeometry takes it. Like a Sprite, it has its origin at the anchor and the size of its source."""
    mesh, anchor = mesh_of(frame), frame.marks.anchor or (0, 0)
    entry = OneLine(
        positions=[tidy_number((at - anchor[n % 2]) / atlas.scale) for n, at in enumerate(mesh.vertices)],
        uvs=[round(part, 8) for part in uv_fractions(mesh, atlas.pages[frame.image].size)],
        indices=mesh.triangles,
        sourceSize=frame.size._asdict(),
    )
    if frame.marks.anchor:
        entry["anchor"] = anchor_fraction(frame.marks.anchor, frame.size)
    return entry


def _entry(frame: Frame, scale: float) -> OneLine:
    entry = frame_entry(frame, "anchor")
    if frame.marks.nine_slice:
        # PixiJS divides every other length by the sheet's scale, but takes these as they stand.
        insets = frame.marks.nine_slice._asdict()
        entry["borders"] = {side: tidy_number(inset / scale) for side, inset in insets.items()}
    return entry


def _split_warnings(atlas: Atlas, keyed: Mapping[str, Sequence], target: Target) -> tuple[AtlasWarning, ...]:
    split = [
        key
        for key, sequence in keyed.items()
        if len({atlas.frames[step.frame].image for step in sequence.steps}) > 1
    ]
    message = (
        f"{target.file()}: PixiJS leaves undefined frames in an animation that spans pages, as "
        f"{some(split)} would; raise --max-size and keep --group sequence, or play it with the runtime's "
        "PixiAtlas"
    )
    return (AtlasWarning("split", message),) if split else ()


PIXI = Format(
    extension=".json",
    write=_write,
    error_codes=("split",),
    escape_file=as_url,
    needs_bleed="never",
    premultiplied=True,
    image_formats=PNG_OR_WEBP,
    carries=frozenset(FEATURES) - {"tilesets"},
    rotation=True,
    pieces=True,
    textures=TextureSupport(
        engine="PixiJS",
        loads=in_container("ktx", ["bc3", "bc7", "etc2", "astc4x4", "astc8x8"])
        + in_container("dds", ["bc3", "bc7", "rgba8"]),
        alpha="straight",
        whole_blocks_only=in_container("ktx", ["astc8x8"]),  # its loader takes every block for 4x4
        plain=in_container("dds", ["rgba8"]),  # with WebGL, it uploads BGRA as if it were RGBA
    ),
)
