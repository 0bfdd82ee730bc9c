"""The .meta of each page, which cuts it into sprites.

Unity rewrites these files, and users change their settings. So the file on disk is the starting point, only
our own fields are set in it, and it is left as it is if they are right already.
"""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import NamedTuple

from atlaspack.export.base import Target, distinct_names, frames_by_page, normal_map
from atlaspack.export.formats.unity.documents import (
    LEFT_TO_USERS,
    Fields,
    Text,
    damaged_meta,
    file_id,
    hex_id,
    meta_text,
    read_meta,
)
from atlaspack.export.formats.unity.sprites import USUAL_MAX_SIZE, pivot_of, rectangle_of
from atlaspack.records import Atlas, Frame, Page
from atlaspack.util.geometry import Insets

_PLAIN_TEXTURE, _NORMAL_MAP, _SPRITE = 0, 1, 8
_MULTIPLE_SPRITES = 2
_CUSTOM_PIVOT = 9
_SPRITE_CLASS = "213"
_TEXTURE_ID = 2800000
_DEFAULT_PLATFORM = "DefaultTexturePlatform"
_SLASHES = str.maketrans("/\\", "--")  # as in the unity format, so a project can change over and keep its ids


class UnitySprite(NamedTuple):
    reference: Fields
    pixels_per_unit: float


def page_metas(atlas: Atlas, target: Target) -> tuple[dict[str, str], dict[str, UnitySprite]]:
    """The files, and each frame's sprite."""
    names = distinct_names(atlas.frames, lambda name: Text(name.translate(_SLASHES)), "frames")
    has_borders = any(frame.marks.nine_slice for frame in atlas.frames.values())
    files, sprites = dict[str, str](), {}
    settings = _new_importer(_SPRITE, atlas.scale)
    for page, frames in zip(atlas.pages, frames_by_page(atlas), strict=True):
        guids = {}
        for file in page.companions.values():
            kind = _NORMAL_MAP if file == normal_map(page) else _PLAIN_TEXTURE
            with _editing(target, file, files) as meta:
                _make_room(meta.setdefault("TextureImporter", _new_importer(kind, atlas.scale)), page)
            guids[file] = meta["guid"]
        with _editing(target, page.file, files) as meta:
            importer = meta.setdefault("TextureImporter", deepcopy(settings))
            _set(importer, {"textureType": _SPRITE, "spriteMode": _MULTIPLE_SPRITES})
            _make_room(importer, page)
            wanted = {names[frame.name]: _own_fields(frame, page, has_borders) for frame in frames}
            ids = _set_sprites(importer, wanted)
            if file := normal_map(page) or "":
                _set_normal_map(importer["spriteSheet"], guids[file])
            pixels_per_unit = float(importer.get("spritePixelsToUnits", 100))
            if not 0 < pixels_per_unit < math.inf:
                raise ValueError
        for frame in frames:
            reference = {"fileID": ids[names[frame.name]], "guid": meta["guid"], "type": 3}
            sprites[frame.name] = UnitySprite(reference=reference, pixels_per_unit=pixels_per_unit)
        if page is atlas.pages[0]:  # a new page must look like the first, or its sprites would change size
            settings = importer | {"internalIDToNameTable": [], "spriteSheet": {"serializedVersion": 2}}
    return files, sprites


@contextmanager
def _editing(target: Target, image: str, files: dict[str, str]) -> Iterator[Fields]:
    """Gives the fields of the image's .meta, and then adds its text to the files."""
    meta, file = read_meta(target, image), f"{image}.meta"
    before = meta_text(meta)
    try:
        yield meta
    except (AttributeError, LookupError, TypeError, ValueError):  # it is YAML, but not of Unity's shape
        raise damaged_meta(image) from None
    after = meta_text(meta)
    files[file] = (after == before and target.read(file)) or after


def _new_importer(kind: int, scale: float) -> Fields:
    """Unity fills in what is left out. It would compress by default, which changes the pixels."""
    return {
        "internalIDToNameTable": [],
        "externalObjects": {},
        "serializedVersion": 12,
        "mipmaps": {"mipMapMode": 0, "enableMipMap": 0, "sRGBTexture": int(kind != _NORMAL_MAP)},
        "isReadable": 0,
        "maxTextureSize": USUAL_MAX_SIZE,
        "textureSettings": {"serializedVersion": 2, "filterMode": 1, "aniso": 1, "mipBias": 0}
        | dict.fromkeys(("wrapU", "wrapV", "wrapW"), 1),
        "nPOTScale": 0,
        "spriteMode": 0,
        "spriteExtrude": 1,
        "spriteMeshType": 0,  # the full rectangle, which a nine-slice needs
        "spritePixelsToUnits": 100.0 * scale,
        "spriteGenerateFallbackPhysicsShape": 1,
        "alphaUsage": 1,
        "alphaIsTransparency": int(kind == _SPRITE),
        "textureType": kind,
        "textureShape": 1,
        "platformSettings": [
            {
                "serializedVersion": 3,
                "buildTarget": _DEFAULT_PLATFORM,
                "maxTextureSize": USUAL_MAX_SIZE,
                "textureFormat": -1,
                "textureCompression": 0,
                "overridden": 0,
            }
        ],
        "spriteSheet": {"serializedVersion": 2, "sprites": []},
        **LEFT_TO_USERS,
    }


def _make_room(importer: Fields, page: Page) -> None:
    """Unity would silently shrink the page. A platform's override is the user's choice, and stays."""
    platforms = importer.get("platformSettings") or []
    # Unity keeps the size in the default platform, and leaves the older field behind.
    for settings in [one for one in platforms if one["buildTarget"] == _DEFAULT_PLATFORM] or [importer]:
        if int(settings["maxTextureSize"]) < max(page.size):
            settings["maxTextureSize"] = importer["maxTextureSize"] = 1 << (max(page.size) - 1).bit_length()


def _own_fields(frame: Frame, page: Page, has_borders: bool) -> Fields:
    rectangle = dict(zip(("x", "y", "width", "height"), rectangle_of(frame, page), strict=True))
    fields = {
        "rect": {"serializedVersion": 2, **rectangle},
        "alignment": _CUSTOM_PIVOT,
        "pivot": pivot_of(frame)._asdict(),
    }
    if has_borders:  # otherwise they are left to the Sprite Editor
        insets = frame.marks.nine_slice or Insets(left=0, top=0, right=0, bottom=0)
        fields["border"] = {"x": insets.left, "y": insets.bottom, "z": insets.right, "w": insets.top}
    return fields


def _set_sprites(importer: Fields, wanted: dict[str, Fields]) -> dict[str, int]:
    """Returns each sprite's id. One that the file has stays, since scenes refer to it."""
    sheet = importer["spriteSheet"]
    old = {sprite["name"]: sprite for sprite in sheet.get("sprites") or []}
    known = [
        *(
            (row["second"], row["first"].get(_SPRITE_CLASS, 0))
            for row in importer.get("internalIDToNameTable", [])
        ),
        *((name, sprite.get("internalID", 0)) for name, sprite in old.items()),
        *(sheet.get("nameFileIdTable") or {}).items(),  # it counts most, as no merge can mix up its lines
    ]
    kept = {name: int(number) for name, number in known if int(number)}
    # A sprite that was renamed in Unity has our id under another name, which the tables may both remember.
    ids = {name: kept.get(name) or file_id(name) for name in wanted}
    if len(set(ids.values())) < len(ids):
        owners = {number: name for name, number in sorted(ids.items(), key=lambda item: item[0] in old)}
        ids = {name: n if owners[n] == name else file_id(name, "again") for name, n in ids.items()}
    sprites = {name: old.get(name) or {"serializedVersion": 2, "name": name} for name in wanted}
    for name, sprite in sprites.items():
        _set(sprite, wanted[name])
        if "spriteID" not in sprite or ids[name] == file_id(name):  # a merge may have given it another's
            sprite["spriteID"] = hex_id(name)
    on_disk = [(sprite["name"], sprite.get("internalID")) for sprite in sheet.get("sprites") or []]
    if Counter(on_disk) != Counter((name, str(number)) for name, number in ids.items()):
        sheet["sprites"] = [
            sprite | {"name": name, "internalID": ids[name]} for name, sprite in sprites.items()
        ]
        sheet["nameFileIdTable"] = dict(sorted(ids.items()))
        importer["internalIDToNameTable"] = [{"first": {_SPRITE_CLASS: ids[n]}, "second": n} for n in ids]
    return ids


def _set_normal_map(sheet: Fields, guid: str) -> None:
    textures = sheet.setdefault("secondaryTextures", [])
    texture = {"texture": {"fileID": _TEXTURE_ID, "guid": guid, "type": 3}, "name": "_NormalMap"}
    if not any(one["name"] == texture["name"] for one in textures):
        textures.append(texture)


def _set(fields: Fields, wanted: Fields) -> None:
    """Numbers stay as Unity has spelled them, in its 32 bits."""
    for key, value in wanted.items():
        if isinstance(value, dict):
            _set(fields.setdefault(key, {}), value)
        elif not math.isclose(float(fields.get(key, "nan")), value, rel_tol=1e-6, abs_tol=1e-8):
            fields[key] = value
