"""For each sequence, the start of a rule that selects it, and the file in which that rule would win."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from atlaspack.building.survey import Survey
from atlaspack.config.toml_file import CONFIG_NAME
from atlaspack.plan.names import spelled_orientation
from atlaspack.records import Sequence


class RuleHead(NamedTuple):
    file: str
    text: str


def rule_head(sequence: Sequence, files: list[str], survey: Survey) -> RuleHead:
    """Later and deeper rules win, so a new one goes after the last that could apply to these files."""
    applying = [t for t in survey.scan.rules if all(name.startswith(t.folder) for name in files)]
    with_rules = [tables for tables in applying if "sequences" in tables.tables or tables.key_prefix]
    home = next(iter(with_rules[-1:] or applying), None)
    table = f"atlas.{_key(survey.settings.name)}." if home and home.key_prefix else ""
    # In a folder's file, a set is also looked for below that folder, unless it starts with "/".
    root = "/" if home and home.folder else ""
    lines = [
        f"[[{table}sequences]]",
        f"set = {_quoted(root + _literal(sequence.set))}",
        f"animation = {_quoted(_literal(sequence.animation))}",
        f"orientation = {_quoted(_literal_orientation(sequence.orientation))}",
    ]
    return RuleHead(_shown(home.config.path if home else survey.source / CONFIG_NAME), "\n".join(lines))


def _literal(name: str) -> str:
    """A glob for this name. A config's text loses its outer spaces, and its backslashes become "/"."""
    return re.sub(r"[*?[]|\A\s|\s\Z", r"[\g<0>]", name).replace("\\", "?")


def _literal_orientation(name: str) -> str:
    # A rule reads "north" as "N"; in brackets it stays as it is.
    if spelled_orientation(name) in (None, name):
        return _literal(name)
    return f"[{name[0]}]{_literal(name[1:])}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z0-9_-]+", name) else _quoted(name)


def _shown(path: Path) -> str:
    """The preview is sent to others, so it holds no absolute path."""
    if not path.is_absolute():
        return path.as_posix()
    here = Path.cwd()
    return (
        path.relative_to(here).as_posix()
        if path.is_relative_to(here)
        else f"…/{path.parent.name}/{path.name}"
    )
