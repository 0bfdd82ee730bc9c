"""From the rules `layers`, `skip_layers` and `split_layers` to the layers that are drawn, in any format."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from atlaspack.errors import AtlasError
from atlaspack.imaging.readers import Layer
from atlaspack.records import LayerChoice
from atlaspack.util.globs import matches
from atlaspack.util.text import nfc, some

_LAYERS_TO_NAME = 12


def has_layer_rules(rules: Mapping[str, Any]) -> bool:
    return any(rules.get(key) for key in ("layers", "skip_layers", "split_layers"))


def choose_layers(tree: Sequence[Layer], rules: Mapping[str, Any]) -> dict[str | None, LayerChoice | None]:
    """One choice for each top-level layer, by its name, if they are split; otherwise one, under None.

    Errors name no file.
    """
    wanted, skipped, split = rules.get("layers", ()), rules.get("skip_layers", ()), rules.get("split_layers")
    if not (tree and has_layer_rules(rules)):
        return {None: None}
    choices: dict[str | None, set[int]] = {}
    for position in _drawn_layers(tree, wanted, skipped):
        lineage = list(_with_groups(tree, position))
        name = (nfc(tree[lineage[-1]].path) or "Layer") if split else None
        choices.setdefault(name, set()).update(lineage)
    if not choices:
        paths = [f"'{layer.path}'" + ("" if layer.visible else " (hidden)") for layer in tree]
        raise AtlasError(
            f"the rules leave none of its layers to draw; it has {some(paths, _LAYERS_TO_NAME)}; "
            "check layers and skip_layers, or exclude the file"
        )
    return {name: frozenset(choice) for name, choice in choices.items()}


def _drawn_layers(tree: Sequence[Layer], wanted: Sequence[str], skipped: Sequence[str]) -> Iterator[int]:
    """The positions of the layers, without their groups. A glob that matches a group matches all in it."""
    named = {glob.lower() for glob in wanted}
    # By position. None stands for the file itself, which holds the top-level layers.
    is_shown: dict[int | None, bool] = {None: True}
    is_wanted: dict[int | None, bool] = {None: not wanted}
    is_skipped: dict[int | None, bool] = {None: False}
    for position, layer in enumerate(tree):
        path = nfc(layer.path)
        is_shown[position] = path.lower() in named or (layer.visible and is_shown[layer.group])
        is_wanted[position] = is_wanted[layer.group] or any(matches(glob, path) for glob in wanted)
        is_skipped[position] = is_skipped[layer.group] or any(matches(glob, path) for glob in skipped)
        if is_shown[position] and is_wanted[position] and not (is_skipped[position] or layer.is_group):
            yield position


def _with_groups(tree: Sequence[Layer], position: int | None) -> Iterator[int]:
    """A layer and the groups around it, from the inside out."""
    while position is not None:
        yield position
        position = tree[position].group
