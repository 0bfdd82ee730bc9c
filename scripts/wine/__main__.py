"""Run the tests on Windows Python under wine. The arguments go to pytest.

This needs micromamba, and Debian's wine, wine64 and binutils-mingw-w64-x86-64. The first run downloads
Python and the libraries into the user's cache folder.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "atlaspack-ci" / "wine"
PYTHON_VERSION = "3.12"
PYTHON_HOME = CACHE / f"python-{PYTHON_VERSION}"
SITE_PACKAGES = PYTHON_HOME / "Lib" / "site-packages"
LINKER = "x86_64-w64-mingw32-ld"

# These tests start Linux programs, which Windows Python cannot drive. Those in a browser skip themselves.
LEFT_OUT = {
    "tests/engines": "needs Chromium, LÖVE and a C compiler for Windows",
    "tests/runtimes": "needs C and C# compilers for Windows",
}


def run(*command: str | Path, **variables: str) -> None:
    if code := subprocess.run(command, env=os.environ | variables, check=False).returncode:
        sys.exit(code)


def windows_path(path: Path) -> str:
    """Wine shows the whole Linux file system as drive Z."""
    return "Z:" + str(path).replace("/", "\\")


def install_python() -> None:
    stamp = PYTHON_HOME / "installed"
    if stamp.exists():
        return
    print(f"Setting up {PYTHON_HOME} ...", file=sys.stderr)
    package = ["--platform", "win-64", "-c", "conda-forge", f"python={PYTHON_VERSION}"]
    run("micromamba", "create", "-y", "-q", "-p", PYTHON_HOME, *package, CONDA_OVERRIDE_WIN="10")
    # Libraries written in Rust take random bytes from a DLL that wine 8 lacks. Forward them to one it has.
    exports = PYTHON_HOME / "bcryptprimitives.def"
    exports.write_text("LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    run(LINKER, "--shared", "--entry", "0", "-o", exports.with_suffix(".dll"), exports)
    stamp.touch()


def install_libraries() -> Path:
    """Returns a folder with the Windows builds of what atlaspack and its tests need."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [libraries for name, libraries in project["optional-dependencies"].items() if name != "lint"]
    optional = [library for extra in extras for library in extra if not library.startswith("atlaspack[")]
    # pytest needs colorama on Windows, but pip picks such dependencies for the system it runs on.
    wanted = [*project["dependencies"], *optional, "colorama"]
    folder = CACHE / f"libraries-{hashlib.sha256(repr([PYTHON_VERSION, wanted]).encode()).hexdigest()[:12]}"
    if folder.exists():
        return folder
    print(f"Setting up {folder} ...", file=sys.stderr)
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    windows = ["--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary=:all:"]
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        # pip takes only wheels for another system, and rectpack publishes none.
        run(*pip, "wheel", "--no-deps", "--wheel-dir", scratch, "rectpack")
        target = Path(scratch, "libraries")
        run(*pip, "install", "--no-compile", "--target", target, "--find-links", scratch, *windows, *wanted)
        target.rename(folder)
    return folder


def main(arguments: list[str]) -> None:
    if missing := [tool for tool in ("micromamba", "wine", LINKER) if not shutil.which(tool)]:
        sys.exit(f"Not on the PATH: {', '.join(missing)}\n\n{__doc__}")
    install_python()
    folders = [ROOT, HERE / "site", install_libraries()]
    (SITE_PACKAGES / "atlaspack.pth").write_text("".join(f"{windows_path(folder)}\n" for folder in folders))

    for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "DISPLAY"):
        os.environ.pop(name, None)
    os.environ.update(
        WINEPREFIX=str(CACHE / "prefix"),
        WINEDEBUG="-all",
        # Do not offer to install Mono and Gecko, and let a crash end the process, not open a debugger.
        # Use Python's C library, since wine's does not lock files.
        WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
        WINEPATH=windows_path(PYTHON_HOME / "Library" / "bin"),
        LC_ALL="C.UTF-8",  # for file names that are not ASCII
    )
    run("wine", "winecfg", "-v", "win10")

    for path, reason in LEFT_OUT.items():
        print(f"Left out, unless you name it: {path} {reason}", file=sys.stderr)
    os.chdir(ROOT)
    pytest = ["-m", "pytest", "-q", "-p", "skip_links", *(f"--ignore={path}" for path in LEFT_OUT)]
    # Python under wine fails to start if one of its standard streams is a plain file, so give it pipes.
    with subprocess.Popen(
        ["wine", PYTHON_HOME / "python.exe", *pytest, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as tests:
        while output := tests.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    sys.exit(tests.returncode)


if __name__ == "__main__":
    main(sys.argv[1:])
