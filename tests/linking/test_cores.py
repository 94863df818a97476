"""Each Arm core in the table of docs/firmware.md gets the back end that the table says."""

import re
import subprocess
from pathlib import Path

import pytest

TOP = Path(__file__).resolve().parents[2]
ROWS = re.findall(r"(?m)^\| Cortex-(.*?) \| `(thumb.)` \|", (TOP / "docs/firmware.md").read_text())
CORES = {
    core.lower().replace("+", "plus"): backend for row, backend in ROWS for core in row.split(", ")
}
NEWER_THAN_GCC = "m52", "m85"


def test_the_table_was_read():
    assert {"m0plus", "m7", "m23", "m33", "m55", "r5"} <= CORES.keys()


@pytest.mark.parametrize("core", CORES)
def test_core(core, tmp_path):
    """All Thumb assembly is assembled, and only that back end's comes to anything."""
    source, code = tmp_path / "thumb.S", tmp_path / "thumb.o"
    source.write_text("".join(f'#include "{path}"\n' for path in TOP.glob("perm/*/thumb*.S")))
    compilers = ["clang-19 --target=arm-none-eabi"]
    compilers += [] if core in NEWER_THAN_GCC else ["arm-none-eabi-gcc"]
    for compiler in compilers:
        flags = f"-mcpu=cortex-{core}", "-mthumb", "-Werror", f"-I{TOP}"
        subprocess.run([*compiler.split(), *flags, "-c", source, "-o", code], check=True)
        symbols = subprocess.check_output(["arm-none-eabi-nm", "--defined-only", code], text=True)
        found = set(re.findall(r"(?m) aglar_(sparkle384|gimli|ascon)_(thumb.)$", symbols))
        assert found == {(name, CORES[core]) for name in ("sparkle384", "gimli", "ascon")}
