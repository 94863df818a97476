"""AArch64 objects keep BTI, PAC, GCS and a non-executable stack, and they link as Mach-O."""

import elf
import pytest
from elf import TOP, tool

GCC = "aarch64-linux-gnu-gcc"
BTI = "AArch64 feature: BTI, PAC"


def is_marked(path):
    return elf.has_note(path, BTI) and elf.object_needs_no_executable_stack(path)


@pytest.mark.parametrize("compiler", [GCC, "clang-19 --target=aarch64-linux-gnu"])
def test_assembly_for_any_cpu(compiler, tmp_path):
    assert elf.ASSEMBLY
    for source in elf.ASSEMBLY:
        tool(f"{compiler} -I. -c", source, "-o", tmp_path / "one.o")
        assert is_marked(tmp_path / "one.o"), source
        assert "BTI, PAC, GCS" in tool("llvm-readelf-19 --notes", tmp_path / "one.o"), source


@pytest.mark.parametrize("flags", ["none", "standard -Wa,--execstack"])
def test_check_notices_an_object_without_a_mark(flags, tmp_path):
    tool(f"{GCC} -mbranch-protection={flags} -xc -c /dev/null -o", tmp_path / "planted.o")
    assert not is_marked(tmp_path / "planted.o")


def test_c_and_assembly_agree_on_every_mach_o_name(tmp_path):
    clang = "clang-19 --target=arm64-apple-macos11 -ffreestanding -fno-stack-protector -O1"
    for number, source in enumerate(sorted(TOP.glob("perm/**/*.[cS]"))):
        tool(f"{clang} -I. -Ilib/include -c", source, "-o", tmp_path / f"{number}.o")
    link = "ld64.lld-19 -dylib -arch arm64 -platform_version macos 11 11"
    from_elsewhere = "-U _memcpy -U _memset -U _aglar_wipe -U dyld_stub_binder"
    tool(f"{link} {from_elsewhere} -o", tmp_path / "dylib", *tmp_path.glob("*.o"))


def test_marked_library_runs_on_a_cpu_that_enforces_the_marks(tmp_path):
    """Debian's start-up files have no marking themselves, so the library goes without them."""
    library, program = tmp_path / "libaglar.so", tmp_path / "batch"
    whole = "-Wl,--whole-archive build-aarch64-bti/lib/libaglar.a -Wl,--no-whole-archive"
    tool(f"{GCC} -shared -nostartfiles {whole} -o", library)
    assert elf.has_note(library, BTI)
    assert elf.program_needs_no_executable_stack(library)
    tool(f"{GCC} -Ilib/include examples/batch.c", library, "-o", program)
    tool("qemu-aarch64 -cpu max,pauth-impdef=on -L /usr/aarch64-linux-gnu", program)
