"""The drop-in bundle, built for each processor and run."""

import re
import subprocess

import pytest
from consumers import EVERY_ALGORITHM, TOOLCHAINS, TOP, checked_backends, linker

X86 = {"c", "bmi2", "ssse3", "avx2", "avx512"}


@pytest.fixture
def bundle(run, tmp_path):
    run(TOP / "packaging" / "bundle.py", ".")
    return tmp_path


@pytest.mark.parametrize(
    ("target", "with_assembly", "backends"),
    [
        ("x86-64", False, X86),
        ("x86-64-clang", True, X86),
        ("aarch64", True, {"a64", "neon", "sha3"}),
        ("armv7-a", True, {"neon", "thumb2"}),
        ("cortex-m3", True, {"thumb2"}),
        ("cortex-m3", False, {"c"}),
        ("cortex-m0", True, {"thumb1"}),
        ("rv32imc", True, {"rv32"}),
        ("rv32imc", False, {"c"}),
        ("hazard3-clang", True, {"rv32"}),
        ("rv32ec", True, {"c"}),
    ],
)
def test_bundle_needs_no_flags(run, bundle, target, with_assembly, backends):
    compiler, _, emulator = TOOLCHAINS[target]
    if not with_assembly:
        (bundle / "aglar_asm.S").unlink()
    assert run(compiler, "-c", *bundle.glob("*.[cS]")) == ""
    assert run(linker(target), "-I.", EVERY_ALGORITHM, *bundle.glob("*.o")) == ""
    used = checked_backends(run(emulator, "./a.out"))
    assert used <= backends
    assert used != {"c"} or backends == {"c"}


def test_every_header_and_example_compiles(run, bundle):
    include = TOP / "lib" / "include"
    for header in include.rglob("*.h"):
        source = f"#include <{header.relative_to(include)}>\nint status = AGLAR_OK;\n"
        for language in "c", "c++":
            run("gcc -Wall -Wextra -Werror -fsyntax-only -I. -x", language, "-", input=source)
    examples = [path for path in TOP.glob("examples/*.c") if "aglar/file.h" not in path.read_text()]
    run("gcc -Wall -Werror -fsyntax-only -I.", *examples)


def test_sources_go_in_as_they_are(bundle):
    bundled = set()
    for name in "aglar.c", "aglar_asm.S":
        bundled.update((bundle / name).read_text().splitlines())
    sources = [path for room in ("modes", "perm") for path in (TOP / room).rglob("*.[cS]")]
    for path in [*sources, *TOP.glob("lib/*.c"), TOP / "perm" / "lanes.h"]:
        missing = set(path.read_text().splitlines()) - bundled
        assert all(line.startswith('#include "') for line in missing), path


@pytest.mark.parametrize("profile", ["", "-DAGLAR_SMALL"])
@pytest.mark.parametrize("target", TOOLCHAINS)
def test_no_two_sources_define_one_name(run, bundle, target, profile):
    """If this fails, read the top of packaging/template_names.txt."""
    assert run(TOOLCHAINS[target][0], profile, "-Wall -fsyntax-only aglar.c") == ""


def test_every_listed_name_is_in_its_template():
    _, *paragraphs = (TOP / "packaging" / "template_names.txt").read_text().split("\n\n")
    for template, *names in filter(None, map(str.split, paragraphs)):
        assert set(names) <= set(re.findall(r"\w+", (TOP / template).read_text())), template


def test_a_file_in_the_way_is_named(tmp_path):
    (tmp_path / "aglar").write_text("a program")
    done = subprocess.run([TOP / "packaging/bundle.py", tmp_path], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, f"cannot write {tmp_path}/aglar: File exists\n")
    assert [path.name for path in tmp_path.iterdir()] == ["aglar"]
