"""--each: the settings and rules of one folder's atlas, from those of the SOURCE that it lies in."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from atlaspack.config.load import AtlasConfig, EachFolder, RuleTables, atlas_below, same_path
from atlaspack.config.settings import Settings
from atlaspack.config.toml_file import config_in
from atlaspack.config.values import NAME, NAME_FIELD
from atlaspack.util.globs import globs_inside, matches, tidy_glob
from atlaspack.util.text import nfc

_ALL_FOLDERS = "*/**"
# With these, a folder could put its outputs where they would not be found once it is gone.
_OF_ALL_FOLDERS = ("out", "image_dir", "lock", "each")


def name_of(folder: Path) -> str:
    return nfc(os.path.basename(os.path.abspath(folder)))


def each_problems(settings: Settings) -> Iterator[str]:
    """Settings that name one file, where every atlas needs its own."""
    if settings.lock:
        yield f"--lock {settings.lock}: with --each, every atlas needs a lock of its own; leave out --lock"
    for name, file in settings.formats:
        if file and name != "template" and NAME_FIELD not in str(file):
            own = file.with_stem(NAME_FIELD) if file.name else NAME_FIELD
            yield f"-f {name}={file}: with --each, every atlas would write that file; use -f {name}={own}"


def is_ruled_out(settings: Settings, name: str) -> bool:
    """Whether --include and --exclude leave nothing of the folder, whatever it holds."""
    is_included = not settings.include or _inside(settings.include, name)
    return not is_included or "**" in _inside(settings.exclude, name)


def folder_atlas(whole: AtlasConfig, folder: Path, given: Mapping[str, Any]) -> AtlasConfig:
    """The folder is the atlas's SOURCE, so its own file may hold settings. `given` wins over those."""
    name = nfc(folder.name)
    globs: dict[str, Any] = {
        key: _inside(getattr(whole.settings, key), name) for key in ("include", "exclude")
    }
    fixed = {key: globs[key] for key in globs if key in given}
    above = whole._replace(
        source=folder, settings=whole.settings._replace(**globs), rules=_rules(whole, name)
    )
    atlas = atlas_below(above, {**given, **fixed, "name": name})
    shared = {key: getattr(whole.settings, key) for key in _OF_ALL_FOLDERS}
    problems = [
        f"{config_in(folder)}: with --each, `{key}` is the same for all folders; remove it from this file"
        for key, value in shared.items()
        if not _is_same(getattr(atlas.settings, key), value)
    ]
    return atlas._replace(
        settings=atlas.settings._replace(**shared),
        problems=(*_name_problems(name, folder), *atlas.problems, *problems),
        each=EachFolder(source=whole.source, globs=(*globs["include"], *globs["exclude"])),
    )


def loose_atlas(whole: AtlasConfig) -> AtlasConfig:
    """Of the images that lie directly in SOURCE."""
    name, settings = name_of(whole.source), whole.settings
    settings = settings._replace(name=name, exclude=(*settings.exclude, _ALL_FOLDERS))
    return AtlasConfig(
        source=whole.source,
        settings=settings,
        rules=_rules(whole, name),
        problems=_name_problems(name, whole.source),
        each=EachFolder(source=whole.source, globs=(*settings.include, *settings.exclude)),
    )


def _is_same(one: object, other: object) -> bool:
    return same_path(one, other) if isinstance(one, Path) and isinstance(other, Path) else one == other


def _name_problems(name: str, folder: Path) -> tuple[str, ...]:
    try:
        NAME.parse(name)
    except ValueError:
        expected = f"{NAME.title} or control characters, in UTF-8"
        return (f"{os.fspath(folder)!a}: its atlas needs {expected}; rename or exclude the folder",)
    return ()


def _inside(globs: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(inner for glob in globs for inner in globs_inside(glob, name)))


def _rules(whole: AtlasConfig, name: str) -> tuple[RuleTables, ...]:
    """All the atlases share the rules above their folders."""
    return tuple(
        rules._replace(
            tables={key: rules_for_atlas(tables, name) for key, tables in rules.tables.items()},
            shared=True,
            atlas_folder=name,
        )
        for rules in whole.rules
    )


def rules_for_atlas(tables: Any, name: str) -> Any:
    """A path or set may begin with the atlas's folder, as it would without --each.

    The tables are not validated yet, so whatever has another shape is passed on as it is.
    """
    if not isinstance(tables, list):
        return tables
    return [_rule_for_atlas(rule, name) if isinstance(rule, dict) else rule for rule in tables]


def _rule_for_atlas(rule: dict[str, Any], name: str) -> dict[str, Any]:
    def is_name(text: str) -> bool:
        return not re.search("[*?]", text) and matches(text, name)

    def inside(path: str) -> str:
        first, slash, rest = tidy_glob(path).partition("/")
        return (rest or "**") if slash and is_name(first) else path

    rule = dict(rule)
    if isinstance(rule.get("set"), str):
        rule["set"] = inside(rule["set"])
    if frames := _texts(rule.get("frames")):
        rule["frames"] = list(map(inside, frames))
    if globs := _texts(rule.get("match")):
        inner = ("**" if is_name(tidy_glob(glob)) else inside(glob) for glob in globs)
        rule["match"] = list(dict.fromkeys([*globs, *inner]))
    return rule


def _texts(value: object) -> list[str]:
    values: list[Any] = value if isinstance(value, list) else [value]
    return values if all(isinstance(item, str) for item in values) else []
