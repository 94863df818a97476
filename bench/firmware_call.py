"""One call of a function in 32-bit firmware: what the Cortex-M and RISC-V models take and give.

On their command lines an argument is one of:
    42, 0x2a     32-bit integer          u64:42      64-bit integer
    zero:N       buffer of N zeros       pattern:N   buffer 00 01 02 ...
    hex:00ff     buffer of these bytes   secret:N    buffer of seeded random bytes
Buffers are 8-byte aligned; a suffix such as pattern:64+1 shifts one by 1 byte.
"""

from __future__ import annotations

import argparse
import bisect
import json
import random
import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import elf_file

PAGE = 0x1000
RETURN = 0x3000_0000
STACK_LOW, STACK_TOP = 0x3001_0000, 0x3005_0000
ARENA = 0x3100_0000
WORD_MASK = 0xFFFF_FFFF


class CallError(Exception):
    """The image is unusable, or the call could not be completed."""


@dataclass(frozen=True)
class U64:
    """A 64-bit integer argument."""

    value: int


@dataclass(frozen=True)
class Buffer:
    """A pointer argument, `offset` bytes past an aligned address. Plain bytes mean offset 0.

    With `at_zero` that address is 0, where many chips have their flash.
    """

    data: bytes
    offset: int = 0
    at_zero: bool = False


Argument = int | bytes | U64 | Buffer


@dataclass(frozen=True)
class Image:
    """The allocated sections and the symbols of a linked ELF."""

    sections: list[tuple[int, bytes]]
    symbols: dict[str, int]  # code
    flash_bytes: int
    objects: dict[str, int]  # data

    @classmethod
    def load(cls, path: str | Path, machine: str) -> Image:
        program = elf_file.load(path, machine)
        symbols = program.symbols.items()
        code = {name: symbol.value & ~1 for name, symbol in symbols if symbol.is_code}
        data = {name: symbol.value for name, symbol in symbols if not symbol.is_code}
        return cls(program.memory, code, program.flash_bytes, data)

    def by_function(self, cycles_by_pc: Mapping[int, int]) -> Counter[str]:
        labels = sorted((address, name) for name, address in self.symbols.items())
        profile: Counter[str] = Counter()
        for pc, cycles in cycles_by_pc.items():
            profile[labels[max(0, bisect.bisect(labels, (pc + 1, "")) - 1)][1]] += cycles
        return profile


@dataclass(frozen=True)
class Result:
    """What one call cost and did. `buffers` holds final contents, by argument position."""

    cycles: int
    instructions: int
    stack_bytes: int
    flash_bytes: int
    returned: int
    clobbered: list[str]
    out_of_bounds: int
    unaligned: int
    trace_hash: str
    profile: dict[str, int]
    buffers: dict[int, bytes]
    dead_stack: bytes  # what the call left in the stack that it used


def lay_out(
    arguments: Sequence[Argument], pair_skips: Callable[[int], bool]
) -> tuple[list[int], dict[int, tuple[int, bytes]]]:
    """The words to pass, and each buffer's address and bytes. Buffers lie more than a page apart.

    `pair_skips` says whether a 64-bit integer may not start in the word with that number.
    """
    words: list[int] = []
    buffers, free = {}, ARENA
    for position, argument in enumerate(arguments):
        if isinstance(argument, int):
            words.append(argument & WORD_MASK)
        elif isinstance(argument, U64):
            words += [0] * pair_skips(len(words))
            words += [argument.value & WORD_MASK, argument.value >> 32 & WORD_MASK]
        else:
            buffer = argument if isinstance(argument, Buffer) else Buffer(bytes(argument))
            words.append((0 if buffer.at_zero else free) + buffer.offset)
            buffers[position] = words[-1], buffer.data
            free += ((buffer.offset + len(buffer.data)) // PAGE + 2) * PAGE
    return words, buffers


def parse_argument(text: str, position: int = 0, trial: int = 0) -> Argument:
    """Turn one command-line word into an argument; `trial` picks the filling of a secret."""
    kind, colon, rest = text.partition(":")
    if not colon:
        return int(text, 0)
    if kind == "u64":
        return U64(int(rest, 0))
    body, _, shift = rest.partition("+")
    if kind not in ("hex", "zero", "pattern", "secret") or "-" in rest:
        raise ValueError(f"bad argument {text}")
    if kind == "hex":
        data = bytes.fromhex(body)
    elif kind == "pattern":
        data = bytes(i & 255 for i in range(int(body, 0)))
    elif kind == "zero" or trial in (1, 2):
        data = (b"\xff" if kind == "secret" and trial == 2 else b"\0") * int(body, 0)
    else:
        data = random.Random(f"{position}/{trial}").randbytes(int(body, 0))
    return Buffer(data, int(shift or "0", 0))


def command_line(usage: str, cores: Sequence[str], usual_core: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=f"{usage}\n{__doc__}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("elf")
    parser.add_argument("function")
    parser.add_argument("arguments", nargs="*", metavar="arg")
    parser.add_argument("--core", choices=cores, default=usual_core)
    parser.add_argument(
        "--secrets", type=int, default=0, metavar="N", help="compare traces with N other secrets"
    )
    parser.add_argument("--dump", action="store_true", help="print the buffers after the call")
    parser.add_argument("--profile", action="store_true", help="print the cycles of each function")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    return parser


def run_command(
    options: argparse.Namespace,
    machine: str,
    call: Callable[[Image, str, Sequence[Argument]], Result],
) -> int:
    """Prints a report of the call, and returns the exit status."""
    try:
        if options.secrets < 0 or (
            options.secrets and not any(a.startswith("secret:") for a in options.arguments)
        ):
            raise ValueError("--secrets needs a positive count and a secret:N argument")
        image, runs = Image.load(options.elf, machine), []
        for trial in range(1 + options.secrets):
            arguments = [parse_argument(text, i, trial) for i, text in enumerate(options.arguments)]
            runs.append(call(image, options.function, arguments))
    except (CallError, OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    report = {"function": options.function, "core": options.core, **asdict(runs[0])}
    report["buffers"] = {position: data.hex() for position, data in runs[0].buffers.items()}
    report["dead_stack"] = runs[0].dead_stack.hex()
    same = len({run.trace_hash for run in runs}) == 1
    report["same_trace"] = same
    for key, wanted in (
        ("buffers", options.dump),
        ("dead_stack", options.dump),
        ("profile", options.profile),
        ("same_trace", options.secrets),
    ):
        if not wanted:
            del report[key]
    print(
        json.dumps(report)
        if options.json
        else "\n".join(f"{key:15}{value}" for key, value in report.items())
    )
    return 0 if same and not any(run.clobbered or run.out_of_bounds for run in runs) else 1
