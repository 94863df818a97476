"""No x86 object, even an empty one, costs a program its non-executable stack or CET marking."""

import elf
import pytest
from elf import tool

CET = "x86 feature: IBT, SHSTK"


def object_is_marked(path):
    return elf.has_note(path, CET) and elf.object_needs_no_executable_stack(path)


def program_is_marked(folder, *inputs):
    """Debian's start-up files have no CET marking themselves, so the program goes without them."""
    program = folder / "program"
    tool("gcc -nostartfiles -Wl,--entry=aglar_gimli,--no-warn-execstack -o", program, *inputs)
    return elf.has_note(program, CET) and elf.program_needs_no_executable_stack(program)


@pytest.mark.parametrize("build", ["build-clang", "build-small"])
def test_library(build, tmp_path):
    assert not [path for path in elf.library_objects(build) if not object_is_marked(path)]
    archive = f"{build}/lib/libaglar.a"
    assert program_is_marked(tmp_path, "-Wl,--whole-archive", archive, "-Wl,--no-whole-archive")


@pytest.mark.parametrize("compiler", ["gcc", "clang-19", "gcc -m32", "clang-19 -m32"])
def test_assembly_for_any_cpu(compiler, tmp_path):
    """A tree with its own build may assemble every file."""
    assert elf.ASSEMBLY
    for source in elf.ASSEMBLY:
        tool(f"{compiler} -fcf-protection=full -I. -c", source, "-o", tmp_path / "one.o")
        assert object_is_marked(tmp_path / "one.o"), source


@pytest.mark.parametrize("flags", ["-fcf-protection=none", "-fcf-protection=full -Wa,--execstack"])
def test_checks_notice_an_object_without_a_mark(flags, tmp_path):
    planted = tmp_path / "planted.o"
    tool(f"gcc {flags} -xc -c /dev/null -o", planted)
    assert not object_is_marked(planted)
    assert not program_is_marked(tmp_path, planted, "build-small/lib/libaglar.a")
