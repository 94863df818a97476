"""The library on a simulated AVR, where int and size_t have 16 bits."""

from functools import cache

import pytest
from avr_simulator import Library

# The ATmega2560 also has three-byte return addresses.
BUILDS = {"fast": ("fast", False), "small-mega": ("small", True), "portable": ("portable", False)}


@cache
def built(name):
    library = Library.build(*BUILDS[name])
    return library, library.link_all()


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
