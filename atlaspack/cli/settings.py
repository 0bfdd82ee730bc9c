"""From the words of a command line to settings.

Importing click is a third of an up-to-date run. So a plainly spelled `build` or `check` is read here, and
all else, help and every mistake included, is left to click. A test holds the two to the same result.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from atlaspack.config.load import Job, load_jobs
from atlaspack.config.settings import OPTIONS, flag_of, parse_settings
from atlaspack.config.values import SWITCH

_BUILD_SWITCHES = {
    "--force": "force",
    "--strict": "strict",
    "--json": "as_json",
    "-q": "quiet",
    "--quiet": "quiet",
    "-v": "verbose",
    "--verbose": "verbose",
}
_SWITCHES = {"build": _BUILD_SWITCHES, "check": {**_BUILD_SWITCHES, "--full": "full"}}


def plain_options(arguments: list[str]) -> dict[str, Any] | None:
    """The options just as click would give them, or None to leave the command line to click."""
    if not arguments or arguments[0] not in _SWITCHES:
        return None
    switches = {flag: (key, True) for flag, key in _SWITCHES[arguments[0]].items()}
    options: dict[str, Any] = dict.fromkeys(_SWITCHES[arguments[0]].values(), False)
    options |= dict.fromkeys(("source", "config", "jobs"))
    valued = {"--config": "config", "-j": "jobs", "--jobs": "jobs"}
    for key, option in OPTIONS.items():
        options[key], flag = () if option.kind.repeats else None, flag_of(key)
        if option.kind is SWITCH:
            switches |= {flag: (key, True), f"--no-{flag[2:]}": (key, False)}
        else:
            valued |= dict.fromkeys(option.flags or [flag], key)
    words = iter(arguments[1:])
    for word in words:
        flag, equals, attached = word.partition("=") if word.startswith("--") else (word, "", "")
        if word in switches:
            key, options[key] = switches[word]
        elif flag in valued and (value := attached if equals else next(words, "")):
            key = valued[flag]
            if key == "jobs" and not (len(value) < 5 and value.isdecimal() and int(value)):
                return None
            read = {"jobs": int, "config": Path}.get(key, str)(value)
            options[key] = (*options[key], read) if isinstance(options[key], tuple) else read
        elif word and not word.startswith("-") and options["source"] is None:
            options["source"] = Path(word)
        else:
            return None
    return options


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


def jobs_from(options: dict[str, Any]) -> list[Job]:
    return load_jobs(options["source"], given_settings(options), options["config"])


def _from_text(convert: Callable[[str], object], text: str) -> object:
    try:
        return convert(text)
    except ValueError:
        return text  # the setting's own check says what was expected
