"""Each x86 back end holds only instructions of the features that the library asks the CPU for.

A compiler may use more than it was told to, so each object is disassembled, and then assembled
for a CPU with just those features.
"""

import re
import subprocess

import elf
import pytest

VECTORS = ["SSSE3", "AVX", "AVX2"]
# By the word in a source's name. tests/library/test_x86.c shows that each feature is asked for.
FEATURES = {
    "avx512": [*VECTORS, "AVX512F", "AVX512VL", "AVX512BW", "AVX512DQ"],
    "avx2": VECTORS,
    "ssse3": ["SSSE3"],
    "bmi2": ["BMI", "BMI2"],
}


def refused(path, features):
    """The object's instructions that need another feature."""
    listing = elf.tool("objdump -d --no-show-raw-insn --no-addresses", path)
    lines = set(re.findall(r"(?m)^\t([^<\n]*)$", listing))
    # Padding, and hints that any CPU takes. TZCNT is also how compilers write BSF.
    source = "".join(f"{line}\n" for line in lines if not re.search("nop|endbr|tzcnt", line))
    cpu = "+".join(["generic64", "xsave", *features, "nopopcnt"]).lower()
    command = "as", f"-march={cpu}", "-o", "/dev/null"
    errors = subprocess.run(command, input=source, text=True, capture_output=True, check=False)
    return set(re.findall("Error: (.*)", errors.stderr))


@pytest.mark.parametrize("build", ["build", "build-clang", "build-small"])
def test_library(build):
    for path in elf.library_objects(build):
        features = next((FEATURES[word] for word in FEATURES if word in path.name), [])
        assert not refused(path, features), path.name


@pytest.mark.parametrize(
    ("instruction", "backend"),
    [
        ("vpermb %zmm0, %zmm1, %zmm2", "avx512"),
        ("vfmadd132ps %ymm0, %ymm1, %ymm2", "avx2"),
        ("andn %eax, %ebx, %ecx", "avx2"),
        ("pextrd $1, %xmm0, %eax", "ssse3"),
        ("movbe (%rdi), %eax", "bmi2"),
    ],
)
def test_check_notices_another_feature(instruction, backend, tmp_path):
    planted = tmp_path / "planted.o"
    subprocess.run(["as", "-o", planted], input=f"{instruction}\n", text=True, check=True)
    assert refused(planted, FEATURES[backend])
