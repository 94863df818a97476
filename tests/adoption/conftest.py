"""Each test builds a consumer outside the checkout, against what `build` holds."""

import shlex
import subprocess
from pathlib import Path

import pytest

pytest.register_assert_rewrite("consumers")


@pytest.fixture(scope="session")
def top():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def run(tmp_path):
    """Runs a command in the test's folder and returns its output. Strings split into words."""

    def run_command(*parts, **options):
        words = [w for p in parts for w in (shlex.split(p) if isinstance(p, str) else [p])]
        options |= {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        done = subprocess.run(words, cwd=options.pop("cwd", tmp_path), timeout=600, **options)
        if done.returncode != 0:
            pytest.fail(f"{shlex.join(map(str, words))}\n{done.stdout}", pytrace=False)
        return done.stdout

    return run_command
