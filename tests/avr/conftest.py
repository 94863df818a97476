"""The library on a simulated AVR, where int and size_t have 16 bits."""

from functools import cache

import pytest
from avr_simulator import Chip, Library

# The ATmega2560 also has three-byte return addresses.
BUILDS = {"fast": ("fast", False), "small-mega": ("small", True), "portable": ("portable", False)}


class CheckedChip(Chip):
    def call(self, function, *arguments, **options):
        result = super().call(function, *arguments, **options)
        assert not result.violations, function
        return result


@cache
def built(name):
    library = Library.build(*BUILDS[name])
    flags = "-std=c11", "-Os", "-Wall", "-Wextra", "-Werror", "-Ilib/include"
    whole = "-Wl,--whole-archive", library.archive, "-Wl,--no-whole-archive"
    return library, CheckedChip(library.program(*flags, "tests/avr/support.c", *whole), library.mcu)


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
