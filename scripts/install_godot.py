"""Unpack Debian's build of Godot 4 into the user's cache folder, for `run.py godot`.

Only Debian unstable has Godot 4. It is unpacked with its own libraries, so the system is not changed.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "atlaspack-ci"
HOME = CACHE / "godot"
LAUNCHER = HOME / "bin" / "godot"
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


def run(*command: str | Path) -> None:
    if code := subprocess.run(command, stdout=sys.stderr, check=False).returncode:
        sys.exit(code)


def download(scratch: Path) -> list[Path]:
    """Godot and all that it depends on, since apt is told that nothing is installed."""
    for folder in ("parts", "lists/partial", "cache/archives/partial"):
        (scratch / folder).mkdir(parents=True)
    (scratch / "status").touch()
    (scratch / "sources.list").write_text(
        f"deb [signed-by={KEYRING}] http://deb.debian.org/debian sid main\n"
    )
    places = {
        "Etc::sourcelist": "sources.list",
        "Etc::sourceparts": "parts",
        "State::lists": "lists",
        "State::status": "status",
        "Cache": "cache",
    }
    apt = ["apt-get", "-qq", *(f"-oDir::{key}={scratch / name}" for key, name in places.items())]
    run(*apt, "update")
    run(*apt, "install", "--download-only", "--no-install-recommends", "godot")
    return sorted(scratch.glob("cache/archives/*.deb"))


def install() -> None:
    if not (shutil.which("apt-get") and KEYRING.exists()):
        sys.exit("This needs apt-get and debian-archive-keyring. Or put any Godot 4 on the PATH as `godot`.")
    print(f"Setting up {HOME} ...", file=sys.stderr)
    shutil.rmtree(HOME / "root", ignore_errors=True)
    LAUNCHER.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.chmod(scratch, 0o755)  # under root, apt downloads as a user of its own
        for package in download(Path(scratch)):
            run("dpkg-deb", "-x", package, HOME / "root")
    (loader,) = HOME.glob("root/usr/lib/*/ld-linux-*")
    libraries = f"{loader.parent}:{loader.parent / 'pulseaudio'}"
    command: list[str | Path] = [loader, "--library-path", libraries, HOME / "root/usr/bin/godot"]
    run(*command, "--version")  # unstable may be between two versions of a library
    LAUNCHER.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
    LAUNCHER.chmod(0o755)


def godot_folder() -> Path:
    """For the PATH. The launcher is written last, so an install that was cut short is done again."""
    if not os.access(LAUNCHER, os.X_OK):
        install()
    return LAUNCHER.parent


if __name__ == "__main__":
    godot_folder()
