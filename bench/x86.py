#!/usr/bin/env python3
"""Runs the benchmark, and prints the library's speed beside its targets and its peers.

Each figure is the best of many short, interleaved runs, which is what a noisy machine
repeats best. The exit status is 1 if a target is missed.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from chart import bar_chart
from common import AEADS, FIXED_HASHES, RESULTS, TOP, publish, table

PROCESSES = 3
SHORT, LONG = 64, 65536
SIZES = {16: "16 B", SHORT: "64 B", 1024: "1 KiB", LONG: "64 KiB", 1048576: "1 MiB"}
ALGORITHMS = AEADS + FIXED_HASHES
CHACHA, BLAKE2B = "openssl-chacha20-poly1305/encrypt", "libsodium-blake2b/hash"
PEERS = {
    "openssl-aes-128-gcm/encrypt": "OpenSSL AES-128-GCM (AES-NI)",
    CHACHA: "OpenSSL ChaCha20-Poly1305",
    "libsodium-chacha20-poly1305/encrypt": "libsodium ChaCha20-Poly1305",
    "openssl-sha-256/hash": "OpenSSL SHA-256",
    BLAKE2B: "libsodium BLAKE2b",
    "openssl-sha3-256/hash": "OpenSSL SHA3-256",
}
# The bare permutation that follows each block, and the block's bytes.
ASCON = {"ascon-aead128": ("permute/ascon/8", 16), "ascon-hash256": ("permute/ascon/12", 8)}
# Algorithm, in a batch, bytes; the least multiple of BLAKE2b, which holds for Zen 3 alone.
ON_ZEN3 = [
    ("ascon-aead128", False, LONG, 0.64),
    ("ascon-aead128", False, SHORT, 0.35),
    ("ascon-aead128", True, LONG, 1.35),
    ("ascon-hash256", False, LONG, 0.23),
    ("ascon-hash256", False, SHORT, 0.15),
    ("ascon-hash256", True, LONG, 0.46),
]

Speeds = dict[str, float]


class Work(NamedTuple):
    algorithm: str
    batch: bool
    size: int

    def __str__(self) -> str:
        return f"{self.algorithm}, {'batch of ' * self.batch}{SIZES[self.size]}"

    def names(self, prefix: str = "") -> list[str]:
        """Its benchmarks: encryption and decryption, or hashing."""
        verbs = ["encrypt", "decrypt"] if self.algorithm in AEADS else ["hash"]
        return [f"{prefix}{self.algorithm}/{v}{'-batch' * self.batch}/{self.size}" for v in verbs]


class Target(NamedTuple):
    work: Work
    against: str
    others: list[str]  # one benchmark for all of the work's, or one for each
    least: float | None  # None if it is set for another CPU


class Program:
    def __init__(self, *command: str) -> None:
        self.command = command
        self.names = set(self.output(list_tests="true").split())
        first = self.report(filter=f"^{ASCON['ascon-aead128'][0]}$", min_time=0.001)
        self.lanes: str = first["context"]["aglar_backend"]
        self.backends = sorted(
            {name.split(":")[0] for name in self.names if ":" in name} - {"release"}
        )

    def output(self, **options: object) -> str:
        flags = (f"--benchmark_{name}={value}" for name, value in options.items())
        return subprocess.check_output([*self.command, *flags], text=True)

    def report(self, **options: object) -> Any:
        return json.loads(self.output(format="json", **options))

    def measure(self, names: Iterable[str], runs: int) -> Speeds:
        """The best MB/s of each benchmark."""
        best = dict.fromkeys(names, 0.0)
        # A process keeps the iteration count of each first run, far too low if that was disturbed.
        reports = (
            self.report(
                filter=f"^({'|'.join(best)})$",
                repetitions=-(-runs // PROCESSES),
                min_time=0.001,
                enable_random_interleaving="true",
            )
            for _ in range(PROCESSES)
        )
        block_sizes = dict(ASCON.values())
        for run in [run for report in reports for run in report["benchmarks"]]:
            name = run["name"]
            if run.get("error_occurred"):
                sys.exit(f"error: {name}: {run['error_message']}")
            if run["run_type"] == "iteration":
                speed = run.get("bytes_per_second") or 1e9 * block_sizes[name] / run["cpu_time"]
                best[name] = max(best[name], speed / 1e6)
        return best


def is_zen3(program: Program) -> bool:
    """Zen 4 is of the same family, and has AVX-512."""
    cpu = Path("/proc/cpuinfo").read_text()
    return (
        re.search(r"cpu family\s*: 25\b", cpu) is not None
        and "avx512" not in cpu
        and program.lanes == "avx2"
    )


def least_over_release(work: Work, lanes: str) -> float:
    if lanes != "avx512" or work.size != LONG:
        return 1.0
    if work.batch:
        return 1.55 if work.algorithm == "esch256" else 1.4
    return 1.3 if work.algorithm == "schwaemm256-128" else 1.0


def targets(program: Program) -> Iterator[Target]:
    if least := {"avx512": 1.0, "avx2": 0.95}.get(program.lanes):
        yield Target(
            Work("schwaemm256-128", True, LONG), PEERS[CHACHA], [f"{CHACHA}/{LONG}"], least
        )
    for work in (Work(a, b, n) for a in ALGORITHMS for b in (False, True) for n in (SHORT, LONG)):
        if program.names.issuperset(work.names("release:")):
            yield Target(
                work, "the release", work.names("release:"), least_over_release(work, program.lanes)
            )
    for algorithm, (permutation, _) in ASCON.items():
        one = Work(algorithm, False, LONG)
        yield Target(one, "the bare permutation", [permutation], 0.95)
        if least := {"avx512": 4.0, "avx2": 2.0}.get(program.lanes):
            yield Target(Work(algorithm, True, LONG), "one message", one.names(), least)
    for algorithm, batch, size, least in ON_ZEN3:
        yield Target(
            Work(algorithm, batch, size),
            PEERS[BLAKE2B],
            [f"{BLAKE2B}/{LONG}"],
            least if is_zen3(program) else None,
        )


def verdict(ratios: list[float], least: float | None) -> tuple[str, bool]:
    missed = least is not None and min(ratios) < least
    return " / ".join(f"{ratio:.2f}" for ratio in ratios) + " MISSED" * missed, missed


def compare(program: Program, runs: int) -> tuple[str, bool]:
    """The targets, then the default beside each back end; and whether any is missed."""
    goals = list(targets(program))
    singles = [Work(algorithm, False, size) for algorithm in ALGORITHMS for size in (SHORT, LONG)]
    prefixes = ["", *(f"{backend}:" for backend in program.backends)]
    speed = program.measure(
        [name for goal in goals for name in goal.work.names() + goal.others]
        + [work.names(prefix)[0] for work in singles for prefix in prefixes],
        runs,
    )
    goal_rows, single_rows, misses = [], [], []
    for work, against, others, least in goals:
        ratios = [
            speed[name] / speed[others[i % len(others)]] for i, name in enumerate(work.names())
        ]
        text, missed = verdict(ratios, least)
        goal_rows.append([str(work), against, f"{least:.2f}" if least else "", text])
        misses.append(missed)
    for work in singles:
        default, *each = (speed[work.names(prefix)[0]] for prefix in prefixes)
        text, missed = verdict([default / max(each)], 0.95)
        single_rows.append([str(work), *(f"{figure:,.0f}" for figure in each), text])
        misses.append(missed)
    return (
        table(["Work", "Against", "Target", "Ratio (encrypt / decrypt)"], goal_rows)
        + "\n"
        + table(["MB/s", *program.backends, "Default / fastest (target 0.95)"], single_rows)
    ), any(misses)


def labelled_calls() -> dict[str, str]:
    works = (Work(algorithm, batch, LONG) for algorithm in ALGORITHMS for batch in (False, True))
    return {
        w.names()[0].rpartition("/")[0]: w.algorithm + ", batch" * w.batch for w in works
    } | PEERS


def results(program: Program, runs: int) -> tuple[dict[str, str], str]:
    """The manual's tables, and its chart."""
    calls = labelled_calls()
    ours = [call for call in calls if call not in PEERS]
    speed = program.measure(
        [f"{call}/{size}" for call in calls for size in SIZES]
        + [f"{backend}:{call}/{LONG}" for backend in program.backends for call in ours],
        runs,
    )
    by_size = ([calls[c], *(f"{speed[f'{c}/{size}']:,.0f}" for size in SIZES)] for c in calls)
    by_backend = (
        [calls[c], *(f"{speed[f'{backend}:{c}/{LONG}']:,.0f}" for backend in program.backends)]
        for c in ours
    )
    tables = {
        "sizes": table(["MB/s", *SIZES.values()], by_size),
        "x86 back ends": table(
            ["MB/s, 64 KiB", *(f"`{name}`" for name in program.backends)], by_backend
        ),
    }
    shown = (
        "schwaemm256-128/",
        "esch256/",
        "ascon",
        "gimli-c",
        "openssl-cha",
        "openssl-sha",
        BLAKE2B,
    )
    bars = [(calls[c], speed[f"{c}/{LONG}"], c in ours) for c in calls if c.startswith(shown)]
    bars.sort(key=lambda bar: -bar[1])
    return tables, bar_chart("MB/s on one x86-64 core, 64 KiB messages (measured)", bars)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(TOP / "build" / "bench" / "aglar-bench"))
    parser.add_argument("--release", type=Path, metavar="FOLDER", help="a build to compare with")
    parser.add_argument("--runs", type=int, default=60)
    parser.add_argument("--targets-only", action="store_true", help="skip the manual's tables")
    parser.add_argument("--write", action="store_true", help="update the manual and its chart")
    options = parser.parse_args()

    command = [options.program]
    if options.release:
        library = options.release.resolve() / "lib" / "libaglar.so"
        if not library.is_file():
            parser.error(f"{library} does not exist: --release takes a Meson build folder")
        command.append(f"--release={library}")
    program = Program(*command)
    text, missed = compare(program, max(options.runs, 1))
    print(text)
    if not options.targets_only:
        tables, chart = results(program, max(options.runs // 3, 1))
        publish(RESULTS, tables, options.write)
        if options.write:
            (TOP / "docs" / "performance" / "x86.svg").write_text(chart)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
