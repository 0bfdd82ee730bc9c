"""A real git repository in the working folder."""

import os
import shutil
import subprocess

import pytest

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")
_OPTIONS = ("user.name=Test", "user.email=test@example.com", "protocol.file.allow=always", "core.editor=true")
_OPTIONS += ("maintenance.auto=false",)  # or each commit starts a second process


def git(*arguments, code=0):
    """With a `code` of None, it may fail."""
    command = ["git", *(word for option in _OPTIONS for word in ("-c", option)), *arguments]
    env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    done = subprocess.run(command, capture_output=True, text=True, env=env)
    assert code in (None, done.returncode), done.stdout + done.stderr
    return done.stdout + done.stderr


def start():
    git("init", "-q", "-b", "main", "--template=")


def commit():
    git("add", "-A")
    git("commit", "-q", "--allow-empty", "-m", "Change the art")
