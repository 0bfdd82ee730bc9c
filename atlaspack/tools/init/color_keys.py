"""Colour keys, for all of the art or a part of it."""

from collections import Counter

from atlaspack.imaging.backdrop import MANY_FRAMES, is_grey, is_usual_key
from atlaspack.tools.init.looks import Look
from atlaspack.tools.init.scope import Tree, folder_of, globs_for
from atlaspack.tools.init.toml_text import Rule, toml
from atlaspack.util.text import counted

_FEW_FILES = 3
_MOST_UNSURE_RULES = 2


def color_key_rules(looks: dict[str, Look], numbered_frames: Counter[str], tree: Tree) -> list[Rule]:
    """`looks` are those of the files that have no colour key yet. `numbered_frames` counts them by file."""
    on_color: dict[bytes, list[str]] = {}
    for name, look in looks.items():
        if look.edge_color and look.is_on_key_color:
            on_color.setdefault(look.edge_color, []).append(name)
    sure: list[Rule] = []
    unsure: list[Rule] = []
    for color, names in sorted(on_color.items(), key=lambda item: -len(item[1])):
        frames = sum(numbered_frames[name] for name in names)
        folders = dict.fromkeys(folder_of(name).lower() for name in names)
        neighbours = [name for folder in folders for name in tree.files[folder]]
        if (is_usual_key(color) and len(names) > 1) or (frames >= MANY_FRAMES and not is_grey(color)):
            sure.append(_rule(color, names[0], neighbours, looks, tree))
        elif len(unsure) < _MOST_UNSURE_RULES and (
            is_usual_key(color) or frames >= _FEW_FILES or 2 * len(names) > len(neighbours) > 1
        ):
            unsure.append(_rule(color, names[0], neighbours, looks, tree)._replace(is_sure=False))
    return [rule for rule in sure + unsure if rule.match]


def _rule(color: bytes, example: str, neighbours: list[str], looks: dict[str, Look], tree: Tree) -> Rule:
    """A sprite that fills more of its picture shows less of the key, but has that of its neighbours."""
    names = {name for name in neighbours if name in looks and looks[name].edge_color == color}
    return Rule(
        remark=f"The colour #{color.hex()} stands for transparent in {counted(len(names), 'opaque file')}.",
        example=f"{toml(example)} has it around its edges.",
        match=globs_for(names, lambda name: name not in names, tree),
        key="color_key",
        value=f"#{color.hex()}",
        is_sure=True,
    )
