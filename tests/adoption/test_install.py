"""meson install, pkg-config, CMake, a Meson subproject and the source tarball."""

import os
import re
import shutil

import pytest

GREETING = "21.5 degrees, digest "


@pytest.fixture
def prefix(run, top, tmp_path):
    shutil.copy(top / "examples" / "one_shot.c", tmp_path)
    run("meson install --no-rebuild -C", top / "build", "--destdir", tmp_path / "root")
    return tmp_path / "root" / "usr" / "local"


@pytest.mark.parametrize("compiler", ["gcc -std=c11", "g++ -std=c++11 -x c++"])
@pytest.mark.parametrize("static", [False, True])
def test_pkg_config(run, prefix, tmp_path, compiler, static):
    libdir = next(prefix.rglob("libaglar.a")).parent
    env = os.environ | {
        "PKG_CONFIG_LIBDIR": str(libdir / "pkgconfig"),
        "PKG_CONFIG_SYSROOT_DIR": str(tmp_path / "root"),
        "LD_LIBRARY_PATH": str(libdir),
    }
    flags = run("pkg-config --cflags --libs aglar", "--static" * static, env=env)
    headers = "-include aglar/perm.h -include aglar/stream.h"
    run(compiler, "-Wall -Wextra -Wpedantic -Werror one_shot.c", headers, flags, "-static" * static)
    assert run("./a.out", env=env).startswith(GREETING)
    assert ("[libaglar.so.1]" in run("readelf -d a.out")) != static


def test_only_prefixed_names_are_global(run, prefix):
    for library, options in ("libaglar.so", "-D"), ("libaglar.a", "-g"):
        listing = run("nm --defined-only --just-symbols", options, next(prefix.rglob(library)))
        assert "aglar_hash" in listing.split()
        assert [name for name in listing.split() if not name.startswith("aglar_")] == []


def test_the_version_is_the_same_everywhere(run, prefix):
    header = (prefix / "include" / "aglar" / "base.h").read_text()
    version = re.search(r'AGLAR_VERSION "(.*)"', header)[1]
    assert f"Version: {version}\n" in next(prefix.rglob("aglar.pc")).read_text()
    assert version in run(prefix / "bin" / "aglar", "--version")


def test_abi_is_as_recorded(run, top, prefix):
    now = run(top / "packaging" / "abi.py", next(prefix.rglob("libaglar.so")))
    assert now.splitlines() == (top / "packaging" / "abi.txt").read_text().splitlines()


def test_cmake(run, top, prefix, tmp_path):
    shutil.copy(top / "tests" / "adoption" / "cmake" / "CMakeLists.txt", tmp_path)
    run(f"cmake -G Ninja -B out -DCMAKE_PREFIX_PATH={prefix}")
    run("cmake --build out")
    for name in "shared", "static":
        assert run(f"out/{name}").startswith(GREETING)
        assert ("libaglar" in run(f"readelf -d out/{name}")) == (name == "shared")


def test_subproject_from_git(run, top, tmp_path):
    shutil.copy(top / "tests" / "adoption" / "subproject" / "meson.build", tmp_path)
    shutil.copy(top / "examples" / "one_shot.c", tmp_path)
    (tmp_path / "subprojects").mkdir()
    (tmp_path / "subprojects" / "aglar.wrap").write_text(
        f"[wrap-git]\nurl = {top.as_uri()}\nrevision = HEAD\n[provide]\ndependency_names = aglar\n"
    )
    run("meson setup out --force-fallback-for=aglar")
    run("ninja -C out")
    assert run("out/consumer").startswith(GREETING)


def test_source_tarball(run, top, tmp_path):
    run("meson dist --no-tests --allow-dirty --formats gztar -C", top / "build")
    run("tar -x --strip-components=1 -f", *(top / "build" / "meson-dist").glob("*.tar.gz"))
    run("meson setup build")
    run("meson compile -C build")
    assert run("build/aglar hash LICENSE") == run(top / "build" / "aglar", "hash LICENSE")
    run("cc -Ilib/include examples/one_shot.c build/lib/libaglar.a")
    assert run("./a.out").startswith(GREETING)


def test_the_command_opens_what_the_example_writes(run, top, tmp_path):
    (tmp_path / "raw.key").write_bytes(bytes(range(32)))
    (tmp_path / "hex.key").write_text(bytes(range(32)).hex())
    for text in "", "8 bytes " * 1024, "odd" * 5000:
        run("sh -c '\"$0\" raw.key > sealed'", top / "build/examples/write_file", input=text)
        assert run(top / "build" / "aglar", "decrypt -k hex.key sealed") == text
