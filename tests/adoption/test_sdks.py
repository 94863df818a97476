"""The Pico SDK and ESP-IDF. Debian has neither, so pico/ and esp-idf/ stand in for their CMake."""

import os

import pytest
from consumers import TOOLCHAINS, TOP, checked_backends, linker

HERE = TOP / "tests" / "adoption"


@pytest.fixture
def backends(run, tmp_path):
    """Builds every_algorithm.c and the library, runs them, and returns the back ends in use."""

    def build_and_run(target, *options):
        compiler, _, emulator = TOOLCHAINS[target]
        name, _, flags = compiler.partition(" ")
        env = os.environ | {"CC": name, "CFLAGS": flags}
        log = run("cmake -G Ninja -B out", *options, env=env) + run("ninja -C out")
        assert "warning" not in log.lower()
        assert "-fPIC" not in run("ninja -C out -t commands")
        main = next(tmp_path.rglob("every_algorithm.c.o*"))
        run(linker(target), main, *tmp_path.rglob("libaglar.a"))
        return checked_backends(run(emulator, "./a.out"))

    return build_and_run


@pytest.mark.parametrize(("target", "backend"), [("cortex-m0", "thumb1"), ("hazard3", "rv32")])
def test_pico_sdk(backends, target, backend):
    options = f"-S {HERE}/pico -DFOLDER={TOP}"
    assert backends(target, options) == {backend}


@pytest.mark.parametrize(("target", "backend"), [("rv32imc", "rv32"), ("rv32imc-clang", "rv32")])
def test_esp_idf_component(backends, target, backend):
    options = f"-S {HERE}/esp-idf -DCOMPONENT_DIR={TOP} -DAGLAR_PROFILE=small"
    assert backends(target, options) == {backend}
