"""The ARMv7-A library is position-independent, and needs no executable stack."""

import elf
import pytest

pytestmark = pytest.mark.parametrize("build", ["build-armv7a", "build-armv7a-clang"])


def test_assembly_has_the_stack_marking(build):
    for path in elf.library_objects(build, "*.S.o"):
        assert elf.object_needs_no_executable_stack(path), path


def test_no_text_relocations(build):
    assert "TEXTREL" not in elf.tool("readelf --dynamic", f"{build}/lib/libaglar.so")
