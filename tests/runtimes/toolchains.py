"""Builds and runs the programs that the runtime tests need, always outside the source tree."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests import in_process

ROOT = Path(__file__).resolve().parents[2]
RUNTIMES = ROOT / "atlaspack" / "runtime"
PROGRAMS = Path(__file__).parent / "programs"
SAMPLE_SOURCE = ROOT / "samples" / "dev" / "gfx"
SDL_PACKAGES = ("libcjson", "sdl2", "SDL2_image")
LANGUAGES = {"c": ("gcc", "-std=c99"), "c++": ("g++", "-std=c++11")}
C_FLAGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-g"]
SANITIZERS = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]
ENVIRONMENT = {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "PYTHONUTF8": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
    "DOTNET_GENERATE_ASPNET_CERTIFICATE": "0",
    "DOTNET_NOLOGO": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
}


def run(command, *, stdin="", cwd=None, env=None, status=0):
    """The finished process, which must have exited with `status`."""
    done = subprocess.run(
        [str(part) for part in command],
        input=stdin,
        cwd=cwd,
        env={**os.environ, **ENVIRONMENT, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=240,
    )
    assert done.returncode == status, f"{command}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    return done


def build_atlas(source, out, *flags, status=0):
    out.mkdir(parents=True, exist_ok=True)
    done = in_process.run("build", source, "-o", out, *flags, cwd=out)
    assert done.returncode == status, done.stderr


def find_tool(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on the PATH")


def library_flags(packages):
    if not packages:
        return []
    found = subprocess.run(
        [find_tool("pkg-config"), "--cflags", "--libs", *packages], capture_output=True, text=True
    )
    if found.returncode:
        pytest.skip(f"pkg-config lacks one of {', '.join(packages)}")
    return shlex.split(found.stdout)


def compile_c(source, folder, packages=(), language="c", sanitize=True):
    """A program built with fatal warnings. The sanitizers make that take several times as long."""
    compiler, standard = LANGUAGES[language]
    program = folder / source.stem
    command = [find_tool(compiler), standard, *C_FLAGS, *SANITIZERS * sanitize, f"-I{RUNTIMES}"]
    run([*command, "-x", language, source, "-o", program, *library_flags(packages), "-lm"])
    return program


def compile_csharp(folder, program=PROGRAMS / "Player.cs"):
    """The command and environment of a player that uses the runtime as a .NET Standard DLL."""
    dotnet = Path(find_tool("dotnet")).resolve()
    env = {"DOTNET_ROOT": os.environ.get("DOTNET_ROOT") or str(dotnet.parent), "DOTNET_CLI_HOME": str(folder)}
    if not run([dotnet, "--list-sdks"], env=env).stdout.strip():
        pytest.skip("dotnet has no SDK")
    shutil.copytree(PROGRAMS / "csharp", folder, dirs_exist_ok=True)
    shutil.copy(RUNTIMES / "Atlaspack.cs", folder / "Atlaspack")
    shutil.copy(program, folder / "Player")
    run([dotnet, "build", "Player", "--disable-build-servers", "-o", "out"], cwd=folder, env=env)
    return [dotnet, folder / "out" / "Player.dll"], env
