"""A set's AnimatorController: a state for each clip, and a transition for each `next`."""

from collections.abc import Mapping

from atlaspack.export.animated_sets import next_sequences
from atlaspack.export.base import distinct_names
from atlaspack.export.formats.unity.documents import Fields, Text, UnityObject, asset_text, file_id
from atlaspack.records import DEFAULT, Sequence
from atlaspack.util.text import file_word

CONTROLLER_ID = 9100000
_LAYER = "Base Layer"
_MACHINE_ID = file_id("state machine")
_STATES_IN_A_COLUMN = 8


def controller_text(name: str, clips: Mapping[Sequence, Fields]) -> str:
    keys, own_set = {one: "/".join(one.key) for one in clips}, next(iter(clips)).set
    spelled = {key: _state_name(one, own_set) for one, key in keys.items()}
    names = distinct_names(spelled, spelled.__getitem__, "animations")
    states = {one: {"fileID": file_id("state", key)} for one, key in keys.items()}
    layer = {"serializedVersion": 5, "m_Name": _LAYER, "m_StateMachine": {"fileID": _MACHINE_ID}}
    layer |= {"m_SyncedLayerIndex": -1, "m_Controller": {"fileID": CONTROLLER_ID}}
    controller = {
        "m_Name": Text(name),
        "serializedVersion": 5,
        "m_AnimatorParameters": [],
        "m_AnimatorLayers": [layer],
    }
    machine = {
        "serializedVersion": 5,
        "m_ObjectHideFlags": 1,
        "m_Name": _LAYER,
        "m_ChildStates": [
            {"serializedVersion": 1, "m_State": state, "m_Position": _position(number)}
            for number, state in enumerate(states.values())
        ],
        "m_DefaultState": next(iter(states.values())),
    }
    objects: list[UnityObject] = [
        (91, CONTROLLER_ID, "AnimatorController", controller),
        (1107, _MACHINE_ID, "AnimatorStateMachine", machine),
    ]
    following = next_sequences(clips)
    for one, key in keys.items():
        transition_id = file_id("transition", key)
        state = {
            "serializedVersion": 5,
            "m_ObjectHideFlags": 1,
            "m_Name": Text(names[key]),
            "m_Speed": 1,
            "m_Transitions": [{"fileID": transition_id}] if one in following else [],
            "m_WriteDefaultValues": 1,  # turns off the boxes and points that the clip does not have
            "m_Motion": clips[one],
        }
        objects.append((1102, states[one]["fileID"], "AnimatorState", state))
        if one in following:
            objects.append(
                (1101, transition_id, "AnimatorStateTransition", _at_the_end(states[following[one]]))
            )
    return asset_text(objects)


def _state_name(one: Sequence, own_set: str) -> str:
    """Such as "walk-E". It may hold no "/" or "."."""
    before, after = [one.set] * (one.set != own_set), [one.orientation] * (one.orientation != DEFAULT)
    return file_word("-".join([*before, one.animation, *after]))


def _position(number: int) -> Fields:
    column, row = divmod(number, _STATES_IN_A_COLUMN)
    return {"x": 300 + 260 * column, "y": 70 * row, "z": 0}


def _at_the_end(state: Fields) -> Fields:
    return {
        "m_ObjectHideFlags": 1,
        "m_Conditions": [],
        "m_DstState": state,
        "serializedVersion": 3,
        "m_TransitionDuration": 0,
        "m_TransitionOffset": 0,
        "m_ExitTime": 1,
        "m_HasExitTime": 1,
        "m_HasFixedDuration": 1,
    }
