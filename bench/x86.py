#!/usr/bin/env python3
"""Runs the benchmark, and prints the library's speed beside its peers.

Each figure is the best of many short, interleaved runs, which is what a noisy machine
repeats best.
"""

import argparse
import json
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


class Comparison(NamedTuple):
    work: Work
    against: str
    others: list[str]  # one benchmark for all of the work's, or one for each


class Program:
    def __init__(self, *command: str) -> None:
        self.command = command
        self.names = set(self.output(list_tests="true").split())
        self.backends = sorted(
            {name.split(":")[0] for name in self.names if ":" in name} - {"release"}
        )

    def output(self, **options: object) -> str:
        flags = (f"--benchmark_{name}={value}" for name, value in options.items())
        return subprocess.check_output([*self.command, *flags], text=True)

    def report(self, **options: object) -> Any:
        return json.loads(self.output(format="json", **options))

    def measure(self, names: Iterable[str], runs: int) -> Speeds:
        """The best MB/s of each benchmark, or its millions of packets a second."""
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
                counted = run.get("bytes_per_second") or run.get("items_per_second")
                speed = counted or 1e9 * block_sizes[name] / run["cpu_time"]
                best[name] = max(best[name], speed / 1e6)
        return best


def comparisons(program: Program) -> Iterator[Comparison]:
    yield Comparison(Work("schwaemm256-128", True, LONG), PEERS[CHACHA], [f"{CHACHA}/{LONG}"])
    for work in (Work(a, b, n) for a in ALGORITHMS for b in (False, True) for n in (SHORT, LONG)):
        if program.names.issuperset(work.names("release:")):
            yield Comparison(work, "the release", work.names("release:"))
    for algorithm, (permutation, _) in ASCON.items():
        one, batch = Work(algorithm, False, LONG), Work(algorithm, True, LONG)
        yield Comparison(one, "the bare permutation", [permutation])
        yield Comparison(batch, "one message", one.names())
        for work in one, Work(algorithm, False, SHORT), batch:
            yield Comparison(work, f"{PEERS[BLAKE2B]}, {SIZES[LONG]}", [f"{BLAKE2B}/{LONG}"])


def compare(program: Program, runs: int) -> str:
    """Ratios of speeds, then the default beside each back end."""
    pairs = list(comparisons(program))
    singles = [Work(algorithm, False, size) for algorithm in ALGORITHMS for size in (SHORT, LONG)]
    prefixes = ["", *(f"{backend}:" for backend in program.backends)]
    speed = program.measure(
        [name for pair in pairs for name in pair.work.names() + pair.others]
        + [work.names(prefix)[0] for work in singles for prefix in prefixes],
        runs,
    )
    pair_rows, single_rows = [], []
    for work, against, others in pairs:
        ratios = (
            speed[name] / speed[others[i % len(others)]] for i, name in enumerate(work.names())
        )
        pair_rows.append([str(work), against, " / ".join(f"{ratio:.2f}" for ratio in ratios)])
    for work in singles:
        default, *each = (speed[work.names(prefix)[0]] for prefix in prefixes)
        figures = (f"{figure:,.0f}" for figure in each)
        single_rows.append([str(work), *figures, f"{default / max(each):.2f}"])
    return (
        table(["Work", "Against", "Ratio (encrypt / decrypt)"], pair_rows)
        + "\n"
        + table(["MB/s", *program.backends, "Default / fastest"], single_rows)
    )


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


def parse_options(description: str | None, *switches: tuple[str, str]) -> tuple[Program, Any]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--program", default=str(TOP / "build" / "bench" / "aglar-bench"))
    parser.add_argument("--release", type=Path, metavar="FOLDER", help="a build to compare with")
    parser.add_argument("--runs", type=int, default=60)
    parser.add_argument("--write", action="store_true", help="update the manual")
    for switch, meaning in switches:
        parser.add_argument(switch, action="store_true", help=meaning)
    options = parser.parse_args()

    command = [options.program]
    if options.release:
        library = options.release.resolve() / "lib" / "libaglar.so"
        if not library.is_file():
            parser.error(f"{library} does not exist: --release takes a Meson build folder")
        command.append(f"--release={library}")
    return Program(*command), options


def main() -> None:
    program, options = parse_options(__doc__, ("--ratios-only", "skip the manual's tables"))
    print(compare(program, max(options.runs, 1)))
    if not options.ratios_only:
        tables, chart = results(program, max(options.runs // 3, 1))
        publish(RESULTS, tables, options.write)
        if options.write:
            (TOP / "docs" / "performance" / "x86.svg").write_text(chart)


if __name__ == "__main__":
    main()
