#!/usr/bin/env python3
"""Runs the benchmark, and prints the library's speed beside its targets and its peers.

Each figure is the best of many short, interleaved runs, which is what a noisy machine
repeats best. The exit status is 1 if a target is missed.
"""

import argparse
import json
import subprocess
import sys

from chart import bar_chart
from common import MISSED, TOP, publish, table

UNIT = "libsodium-blake2b/hash/65536"
SIZES = {16: "16 B", 64: "64 B", 1024: "1 KiB", 65536: "64 KiB", 1048576: "1 MiB"}
AEADS = ["schwaemm128-128", "schwaemm192-192", "schwaemm256-128", "schwaemm256-256", "gimli-cipher"]
HASHES = ["esch256", "esch384", "gimli-hash"]
PEERS = {
    "openssl-aes-128-gcm/encrypt": "OpenSSL AES-128-GCM (AES-NI)",
    "openssl-chacha20-poly1305/encrypt": "OpenSSL ChaCha20-Poly1305",
    "libsodium-chacha20-poly1305/encrypt": "libsodium ChaCha20-Poly1305",
    "openssl-sha-256/hash": "OpenSSL SHA-256 (SHA-NI)",
    "libsodium-blake2b/hash": "libsodium BLAKE2b",
    "openssl-sha3-256/hash": "OpenSSL SHA3-256",
}
# Algorithm, in a batch, bytes; then the best other code and the target, as multiples of UNIT.
TARGETS = [
    ("schwaemm256-128", False, 65536, "0.32", 0.48),
    ("schwaemm256-128", False, 64, "0.16", 0.22),
    ("schwaemm256-256", False, 65536, "0.25", 0.44),
    ("schwaemm256-256", False, 64, "0.13", 0.22),
    ("gimli-cipher", False, 65536, "0.14", 0.32),
    ("esch256", False, 65536, "0.17", 0.23),
    ("esch384", False, 65536, "0.14", 0.21),
    ("gimli-hash", False, 65536, "0.14", 0.32),
    ("schwaemm256-128", True, 65536, "", 1.9),
    ("schwaemm256-256", True, 65536, "", 1.25),
    ("esch256", True, 65536, "", 1.0),
    ("gimli-hash", True, 65536, "0.87", 0.9),
]


def calls(algorithm: str, batch: bool) -> list[str]:
    operations = ["encrypt", "decrypt"] if algorithm in AEADS else ["hash"]
    return [f"{algorithm}/{operation}{'-batch' * batch}" for operation in operations]


def labelled_calls() -> dict[str, str]:
    ours = {calls(a, b)[0]: a + ", batch" * b for a in AEADS + HASHES for b in (False, True)}
    return ours | PEERS


def measure(program: str, names: set[str], runs: int) -> dict[str, float]:
    """The best MB/s of each benchmark."""
    options = {
        "filter": f"^({'|'.join(names)})$",
        "repetitions": runs,
        "min_time": 0.001,
        "enable_random_interleaving": "true",
        "format": "json",
    }
    command = [program, *(f"--benchmark_{name}={value}" for name, value in options.items())]
    best = dict.fromkeys(names, 0.0)
    for run in json.loads(subprocess.check_output(command))["benchmarks"]:
        if run["run_type"] == "iteration":
            best[run["name"]] = max(best[run["name"]], run["bytes_per_second"] / 1e6)
    return best


def target_table(speed: dict[str, float]) -> str:
    rows = []
    for algorithm, batch, size, peer, target in TARGETS:
        ratios = [speed[f"{call}/{size}"] / speed[UNIT] for call in calls(algorithm, batch)]
        ours = " / ".join(f"{ratio:.3f}" for ratio in ratios)
        name = f"{algorithm}, {'batch of ' * batch}{SIZES[size]}"
        rows.append([name, peer, f"{target:.2f}", ours + f" {MISSED}" * (min(ratios) < target)])
    return table(["Work", "Best other code", "Target", "Aglar (encrypt / decrypt)"], rows)


def size_table(speed: dict[str, float]) -> str:
    rows = (
        [label, *(f"{speed[f'{call}/{size}']:,.0f}" for size in SIZES)]
        for call, label in labelled_calls().items()
    )
    return table(["MB/s", *SIZES.values()], rows)


def chart(speed: dict[str, float]) -> str:
    shown = "schwaemm256-128/", "esch256/", "gimli-", "openssl-cha", "libsodium", "openssl-sha3"
    bars = [
        (label, speed[f"{call}/65536"], call not in PEERS)
        for call, label in labelled_calls().items()
        if call.startswith(shown)
    ]
    bars.sort(key=lambda bar: -bar[1])
    return bar_chart("MB/s on one x86-64 core, 64 KiB messages (measured)", bars)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(TOP / "build" / "bench" / "aglar-bench"))
    parser.add_argument("--runs", type=int, default=150)
    parser.add_argument("--targets-only", action="store_true", help="skip the table of sizes")
    parser.add_argument("--write", action="store_true", help="update the manual and its chart")
    options = parser.parse_args()

    names = {UNIT} | {f"{c}/{size}" for a, b, size, _, _ in TARGETS for c in calls(a, b)}
    tables = {"targets": target_table(measure(options.program, names, options.runs))}
    if not options.targets_only:
        names = {f"{call}/{size}" for call in labelled_calls() for size in SIZES}
        speed = measure(options.program, names, max(options.runs // 3, 1))
        tables["sizes"] = size_table(speed)
        if options.write:
            (TOP / "docs" / "performance" / "x86.svg").write_text(chart(speed))
    publish("performance/x86.md", tables, options.write)
    return int(MISSED in tables["targets"])


if __name__ == "__main__":
    sys.exit(main())
