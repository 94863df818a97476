"""The parts of the file format that no firmware build compiles are freestanding too."""

import subprocess
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]


def test_they_need_no_libc_and_have_no_writable_data(tmp_path):
    sources = sorted((TOP / "lib" / "files").glob("*.c"))
    flags = "-std=c11 -Os -mcpu=cortex-m3 -mthumb -ffreestanding -nostdlib -r -Wall -Werror"
    linked = tmp_path / "format.o"
    includes = f"-I{TOP}", f"-I{TOP}/lib/include"
    subprocess.check_call(["arm-none-eabi-gcc", *flags.split(), *includes, *sources, "-o", linked])
    listing = subprocess.check_output(["arm-none-eabi-nm", linked], text=True)
    symbols = [line.split()[-2:] for line in listing.splitlines()]
    needed = {name for kind, name in symbols if kind == "U"}
    assert "aglar_reader_push" in needed
    assert {name for name in needed if not name.startswith(("aglar_", "__aeabi_"))} <= {
        "memcpy",
        "memset",
    }
    assert [name for kind, name in symbols if kind in "bBdD"] == []
