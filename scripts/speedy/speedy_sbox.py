#!/usr/bin/env python3
"""Derive SPEEDY's S-box circuits from its table, or check those in perm/speedy/circuits.h.

    speedy_sbox.py check     run both circuits on all 64 inputs
    speedy_sbox.py derive    search again, for a few minutes, and rewrite the header

circuit_search.c finds small circuits of AND and XOR gates with free negation. This script turns
one into Thumb-2's five two-operand instructions, with no NOT, in an order that needs only 13
registers. Every random choice is seeded, so `derive` writes the same file each time.
"""

import os
import random
import re
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

TOP = Path(__file__).resolve().parents[2]
SPEEDY_SBOX: bytes = runpy.run_path(str(TOP / "oracle" / "oracle.py"))["SPEEDY_SBOX"]
HEADER = TOP / "perm" / "speedy" / "circuits.h"
INPUTS = [f"x{column}" for column in range(6)]
OUTPUTS = [f"y{column}" for column in range(6)]
REGISTERS = [*INPUTS, *OUTPUTS, "t"]
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "and": lambda a, b: a & b,
    "orr": lambda a, b: a | b,
    "eor": lambda a, b: a ^ b,
    "bic": lambda a, b: a & ~b,
    "orn": lambda a, b: a | ~b,
}
PREAMBLE = """\
/*
 * SPEEDY's S-box and its inverse as circuits, for C and assembly alike.
 * scripts/speedy/speedy_sbox.py derives this file from the table, and checks it.
 *
 * GATE(operation, result, left, right), where bic is left & ~right and orn is left | ~right.
 * Columns x0 to x5 go in and y0 to y5 come out. The x words and t are overwritten.
 */
#ifndef AGLAR_PERM_SPEEDY_CIRCUITS_H
#define AGLAR_PERM_SPEEDY_CIRCUITS_H

/* clang-format off */
"""


class Box(NamedTuple):
    """A table, and the arguments of the best run of circuit_search that has been tried on it."""

    table: Sequence[int]
    seed: int
    moves: int
    odds: int


BOXES = {
    "SPEEDY_SBOX": Box(SPEEDY_SBOX, 1, 20_000_000, 2),
    "SPEEDY_INVERSE_SBOX": Box([SPEEDY_SBOX.index(row) for row in range(64)], 2, 20_000_000, 4),
}

# Nodes are numbered as in circuit_search.c: 1 to 6 are the input bits, lowest first.
INPUT_NODES = range(6, 0, -1)
FIRST_GATE = 7


class Gate(NamedTuple):
    operation: str
    result: int
    left: int
    right: int


def truth_table(table: Iterable[int], bit: int) -> int:
    return sum((value >> bit & 1) << row for row, value in enumerate(table))


def search(box: Box) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "circuit_search"
        source = Path(__file__).with_name("circuit_search.c")
        subprocess.run([os.environ.get("CC", "cc"), "-O3", source, "-o", program], check=True)
        tables = (f"{truth_table(box.table, bit):x}" for bit in range(6))
        command = map(str, (program, box.seed, box.moves, box.odds, *tables))
        return subprocess.check_output(list(command), text=True).splitlines()


def absorb_negations(line: str, rng: random.Random) -> tuple[list[Gate], list[int]] | None:
    """The gates and the output nodes, if this try leaves no output negated.

    A register may hold a node or its complement. An AND with one negated side can give either,
    as BIC or as ORN; every other gate has no choice.
    """
    words = line.split()
    negated, gates = [0] * FIRST_GATE, []
    for at in range(0, len(words) - 6, 3):
        sides = (divmod(int(word), 2) for word in words[at + 1 : at + 3])
        (left_not, left), (right_not, right) = sorted((sign ^ negated[n], n) for n, sign in sides)
        if words[at] == "XOR":
            operation, flipped = "eor", left_not ^ right_not
        elif left_not == right_not:
            operation, flipped = ("and", "orr")[left_not], left_not
        elif rng.randrange(2):
            operation, flipped = "bic", 0
        else:
            operation, flipped, left, right = "orn", 1, right, left
        gates.append(Gate(operation, len(negated), left, right))
        negated.append(flipped)
    outputs = [divmod(int(word), 2) for word in reversed(words[-6:])]
    if any(sign != negated[node] for node, sign in outputs):
        return None
    return gates, [node for node, _ in outputs]


def schedule(gates: list[Gate], outputs: list[int], rng: random.Random) -> list[Gate] | None:
    """An order that fits the registers, by a beam search for the fewest live values."""
    needs = {g.result: {g.left, g.right} for g in gates}
    users = {n: {g.result for g in gates if n in needs[g.result]} for n in [*INPUT_NODES, *needs]}
    beam: dict[frozenset[int], tuple[int, list[Gate]]] = {frozenset(INPUT_NODES): (6, [])}
    for _ in gates:
        reached = {}
        for done, (live, order) in beam.items():
            for gate in gates:
                if gate.result not in done and needs[gate.result] <= done:
                    now = done | {gate.result}
                    freed = sum(n not in outputs and users[n] <= now for n in needs[gate.result])
                    if live + 1 - freed <= len(REGISTERS):
                        reached[now] = (live + 1 - freed, [*order, gate])
        beam = dict(sorted(reached.items(), key=lambda item: item[1][0] + rng.random())[:100])
    return next((order for _, order in beam.values()), None)


def allocate(order: list[Gate], outputs: list[int], rng: random.Random) -> dict[int, str] | None:
    """A register for each node, if this try fits them round the fixed inputs and outputs."""
    born = dict.fromkeys(INPUT_NODES, -1) | {g.result: at for at, g in enumerate(order)}
    dies = {node: at for at, g in enumerate(order) for node in (g.left, g.right)}
    dies |= dict.fromkeys(outputs, len(order))
    names = dict(zip([*INPUT_NODES, *outputs], INPUTS + OUTPUTS, strict=True))

    def free(node: int) -> list[str]:
        taken = {r for n, r in names.items() if born[n] < dies[node] and born[node] < dies[n]}
        return [register for register in REGISTERS if register not in taken]

    while waiting := [node for node in born if node not in names]:
        node = min(waiting, key=lambda n: (len(free(n)), born[n] - dies[n]))
        if not free(node):
            return None
        names[node] = rng.choice(free(node))
    return names


def fit(line: str) -> list[str] | None:
    """The header's lines for one circuit, if it can be made to fit."""
    rng = random.Random(0)
    found = next(filter(None, (absorb_negations(line, rng) for _ in range(500))), None)
    if not found:
        return None
    gates, outputs = found
    for _ in range(20):
        if not (order := schedule(gates, outputs, rng)):
            break
        if names := next(filter(None, (allocate(order, outputs, rng) for _ in range(10))), None):
            return [f"GATE({g.operation}, {', '.join(names[n] for n in g[1:])})" for g in order]
    return None


def define(name: str, circuits: list[str]) -> str:
    gates = next(filter(None, map(fit, reversed(circuits))))
    lines = [f"#define {name}(GATE)"]
    lines += [
        "    " + "".join(f"{gate:22}" for gate in gates[at : at + 4])
        for at in range(0, len(gates), 4)
    ]
    body = "".join(f"{line:92}\\\n" for line in lines[:-1]) + lines[-1].rstrip()
    return f"/* {len(gates)} gates */\n{body}\n"


def derive() -> None:
    macros = "\n".join(define(name, search(box)) for name, box in BOXES.items())
    HEADER.write_text(f"{PREAMBLE}{macros}/* clang-format on */\n\n#endif\n")


def check() -> bool:
    text, right = HEADER.read_text().replace("\\\n", ""), True
    for name, box in BOXES.items():
        macro = text.partition(f"#define {name}(GATE)")[2].partition("\n")[0]
        gates = re.findall(r"GATE\((\w+), (\w+), (\w+), (\w+)\)", macro)
        words = {x: truth_table(range(64), 5 - column) for column, x in enumerate(INPUTS)}
        for operation, result, a, b in gates:
            words[result] = OPERATIONS[operation](words[a], words[b]) % 2**64
        wrong = [y for c, y in enumerate(OUTPUTS) if words.get(y) != truth_table(box.table, 5 - c)]
        print(f"{name}: {len(gates)} gates,", f"wrong in {', '.join(wrong)}" if wrong else "right")
        right = right and not wrong
    return right


def main(arguments: list[str]) -> int:
    if arguments not in (["check"], ["derive"]):
        print(__doc__, file=sys.stderr)
        return 2
    if arguments == ["derive"]:
        derive()
    return 0 if check() else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
