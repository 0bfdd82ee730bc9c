"""Colour keys, for all of the art or a part of it."""

from collections import Counter

from atlaspack.imaging.backdrop import MANY_FRAMES, is_grey, is_usual_key
from atlaspack.tools.init.globs import Tree, folder_of, globs_for
from atlaspack.tools.init.rule_text import Rule
from atlaspack.tools.init.thumbnails import Thumbnail
from atlaspack.tools.toml_text import toml_value
from atlaspack.util.text import counted

_FEW_FILES = 3
_MOST_UNSURE_RULES = 2


def color_key_rules(
    thumbnails: dict[str, Thumbnail], numbered_frames: Counter[str], animated: set[str], tree: Tree
) -> list[Rule]:
    """`thumbnails` are of the files with no colour key yet. `numbered_frames` counts them by file.

    The `animated` files are sheets, or frames of what looks like a movement.
    """
    on_color: dict[bytes, list[str]] = {}
    for name, thumbnail in thumbnails.items():
        if thumbnail.edge_color and thumbnail.is_on_key_color:
            on_color.setdefault(thumbnail.edge_color, []).append(name)
    sure: list[Rule] = []
    unsure: list[Rule] = []
    for color, names in sorted(on_color.items(), key=lambda item: -len(item[1])):
        frames = sum(numbered_frames[name] for name in names)
        folders = dict.fromkeys(folder_of(name).lower() for name in names)
        neighbours = [name for folder in folders for name in tree.files[folder]]
        moving = sum(numbered_frames[name] for name in names if name in animated)
        is_common = frames >= MANY_FRAMES or moving >= _FEW_FILES
        if (is_usual_key(color) and max(len(names), frames) > 1) or (is_common and not is_grey(color)):
            sure.append(_rule(color, names[0], neighbours, thumbnails, tree))
        elif len(unsure) < _MOST_UNSURE_RULES and (
            is_usual_key(color) or frames >= _FEW_FILES or 2 * len(names) > len(neighbours) > 1
        ):
            unsure.append(_rule(color, names[0], neighbours, thumbnails, tree)._replace(is_sure=False))
    return [rule for rule in sure + unsure if rule.match]


def _rule(
    color: bytes, example: str, neighbours: list[str], thumbnails: dict[str, Thumbnail], tree: Tree
) -> Rule:
    """A sprite that fills more of its picture shows less of the key, but has that of its neighbours."""
    names = {name for name in neighbours if name in thumbnails and thumbnails[name].edge_color == color}
    return Rule(
        remark=f"The colour #{color.hex()} stands for transparent in {counted(len(names), 'opaque file')}.",
        example=f"{toml_value(example)} has it around its edges.",
        match=globs_for(names, tree),
        values={"color_key": f"#{color.hex()}"},
        is_sure=True,
    )
