"""The library on a simulated AVR, where int and size_t have 16 bits."""

import re
import subprocess
from functools import cache

import pytest
from avr_simulator import Chip, Library

# The ATmega2560 also has three-byte return addresses.
BUILDS = {"fast": ("fast", False), "small-mega": ("small", True), "portable": ("portable", False)}

# For room. The statuses' texts take a quarter of the RAM, and <aglar/push.h> does not fit in 64 KiB
# of flash beside the rest: push.c brings that in on the ATmega2560.
LEFT_OUT = re.compile(
    "aglar_(status_text|version|reader|writer|platform|recipient|identity|passphrase|key_recipient)"
)


class CheckedChip(Chip):
    def call(self, function, *arguments, **options):
        result = super().call(function, *arguments, **options)
        assert not result.violations, function
        return result


@cache
def built(name):
    library = Library.build(*BUILDS[name])
    flags = "-std=c11", "-Os", "-Wall", "-Wextra", "-Werror", "-Ilib/include"
    listing = subprocess.check_output(
        ["avr-nm", "-g", "--defined-only", library.archive], text=True
    )
    names = re.findall(r"\baglar_\w+$", listing, re.MULTILINE)
    roots = [f"-Wl,-u,{name}" for name in names if not LEFT_OUT.match(name)]
    sources = ["tests/avr/support.c", *(["tests/avr/push.c"] if "mega" in name else [])]
    return library, CheckedChip(
        library.program(*flags, *roots, *sources, library.archive), library.mcu
    )


def pytest_generate_tests(metafunc):
    """A test runs on every build, unless @pytest.mark.builds(...) names some."""
    if "build" in metafunc.fixturenames:
        mark = metafunc.definition.get_closest_marker("builds")
        metafunc.parametrize("build", mark.args if mark else BUILDS)


def pytest_configure(config):
    config.addinivalue_line("markers", "builds(*names): the builds to test")


@pytest.fixture
def library(build):
    return built(build)[0]


@pytest.fixture
def chip(build):
    chip = built(build)[1]
    chip.clear()
    return chip
