"""Layering: ./atlaspack.toml or --config, its [atlas.NAME] tables, SOURCE/atlaspack.toml, then flags."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.config.kinds import Kind, parse_each, parse_keys
from atlaspack.config.settings import DEFAULTS, KINDS, OPTIONS, Settings
from atlaspack.config.toml_file import CONFIG_NAME, ConfigFile, config_in, read_config
from atlaspack.config.values import FOLDER, NAME, FormatChoice
from atlaspack.errors import AtlasError, AtlasWarning
from atlaspack.util.text import did_you_mean, nfc

RULE_KEYS = ("markers", "files", "sequences")
_READ_LATER = Kind({}, lambda tables: tables)
_KEYS = {"source": FOLDER, **KINDS, **dict.fromkeys((*RULE_KEYS, "atlas"), _READ_LATER)}


class RuleTables(NamedTuple):
    """Rules as they stand in a file, not yet validated: an up-to-date build only hashes them."""

    config: ConfigFile
    tables: dict[str, Any]
    key_prefix: str = ""  # "atlas.ui."
    folder: str = ""  # below SOURCE, ending in "/"
    shared: bool = False  # they serve several atlases, and need not match in each
    shown_folder: str = ""  # SOURCE's name, which tells its file from the project's
    atlas_folder: str = ""  # for a file above --each's folders: the atlas's, which selects its set Default

    def has_file_rule_with(self, key: str) -> bool:
        rules = self.tables.get("files")
        return isinstance(rules, list) and any(isinstance(rule, dict) and key in rule for rule in rules)

    @property
    def label(self) -> str:
        """For messages. They go into the lock, so they hold no path of this machine."""
        return f"{self.shown_folder or self.folder}{self.config.path.name}: {self.key_prefix}"


class EachFolder(NamedTuple):
    """What is known of an atlas that --each has found."""

    source: Path  # the SOURCE in which it was found
    globs: tuple[str, ...]  # from --include and --exclude. They need not match in every folder
    files: tuple[str, ...] = ()  # the paths of its art
    warnings: tuple[AtlasWarning, ...] = ()  # about SOURCE as a whole. One of its atlases carries them


class AtlasConfig(NamedTuple):
    """What the config files and the flags say about one atlas."""

    source: Path
    settings: Settings
    rules: tuple[RuleTables, ...]
    problems: tuple[str, ...] = ()  # in SOURCE's own file: they fail this atlas, and no other
    each: EachFolder | None = None


class EachSource(NamedTuple):
    """A SOURCE in which --each has looked for atlases."""

    whole: AtlasConfig  # with the settings that its atlases start from
    notes: tuple[str, ...] = ()


class Chosen(NamedTuple):
    """An atlas with `each` still stands for all those that will be found in its SOURCE."""

    atlases: list[AtlasConfig]  # those that were asked for
    others: list[AtlasConfig]
    folder: str | None = None  # only this one of the atlases that `each` finds was asked for


class _Layer(NamedTuple):
    source: Path | None
    values: dict[str, Any]
    rules: tuple[RuleTables, ...]

    def under(self, upper: "_Layer") -> "_Layer":
        return _Layer(upper.source or self.source, self.values | upper.values, self.rules + upper.rules)


def load_atlases(source: Path | None, given: Mapping[str, Any], config: Path | None = None) -> Chosen:
    """`given` holds parsed flags or keywords."""
    path = config or config_in(Path())
    project = read_config(path) if config or os.path.isfile(path) else ConfigFile(path, {})
    top = _layer(project, project.document)
    atlases = _atlas_layers(project, top)
    picked, folder = _pick_folder(atlases or [top], source, given, project)
    if picked:
        source = None
    else:
        name = given.get("name")
        picked = _pick(atlases, source, name, project) or [top]
        folder = None if name in project.document.get("atlas", ()) and not source else name
    if source is None and any(layer.source is None for layer in picked):
        raise AtlasError(
            "no SOURCE: name the folder of art, as in `atlaspack build dev/gfx`, "
            f'or put source = "dev/gfx" in {path}'
        )
    picked_ids = set(map(id, picked))
    return Chosen(
        atlases=[_atlas(layer._replace(source=source or layer.source), given, project) for layer in picked],
        others=[
            _atlas(layer, {}, project) for layer in atlases if layer.source and id(layer) not in picked_ids
        ],
        folder=folder,
    )


def atlas_without_project(source: Path, given: Mapping[str, Any], project: Path) -> AtlasConfig:
    """As if the project's file were empty: for `init`, which is about to write it."""
    return _atlas(_Layer(source, {}, ()), given, ConfigFile(project, {}))


def atlas_below(above: AtlasConfig, given: Mapping[str, Any]) -> AtlasConfig:
    """With the file in its SOURCE laid over what it has inherited, and `given` over that."""
    values = {key: getattr(above.settings, key) for key in above.settings.given}
    project = above.rules[0].config if above.rules else ConfigFile(Path(), {})
    return _atlas(_Layer(above.source, values, above.rules), given, project)


def folder_rules(path: Path, folder: str) -> RuleTables:
    """The file of a folder below SOURCE."""
    config = read_config(path)
    misplaced = [key for key in config.document if key in OPTIONS or key in ("source", "atlas")]
    if misplaced:
        raise AtlasError(
            f"{path}: a file below SOURCE holds rules only ([[files]], [[sequences]], [markers]); "
            f"move {', '.join(misplaced)} to the project's {CONFIG_NAME}, or exclude this folder"
        )
    return RuleTables(config=config, tables=config.document, folder=folder)


def _atlas_layers(project: ConfigFile, top: _Layer) -> list[_Layer]:
    tables = project.document.get("atlas", {})
    if not isinstance(tables, dict) or not all(isinstance(table, dict) for table in tables.values()):
        raise AtlasError(f"{project.path}: atlas: expected [atlas.NAME] tables")
    shared = top._replace(rules=tuple(rules._replace(shared=bool(tables)) for rules in top.rules))
    atlases = []
    for name, table in tables.items():
        place = f"{project.path}: atlas.{name}"
        parse_each([(place, NAME, name)])
        if "name" in table or "atlas" in table:
            raise AtlasError(f"{place}: an atlas is named by its key, and holds no other atlases")
        own = _layer(project, table, f"atlas.{name}.")
        atlases.append(shared.under(own._replace(values=own.values | {"name": name})))
    # A top-level source that no table uses would have no effect, so it is an atlas of its own.
    if atlases and top.source and all(atlas.source != top.source for atlas in atlases):
        atlases.insert(0, shared)
    return atlases


def _pick_folder(
    layers: list[_Layer], source: Path | None, given: Mapping[str, Any], project: ConfigFile
) -> tuple[list[_Layer], str | None]:
    """If --name or SOURCE picks one atlas of `each`: the layers in which to look for it, and its name."""
    name = given.get("name")
    if name in project.document.get("atlas", ()):
        return [], None
    if source and not name and "each" not in given:
        if any(layer.source and same_path(layer.source, source) for layer in layers):
            return [], None
        source, name = Path(os.path.abspath(source)).parent, os.path.basename(os.path.abspath(source))
    found = [
        layer
        for layer in (layers if name else ())
        if layer.source and (source is None or same_path(layer.source, source))
        if _atlas(layer, given, project).settings.each
    ]
    return found, name


def _pick(atlases: list[_Layer], source: Path | None, name: str | None, project: ConfigFile) -> list[_Layer]:
    names = [atlas.values.get("name", DEFAULTS.name) for atlas in atlases]
    if name in names:
        return [atlases[names.index(name)]]
    if source is None:
        if name and atlases:
            hint = did_you_mean(name, names) or f"; it has {', '.join(names)}"
            raise AtlasError(f"{project.path}: there is no [atlas.{name}]{hint}")
        return atlases
    same = [atlas for atlas in atlases if same_path(atlas.source or source, source)]
    return [] if name and len(same) > 1 else same


def _atlas(layer: _Layer, given: Mapping[str, Any], project: ConfigFile) -> AtlasConfig:
    source = layer.source or Path()
    problems: tuple[str, ...] = ()
    try:
        layer = _with_file_in_source(layer, config_in(source), project)
    except AtlasError as error:
        problems = error.problems
    values = layer.values | dict(given)
    settings = Settings(**values, given=frozenset(values))
    if all(choice.name == "names" for choice in settings.formats):  # no game could find a frame by them
        settings = settings._replace(formats=DEFAULTS.formats + settings.formats)
    return AtlasConfig(source=source, settings=settings, rules=layer.rules, problems=problems)


def _with_file_in_source(layer: _Layer, path: Path, project: ConfigFile) -> _Layer:
    if not os.path.isfile(path) or same_path(path, project.path):
        return layer
    config = read_config(path)
    if "atlas" in config.document:
        raise AtlasError(f"{path}: [atlas.NAME] tables belong in the project's file; pass it as --config")
    own = _layer(config, config.document)
    if project.document.get("atlas") and "name" in layer.values:
        own.values.pop("name", None)
    folder = f"{nfc(Path(os.path.abspath(path)).parent.name)}/"
    return layer.under(own._replace(rules=tuple(one._replace(shown_folder=folder) for one in own.rules)))


def _layer(config: ConfigFile, table: dict[str, Any], key_prefix: str = "") -> _Layer:
    here = config.path.parent
    parsed = parse_keys(table, _KEYS, lambda key: f"{config.path}: {key_prefix}{key}")
    parsed |= {key: here / value for key, value in parsed.items() if isinstance(value, Path)}
    values = {key: value for key, value in parsed.items() if key in OPTIONS}
    if "formats" in values:
        values["formats"] = tuple(
            FormatChoice(name, here / file if name == "template" else file)
            for name, file in values["formats"]
        )
    tables = {key: table[key] for key in RULE_KEYS if key in table}
    rules = (RuleTables(config=config, tables=tables, key_prefix=key_prefix),) if config.document else ()
    return _Layer(parsed.get("source"), values, rules)


def same_path(one: Path, other: Path) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:
        return os.path.abspath(one) == os.path.abspath(other)
