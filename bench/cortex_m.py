#!/usr/bin/env python3
"""Build the Thumb-2 back end, check it, and print its Cortex-M3 figures beside peers and targets.

Exits with 1 if a check fails or a target is missed. docs/performance/cortex-m.md has the method.
"""

import argparse
import sys
from collections.abc import Sequence
from typing import NamedTuple

from common import CheckError, figure, oracle, publish, require_targets, table
from cortex_m_calls import DECRYPT, ENCRYPT, Calls, check_library, check_the_checks
from cortex_m_cycles import CallError, Result
from cortex_m_harness import Library

PROFILES = "fast", "small"
LENGTHS = 16, 1024
STEPS = {"sparkle256": (7, 10), "sparkle384": (7, 11), "sparkle512": (8, 12), "gimli": (24,)}


class Goal(NamedTuple):
    """The best public code under the same model, and the least that counts for Aglar."""

    peer_cycles: tuple[int, ...]
    peer_flash: int
    cycles: tuple[int, ...]
    flash: int


def fast_goal(peer_cycles: tuple[int, ...], peer_flash: int, cycles: tuple[int, ...]) -> Goal:
    return Goal(peer_cycles, peer_flash, cycles, peer_flash * 3 // 2)


def small_goal(peer_cycles: tuple[int, ...], peer_flash: int) -> Goal:
    return Goal(peer_cycles, peer_flash, tuple(n - 1 for n in peer_cycles), peer_flash)


GOALS = {
    ("sparkle256", "fast"): fast_goal((499, 689), 2552, (495, 685)),
    ("sparkle384", "fast"): fast_goal((780, 1197), 4444, (770, 1180)),
    ("sparkle512", "fast"): fast_goal((1296, 1915), 6800, (1280, 1890)),
    ("gimli", "fast"): fast_goal((1040,), 3950, (1036,)),
    ("sparkle256", "small"): small_goal((620, 866), 348),
    ("sparkle384", "small"): small_goal((940, 1444), 488),
    ("sparkle512", "small"): small_goal((1495, 2219), 616),
    ("gimli", "small"): Goal((1653,), 940, (1120,), 720),
    ("schwaemm256-128", "fast"): fast_goal((2842, 31688), 5868, (2840, 28000)),
    ("schwaemm256-256", "fast"): fast_goal((4359, 48703), 8348, (4350, 45500)),
    ("esch256", "fast"): fast_goal((2197, 54487), 5268, (2300, 50500)),
    ("gimli-hash", "fast"): fast_goal((3446, 78542), 4340, (3440, 69000)),
    ("gimli-cipher", "fast"): fast_goal((4489, 80656), 4386, (4480, 70500)),
    ("schwaemm256-128", "small"): Goal((3336, 37142), 1912, (3600, 37000), 1900),
    ("esch256", "small"): Goal((2604, 64974), 1312, (2800, 64900), 1300),
}
HEADER = ["Cycles", "Flat", "Peer", "Target", "Flash", "Peer", "Target", "Stack"]


def figures(values: Sequence[int], targets: Sequence[int] | None = None) -> str:
    return " / ".join(figure(n, targets[i] if targets else None) for i, n in enumerate(values))


def row(label: str, results: Sequence[Result], goal: Goal | None) -> list[str]:
    flash = results[0].flash_bytes
    return [
        label,
        figures([result.cycles for result in results], goal.cycles if goal else None),
        figures([result.cycles_flat for result in results]),
        *((figures(goal.peer_cycles), figures(goal.cycles)) if goal else ("", "")),
        figure(flash, goal.flash if goal else None),
        *((figure(goal.peer_flash), figure(goal.flash)) if goal else ("", "")),
        figure(max(result.stack_bytes for result in results)),
    ]


def permutation_table(calls: Calls, profile: str) -> str:
    rows = [
        row(name, [calls.permutation(name, n) for n in steps], GOALS[name, profile])
        for name, steps in STEPS.items()
    ]
    return table(["Permutation", *HEADER], rows)


def call_table(calls: Calls, profile: str) -> str:
    rows = []
    for name in oracle.AEADS:
        for label, function in ("encrypt", ENCRYPT), ("decrypt", DECRYPT):
            results = [calls.aead(function, name, length) for length in LENGTHS]
            rows.append(row(f"{name} {label}", results, GOALS.get((name, profile))))
    for name in "esch256", "esch384", "gimli-hash":
        results = [calls.hash(name, length) for length in LENGTHS]
        rows.append(row(name, results, GOALS.get((name, profile))))
    return table(["Call", *HEADER], rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--write", action="store_true", help="put the tables in the page")
    action.add_argument("--compare", action="store_true", help="fail if the page is out of date")
    options = parser.parse_args()

    tables = {}
    check_the_checks(Library.build("m3", "fast"))
    for profile in PROFILES:
        for compiler in "gcc", "clang":
            check_library(Library.build("m3", profile, compiler))
        calls = Calls(Library.build("m3", profile), trials=1)
        tables[f"{profile} permutations"] = permutation_table(calls, profile)
        tables[f"{profile} calls"] = call_table(calls, profile)
    if not publish("performance/cortex-m.md", tables, options.write) and options.compare:
        raise CheckError("the page is out of date: run bench/run cortex-m --write")
    require_targets(tables)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CallError, CheckError) as error:
        sys.exit(f"error: {error}")
