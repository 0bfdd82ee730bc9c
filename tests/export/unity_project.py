"""Reads Unity's own assets with a YAML parser, and follows their references as Unity would."""

import re
from pathlib import Path

import yaml
from PIL import Image

from tests.export.readers import rebuild


def parsed(text):
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def meta_of(asset):
    return parsed(Path(f"{asset}.meta").read_text("utf-8-sig"))


def objects_in(file):
    """By id, each with its class under `kind`."""
    _, *parts = re.split(r"^--- !u!\d+ &(\d+)$", Path(file).read_text("utf-8"), flags=re.MULTILINE)
    found = {
        int(number): {"kind": kind, **fields}
        for number, text in zip(parts[::2], parts[1::2], strict=True)
        for kind, fields in parsed(text).items()
    }
    assert len(found) == len(parts) // 2
    return found


class UnityProject:
    def __init__(self, folder):
        assets = [meta.with_suffix("") for meta in Path(folder).rglob("*.meta")]
        self.assets = {meta_of(asset)["guid"]: asset for asset in assets}
        assert len(self.assets) == len(assets) and all(asset.exists() for asset in assets)
        self.frames, self.references = {}, {}  # by the sprite's name
        for guid, page in self.assets.items():
            if page.suffix == ".png":
                self._cut(page, guid, meta_of(page)["TextureImporter"])
        self.names = {reference: name for name, reference in self.references.items()}
        assert len(self.names) == len(self.references)

    def _cut(self, page, guid, importer):
        with Image.open(page) as opened:
            size = opened.size
        assert max(size) <= importer["platformSettings"][0]["maxTextureSize"]
        sheet = importer["spriteSheet"]
        for sprite in sheet["sprites"]:
            assert (importer["textureType"], importer["spriteMode"], sprite["alignment"]) == (8, 2, 9)
            name, rect, pivot = sprite["name"], sprite["rect"], sprite["pivot"]
            assert name not in self.frames and sheet["nameFileIdTable"][name] == sprite["internalID"]
            w, h = rect["width"], rect["height"]
            area, anchor = (rect["x"], size[1] - rect["y"] - h, w, h), (pivot["x"] * w, h - pivot["y"] * h)
            self.frames[name] = rebuild(page, area, (0, 0), (w, h), anchor=anchor)
            self.references[name] = guid, sprite["internalID"]

    def follow(self, reference):
        """The object, and all those of its file."""
        objects = objects_in(self.assets[reference["guid"]])
        return objects[reference["fileID"]], objects

    def states(self, prefab):
        """Each state's clip and the name of the state that follows it. The default state is the first."""
        (animator,) = (one for one in objects_in(prefab).values() if one["kind"] == "Animator")
        controller, objects = self.follow(animator["m_Controller"])
        machine = objects[controller["m_AnimatorLayers"][0]["m_StateMachine"]["fileID"]]
        states = {}
        for reference in [machine["m_DefaultState"], *(one["m_State"] for one in machine["m_ChildStates"])]:
            state = objects[reference["fileID"]]
            ends = [objects[objects[one["fileID"]]["m_DstState"]["fileID"]] for one in state["m_Transitions"]]
            states[state["m_Name"]] = self.follow(state["m_Motion"])[0], [end["m_Name"] for end in ends]
        return states

    def steps(self, clip):
        """Each sprite's name and milliseconds. A clip ends one sample after its last sprite key."""
        keys = clip["m_PPtrCurves"][0]["curve"]
        end = keys[-1]["time"] + 1 / clip["m_SampleRate"]
        assert abs(end - clip["m_AnimationClipSettings"]["m_StopTime"]) < 1e-6
        if len(keys) > 1 and keys[-1]["value"] == keys[-2]["value"]:
            keys = keys[:-1]
        ends = [*(key["time"] for key in keys[1:]), end]
        return [
            (self.names[key["value"]["guid"], key["value"]["fileID"]], round((end - key["time"]) * 1000, 2))
            for key, end in zip(keys, ends, strict=True)
        ]


def children_at(prefab, clip, time):
    """The enabled colliders and the active objects without a component, by path, as the clip sets them."""
    objects, found = objects_in(prefab), {}
    curves = [(one["path"], one["attribute"], one["curve"]) for one in clip["m_FloatCurves"]]
    curves += [(one["path"], "m_LocalPosition", one["curve"]) for one in clip["m_PositionCurves"]]

    def visit(transform, path):
        game_object = objects[transform["m_GameObject"]["fileID"]]
        values = game_object | {"m_Enabled": None}
        for component in game_object["m_Component"]:
            values |= objects[component["component"]["fileID"]]
        for _, attribute, curve in (one for one in curves if one[0] == path):
            values[attribute] = [key["value"] for key in curve["m_Curve"] if key["time"] <= time][-1]
        if values["kind"] == "BoxCollider2D" and values["m_Enabled"]:
            found[path] = [values[f"m_{what}.{axis}"] for what in ("Offset", "Size") for axis in "xy"]
        elif values["kind"] == "Transform" and values["m_IsActive"] and not transform["m_Children"]:
            found[path] = [values["m_LocalPosition"][axis] for axis in "xy"]
        for child in (objects[one["fileID"]] for one in transform["m_Children"]):
            visit(child, f"{path}/{objects[child['m_GameObject']['fileID']]['m_Name']}".removeprefix("/"))

    (root,) = (one for one in objects.values() if one.get("m_Father") == {"fileID": 0})
    visit(root, "")
    return found
