"""The sample's Makefile and script, and the pre-commit hooks, by running them."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support import ROOT, noise, save

ENV = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


def sh(folder, *command, code=0, env=ENV):
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def samples(tmp_path):
    return shutil.copytree(ROOT / "samples", tmp_path / "samples", ignore=shutil.ignore_patterns("build"))


def test_the_committed_sample_is_up_to_date(cli):
    assert "up to date" in cli("check", "--config", ROOT / "samples/atlaspack.toml", "--strict", "--full").out


@pytest.mark.slow
@needs("make", "tar")
def test_make_rebuilds_dependents_only_when_the_atlas_changed(samples):
    assert "tar -cf" in sh(samples, "make")
    (samples / "dev/gfx/props/rock.png").touch()
    again = sh(samples, "make")
    assert "up to date" in again
    assert "tar -cf" not in again
    (samples / "dev/gfx/tiles/water.png").unlink()
    sh(samples, "make", "check", code=2)
    assert "tar -cf" in sh(samples, "make", "-j2")
    sh(samples, "make", "check")


@pytest.mark.slow
@needs("make", "cc", "sdl2-config")
def test_make_builds_the_demo(samples):
    sh(samples, "make", "build/demo")
    assert (samples / "build/demo").exists()


@pytest.mark.slow
@needs("sh")
def test_the_shell_script(samples):
    assert "is current" in sh(samples.parent, "sh", "samples/pack.sh")
    save(samples, {"dev/gfx/ui/new.png": noise(3, 3)})
    assert "was rebuilt" in sh(samples, "sh", "pack.sh")
    save(samples, {"dev/gfx/ui/new.png": "not a picture"})
    sh(samples, "sh", "pack.sh", code=2)


@pytest.mark.slow
@needs("git")
def test_the_pre_commit_hooks(tmp_path):
    """pre-commit reads the real hooks. They run this installation, so that the test needs no network."""
    sh(ROOT, sys.executable, "-m", "pre_commit", "validate-manifest", ".pre-commit-hooks.yaml")
    hooks = (ROOT / ".pre-commit-hooks.yaml").read_text().replace("language: python", "language: system")
    config = "repos:\n- repo: local\n  hooks:\n" + "".join(f"  {line}\n" for line in hooks.splitlines())
    game = save(tmp_path / "game", {".pre-commit-config.yaml": config, "atlaspack.toml": 'source = "art"'})
    save(game, {"art/a.png": noise(3, 3)})
    sh(game, "git", "init", "-q")
    sh(game, "git", "add", ".")
    env = ENV | {"PRE_COMMIT_HOME": str(tmp_path / "cache")}
    run = [sys.executable, "-m", "pre_commit", "run"]
    assert "is stale" in sh(game, *run, "atlaspack-check", code=1, env=env)
    sh(game, *run, "atlaspack-build", env=env)
    assert "untracked atlas.png" in sh(game, *run, "atlaspack-check", code=1, env=env)
    sh(game, "git", "add", ".")
    assert "Passed" in sh(game, *run, "atlaspack-check", env=env)
