"""A parent project's compiler flags reach the library, by whichever way they are given."""

import os
import re

import pytest
from consumers import TOP

GCC = "arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb"
CLANG = "clang-19 --target=arm-none-eabi -mcpu=cortex-m3 -ffreestanding"
BOTH = "-ffixed-r9 -mpure-code"
# AGLAR_SMALL shows whether the assembly still gets the macros.
CONFIG_H = """\
#include <stdint.h>
#define AGLAR_SMALL
typedef struct { uint32_t pins; } board;
static inline board board_new(void)
{
    return (board){
        .pins = '"',
    };
}
"""


@pytest.fixture
def cmake(run, tmp_path):
    """Configures a parent. It builds only what a test asks for, so that tests stay quick."""

    def configure(compiler, before="", after=""):
        (tmp_path / "CMakeLists.txt").write_text(f"""
            cmake_minimum_required(VERSION 3.16)
            project(parent C)
            {before}
            add_subdirectory({TOP} aglar)
            {after}
        """)
        bare_metal = "-DCMAKE_SYSTEM_NAME=Generic -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"
        name, _, flags = compiler.partition(" ")
        run("cmake -G Ninja -B out", bare_metal, env=os.environ | {"CC": name, "CFLAGS": flags})

    return configure


@pytest.fixture
def meson(run, tmp_path):
    def configure(compiler, lines=""):
        (tmp_path / "subprojects").mkdir()
        (tmp_path / "subprojects" / "aglar").symlink_to(TOP)
        (tmp_path / "meson.build").write_text(
            f"project('parent', 'c')\n{lines}\n"
            "dependency('aglar', fallback: 'aglar')\ndependency('aglar', static: true)\n"
        )
        (tmp_path / "cross.ini").write_text(
            f"[binaries]\nc = {compiler.split()}\nar = 'arm-none-eabi-ar'\n"
            "[built-in options]\nc_link_args = ['-nostdlib']\n[host_machine]\n"
            "system = 'bare-metal'\ncpu_family = 'arm'\ncpu = 'cortex-m3'\nendian = 'little'\n"
        )
        run("meson setup out --cross-file cross.ini")

    return configure


@pytest.fixture
def compiled(run, tmp_path):
    """Builds the object of a source in perm/, and returns its path and its command line."""

    def build(source):
        pattern = rf"(?m)^(\S*{source.replace('/', '[/_]')}\.o(?:bj)?): "
        target = re.search(pattern, run("ninja -C out -t targets all"))[1]
        run("ninja -C out", target)
        return tmp_path / "out" / target, run("ninja -C out -t commands -s", target)

    return build


@pytest.fixture
def restrictions(run, compiled):
    """What the assembly keeps to. The C must agree, or the two would not link."""

    def observe():
        assembly, _ = compiled("gimli/thumb2.S")
        tables, _ = compiled("thumb2/backends.c")
        uses_r9 = re.search(r"\br9\b", run("arm-none-eabi-objdump -d -Mreg-names-raw", assembly))
        assert ("aglar_gimli_" in run("arm-none-eabi-nm -u", tables)) == bool(uses_r9)
        sections = run("arm-none-eabi-readelf --wide --sections", compiled("ascon/thumb2.S")[0])
        return " ".join(["-ffixed-r9"] * (not uses_r9) + ["-mpure-code"] * (" AXy " in sections))

    return observe


@pytest.mark.parametrize(
    ("compiler", "before", "after", "expected"),
    [
        (GCC, "", "", ""),
        (f"{GCC} {BOTH} -flto", "", "", BOTH),
        (GCC, "add_compile_options(-mpure-code)", "", "-mpure-code"),
        (GCC, "add_definitions(-ffixed-r9)", "", "-ffixed-r9"),
        (GCC, f'add_compile_options("SHELL:{BOTH}")', "", BOTH),
        (GCC, "", f'set_target_properties(aglar PROPERTIES COMPILE_FLAGS "{BOTH}")', BOTH),
        (GCC, "", "target_compile_options(aglar PRIVATE -fpic -msingle-pic-base)", "-ffixed-r9"),
        (
            GCC,
            f'file(WRITE ${{CMAKE_BINARY_DIR}}/flags "{BOTH}")\nadd_library(sdk INTERFACE)\n'
            "target_compile_options(sdk INTERFACE $<$<COMPILE_LANGUAGE:C>:@flags>)",
            "target_link_libraries(aglar PRIVATE sdk)",
            BOTH,
        ),
        (CLANG, "add_definitions(-ffixed-r9 -mexecute-only)", "", BOTH),
    ],
    ids=[
        "none",
        "flags",
        "options",
        "definitions",
        "shell",
        "property",
        "pic-base",
        "response-file",
        "clang",
    ],
)
def test_cmake_restrictions(cmake, restrictions, compiler, before, after, expected):
    cmake(compiler, before, after)
    assert restrictions() == expected


@pytest.mark.parametrize("compiler", [GCC, CLANG], ids=["gcc", "clang"])
def test_meson_restrictions(meson, restrictions, compiler):
    meson(compiler, f"add_global_arguments({BOTH.split()}, language: 'c')")
    assert restrictions() == BOTH


def test_cmake_strict_alignment(run, cmake, compiled):
    cmake("aarch64-linux-gnu-gcc", "add_definitions(-mstrict-align)")
    assert "aglar_ascon_a64" in run("nm", compiled("ascon/a64.S")[0])
    assert "aglar_" not in run("nm", compiled("ascon/neon_lanes.S")[0])


@pytest.mark.parametrize("compiler", [GCC, CLANG], ids=["gcc", "clang"])
@pytest.mark.parametrize("route", ["CMAKE_C_FLAGS", "add_compile_options", "meson"])
def test_a_forced_include_may_hold_c(run, tmp_path, cmake, meson, compiled, compiler, route):
    (tmp_path / "config.h").write_text(CONFIG_H)
    if route == "meson":
        meson(compiler, f"add_global_arguments('-include', '{tmp_path}/config.h', language: 'c')")
    elif route == "CMAKE_C_FLAGS":
        cmake(compiler, 'include_directories(.)\nstring(APPEND CMAKE_C_FLAGS " -include config.h")')
    else:
        cmake(compiler, f'add_compile_options("SHELL:-include {tmp_path}/config.h")')
    assert "aglar_ascon" in run("arm-none-eabi-nm", compiled("ascon/thumb2_small.S")[0])
    assert "aglar_" not in run("arm-none-eabi-nm", compiled("gimli/thumb1.S")[0])
    assert " -ffreestanding" in compiled("speedy/keys.c")[1].replace(CLANG.split(" ", 1)[1], "")


def test_meson_gives_bare_metal_no_position_independence(meson, compiled):
    meson(GCC)
    assert not re.search("-fPIC|-fno-plt", compiled("speedy/keys.c")[1])
