"""Colour keys, for all of the art or a part of it."""

from collections import Counter

from atlaspack.imaging.backdrop import is_grey, is_usual_key
from atlaspack.tools.init.looks import Look
from atlaspack.tools.init.scope import Tree, folder_of, globs_for
from atlaspack.tools.init.toml_text import Rule, toml
from atlaspack.util.text import counted

_LEAST_FILES = 3  # on a colour that art may use too
_MANY_FILES = 8
_MOST_OF_A_FOLDER = 0.8
_MOST_UNSURE_RULES = 2


def color_key_rules(looks: dict[str, Look], tree: Tree) -> list[Rule]:
    """`looks` are those of the files that have no colour key yet."""
    on_color: dict[bytes, list[str]] = {}
    for name, look in looks.items():
        if look.edge_color and look.is_on_key_color:
            on_color.setdefault(look.edge_color, []).append(name)
    rules = [
        _rule(color, names, looks, tree)
        for color, names in sorted(on_color.items(), key=lambda item: -len(item[1]))
        if is_usual_key(color) or len(names) >= _LEAST_FILES
    ]
    sure, unsure = ([r for r in rules if r.match and r.is_sure == is_sure] for is_sure in (True, False))
    return sure + unsure[:_MOST_UNSURE_RULES]


def _rule(color: bytes, plain_cases: list[str], looks: dict[str, Look], tree: Tree) -> Rule:
    # A sprite that fills more of its picture has the key of the others in its folder.
    folders = Counter(folder_of(name).lower() for name in plain_cases)
    neighbours = [name for folder in folders for name in tree.files[folder]]
    names = {name for name in neighbours if name in looks and looks[name].edge_color == color}
    is_habit = len(plain_cases) >= _MANY_FILES and len(names) >= _MOST_OF_A_FOLDER * len(neighbours)
    return Rule(
        remark=f"The colour #{color.hex()} stands for transparent in {counted(len(names), 'opaque file')}.",
        example=f"{toml(plain_cases[0])} has it around its edges.",
        match=globs_for(names, lambda name: name not in names, tree),
        key="color_key",
        value=f"#{color.hex()}",
        is_sure=is_usual_key(color) or (is_habit and not is_grey(color)),
    )
