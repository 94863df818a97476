"""One call of an ARMv7-A function under Unicorn: its trace and its calling convention.

The interface is that of aarch64_cycles.Program, without the cycles.
"""

import hashlib
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import elf_file
import unicorn
from unicorn import arm_const as arm

BUFFER_BASE, BUFFER_SPACING = 0x4000_0000, 0x1_0000
STACK_TOP, STACK_SIZE, RETURN_ADDRESS = 0x7000_0000, 0x2_0000, 0x7000_0000
IT_STATE = 0x0600_FC00
PRESERVED = [f"R{n}" for n in range(4, 12)] + [f"D{n}" for n in range(8, 16)]


@dataclass(frozen=True)
class Run:
    buffers: list[bytes]
    trace: list[int]  # the address of each instruction
    trace_hash: str
    violations: list[str]


class Program:
    """A static executable that lies below 16 MiB."""

    def __init__(self, path: Path) -> None:
        program = elf_file.load(path, "ARM")
        self.memory = program.memory
        self.symbols = {name: symbol.value for name, symbol in program.symbols.items()}
        self.sizes = {name: symbol.size for name, symbol in program.symbols.items()}

    def _machine(self) -> Any:
        uc: Any = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_ARM)
        uc.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_A15)
        uc.reg_write(arm.UC_ARM_REG_C1_C0_2, 0xF << 20)  # allow NEON
        uc.reg_write(arm.UC_ARM_REG_FPEXC, 1 << 30)  # and switch it on
        uc.mem_map(0, 1 << 24)
        uc.mem_map(STACK_TOP - STACK_SIZE, STACK_SIZE + 0x1000)
        for address, data in self.memory:
            uc.mem_write(address, data)
        return uc

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._machine().mem_read(address, size))

    def call(self, name: str, args: Sequence[int | bytes]) -> Run:
        uc = self._machine()
        values: list[int] = []
        buffers: list[tuple[int, int]] = []
        for arg in args:
            if isinstance(arg, int):
                values.append(arg)
                continue
            values.append(BUFFER_BASE + len(buffers) * BUFFER_SPACING)
            buffers.append((values[-1], len(arg)))
            uc.mem_map(values[-1], BUFFER_SPACING)
            uc.mem_write(values[-1], bytes(arg))
        sp = STACK_TOP - 64
        uc.mem_write(sp, b"".join(struct.pack("<I", value) for value in values[4:]))
        before = {register: 0x5EED0000 + n for n, register in enumerate(PRESERVED)} | {"SP": sp}
        inputs = {f"R{n}": value for n, value in enumerate(values[:4])} | {"LR": RETURN_ADDRESS}
        for register, value in (before | inputs).items():
            uc.reg_write(getattr(arm, f"UC_ARM_REG_{register}"), value)

        pcs: list[int] = []
        accesses: list[tuple[int, int]] = []

        def on_access(_uc: Any, kind: int, address: int, *_: Any) -> None:
            accesses.append((kind, address))
            # To call this hook, Unicorn puts an IT block's state in CPSR and leaves it there,
            # where it can outlast the block.
            status = uc.reg_read(arm.UC_ARM_REG_CPSR)
            if status & IT_STATE:
                uc.reg_write(arm.UC_ARM_REG_CPSR, status & ~IT_STATE)

        uc.hook_add(unicorn.UC_HOOK_CODE, lambda _uc, pc, *_: pcs.append(pc))
        uc.hook_add(unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE, on_access)
        uc.emu_start(self.symbols[name], RETURN_ADDRESS, count=2_000_000)
        return Run(
            buffers=[bytes(uc.mem_read(at, size)) for at, size in buffers],
            trace=pcs,
            trace_hash=hashlib.sha256(repr((pcs, accesses)).encode()).hexdigest(),
            violations=[
                f"{register} not preserved"
                for register, value in (before | {"PC": RETURN_ADDRESS}).items()
                if uc.reg_read(getattr(arm, f"UC_ARM_REG_{register}")) != value
            ],
        )
