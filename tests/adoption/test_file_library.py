"""aglar-file, by each route: examples/decrypt_file.c builds as C and as C++, and opens files."""

import os
import shutil

import pytest
from consumers import TOP

SAMPLES = TOP / "vectors" / "files"
TEXT = "Speak, friend, and enter.\n"


@pytest.fixture
def opens(run, tmp_path):
    """Checks programs on an armored file for a recipient, which takes OpenSSL."""
    for name in "decrypt.c", "decrypt.cc":
        shutil.copy(TOP / "examples" / "decrypt_file.c", tmp_path / name)
    encrypt = TOP / "build" / "aglar", "encrypt --armor -o sealed -r", SAMPLES / "recipient.txt"
    run(*encrypt, input=TEXT)

    def check(*programs, shared, env=None):
        for program in programs:
            assert run(program, SAMPLES / "identity.txt", "sealed", env=env) == TEXT
            needed = run("readelf -d", program)
            assert ("[libaglar-file.so.1]" in needed) == ("libaglar" in needed) == shared

    return check


@pytest.fixture
def installed(run, tmp_path):
    """The environment in which the tools find an installed copy."""
    run("meson install --no-rebuild -C", TOP / "build", "--destdir", tmp_path / "root")
    prefix = tmp_path / "root" / "usr" / "local"
    for path in prefix.rglob("*.pc"):
        path.write_text(path.read_text().replace("prefix=/usr/local", f"prefix={prefix}"))
    libdir = next(prefix.rglob("libaglar-file.a")).parent
    return os.environ | {
        "PKG_CONFIG_PATH": f"{libdir}/pkgconfig",
        "CMAKE_PREFIX_PATH": str(prefix),
        "LD_LIBRARY_PATH": str(libdir),
    }


@pytest.mark.parametrize("source", ["gcc -std=c11 decrypt.c", "g++ -std=c++11 decrypt.cc"])
@pytest.mark.parametrize("static", [False, True])
def test_pkg_config(run, installed, opens, source, static):
    flags = run("pkg-config --cflags --libs aglar-file", "--static" * static, env=installed)
    run(source, "-Wall -Wextra -Wpedantic -Werror", flags, "-static" * static)
    opens("./a.out", shared=not static, env=installed)


def cmake_project(folder, lines):
    (folder / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.16)
        project(consumer C CXX)
        {lines}
        add_executable(c decrypt.c)
        add_executable(cpp decrypt.cc)
        add_executable(static decrypt.c)
        target_link_libraries(c PRIVATE aglar::file)
        target_link_libraries(cpp PRIVATE aglar::file)
        target_link_libraries(static PRIVATE aglar::file_static)
    """)


def test_cmake_find_package(run, installed, opens, tmp_path):
    cmake_project(
        tmp_path, "find_package(aglar 1.0 REQUIRED)\nfind_package(aglar-file 1.1 REQUIRED)"
    )
    run("cmake -G Ninja -B out", env=installed)
    run("cmake --build out")
    opens("out/c", "out/cpp", shared=True, env=installed)
    opens("out/static", shared=False)


def test_cmake_add_subdirectory(run, opens, tmp_path):
    cmake_project(tmp_path, f"add_subdirectory({TOP} aglar)")
    run("cmake -G Ninja -B out -DAGLAR_FILE=ON -DAGLAR_PORTABLE=ON -DAGLAR_PROFILE=small")
    assert "warning" not in run("cmake --build out")
    opens("out/c", "out/cpp", "out/static", shared=False)


MESON_PROJECT = """
project('consumer', 'c', 'cpp')
executable('c', 'decrypt.c', dependencies: dependency('aglar-file'))
executable('cpp', 'decrypt.cc', dependencies: dependency('aglar-file'))
executable('static', 'decrypt.c', dependencies: dependency('aglar-file', static: true))
"""


def test_meson_installed(run, installed, opens, tmp_path):
    (tmp_path / "meson.build").write_text(MESON_PROJECT)
    run("meson setup out", env=installed)
    run("ninja -C out")
    opens("out/c", "out/cpp", shared=True, env=installed)
    opens("out/static", shared=False)


def test_meson_subproject(run, opens, tmp_path):
    (tmp_path / "meson.build").write_text(MESON_PROJECT)
    (tmp_path / "subprojects").mkdir()
    (tmp_path / "subprojects" / "aglar").symlink_to(TOP)
    (tmp_path / "subprojects" / "aglar.wrap").write_text(
        "[wrap-file]\ndirectory = aglar\n[provide]\ndependency_names = aglar, aglar-file\n"
    )
    run("meson setup out --force-fallback-for=aglar -Daglar:portable=true -Daglar:profile=small")
    run("ninja -C out")
    opens("out/c", "out/cpp", "out/static", shared=False)
    assert run("meson introspect --installed out").strip() == "{}"
