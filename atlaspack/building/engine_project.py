"""Where an output folder lies in the project of an engine, and what that project has already."""

import os
from pathlib import Path

from atlaspack.export.base import SharedFile
from atlaspack.util.text import nfc


def path_in_project(folder: Path, project_file: str) -> str:
    """Such as "/assets/", from the nearest folder that holds the project's file. Empty if none does."""
    folder = Path(os.path.abspath(folder))
    for root in (folder, *folder.parents):
        if os.path.isfile(root / project_file):
            return nfc("/".join(["", *folder.relative_to(root).parts, ""]))
    return ""


def shared_file_path(shared: SharedFile, folder: Path, folder_in_project: str) -> Path:
    """The project's copy, wherever the user keeps it. Outside a project it lies in the folder."""
    name = shared.source.name
    if not folder_in_project:
        return folder / name
    root = Path(os.path.normpath(folder / ("../" * (folder_in_project.count("/") - 1))))
    if not os.path.isfile(usual := root / shared.folder / name):
        for parent, folders, files in os.walk(root):
            # Godot sees neither hidden folders, nor those that are ignored or are projects of their own.
            is_seen = ".gdignore" not in files and ("project.godot" not in files or Path(parent) == root)
            folders[:] = sorted(one for one in folders if is_seen and not one.startswith("."))
            if is_seen and name in files:
                return Path(parent, name)
    return usual
