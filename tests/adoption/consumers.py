"""Toolchains that build a consumer, and the check of what every_algorithm.c prints."""

from pathlib import Path

import oracle

TOP = Path(__file__).resolve().parents[2]
EVERY_ALGORITHM = TOP / "tests" / "adoption" / "every_algorithm.c"

# qemu-arm serves only an A-profile C library, and that core runs M-profile code too.
SEMIHOSTED = "-mcpu=cortex-a7 --specs=rdimon.specs -Wl,--no-warn-mismatch"

# On RISC-V, picolibc prints by semihosting. Debian builds it without Zbb, which links all the same.
PICOLIBC = "/usr/lib/picolibc/riscv64-unknown-elf"
RV32_GCC = "riscv64-unknown-elf-gcc --specs=picolibc.specs"
# The linker of binutils 2.40 crashes on clang's DWARF 5.
RV32_CLANG = (
    f"clang-19 --target=riscv32-unknown-elf -isystem {PICOLIBC}/include -fdebug-default-version=4"
)
HAZARD3 = "rv32imac_zicsr_zifencei_zba_zbb_zbs_zbkb"  # the RP2350
RV32_MEMORY = (
    "-Wl,--defsym=__flash=0x80000000,--defsym=__flash_size=0x200000,"
    "--defsym=__ram=0x80200000,--defsym=__stack_size=0x4000"
)
RV32_LINK = f"--crt0=semihost --oslib=semihost {RV32_MEMORY}"
RV32_QEMU = (
    "qemu-system-riscv32 -M virt -cpu rv32,zbkb=true -bios none -semihosting"
    " -display none -monitor none -serial none -kernel"
)

# A compiler, what it needs to link, and what runs the result.
TOOLCHAINS = {
    "x86-64": ("gcc", "", ""),
    "x86-64-clang": ("clang-19", "", ""),
    "aarch64": ("aarch64-linux-gnu-gcc", "-static", "qemu-aarch64"),
    "aarch64-clang": ("clang-19 --target=aarch64-linux-gnu", "-static", "qemu-aarch64"),
    "armv7-a": ("arm-linux-gnueabihf-gcc", "-static", "qemu-arm"),
    "cortex-m3": ("arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb", SEMIHOSTED, "qemu-arm"),
    "cortex-m0": ("arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb", SEMIHOSTED, "qemu-arm"),
    "avr": ("avr-gcc -mmcu=atmega2560", "", "simavr -m atmega2560 -f 16000000"),
    "rv32imc": (f"{RV32_GCC} -march=rv32imc -mabi=ilp32", RV32_LINK, RV32_QEMU),
    "rv32ec": (f"{RV32_GCC} -march=rv32ec -mabi=ilp32e", RV32_LINK, RV32_QEMU),
    "hazard3": (f"{RV32_GCC} -march={HAZARD3} -mabi=ilp32", RV32_LINK, RV32_QEMU),
    "hazard3-clang": (f"{RV32_CLANG} -march={HAZARD3}", RV32_LINK, RV32_QEMU),
    "rv32imc-clang": (f"{RV32_CLANG} -march=rv32imc", RV32_LINK, RV32_QEMU),
}
# Where the compiler's own flags would find no C library.
LINKERS = {
    **dict.fromkeys(["hazard3", "hazard3-clang", "rv32imc-clang"], TOOLCHAINS["rv32imc"][0]),
    **dict.fromkeys(["cortex-m0", "cortex-m3"], "arm-none-eabi-gcc"),
}


def linker(target):
    """The start of a command that links for the target, and compiles any C that it is given."""
    compiler, link, _ = TOOLCHAINS[target]
    return f"{LINKERS.get(target, compiler)} {link}"


def checked_backends(output):
    """Compares every result with the model's, and returns the back ends that gave them."""
    counting = bytes(range(100))
    expected = {
        name: aead.encrypt(
            counting[2:][: aead.key_size], counting[1:][: aead.nonce_size], counting[:70], counting
        )
        for name, aead in oracle.AEADS.items()
    } | {name: hash.digest(counting, hash.size) for name, hash in oracle.HASHES.items()}
    rows = [line.split() for line in output.splitlines()]
    assert {name: bytes.fromhex(result) for name, _, result in rows} == expected
    return {backend for _, backend, _ in rows}
