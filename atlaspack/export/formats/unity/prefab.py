"""A set's prefab: a SpriteRenderer and an Animator, with a child for each box and each point."""

from collections.abc import Iterator

from atlaspack.export.animated_sets import AnimatedSet
from atlaspack.export.base import distinct_names
from atlaspack.export.formats.unity.documents import NOTHING, Fields, Text, UnityObject, asset_text, file_id

GAME_OBJECT, TRANSFORM, BOX_COLLIDER, ANIMATOR, SPRITE_RENDERER = 1, 4, 61, 95, 212
_SPRITES_DEFAULT_MATERIAL = {"fileID": 10754, "guid": "0000000000000000f000000000000000", "type": 0}

_Path = tuple[str, ...]  # the names from the root down
_Component = tuple[int, str, Fields]


def child_name(name: str) -> str:
    return name.replace("/", "-")


def prefab_text(name: str, one: AnimatedSet, sprite: Fields, controller: Fields) -> str:
    renderer = {
        "m_Enabled": 1,
        "m_Materials": [_SPRITES_DEFAULT_MATERIAL],
        "m_Sprite": sprite,
        "m_Color": dict.fromkeys("rgba", 1),
        "m_WasSpriteAssigned": 1,
    }
    animator = {"serializedVersion": 3, "m_Enabled": 1, "m_Controller": controller, "m_CullingMode": 0}
    collider = {"m_Enabled": 0, "m_IsTrigger": 1, "serializedVersion": 2, "m_Size": {"x": 1, "y": 1}}
    tree: dict[_Path, list[_Component]] = {
        (): [(SPRITE_RENDERER, "SpriteRenderer", renderer), (ANIMATOR, "Animator", animator)]
    }
    for box in distinct_names(one.boxes, child_name, "boxes").values():
        tree |= {("Boxes",): [], ("Boxes", box): [(BOX_COLLIDER, "BoxCollider2D", collider)]}
    for point in distinct_names(one.points, child_name, "points").values():
        tree |= {("Points",): [], ("Points", point): []}
    return asset_text([made for path in tree for made in _game_object(name, path, tree)])


def _game_object(root_name: str, path: _Path, tree: dict[_Path, list[_Component]]) -> Iterator[UnityObject]:
    def reference(kind: int, of: _Path = path) -> Fields:
        return {"fileID": file_id(str(kind), *of)}

    transform = {
        "m_LocalRotation": {"x": 0, "y": 0, "z": 0, "w": 1},
        "m_LocalPosition": dict.fromkeys("xyz", 0),
        "m_LocalScale": dict.fromkeys("xyz", 1),
        "m_Children": [reference(TRANSFORM, child) for child in tree if child and child[:-1] == path],
        "m_Father": reference(TRANSFORM, path[:-1]) if path else NOTHING,
    }
    components = [(TRANSFORM, "Transform", transform), *tree[path]]
    game_object = {
        "serializedVersion": 6,
        "m_Component": [{"component": reference(kind)} for kind, _, _ in components],
        "m_Layer": 0,
        "m_Name": Text(path[-1] if path else root_name),
        "m_TagString": "Untagged",
        "m_IsActive": int(path[:-1] != ("Points",)),
    }
    yield GAME_OBJECT, reference(GAME_OBJECT)["fileID"], "GameObject", game_object
    for kind, name, fields in components:
        yield kind, reference(kind)["fileID"], name, {"m_GameObject": reference(GAME_OBJECT), **fields}
