#!/usr/bin/env python3
"""Count the RV32 cycles of one function call, without a board.

Interprets a function of a linked ELF, and prices its instructions for an in-order, single-issue
core with no wait states and no cache. The result is a model figure: real flash and buses only add
to it. Needs the Python package pyelftools.

    riscv_cycles.py [--core ibex|hazard3] [--rve] [--secrets N] [--dump]
                    [--profile] [--json] ELF FUNCTION [ARG ...]

    call(Image.load("a.elf", "RISCV"), "hash", [bytes(32), b"abc", 3]).cycles

Arguments go in a0-a7, or with --rve in a0-a5, then on the stack. firmware_call.py has their forms.

Timing, from the caller's JAL to the return, both included, argument set-up not.
    ibex     By "Pipeline Details" in the Ibex Reference Guide, for two stages.
             ALU, untaken branch 1. Load, store, jump, rotation 2. Taken branch 3.
             MUL 3, MULH 4, DIV 38.
    hazard3  By "Instruction Cycle Counts" in the manual of the RP2350's core.
             All 1, but jump 2 and DIV 19. One more to use a load's result at once,
             except as a store's data; for a mispredicted branch, where only the last
             backward branch taken is predicted taken; and to land on a 32-bit
             instruction that is split over two words.

trace_hash covers each pc, each data address, and the operands of each division. --secrets N repeats
the call with N other fillings of the secret: buffers, and compares the hashes: evidence of constant
time, not proof. flash_bytes is the image's code, constants and data: link with --gc-sections and
-e FUNCTION to make that the function's own closure.

Exit status: 0 fine; 1 a check failed (s0-s11 or sp not preserved, gp or tp written, access outside
a buffer or below sp, traces differ); 2 bad usage, or the call faulted or did not return. An
unaligned access is a fault, as on many chips.
"""

import hashlib
import sys
from array import array
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from firmware_call import (
    RETURN,
    STACK_TOP,
    WORD_MASK,
    Argument,
    CallError,
    Image,
    Result,
    command_line,
    lay_out,
    run_command,
)
from riscv_instructions import RA, SP, Instruction, Operation, decode

GP, TP, A0 = 3, 4, 10
PRESERVED = {SP: "sp", 8: "s0", 9: "s1"} | {16 + i: f"s{i}" for i in range(2, 12)}
STACK_SIZE = 0x4000
PRICES = {
    "ibex": {"load": 2, "store": 2, "jump": 2, "rotate": 2, "mul": 3, "mulh": 4, "div": 38},
    "hazard3": {"jump": 2, "div": 19},
}
CALLER_JAL = 2


class _Run(NamedTuple):
    """Instructions that only compute, and then one that needs a closer look. Nearly all are of the
    first sort, so pricing a run once makes the model quick."""

    computing: list[tuple[Operation, int, int, int, int]]
    first: Instruction
    last: Instruction
    last_pc: int
    cycles: int  # but for what depends on the runs before and after


class _Machine:
    def __init__(self, image: Image, core: str, rve: bool) -> None:
        self.image, self.core, self.register_count = image, core, 16 if rve else 32
        self.registers = [0] + [0xA5C3_9600 + 0x0101 * i for i in range(1, 32)]
        self.stack = bytearray(STACK_SIZE)
        self.regions = [(STACK_TOP - STACK_SIZE, self.stack)]
        self.runs: dict[int, _Run] = {}
        self.trace = array("L")
        self.cycles_by_pc: Counter[int] = Counter()
        self.lowest_sp = STACK_TOP
        self.instructions = self.out_of_bounds = 0
        self.written: set[int] = set()

    def fetch(self, pc: int) -> Instruction:
        for start, data in self.image.sections:
            if start <= pc < start + len(data):
                found = decode(int.from_bytes(data[pc - start : pc - start + 4], "little"), pc)
                if found and max(found.rd, found.rs1, found.rs2) < self.register_count:
                    return found
        raise CallError(f"fault: no instruction of this core at {pc:#x}")

    def run_at(self, pc: int) -> _Run:
        instructions = [self.fetch(pc)]
        while (last := instructions[-1]).kind in ("alu", "rotate") and last.rd not in (0, SP):
            pc += last.size
            instructions.append(self.fetch(pc))
        self.written.update(op.rd for op in instructions)
        computing = [(op.operation, op.rd, op.rs1, op.rs2, op.immediate) for op in instructions]
        cycles = sum(PRICES[self.core].get(op.kind, 1) for op in instructions)
        return _Run(computing[:-1], instructions[0], last, pc, cycles)

    def access(self, op: Instruction, pc: int) -> int:
        """Carries out a load or a store. One that strays is counted, and reads zero."""
        address = self.registers[op.rs1] + op.immediate & WORD_MASK
        self.trace.append(address)
        if address % op.width:
            raise CallError(f"fault: unaligned {op.kind} at {pc:#x}")
        self.out_of_bounds += STACK_TOP - STACK_SIZE <= address < self.registers[SP]
        for start, data in self.regions:
            at = address - start
            if 0 <= at <= len(data) - op.width:
                if op.kind == "load":
                    return op.operation(int.from_bytes(data[at : at + op.width], "little"), 0)
                data[at : at + op.width] = self.registers[op.rs2].to_bytes(4, "little")[: op.width]
                return 0
        self.out_of_bounds += 1
        return 0

    def execute(self, pc: int, limit: int) -> None:
        x, is_hazard3 = self.registers, self.core == "hazard3"
        just_loaded = predicted = 0
        redirected = False
        while pc != RETURN:
            if pc not in self.runs:
                self.runs[pc] = self.run_at(pc)
            computing, first, op, op_pc, cycles = self.runs[pc]
            self.trace.append(pc)
            self.instructions += len(computing) + 1
            if self.instructions > limit:
                raise CallError(f"no return within {limit} instructions")
            if is_hazard3:
                needs = (first.rs1,) if first.kind == "store" else (first.rs1, first.rs2)
                cycles += just_loaded != 0 and just_loaded in needs
                cycles += redirected and first.size == 4 and pc % 4 == 2

            for operation, rd, rs1, rs2, immediate in computing:
                x[rd] = operation(x[rs1], x[rs2] + immediate) & WORD_MASK

            pc = result = op_pc + op.size
            just_loaded, redirected = op.rd * (op.kind == "load"), op.kind == "jump"
            if op.width:
                result = self.access(op, op_pc)
            elif op.kind == "jump":
                pc = x[op.rs1] + op.immediate & WORD_MASK - 1
            elif op.kind == "branch":
                taken = bool(op.operation(x[op.rs1], x[op.rs2]))
                pc = op.immediate if taken else pc
                redirected = taken != (predicted == op_pc)
                predicted = op_pc if pc < op_pc else 0 if predicted == op_pc else predicted
                cycles += redirected if is_hazard3 else 2 * taken
            else:
                if op.kind == "div":
                    self.trace.extend((x[op.rs1], x[op.rs2]))
                result = op.operation(x[op.rs1], x[op.rs2] + op.immediate)
            if op.rd:
                x[op.rd] = result & WORD_MASK
                self.lowest_sp = min(self.lowest_sp, x[SP])
            self.cycles_by_pc[op_pc] += cycles


def call(
    image: Image,
    function: str,
    arguments: Sequence[Argument] = (),
    core: str = "ibex",
    rve: bool = False,
    limit: int = 20_000_000,
) -> Result:
    """Run `function` once on a fresh machine, for at most `limit` instructions."""
    if function not in image.symbols:
        raise CallError(f"no function named {function}")
    machine, in_registers = _Machine(image, core, rve), 6 if rve else 8
    words, placed = lay_out(arguments, lambda position: position > 8 and position % 2 > rve)
    buffers = {i: (start, bytearray(data)) for i, (start, data) in placed.items()}
    machine.regions += buffers.values()
    machine.regions += [(start, bytearray(data)) for start, data in image.sections]

    on_stack = b"".join(word.to_bytes(4, "little") for word in words[in_registers:])
    sp = (STACK_TOP - len(on_stack)) & -16
    entry_depth = STACK_SIZE - (STACK_TOP - sp)
    machine.stack[entry_depth : entry_depth + len(on_stack)] = on_stack
    x = machine.registers
    for number, word in enumerate(words[:in_registers], A0):
        x[number] = word
    x[RA], x[SP], x[GP] = RETURN, sp, (image.symbols | image.objects).get("__global_pointer$", 0)
    initial, machine.lowest_sp = list(x), sp

    machine.execute(image.symbols[function], limit)

    profile = image.by_function(machine.cycles_by_pc) + Counter({function: CALLER_JAL})
    stack_bytes = sp - machine.lowest_sp
    return Result(
        cycles=profile.total(),
        instructions=machine.instructions,
        stack_bytes=stack_bytes,
        flash_bytes=image.flash_bytes,
        returned=x[A0],
        clobbered=[name for i, name in PRESERVED.items() if x[i] != initial[i]]
        + [name for i, name in ((GP, "gp"), (TP, "tp")) if i in machine.written],
        out_of_bounds=machine.out_of_bounds,
        unaligned=0,
        trace_hash=hashlib.sha256(machine.trace).hexdigest()[:32],
        profile=dict(profile.most_common()),
        buffers={i: bytes(data) for i, (_, data) in buffers.items()},
        dead_stack=bytes(machine.stack[entry_depth - stack_bytes : entry_depth]),
    )


def main() -> int:
    parser = command_line(__doc__, sorted(PRICES), "ibex")
    parser.add_argument("--rve", action="store_true", help="a core with 16 registers")
    options = parser.parse_intermixed_args()
    return run_command(options, "RISCV", partial(call, core=options.core, rve=options.rve))


if __name__ == "__main__":
    sys.exit(main())
