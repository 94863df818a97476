"""What the tests of aglar kat share. Import the fixtures too."""

import json
import os
import re
import types
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
OFFICIAL = Path(os.environ.get("AGLAR_KAT", ROOT / "vectors" / "official"))
CIPHER, HASH = "schwaemm256-128", "esch256"


def parse(text):
    blocks = text.strip().split("\n\n")
    return [dict(re.findall(r"(\w+) = ?(\w*)", block)) for block in blocks]


def write(records):
    return "".join("".join(f"{k} = {v}\n" for k, v in r.items()) + "\n" for r in records)


def sample(algorithm, count=4):
    """Records that the Python model computed."""
    return parse((ROOT / f"vectors/long/{algorithm}.txt").read_text())[:count]


def planted(module, changes):
    """A copy of a module with pieces of its source replaced."""
    source = Path(module.__file__).read_text()
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new + "  #" * (new == "pass"))
    copy = types.ModuleType(module.__name__)
    exec(source, vars(copy))
    return copy


def flip(digits, offset):
    data = bytearray.fromhex(digits)
    data[offset] ^= 0x10
    return data.hex().upper()


@pytest.fixture(name="needs_jansson")
def jansson_fixture(aglar):
    if aglar.facts["Jansson"] != "yes":
        assert b"lacks Jansson" in aglar("kat", "verify", input=b"{}", status=1).stderr
        pytest.skip("the command was built without Jansson")


@pytest.fixture(name="verify")
def verify_fixture(aglar):
    def run(text, *options, status=0):
        data = text if isinstance(text, bytes) else text.encode()
        result = aglar("kat", "verify", *options, input=data, status=status)
        return (result.stdout + result.stderr).decode()

    return run


@pytest.fixture(name="report")
def report_fixture(aglar):
    def run(*arguments, status=0, **options):
        result = json.loads(
            aglar("kat", "verify", "--json", *arguments, status=status, **options).stdout
        )
        assert result["ok"] == (status == 0)
        return result["files"]

    return run
