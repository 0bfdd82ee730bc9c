"""For each sequence, the keys of a rule that selects it, and the file in which that rule would win."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.building.inputs import Inputs
from atlaspack.config.load import RuleTables, same_path
from atlaspack.config.toml_file import ConfigFile, config_in, parse_config
from atlaspack.plan.names.built_in import spelled_orientation
from atlaspack.records import SequenceKey
from atlaspack.tools.preview.editor.rule_text import Rule, takes_rules
from atlaspack.tools.preview.editor.sharing import ConfigReaders, Reader
from atlaspack.tools.preview.editor.toml_layout import KeyPath
from atlaspack.util.globs import glob_for


class Home(NamedTuple):
    """A list of [[sequences]] rules to which a rule can be added. Its file may not exist yet."""

    rules: RuleTables
    path: KeyPath  # ("sequences",), or ("atlas", NAME, "sequences")
    only_atlas: str | None = None  # under --each, the one atlas for which a shared file's rule is meant
    other_readers: tuple[Reader, ...] = ()  # the other atlases to which these rules apply

    @property
    def file(self) -> Path:
        return self.rules.config.path

    @property
    def place(self) -> tuple[Path, KeyPath]:
        return self.file, self.path

    def tables_in(self, config: ConfigFile) -> list[dict[str, Any]]:
        found: Any = config.document
        for key in self.path:
            found = found.get(key, {})
        return list(found)

    def rules_in(self, text: str) -> list[Rule]:
        tables = self.tables_in(parse_config(self.file, text))
        return [Rule((*self.path, index), table) for index, table in enumerate(tables)]

    def selectors(self, key: SequenceKey) -> dict[str, str]:
        set_name, animation, orientation = key
        # In a folder's file, a set is also looked for below that folder, unless it starts with "/".
        root = "/" if self.rules.folder else f"{glob_for(self.only_atlas)}/" if self.only_atlas else ""
        return {
            "set": root + glob_for(set_name),
            "animation": glob_for(animation),
            "orientation": _orientation_glob(orientation),
            # Another atlas may lack the sequence, and a warning would fail it under --strict.
            **({"allow": "unmatched"} if self.other_readers else {}),
        }


class Homes:
    """Chooses among the config files of one atlas."""

    def __init__(self, inputs: Inputs, readers: ConfigReaders) -> None:
        self._inputs, self._readers = inputs, readers
        self._home_at = cache(self._with_readers)

    def of(self, files: list[str]) -> Home:
        """Later and deeper rules win, so a new one goes after the last that could apply to these files."""
        rules = self._inputs.scan.rules
        applying = [n for n, tables in enumerate(rules) if all(f.startswith(tables.folder) for f in files)]
        with_rules = [n for n in applying if "sequences" in rules[n].tables or rules[n].key_prefix]
        return self._home_at(next(iter(with_rules[-1:] or applying), None))

    def _with_readers(self, index: int | None) -> Home:
        home = self._read_home(index)
        if home.rules.key_prefix:
            return home
        return home._replace(other_readers=tuple(self._readers.others(self._inputs.settings.name, home.file)))

    def _read_home(self, index: int | None) -> Home:
        """Where the chosen file cannot take the rule, SOURCE's own file does, which is read after it."""
        all_rules = self._inputs.scan.rules
        # A rule that several atlases share would also select the others' sequences of the same name.
        if index is not None and not all_rules[index].shared and os.path.isfile(all_rules[index].config.path):
            home = _home(all_rules[index])
            if takes_rules(home.rules.config.text, home.path):
                return home
        home = top_level_home(self._inputs, config_in(self._inputs.source))
        each_source = self._inputs.scan.each_source
        if each_source and same_path(each_source, self._inputs.source):
            return home._replace(only_atlas=self._inputs.settings.name)
        return home


def top_level_home(inputs: Inputs, file: Path, folder: str = "") -> Home:
    """The rules of a file outside its [atlas.NAME] tables. The scan may not have found any."""
    read = (
        rules for rules in inputs.scan.rules if not rules.key_prefix and same_path(rules.config.path, file)
    )
    return _home(next(read, RuleTables(config=ConfigFile(path=file, document={}), tables={}, folder=folder)))


def _home(rules: RuleTables) -> Home:
    path = ("atlas", rules.key_prefix[len("atlas.") : -1]) if rules.key_prefix else ()
    return Home(rules=rules, path=(*path, "sequences"))


def config_stamps(inputs: Inputs) -> list[list[str]]:
    """The name and hash of each config file that the atlas was built from, unless it is empty."""
    configs = {
        tables.config.path: tables.config.digest for tables in inputs.scan.rules if tables.config.document
    }
    return [[shown_path(path), digest] for path, digest in configs.items()]


def shown_path(path: Path) -> str:
    """The preview is sent to others, so it holds no absolute path."""
    if not path.is_absolute():
        return path.as_posix()
    if path.is_relative_to(Path.cwd()):
        return path.relative_to(Path.cwd()).as_posix()
    return f"…/{path.parent.name}/{path.name}"


def _orientation_glob(name: str) -> str:
    # A rule reads "north" as "N"; in brackets it stays as it is.
    if spelled_orientation(name) in (None, name):
        return glob_for(name)
    return f"[{name[0]}]{glob_for(name[1:])}"
