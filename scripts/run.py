#!/usr/bin/env python3
"""Set up a private environment in .venv, and run one of the project's tasks in it. Needs only Python.

python3 scripts/run.py sample              pack the sample
python3 scripts/run.py test [ARGS]         run the tests; ARGS go to pytest
python3 scripts/run.py oldest [ARGS]       run the tests on the oldest libraries that pyproject.toml allows
python3 scripts/run.py wine [ARGS]         run the tests on Windows Python, under wine
python3 scripts/run.py engines [ARGS]      install the engines and compilers, and run the slow tests too
python3 scripts/run.py godot [ARGS]        run the tests in Godot 4, which is fetched if it is not on the PATH
python3 scripts/run.py lint                ruff, mypy and the import layers
python3 scripts/run.py benchmark [ARGS]    measure; see --help
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from install_godot import CACHE, godot_folder

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
RAM_DISK = "/dev/shm"


def run(*command: str, folder: Path = ROOT) -> None:
    if code := subprocess.run(command, cwd=folder, check=False).returncode:
        sys.exit(code)


def project_hash() -> str:
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()[:12]


def install(extra: str = "") -> None:
    """Installs the project, unless that was done since pyproject.toml last changed."""
    stamp = ENVIRONMENT / f"installed-{project_hash()}-{extra}"
    if stamp.exists():
        return
    print(f"Setting up {ENVIRONMENT} ...", file=sys.stderr)
    if not any(ENVIRONMENT.glob("installed-*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else ".")
    # pip compiles an ordinary install. Without this, PYTHONDONTWRITEBYTECODE would double every start-up.
    run(PYTHON, "-m", "compileall", "-q", "atlaspack")
    stamp.touch()


def install_oldest() -> Path:
    """Returns a folder that has each library of the product at its lower bound in pyproject.toml."""
    import tomllib  # not at the top, so that a Python that is too old gets the message in main

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    requirements = list(project["dependencies"])
    for extra, libraries in project["optional-dependencies"].items():
        if extra not in ("all", "test", "benchmark", "lint"):
            requirements += libraries
    pins = [re.sub("[>~]=", "==", requirement, count=1) for requirement in requirements]
    if unbounded := [pin for pin in pins if "==" not in pin]:
        sys.exit(f"pyproject.toml gives no lower bound for {', '.join(unbounded)}")
    print("The oldest libraries:", *pins, file=sys.stderr)
    folder = ENVIRONMENT / f"oldest-{project_hash()}"
    if not (folder / "installed").exists():
        run(PYTHON, "-m", "pip", "install", "--quiet", "--upgrade", "--target", str(folder), *pins)
        (folder / "installed").touch()
    return folder


def has_ram_disk() -> bool:
    """A container's is often small, or refuses to run the programs that the tests compile."""
    if sys.platform != "linux" or not os.access(RAM_DISK, os.W_OK):
        return False
    return shutil.disk_usage(RAM_DISK).free > 1 << 30 and not os.statvfs(RAM_DISK).f_flag & os.ST_NOEXEC


def run_tests(*arguments: str) -> None:
    """Thousands of builds each wait for the disk, so a run without --slow keeps its files in memory.

    They are gone afterwards. To look at those of a failed test, give --basetemp.
    """
    pytest = PYTHON, "-m", "pytest", "-q", "-n", "auto", "--dist", "loadfile"
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or every process with numpy starts threads that spin
    if "--slow" in arguments or not has_ram_disk():
        run(*pytest, *arguments)
    else:
        with tempfile.TemporaryDirectory(prefix="atlaspack-", dir=RAM_DISK) as folder:
            run(*pytest, f"--basetemp={folder}", *arguments)


def main(task: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script runs before anything has checked)
        sys.exit("atlaspack needs Python 3.11 or later")
    if task == "sample":
        install()
        run(PYTHON, "-m", "atlaspack", "build", "--force", *arguments, folder=ROOT / "samples")
    elif task == "test":
        install("test")
        run_tests(*arguments)
    elif task == "oldest":
        install("test")
        os.environ["PYTHONPATH"] = str(install_oldest())  # searched before the environment's own libraries
        run_tests(*arguments)
    elif task == "wine":
        install()
        run(PYTHON, str(ROOT / "scripts" / "wine"), *arguments)
    elif task == "engines":
        os.environ["PATH"] += f"{os.pathsep}{CACHE / 'dotnet/lib/dotnet'}"
        run("bash", "scripts/install_engines.sh", str(CACHE / "dotnet"))
        main("test", "--slow", "--no-skips", *arguments)
    elif task == "godot":
        if not shutil.which("godot"):
            os.environ["PATH"] += f"{os.pathsep}{godot_folder()}"
        main("test", "-m", "godot", "--no-skips", *arguments)
    elif task == "lint":
        install("lint")
        run(PYTHON, "-m", "ruff", "check", ".")
        run(PYTHON, "-m", "ruff", "format", "--check", ".")
        for platform in ("linux", "darwin", "win32"):
            run(PYTHON, "-m", "mypy", "--platform", platform)
        run(str(PROGRAMS / "lint-imports"))
    elif task == "benchmark":
        install("benchmark")
        run(PYTHON, str(ROOT / "scripts" / "benchmark"), *arguments, folder=Path.cwd())
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
