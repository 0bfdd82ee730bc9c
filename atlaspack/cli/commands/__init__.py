"""The table of commands. A module is imported when its command runs, so `build` does not load the others."""

from importlib import import_module

from atlaspack.cli.options import Command

MODULES = {
    "build": "building",
    "check": "building",
    "diff": "diff",
    "list": "listing",
    "init": "init",
    "preview": "preview",
    "watch": "watch",
    "unpack": "unpack",
    "runtime": "shipped_files",
    "schema": "shipped_files",
}


def command_named(name: str) -> Command:
    """It is the module's constant of that name."""
    command: Command = getattr(import_module(f"{__name__}.{MODULES[name]}"), name.upper())
    return command
