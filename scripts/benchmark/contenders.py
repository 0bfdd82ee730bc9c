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
BASELINE, OURS, RELEASE_1 = "Pillow baseline", "atlaspack", "atlaspack 1.0"
PROGRAM = shutil.which("atlaspack", path=sysconfig.get_path("scripts")) or "atlaspack"
_COMMIT_OF_RELEASE_1 = "a497076"
_NPM_PEERS = {"free-tex-packer-core": "0.3.9", "@assetpack/core": "1.7.0"}


class Contender(NamedTuple):
    name: str
    command: list[str]
    is_ours: bool = False
    follows: str | None = None  # runs on what that contender has just written, not on an empty folder
    is_slow: bool = False  # runs in fewer rounds


def own_contenders(flags: list[str], with_best: bool) -> list[Contender]:
    build, check = ([PROGRAM, verb, "{source}", "-o", "{out}", *flags] for verb in ("build", "check"))
    return [
        Contender(BASELINE, [sys.executable, str(HERE / "baseline.py"), "{source}", "{out}"]),
        Contender(OURS, build, is_ours=True),
        Contender(f"{OURS}, up to date", build, follows=OURS),
        Contender(f"{OURS} check", check, follows=OURS),
        Contender(f"{OURS} --effort fast", [*build, "--effort", "fast"], is_ours=True),
        *[Contender(f"{OURS} --effort best", [*build, "--effort", "best"], True, is_slow=True)] * with_best,
        Contender(f"{OURS} --pieces 8", [*build, "--pieces", "8"], is_ours=True),
        Contender(f"{OURS} --texture bc7", [*build, "--texture", "bc7"], is_ours=True, is_slow=True),
    ]


def release_1(work: Path) -> str | None:
    """Its command, installed from this clone's history into the work folder the first time."""
    environment = work / "release-1.0"
    programs = environment / ("Scripts" if os.name == "nt" else "bin")
    if not shutil.which("atlaspack", path=programs):
        archive = work / "release-1.0.zip"
        command = ["git", "-C", HERE.parent.parent, "archive", "-o", archive, _COMMIT_OF_RELEASE_1]
        if not shutil.which("git") or subprocess.run(command, check=False).returncode:
            print("Without git and the clone's history, release 1.0 is left out.", file=sys.stderr)
            return None
        venv.create(environment, with_pip=True)
        subprocess.run([programs / "python", "-m", "pip", "install", "--quiet", archive], check=True)
    return shutil.which("atlaspack", path=programs)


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
