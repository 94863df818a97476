#!/usr/bin/env python3
"""Modelled cycles, ABI check and trace hash for one call of an AArch64 function.

The function runs under Unicorn. The instructions it executed are handed, as one
straight line, to llvm-mca, which schedules them once from an empty pipeline.
Needs unicorn (2.x), pyelftools, llvm-mc and llvm-mca (set LLVM_MC and
LLVM_MCA to choose them). Figures compare only within one LLVM version.

    aarch64-linux-gnu-gcc -O2 -ffixed-x18 -static -nostdlib -Wl,-e0 f.c -o f.elf
    aarch64_cycles.py f.elf permute rand:48 11 --cpu cortex-a72,neoverse-n1 --ct 8

    run = Program("f.elf").call("permute", [bytes(48), 11])
    run.buffers[0], run.cycles("cortex-a72"), run.violations, run.trace_hash

An argument is an integer, or a buffer passed by address: hex:00ff, zero:SIZE or
rand:SIZE. Exit status: 0 clean, 1 a violation or differing traces, 2 an error.
No start-up code runs, so system calls, TLS and ifuncs (glibc's memcpy) do not work.

Checks. x19-x29, sp and the low halves of v8-v15 must come back unchanged; no
executed instruction may name x18; every return must answer the latest open call;
every access must lie in a buffer, the stack or the image.
Unused registers start as junk. The trace hash covers each pc and each
accessed address: --ct N compares it over N fillings of the rand: buffers, the first
two all-zero and all-one. That samples; it proves nothing and ignores operand timing.
Not checked: the alignment of sp, and accesses below sp.

Blind spots. These are model figures, never measurements.
* A load does not wait for the store that feeds it, so code that keeps its state in
  memory looks too fast. `reloads` counts such reads; --ordered-memory makes every
  load wait for all earlier stores instead, to show how much is at stake.
* Branches are always predicted, caches always hit, and there is no fetch or decode
  stage, so unrolling is free. Calls and returns are costed as plain branches.
* LLVM 19 gives cortex-a72 and cortex-a76 the Cortex-A57 model, and apple-m1 the
  model of Cyclone (Apple A7), which charges even a plain ADD as a shifted one.
* cortex-a53 charges six cycles for every NEON operation; cortex-a55 is the better
  in-order model. The Neoverse models dispatch more per cycle than the cores decode
  (N1: 8, not 4); --dispatch sets the width.
* cortex-a55 charges three cycles into and out of ROR, and writes results back in
  order, so a short NEON operation stalls behind an unrelated long one. It overstates
  what scheduling gains. cortex-a72 lets both vector pipes shift, which flatters SRI.

Against published Cortex-A72 timings of SPARKLE (taking 1.5 GHz), the model is 6-13%
low for scalar assembly, 7-14% high for NEON, and 32-64% high for C whose state is in
memory. Trust it between similar kernels, not for a close scalar-versus-NEON choice.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import random
import re
import shutil
import struct
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import elf_file
import unicorn
from unicorn import arm64_const as arm

PAGE = 0x1000
STACK_TOP, STACK_SIZE = 0x7000_0000_0000, 0x10_0000
BUFFER_BASE, RETURN_ADDRESS = 0x6000_0000_0000, 0x5000_0000_0000
MASK64 = (1 << 64) - 1
REGISTERS = {f"x{n}": getattr(arm, f"UC_ARM64_REG_X{n}") for n in range(30)}
REGISTERS |= {f"v{n}": getattr(arm, f"UC_ARM64_REG_Q{n}") for n in range(32)}
REGISTERS["sp"] = arm.UC_ARM64_REG_SP
PRESERVED = [f"x{n}" for n in range(19, 30)] + [f"v{n}" for n in range(8, 16)] + ["sp"]


class ModelError(Exception):
    """The call could not be loaded, run or modelled."""


def _llvm(name: str, options: Sequence[str], text: str) -> str:
    chosen = os.environ.get(name.upper().replace("-", "_"))
    path = shutil.which(chosen) if chosen else shutil.which(f"{name}-19") or shutil.which(name)
    if not path:
        raise ModelError(f"{chosen or name} not found")
    command = [path, *options]
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode or done.stderr:  # an unknown CPU or encoding is only a warning
        raise ModelError(f"{name}: {' '.join(done.stderr.splitlines()[:2])}")
    return done.stdout


_KNOWN_WORDS: dict[bytes, str] = {}  # starting llvm-mc takes longer than most calls


def _disassemble(words: dict[int, bytes]) -> dict[int, str]:
    if new := set(words.values()) - _KNOWN_WORDS.keys():
        source = "\n".join(" ".join(map(hex, word)) for word in new)
        listing = _llvm("llvm-mc", ["--disassemble", "-triple=aarch64", "-mattr=+all"], source)
        lines = [" ".join(line.split("//")[0].split()) for line in listing.splitlines()]
        _KNOWN_WORDS.update(zip(new, (s for s in lines if s and s[0] != "."), strict=True))
    return {pc: _KNOWN_WORDS[word] for pc, word in words.items()}


@dataclass(frozen=True)
class Run:
    """What one call did. `buffers` holds the buffer arguments afterwards, in order."""

    x0: int
    buffers: list[bytes]
    trace: list[str]
    trace_hash: str
    violations: list[str]
    stack_bytes: int
    reloads: int
    unaligned: list[str]  # the instructions that would fault with the MMU off
    dead_stack: bytes  # what the call left in the stack that it used

    def cycles(self, cpu: str, *, ordered_memory: bool = False, dispatch: int = 0) -> int:
        """Cycles that llvm-mca's model of `cpu` takes for the trace."""
        text = re.sub(r"(?m)^bl(r?) ", r"b\1 ", "\n".join(self.trace))
        text = re.sub(r"(?m)^ret$", "br x30", text)
        options = ["-mtriple=aarch64", f"-mcpu={cpu}", "-iterations=1", f"-dispatch={dispatch}"]
        options += ["-instruction-info=0", "-resource-pressure=0"]
        options += [f"-noalias={int(not ordered_memory)}"]
        if re.search(r"(?m)^(eor3|bcax|xar|rax1) ", text):
            if cpu in ("cortex-a53", "cortex-a55", "cortex-a72", "cortex-a76", "neoverse-n1"):
                raise ModelError(f"{cpu} lacks the SHA3 extension")
            options.append("-mattr=+sha3")
        found = re.search(r"Total Cycles:\s+(\d+)", _llvm("llvm-mca", options, text))
        if not found:
            raise ModelError("llvm-mca printed no cycle count")
        return int(found[1])


class Program:
    """A statically linked little-endian AArch64 executable with its symbol table."""

    def __init__(self, path: str | Path) -> None:
        program = elf_file.load(path, "AARCH64")
        self.segments = program.memory
        self.symbols = {name: symbol.value for name, symbol in program.symbols.items()}

    def read(self, address: int, size: int) -> bytes:
        """Bytes of the image, and zeros beyond its end."""
        return bytes(_machine(self.segments).mem_read(address, size))

    def call(
        self,
        name: str,
        args: Sequence[int | bytes],
        limit: int = 2_000_000,
        offsets: Sequence[int] = (),
    ) -> Run:
        """Run `name(*args)` on a fresh machine for at most `limit` instructions.

        `offsets` moves each of the first buffers that far past its aligned address.
        """
        if not self.symbols.get(name):
            raise ModelError(f"no symbol {name!r}")
        values: list[int] = []
        buffers: list[tuple[int, bytes]] = []
        for arg in args:
            if isinstance(arg, int):
                values.append(arg & MASK64)
            else:
                offset = offsets[len(buffers)] if len(buffers) < len(offsets) else 0
                values.append(BUFFER_BASE + (len(buffers) << 32) + offset)
                buffers.append((values[-1], bytes(arg)))
        stacked = b"".join(struct.pack("<Q", value) for value in values[8:])
        sp = (STACK_TOP - len(stacked)) & ~15
        regions = [*self.segments, *buffers, (sp - STACK_SIZE, bytes(STACK_SIZE) + stacked)]
        uc = _machine(regions)
        junk = random.Random(0)
        before = {reg: junk.getrandbits(128 if reg[0] == "v" else 64) for reg in REGISTERS}
        before |= {f"x{n}": value for n, value in enumerate(values[:8])} | {"sp": sp}
        for reg, value in before.items():
            uc.reg_write(REGISTERS[reg], value)
        pcs, accesses = _execute(uc, self.symbols[name], limit)

        text = _disassemble({pc: bytes(uc.mem_read(pc, 4)) for pc in set(pcs)})
        violations = [
            f"{reg} not preserved"
            for reg in PRESERVED
            if (uc.reg_read(REGISTERS[reg]) ^ before[reg]) & MASK64
        ]
        if any(re.search(r"\b[wx]18\b", line) for line in text.values()):
            violations.append("x18 used")
        if not _returns_answer_calls(pcs, text):
            violations.append("a return that a guarded control stack refuses")
        stored: set[int] = set()
        strays: set[int] = set()
        reloads, lowest = 0, sp
        for index, write, address, size in accesses:
            if not any(at <= address <= at + len(body) - size for at, body in regions):
                strays.add(pcs[index])
            if sp - STACK_SIZE <= address < lowest:
                lowest = address
            if write:
                stored.update(range(address, address + size))
            else:
                reloads += not stored.isdisjoint(range(address, address + size))
        violations += [f"out of bounds at {pc:#x}: {text[pc]}" for pc in sorted(strays)]
        return Run(
            x0=uc.reg_read(REGISTERS["x0"]),
            buffers=[bytes(uc.mem_read(at, len(body))) if body else b"" for at, body in buffers],
            trace=[text[pc] for pc in pcs],
            trace_hash=hashlib.sha256(json.dumps([pcs, accesses]).encode()).hexdigest(),
            violations=violations,
            stack_bytes=sp - lowest,
            reloads=reloads,
            unaligned=[text[pcs[index]] for index, _, at, size in accesses if at % size],
            dead_stack=bytes(uc.mem_read(lowest, sp - lowest)),
        )


def _returns_answer_calls(pcs: Sequence[int], text: dict[int, str]) -> bool:
    """Whether each return goes to the latest call that is still open."""
    shadow = [RETURN_ADDRESS]
    for pc, following in zip(pcs, [*pcs[1:], RETURN_ADDRESS], strict=True):
        if text[pc].startswith(("bl ", "blr")):
            shadow.append(pc + 4)
        elif text[pc].startswith("ret") and (not shadow or shadow.pop() != following):
            return False
    return not shadow


def _machine(regions: Sequence[tuple[int, bytes]]) -> Any:
    uc: Any = unicorn.Uc(unicorn.UC_ARCH_ARM64, unicorn.UC_MODE_ARM)
    uc.ctl_set_cpu_model(arm.UC_CPU_ARM64_MAX)
    uc.reg_write(arm.UC_ARM64_REG_CPACR_EL1, 3 << 20)  # enable FP and NEON
    uc.reg_write(arm.UC_ARM64_REG_LR, RETURN_ADDRESS)
    uc.mem_map(RETURN_ADDRESS, PAGE)
    mapped = 0
    for address, body in sorted(regions):  # a spare page each side catches near misses
        start = max(mapped, (address & -PAGE) - PAGE)
        end = ((address + len(body)) & -PAGE) + 2 * PAGE
        if end > start:
            uc.mem_map(start, end - start)
            mapped = end
        uc.mem_write(address, body)
    return uc


def _execute(uc: Any, entry: int, limit: int) -> tuple[list[int], list[tuple[int, bool, int, int]]]:
    """Return the executed pcs, and the accesses as (index in pcs, write, address, size)."""
    pcs: list[int] = []
    accesses: list[tuple[int, bool, int, int]] = []

    def on_access(_uc: Any, kind: int, address: int, size: int, *_: Any) -> None:
        accesses.append((len(pcs) - 1, kind == unicorn.UC_MEM_WRITE, address, size))

    uc.hook_add(unicorn.UC_HOOK_CODE, lambda _uc, pc, *_: pcs.append(pc))
    uc.hook_add(unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE, on_access)
    try:
        uc.emu_start(entry, RETURN_ADDRESS, count=limit)
    except unicorn.UcError as error:
        raise ModelError(f"{error} at {pcs[-1] if pcs else entry:#x}") from error
    if uc.reg_read(arm.UC_ARM64_REG_PC) != RETURN_ADDRESS:
        raise ModelError(f"no return within {limit} instructions")
    return pcs, accesses


def _argument(spec: str, rng: random.Random, fill: int | None = None) -> int | bytes:
    kind, _, rest = spec.partition(":")
    try:
        if kind == "hex":
            return bytes.fromhex(rest)
        if kind in ("zero", "rand"):
            blank = bytes(int(rest, 0))
            if kind == "zero":
                return blank
            return rng.randbytes(len(blank)) if fill is None else bytes([fill]) * len(blank)
        return int(spec, 0)
    except ValueError:
        raise ModelError(f"bad argument {spec!r}") from None


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("elf")
    parser.add_argument("function")
    parser.add_argument("args", nargs="*", help="INTEGER, hex:BYTES, zero:SIZE or rand:SIZE")
    parser.add_argument("--cpu", default="cortex-a72", help="comma-separated llvm CPU names")
    parser.add_argument("--ct", type=int, default=0, metavar="N", help="compare N more traces")
    parser.add_argument("--seed", type=int, default=0, help="seed of the rand: buffers")
    parser.add_argument("--ordered-memory", action="store_true", help="loads wait for stores")
    parser.add_argument("--dispatch", type=int, default=0, metavar="N", help="dispatch width")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    opts = parser.parse_intermixed_args()
    rng = random.Random(opts.seed)
    try:
        program = Program(opts.elf)
        run, *others = (
            program.call(opts.function, [_argument(spec, rng, fill) for spec in opts.args])
            for fill in [None, *[0, 255, *[None] * opts.ct][: max(opts.ct, 0)]]
        )
        cycles = {
            cpu: run.cycles(cpu, ordered_memory=opts.ordered_memory, dispatch=opts.dispatch)
            for cpu in opts.cpu.split(",")
        }
    except (ModelError, OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    same = all(other.trace_hash == run.trace_hash for other in others) if others else None
    violations = sorted({line for each in (run, *others) for line in each.violations})
    report = {"function": opts.function, "instructions": len(run.trace), "cycles": cycles}
    report |= {"stack_bytes": run.stack_bytes, "reloads": run.reloads, "violations": violations}
    report |= {"trace_hash": run.trace_hash, "same_trace": same, "x0": run.x0}
    report["buffers"] = [body.hex() for body in run.buffers]
    lines = (f"{key:13}{json.dumps(value)}" for key, value in report.items())
    print(json.dumps(report) if opts.json else "\n".join(lines))
    return int(bool(violations) or same is False)


if __name__ == "__main__":
    sys.exit(main())
