#!/usr/bin/env python3
"""Set up a private environment in .venv, and run one of the project's jobs in it. Needs only Python.

python3 scripts/run.py sample              pack the sample
python3 scripts/run.py test [ARGS]         run the tests; ARGS go to pytest
python3 scripts/run.py lint                ruff, mypy and the import layers
python3 scripts/run.py benchmark [ARGS]    measure; see --help
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")


def run(*command: str, folder: Path = ROOT) -> None:
    if code := subprocess.run(command, cwd=folder, check=False).returncode:
        sys.exit(code)


def install(extra: str = "") -> None:
    """Once for each state of pyproject.toml."""
    state = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()[:12]
    stamp = ENVIRONMENT / f"installed-{state}-{extra}"
    if stamp.exists():
        return
    print(f"Setting up {ENVIRONMENT} ...", file=sys.stderr)
    if not any(ENVIRONMENT.glob("installed-*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else ".")
    # pip compiles an ordinary install. Without this, PYTHONDONTWRITEBYTECODE would double every start-up.
    run(PYTHON, "-m", "compileall", "-q", "atlaspack")
    stamp.touch()


def main(job: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script runs before anything has checked)
        sys.exit("atlaspack needs Python 3.11 or later")
    if job == "sample":
        install()
        run(PYTHON, "-m", "atlaspack", "build", "--force", *arguments, folder=ROOT / "samples")
    elif job == "test":
        install("test")
        run(PYTHON, "-m", "pytest", "-q", "-n", "auto", "--dist", "loadfile", *arguments)
    elif job == "lint":
        install("lint")
        run(PYTHON, "-m", "ruff", "check", ".")
        run(PYTHON, "-m", "ruff", "format", "--check", ".")
        for platform in ("linux", "darwin", "win32"):
            run(PYTHON, "-m", "mypy", "--platform", platform)
        run(str(PROGRAMS / "lint-imports"))
    elif job == "benchmark":
        install()
        run(PYTHON, str(ROOT / "scripts" / "benchmark"), *arguments, folder=Path.cwd())
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
