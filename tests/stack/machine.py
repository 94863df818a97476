"""A linked program under Unicorn, with the calls of the AVR simulator's `Chip`.

Nothing is traced, so this is quick enough to run every call in every build.
"""

from typing import NamedTuple

import unicorn as uc
from avr_simulator import Buffer
from unicorn import arm64_const, arm_const, riscv_const, x86_const

PAGE = 0x1000
RETURN, RAM, RAM_SIZE = 0x3000_0000, 0x3100_0000, 0x1_0000
STACK_SIZE = 0x4000
PAINT = b"\xa5"


class Convention(NamedTuple):
    unicorn: tuple[int, int]
    registers: object  # Unicorn's constants, whose names start with `prefix`
    prefix: str
    word: int
    arguments: str
    sp: str = "SP"
    link: str = "LR"  # if empty, the return address is on the stack
    result: str = ""  # if not the first argument


def numbered(letter, count):
    return " ".join(f"{letter}{number}" for number in range(count))


def riscv(arguments):
    mode = uc.UC_ARCH_RISCV, uc.UC_MODE_RISCV32
    given = numbered("A", arguments)
    return Convention(mode, riscv_const, "UC_RISCV_REG_", 4, given, link="RA")


CONVENTIONS = {
    "ARM": Convention(
        (uc.UC_ARCH_ARM, uc.UC_MODE_THUMB), arm_const, "UC_ARM_REG_", 4, "R0 R1 R2 R3"
    ),
    "AARCH64": Convention(
        (uc.UC_ARCH_ARM64, uc.UC_MODE_ARM), arm64_const, "UC_ARM64_REG_", 8, numbered("X", 8)
    ),
    "RISCV": riscv(8),
    "RISCV E": riscv(6),
    "X86_64": Convention(
        (uc.UC_ARCH_X86, uc.UC_MODE_64),
        x86_const,
        "UC_X86_REG_",
        8,
        "RDI RSI RDX RCX R8 R9",
        sp="RSP",
        link="",
        result="RAX",
    ),
}


class Result(NamedTuple):
    returned: int
    stack: bytes  # what the call left below its caller


class Machine:
    """RAM lasts from call to call. `convention` is a key of CONVENTIONS."""

    def __init__(self, memory, symbols, convention):
        """`memory` lists addresses and their bytes. A Thumb function's symbol is odd."""
        self.symbols = symbols
        self.convention = CONVENTIONS[convention]
        self.cpu = uc.Uc(*self.convention.unicorn)
        spans = [(at & -PAGE, at + len(data)) for at, data in memory]
        for page in {RETURN, *(page for span in spans for page in range(*span, PAGE))}:
            self.cpu.mem_map(page, PAGE)
        for at, data in memory:
            self.cpu.mem_write(at, data)
        self.cpu.mem_map(RAM, RAM_SIZE)
        if convention == "ARM":  # NEON is off at reset
            self.cpu.reg_write(arm_const.UC_ARM_REG_C1_C0_2, 0xF << 20)
            self.cpu.reg_write(arm_const.UC_ARM_REG_FPEXC, 1 << 30)
        elif convention == "AARCH64":
            self.cpu.reg_write(arm64_const.UC_ARM64_REG_CPACR_EL1, 3 << 20)
        self.thumb = convention == "ARM"
        self.at_reset = self.cpu.context_save()
        self.clear()

    def clear(self):
        self.free = RAM

    def put(self, data):
        buffer = Buffer(self.free, len(data))
        self.cpu.mem_write(buffer.address, bytes(data))
        self.free += (len(data) + 16) & -16
        return buffer

    def room(self, size):
        return self.put(PAINT * size)

    def get(self, buffer):
        return bytes(self.cpu.mem_read(buffer.address, buffer.size))

    def register(self, name):
        return getattr(self.convention.registers, self.convention.prefix + name)

    def value_of(self, argument):
        if isinstance(argument, str):
            return self.symbols[argument]
        return int(self.put(argument) if isinstance(argument, bytes) else argument)

    def pack(self, *fields):
        """A C struct whose fields all take the room of a pointer."""
        return b"".join(self.value_of(f).to_bytes(self.convention.word, "little") for f in fields)

    def call(self, function, *arguments):
        """A name stands for the address of that symbol, and plain bytes are put in RAM first."""
        how = self.convention
        values, names = list(map(self.value_of, arguments)), how.arguments.split()
        stacked = ([] if how.link else [RETURN]) + values[len(names) :]
        sp = RAM + RAM_SIZE - 0x100 - (0 if how.link else how.word)
        words = self.pack(*stacked)
        self.cpu.mem_write(sp - STACK_SIZE, PAINT * STACK_SIZE + words)

        self.cpu.context_restore(self.at_reset)
        given = dict(zip(names, values, strict=False)) | {how.sp: sp}
        if how.link:
            given[how.link] = RETURN | self.thumb
        for name, value in given.items():
            self.cpu.reg_write(self.register(name), value)
        self.cpu.emu_start(self.symbols[function], RETURN)
        returned = self.cpu.reg_read(self.register(how.result or names[0])) & 0xFFFF_FFFF
        stack = self.cpu.mem_read(sp - STACK_SIZE, STACK_SIZE + len(words))
        return Result(returned - (returned >> 31 << 32), bytes(stack).lstrip(PAINT))
