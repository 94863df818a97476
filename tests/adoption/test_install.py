"""meson install, pkg-config, CMake, a Meson subproject and the source tarball."""

import os
import re
import shutil
import subprocess

import pytest
from consumers import TOP

PUBLIC = TOP / "lib" / "include"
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
    headers = " ".join(f"-include aglar/{path.name}" for path in PUBLIC.glob("aglar/*.h"))
    run(compiler, "-Wall -Wextra -Wpedantic -Werror one_shot.c", headers, flags, "-static" * static)
    assert run("./a.out", env=env).startswith(GREETING)
    assert ("[libaglar.so.1]" in run("readelf -d a.out")) != static


@pytest.mark.parametrize(
    ("stem", "known"), [("aglar", "aglar_hash"), ("aglar-file", "aglar_file_open")]
)
def test_only_prefixed_names_are_global(run, prefix, stem, known):
    for library, options in (f"lib{stem}.so", "-D"), (f"lib{stem}.a", "-g"):
        listing = run("nm --defined-only --just-symbols", options, next(prefix.rglob(library)))
        assert known in listing.split()
        assert [name for name in listing.split() if not name.startswith("aglar_")] == []


def test_the_version_is_the_same_everywhere(run, prefix):
    header = (prefix / "include" / "aglar" / "base.h").read_text()
    version = re.search(r'AGLAR_VERSION "(.*)"', header)[1]
    assert f"Version: {version}\n" in next(prefix.rglob("aglar.pc")).read_text()
    assert version in run(prefix / "bin" / "aglar", "--version")


@pytest.mark.parametrize("library", ["libaglar.so", "libaglar-file.so"])
def test_abi_is_as_recorded(run, top, prefix, library):
    run(top / "packaging" / "abi.py", "--check", next(prefix.rglob(library)))


@pytest.mark.parametrize("change", ["addition", "size"])
def test_abi_record_takes_additions_and_nothing_else(top, tmp_path, change):
    whole = (top / "packaging" / "abi.txt").read_text()
    line = "#define AGLAR_MAX_KEY_SIZE 32\n"
    before = whole.replace(line, "" if change == "addition" else line.replace("32", "16"))
    record = tmp_path / "abi.txt"
    record.write_text(before)

    def abi(action):
        command = [
            top / "packaging/abi.py",
            action,
            "--record",
            record,
            top / "build/lib/libaglar.so",
        ]
        return subprocess.run(command, capture_output=True, text=True)

    checked, updated = abi("--check"), abi("--update")
    assert checked.returncode == 1
    assert "AGLAR_MAX_KEY_SIZE" in checked.stderr
    expected = (0, whole) if change == "addition" else (1, before)
    assert (updated.returncode, record.read_text()) == expected


def test_cmake(run, top, prefix, tmp_path):
    shutil.copy(top / "tests" / "adoption" / "cmake" / "CMakeLists.txt", tmp_path)
    run(f"cmake -G Ninja -B out -DCMAKE_PREFIX_PATH={prefix}")
    run("cmake --build out")
    for name in "shared", "static":
        assert run(f"out/{name}").startswith(GREETING)
        assert ("libaglar" in run(f"readelf -d out/{name}")) == (name == "shared")


@pytest.mark.parametrize(
    ("version", "wanted", "found"),
    [
        ("1.5.0", "", True),
        ("1.5.0", "1.0", True),
        ("1.5.0", "1.6", False),
        ("1.5.0", "1.5 EXACT", True),
        ("1.5.0", "1.0 EXACT", False),
        ("1.5.0", "1.0...<2", True),
        ("1.5.0", "1.6...<2", False),
        ("2.0.0", "1.0", True),
        ("2.0.0", "1.0...<2", False),
        ("2.0.0", "1.0...2", True),
        ("2.0.1", "1.0...2", False),
    ],
)
def test_find_package_versions(tmp_path, version, wanted, found):
    template = (TOP / "packaging" / "aglar-config-version.cmake.in").read_text()
    (tmp_path / "aglar-config-version.cmake").write_text(template.replace("@VERSION@", version))
    (tmp_path / "aglar-config.cmake").touch()
    (tmp_path / "find.cmake").write_text(
        f"find_package(aglar {wanted} QUIET CONFIG PATHS {tmp_path} NO_DEFAULT_PATH)\n"
        'message("found ${aglar_FOUND}")'
    )
    done = subprocess.run(["cmake", "-P", tmp_path / "find.cmake"], capture_output=True, text=True)
    assert done.stderr == f"found {found:d}\n"


def test_subproject_from_git(run, top, tmp_path):
    shutil.copy(top / "tests" / "adoption" / "subproject" / "meson.build", tmp_path)
    shutil.copy(top / "examples" / "one_shot.c", tmp_path)
    (tmp_path / "subprojects").mkdir()
    (tmp_path / "subprojects" / "aglar.wrap").write_text(
        f"[wrap-git]\nurl = {top.as_uri()}\nrevision = HEAD\n[provide]\ndependency_names = aglar\n"
    )
    run("meson setup out --force-fallback-for=aglar -Daglar:portable=true")
    run("ninja -C out")
    assert run("out/consumer").startswith(GREETING)


def test_source_tarball_under_a_prefix(run, top, tmp_path):
    """As docs/installing.md has it."""
    run("meson dist --no-tests --allow-dirty --formats gztar -C", top / "build")
    run("tar -x --strip-components=1 -f", *(top / "build" / "meson-dist").glob("*.tar.gz"))
    prefix = tmp_path / "local"
    run(f"meson setup build --prefix={prefix} --libdir=lib -Dwerror=true")
    run("meson install -C build")
    assert run(prefix / "bin/aglar", "hash LICENSE") == run(top / "build/aglar", "hash LICENSE")
    installed = (tmp_path / "build" / "meson-logs" / "install-log.txt").read_text().splitlines()
    assert [line for line in installed if not line.startswith(("#", str(prefix)))] == []

    env = os.environ | {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig"}
    flags = run("pkg-config --cflags --libs aglar", env=env)
    run("cc examples/one_shot.c", flags, f"-Wl,-rpath,{prefix}/lib")
    assert run("./a.out").startswith(GREETING)


def test_the_command_opens_what_the_example_writes(run, top, tmp_path):
    (tmp_path / "raw.key").write_bytes(bytes(range(32)))
    (tmp_path / "hex.key").write_text(bytes(range(32)).hex())
    for text in "", "8 bytes " * 1024, "odd" * 5000:
        run("sh -c '\"$0\" raw.key > sealed'", top / "build/examples/write_file", input=text)
        assert run(top / "build" / "aglar", "decrypt -k hex.key sealed") == text
