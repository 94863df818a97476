"""These tests import an installed aglar; `.ci/run python` installs one."""

import os
import subprocess
from pathlib import Path

import pytest

TOP = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def samples():
    return TOP / "vectors" / "files"


@pytest.fixture
def command(tmp_path):
    """Runs the aglar command in the test's folder, and returns its output."""
    program = Path(os.environ.get("AGLAR", TOP / "build" / "aglar")).resolve()

    def run(*arguments, input=b"", check=True):
        done = subprocess.run([program, *arguments], input=input, cwd=tmp_path, capture_output=True)
        assert done.returncode == 0 or not check, done.stderr
        return done.stdout if done.returncode == 0 else None

    return run
