"""The commands that are measured. In each, {source} and {out} stand for the two folders."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
OURS = "atlaspack"
PROGRAM = shutil.which("atlaspack", path=sysconfig.get_path("scripts")) or "atlaspack"
_NPM_PEERS = {"free-tex-packer-core": "0.3.9", "@assetpack/core": "1.7.0"}
_SPRIGHT_CONFIG = """
max-width 4096
max-height 4096
padding 2 0
duplicates share
output "{out}/atlas{0-}.png"
description "{out}/atlas.json"
path "{source}"
glob "**/*.png"
"""


class Contender(NamedTuple):
    name: str
    command: list[str]
    is_ours: bool = False
    follows: str | None = None  # runs on what that contender has just written, not on an empty folder
    is_slow: bool = False  # runs in fewer rounds
    stdin: str = ""


def bare_commands(name: str, program: str, flags: list[str]) -> list[Contender]:
    build, check = ([program, verb, "{source}", "-o", "{out}", *flags] for verb in ("build", "check"))
    return [
        Contender(name, build, is_ours=True),
        Contender(f"{name}, up to date", build, follows=name),
        Contender(f"{name} check", check, follows=name),
    ]


def own_contenders(flags: list[str]) -> list[Contender]:
    bare = bare_commands(OURS, PROGRAM, flags)
    quick = ("--alpha clear", "--effort fast", "--pieces 8")
    slow = ("--texture bc7", "--alpha clear --effort best")
    return bare + [
        Contender(f"{OURS} {more}", [*bare[0].command, *more.split()], is_ours=True, is_slow=more in slow)
        for more in quick + slow
    ]


def program_at(commit: str, work: Path) -> str:
    """atlaspack at another commit of this clone, installed into the work folder the first time."""
    environment = work / f"commit-{commit}"
    programs = environment / ("Scripts" if os.name == "nt" else "bin")
    if not shutil.which("atlaspack", path=programs):
        archive = work / "commit.zip"
        subprocess.run(["git", "-C", HERE.parent.parent, "archive", "-o", archive, commit], check=True)
        venv.create(environment, with_pip=True)
        subprocess.run([programs / "python", "-m", "pip", "install", "--quiet", archive], check=True)
    return str(programs / "atlaspack")


def baseline() -> Contender:
    return Contender("Pillow baseline", [sys.executable, str(HERE / "baseline.py"), "{source}", "{out}"])


def spright(program: str) -> Contender:
    return Contender("spright", [program, "--input", "stdin"], stdin=_SPRIGHT_CONFIG)


def texpacker(program: str) -> Contender:
    """Its padding lies on every side of a frame, so 1 leaves 2 px between two."""
    outputs = ["--atlas={out}/atlas.png", "--xml={out}/atlas.xml"]
    settings = ["--trim-sprite", "--padding=1", "--atlas-size=4096", "--multi-atlas"]
    return Contender("texpacker", [program, "{source}", *outputs, *settings])


def registry_peers(work: Path) -> list[Contender]:
    """Installed into the work folder the first time."""
    python_packages, node_packages = work / "python-peers", work / "node-peers"
    if not python_packages.exists():
        install = [
            "pip",
            "install",
            "--quiet",
            "--no-deps",
            "--target",
            python_packages,
            "PyTexturePacker==1.2.1",
        ]
        subprocess.run([sys.executable, "-m", *install], check=True)
    script = [sys.executable, str(HERE / "peer_python.py"), str(python_packages)]
    peers = [Contender("PyTexturePacker 1.2.1", [*script, "{source}", "{out}"], is_slow=True)]
    npm = shutil.which("npm")
    if not npm:
        print(f"Without npm, {' and '.join(_NPM_PEERS)} are left out.", file=sys.stderr)
        return peers
    if not (node_packages / "node_modules/.package-lock.json").exists():
        versions = [f"{name}@{version}" for name, version in _NPM_PEERS.items()]
        subprocess.run([npm, "install", "--silent", "--prefix", node_packages, *versions], check=True)
    script = ["node", str(HERE / "peer_node.mjs"), str(node_packages)]
    return peers + [
        Contender(f"{name} {version}", [*script, name, "{source}", "{out}"], is_slow=True)
        for name, version in _NPM_PEERS.items()
    ]
