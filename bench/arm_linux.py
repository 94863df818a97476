#!/usr/bin/env python3
"""Check the AArch64 and ARMv7-A builds, and print their modelled figures beside the targets.

Exits with 1 if a check fails or a target is missed. docs/performance/aarch64.md has the method.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any

from aarch64_cycles import ModelError
from arm_linux_calls import HASHES, STATE_SIZES, TRIPLETS, Calls, Secret, c_name
from common import MISSED, CheckError, figure, oracle, publish, require_targets, table

CORES = "cortex-a72", "neoverse-n1", "cortex-a55"
LANES = 5
SLIM = {"sparkle256": 7, "sparkle384": 7, "sparkle512": 8, "gimli": 24}
BIG = {"sparkle256": 10, "sparkle384": 11, "sparkle512": 12, "gimli": 24}

# The published code, then the target. The default back end of each permutation comes first.
ONE_STATE = {
    ("sparkle256", "a64"): ((304, 270, 1211), (295, 262, 440)),
    ("sparkle384", "a64"): ((475, 426, 1930), (462, 424, 660)),
    ("sparkle512", "a64"): ((676, 610, 2760), (668, 608, 950)),
    ("gimli", "neon"): ((), (455, 280, 510)),
    ("sparkle256", "neon"): ((1045, 689, 1225), (720, 500, 1000)),
    ("sparkle384", "neon"): ((1093, 696, 1733), (820, 570, 1150)),
    ("sparkle512", "neon"): ((1172, 762, 1847), (870, 640, 1350)),
    ("gimli", "a64"): ((), (410, 368, 580)),
}
DEFAULTS = dict(list(ONE_STATE)[: len(SLIM)])
LANE_TARGETS = {
    "sparkle384": (178, 152, 380),
    "sparkle512": (268, 230, 565),
    "gimli": (235, 206, 445),
}
# Each bulk loop's permutation and rate, and the per cent that it may add to the permutation.
LOOPS = {
    "schwaemm128-128": ("sparkle256", 16),
    "schwaemm192-192": ("sparkle384", 24),
    "schwaemm256-128": ("sparkle384", 32),
    "schwaemm256-256": ("sparkle512", 32),
    "esch256": ("sparkle384", 16),
    "esch384": ("sparkle512", 16),
    "gimli": ("gimli", 16),
}
OPERATIONS = "absorb", "encrypt", "decrypt"
OVERHEAD_LIMITS = {"a64": 8, "neon": 8, "lanes": 20}
ARMV7A_GIMLI = 77, 480  # the designers' instructions for four rounds, and bytes


def cycles(run: Any, divisor: int = 1) -> list[float]:
    return [run.cycles(core) / divisor for core in CORES]


def cell(values: Sequence[float], targets: Sequence[int] = (), form: str = ",.0f") -> str:
    missed = any(value > target for value, target in zip(values, targets, strict=False))
    return " / ".join(format(value, form) for value in values) + (f" {MISSED}" if missed else "")


def ratios(slow: Sequence[float], fast: Sequence[float]) -> list[float]:
    return [a / b for a, b in zip(slow, fast, strict=True)]


def in_lanes(calls: Calls, function: str, *arguments: int) -> Any:
    """Calls five-lane code. Each lane has 256 bytes: a state, then blocks to work on in place."""
    starts = [calls.address(1) + 256 * lane for lane in range(LANES)]
    lanes = calls.structs([[start, start + 64, start + 64] for start in starts])
    return calls.call(function, [lanes, *arguments, Secret(256 * LANES)])


def lane_permutation(calls: Calls, name: str) -> list[float]:
    return cycles(in_lanes(calls, f"aglar_{name}_five_neon", SLIM[name]), LANES)


def one_state_table(calls: Calls) -> str:
    rows = []
    for (name, backend), (published, target) in ONE_STATE.items():
        is_default = DEFAULTS[name] == backend
        run = calls.permutation(name, BIG[name], None if is_default else backend)
        label = f"`{backend}`" + (", the default" if is_default else "")
        rows.append([name, label, cell(cycles(run), target), cell(target), cell(published)])
    return table(["Permutation", "Back end", "Cycles", "Target", "Published code"], rows)


def lane_table(calls: Calls) -> str:
    rows = []
    for name, steps in SLIM.items():
        alone, lanes = cycles(calls.permutation(name, steps, "a64")), lane_permutation(calls, name)
        target = LANE_TARGETS.get(name, ())
        gain = cell(ratios(alone, lanes), form=".2f")
        rows.append([name, cell(lanes, target), cell(target), cell(alone), gain])
    return table(
        ["Permutation", "Cycles for each state", "Target", "One `a64` state", "Gain"], rows
    )


def block_cycles(calls: Calls, name: str, kind: str, operation: str) -> list[float]:
    """What the second and third block of a run each cost, for one state."""
    permutation, rate = LOOPS[name]

    def run(blocks: int) -> list[float]:
        if kind == "lanes":
            function = f"{c_name(name)}_five_blocks_neon"
            return cycles(in_lanes(calls, function, blocks, OPERATIONS.index(operation)), LANES)
        buffers = Secret(STATE_SIZES[permutation]), bytes(blocks * rate), Secret(blocks * rate)
        return cycles(calls.call(f"{c_name(name)}_{operation}_{kind}", [*buffers, blocks]))

    return [(three - one) / 2 for one, three in zip(run(1), run(3), strict=True)]


def loop_table(calls: Calls) -> str:
    rows = []
    for name, (permutation, _) in LOOPS.items():
        row = [name]
        for kind, limit in OVERHEAD_LIMITS.items():
            if kind == "lanes":
                bare = lane_permutation(calls, permutation)
            else:
                bare = cycles(calls.permutation(permutation, SLIM[permutation], kind))
            operations = OPERATIONS[:1] if name in HASHES else OPERATIONS
            costs = [block_cycles(calls, name, kind, operation) for operation in operations]
            worst = [max(core) for core in zip(*costs, strict=True)]
            added = [100 * (ratio - 1) for ratio in ratios(worst, bare)]
            row.append(cell(added, [limit] * len(CORES), "+.1f"))
        rows.append(row)
    header = [f"{kind}, at most {limit}%" for kind, limit in OVERHEAD_LIMITS.items()]
    return table(["Loop", *header], rows)


def call_table(calls: Calls) -> str:
    rows = []
    for name in [*oracle.AEADS, *HASHES]:
        handle = calls.handle(name, None)
        verb = "hash" if name in HASHES else "encrypt"
        short, long = (
            calls.hash(name, handle, n) if verb == "hash" else calls.aead(name, handle, n, 0, verb)
            for n in (16, 1024)
        )
        batch = cycles(calls.batch(name, handle, LANES, 1024, verb), LANES * 1024)
        per_byte = cell(cycles(long, 1024), form=".1f"), cell(batch, form=".1f")
        rows.append([name, cell(cycles(short)), *per_byte])
    header = ["16 B, cycles", "1 KiB, cycles a byte", "Batch of 5 × 1 KiB, cycles a byte"]
    return table(["Call", *header], rows)


def armv7a_table(calls: Calls) -> str:
    """The loop is the instructions that run once for each four of Gimli's 24 rounds."""
    runs = Counter(calls.permutation("gimli", 24, "neon").trace)
    loop = sum(count == 24 // 4 for count in runs.values())
    size = calls.program.sizes["aglar_gimli_neon"]
    rows = [
        ["Aglar", *map(figure, (loop, size), ARMV7A_GIMLI)],
        ["The designers'", *map(figure, ARMV7A_GIMLI)],
    ]
    return table(["NEON Gimli", "Instructions for four rounds", "Bytes"], rows)


def check(target: str) -> None:
    for compiler in "gcc", "clang":
        calls = Calls(target, compiler)
        calls.check_the_checks()
        calls.check_library()
        print(f"{target}, {compiler}: right answers, calling convention kept, traces equal")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--write", action="store_true", help="put the tables in the page")
    action.add_argument("--check", choices=TRIPLETS, help="only run the checks of one target")
    options = parser.parse_args()

    for target in [options.check] if options.check else TRIPLETS:
        check(target)
    if options.check:
        return 0
    calls = Calls("aarch64", trials=1)
    tables = {
        "one state": one_state_table(calls),
        "lanes": lane_table(calls),
        "loops": loop_table(calls),
        "calls": call_table(calls),
        "armv7a": armv7a_table(Calls("armv7a", trials=1)),
    }
    publish("performance/aarch64.md", tables, options.write)
    require_targets(tables)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CheckError, ModelError) as error:
        sys.exit(f"error: {error}")
