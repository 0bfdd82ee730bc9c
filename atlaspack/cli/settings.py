"""From the options of a command to a project, and to how it is run."""

from collections.abc import Callable
from typing import Any

from atlaspack.building.project.atlases import Project, load_project
from atlaspack.building.project.parallel import default_workers
from atlaspack.building.records import RunOptions
from atlaspack.config.settings import OPTIONS, parse_settings
from atlaspack.util.progress import SILENT, Progress


def given_settings(options: dict[str, Any]) -> dict[str, Any]:
    """The parsed values of the settings that were given as flags."""
    values = {}
    for key, option in OPTIONS.items():
        text = options[key]
        if isinstance(text, str):
            values[key] = _from_text(option.kind.from_text, text)
        elif isinstance(text, bool):
            values[key] = text
        elif text:
            values[key] = [_from_text(option.kind.from_text, item) for item in text]
    return parse_settings(values, "{flag}")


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


def _from_text(convert: Callable[[str], object], text: str) -> object:
    try:
        return convert(text)
    except ValueError:
        return text  # the setting's own check says what was expected
