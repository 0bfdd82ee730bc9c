"""From the options of a command to a project, and to how it is run."""

from typing import Any

from atlaspack.building.project.atlases import Project, load_project
from atlaspack.building.project.parallel import default_workers
from atlaspack.building.records import RunOptions
from atlaspack.config.kinds import Kind, parse_keys
from atlaspack.config.settings import KINDS, flag_of
from atlaspack.util.progress import SILENT, Progress


def given_settings(options: dict[str, Any]) -> dict[str, Any]:
    """The parsed values of the settings that were given as flags."""
    values = {key: _from_text(KINDS[key], options[key]) for key in KINDS if options[key] is not None}
    return parse_keys(values, KINDS, flag_of)


def project_from(options: dict[str, Any]) -> Project:
    return load_project(options["source"], given_settings(options), options["config"])


def run_options_from(options: dict[str, Any], progress: Progress = SILENT) -> RunOptions:
    """Not every command has every flag."""
    return RunOptions(
        workers=options["jobs"] or default_workers(),
        force=options.get("force", False),
        full=options.get("full", False),
        strict=options.get("strict", False),
        tracked=options.get("tracked", False),
        progress=progress,
    )


def _from_text(kind: Kind, text: str | bool | list[str]) -> object:
    if isinstance(text, list):
        values = [_from_text(kind, item) for item in text]
        return values if len(values) > 1 else values[0]  # so that an error does not count a flag given once
    try:
        return text if isinstance(text, bool) else kind.from_text(text)
    except ValueError:
        return text  # it may be a word, or else the setting's own check says what was expected
