"""RV32 builds under qemu-system-riscv32, while a timer interrupts them."""

import subprocess
from pathlib import Path

import pytest
from common import TOP, run
from riscv import TARGETS, Library
from self_test_files import check_official_answers, lay_out_answers

HERE = Path(__file__).parent
BOARD = HERE / "start.S", HERE / "board.c", TOP / "examples/cortex-m/semihosting.c"
SELF_TEST = sorted((TOP / "tests" / "firmware").glob("self_test*.c"))

# A cross file, a profile, and perhaps a compiler and its flags.
ASSEMBLY = [f"{name} {p}" for name in TARGETS if name != "rv32ec" for p in ("fast", "small")]
# The known answers take longer, so they sample the builds.
SAMPLE = [
    "rv32imc fast",
    "rv32imc-zbb small",
    "rv32imc-zbkb fast",
    "rv32ec fast",
    "rv32imc small clang -fPIC",
]


def boot(build, sources, folder):
    library, image = Library.described(build), folder / "image.elf"
    run(
        "riscv64-unknown-elf-gcc",
        *library.target.link_flags,
        *("-O2", "-std=c11", "-Wall", "-Wextra", "-Werror", "-I.", "-Ilib/include"),
        *(["-DAGLAR_SMALL"] if "small" in build else []),
        *("-nostartfiles", f"-T{HERE / 'virt.ld'}", "-Wl,--gc-sections"),
        *(*BOARD, *sources, library.archive, f"-o{image}"),
    )
    # The CPU has only the extensions that the build asks for. Counting instructions lets an
    # interrupt land between any two of them.
    isa = library.target.isa.split("_")
    cpu = ",".join(f"{z}={str(z in isa).lower()}" for z in ("zba", "zbb", "zbc", "zbs", "zbkb"))
    qemu = f"qemu-system-riscv32 -M virt -cpu rv32,{cpu} -bios none -icount shift=5 -semihosting"
    command = [*f"{qemu} -display none -monitor none -serial none -kernel".split(), image]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stderr


@pytest.mark.parametrize("build", SAMPLE)
def test_known_answers(build, tmp_path):
    lay_out_answers(tmp_path)
    backend = "c" if "rv32ec" in build else "rv32"
    assert boot(build, SELF_TEST, tmp_path).endswith(f"passed on {backend} and {backend}\n")
    check_official_answers(tmp_path)


@pytest.mark.parametrize("build", ASSEMBLY)
def test_every_length_and_alignment(build, tmp_path):
    assert int(boot(build, [HERE / "every_length.c"], tmp_path)) > 30_000
