"""Prints the command's speed and memory beside its peers. Run it as `bench/run command`.

Each job runs on at most two cores, with its input in the page cache and its output discarded.
Jobs take turns, and the best wall time of each counts. Files go in a temporary folder under
$TMPDIR.
"""

import argparse
import math
import os
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass

import common

MIB = 1 << 20
FILE_COUNT = 64


@dataclass
class Job:
    command: list[str]
    wall: float = math.inf
    cpu: float = math.inf
    peak_mib: float = 0.0

    def run(self) -> None:
        # Through GNU time, since a child of Python inherits Python's peak memory.
        before, started = os.times(), time.perf_counter()
        timed = ["/usr/bin/time", "-f", "%M", "-o", "peak", *self.command]
        subprocess.run(timed, stdout=subprocess.DEVNULL, check=True)
        self.wall = min(self.wall, time.perf_counter() - started)
        self.cpu = min(self.cpu, sum(os.times()[2:4]) - sum(before[2:4]))
        with open("peak") as peak:
            self.peak_mib = max(self.peak_mib, int(peak.read()) / 1024)


@dataclass
class Row:
    title: str
    ours: Job
    peer: Job


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def write_random(name: str, size: int) -> None:
    with open(name, "wb") as file:
        for at in range(0, size, MIB):
            file.write(os.urandom(min(MIB, size - at)))


def encryption_rows(aglar: str, options: list[str]) -> list[Row]:
    """Both tools use an X25519 recipient."""
    recipient = output_of(aglar, "keygen", "--pair", "-o", "identity").strip()
    output_of("age-keygen", "-o", "age-identity")
    age_recipient = output_of("age-keygen", "-y", "age-identity").strip()
    output_of(aglar, "encrypt", "-r", recipient, "-o", "data.aglar", "data")
    output_of("age", "-r", age_recipient, "-o", "data.age", "data")
    rows = []
    for verb, ours, theirs in (
        ("encrypt", ["-r", recipient, "data"], ["-r", age_recipient, "data"]),
        ("decrypt", ["-k", "identity", "data.aglar"], ["-d", "-i", "age-identity", "data.age"]),
    ):
        age = Job(["age", *theirs])
        rows.append(Row(verb, Job([aglar, verb, *options, *ours]), age))
        alone = Job([aglar, verb, "-j", "1", *options, *ours])
        rows.append(Row(f"{verb} -j 1", alone, age))
    return rows


def hash_rows(aglar: str, options: list[str], size: int) -> list[Row]:
    parts = [f"part{number}" for number in range(FILE_COUNT)]
    for name in parts:
        write_random(name, size // FILE_COUNT)
    sha256sum = Job(["sha256sum", "data"])
    many = Job([aglar, "hash", *options, *parts])
    tree = Job([aglar, "hash", *options, "-a", "esch256-tree", "data"])
    return [
        Row("hash, one file", Job([aglar, "hash", *options, "data"]), sha256sum),
        Row(f"hash, {FILE_COUNT} files", many, Job(["sha256sum", *parts])),
        Row(f"hash, {FILE_COUNT} files", many, Job(["b3sum", *parts])),
        Row("hash, esch256-tree", tree, sha256sum),
        Row("hash, esch256-tree", tree, Job(["b3sum", "data"])),
    ]


def library_rate(aglar: str, options: list[str]) -> float:
    """Bytes a second of esch256 on one long message in memory."""
    _name, _backend, _short, long, *_ = (
        output_of(aglar, "speed", *options, "esch256").splitlines()[-1].split()
    )
    return float(long) * 1e6


def cells(row: Row) -> list[str]:
    def figures(job: Job) -> list[str]:
        return [f"{job.wall:.3f}", f"{job.cpu:.2f}", f"{job.peak_mib:.1f}"]

    speed = f"{row.peer.wall / row.ours.wall:.2f}×"
    return [row.title, *figures(row.ours), row.peer.command[0], *figures(row.peer), speed]


def print_table(aglar: str, backend: str | None, size: int, runs: int, write: bool) -> None:
    options = ["--backend", backend] if backend else []
    write_random("data", size)
    hashing = hash_rows(aglar, options, size)
    rows = encryption_rows(aglar, options) + hashing
    os.sync()
    jobs = {id(job): job for row in rows for job in (row.ours, row.peer)}
    rate = 0.0
    for _ in range(runs):
        for job in jobs.values():
            job.run()
        rate = max(rate, library_rate(aglar, options))

    print(f"{size // MIB} MiB, {len(os.sched_getaffinity(0))} cores, best of {runs} runs\n")
    figures = ["Wall s", "CPU s", "Peak MiB"]
    table = common.table(["Job", *figures, "Peer", *figures, "Speed"], map(cells, rows))
    common.publish(common.RESULTS, {"command": table}, write)

    share = size / hashing[0].ours.wall / rate
    print(f"One file is hashed at {share:.1%} of the library's {rate / 1e6:.0f} MB/s.")


def round_trip(aglar: str, size: int) -> None:
    write_random("data", size)
    output_of(aglar, "keygen", "-o", "key")
    command = shlex.quote(aglar)
    encrypt, decrypt = f"{command} encrypt -k key", f"{command} decrypt -k key"
    print(f"{size / (1 << 30):g} GiB; times include disk syncs and cmp\n")
    print("| Step | Wall s | Peak MiB |\n|---|---|---|")
    for title, script in (
        ("encrypt to a file", f"{encrypt} -o data.aglar data"),
        ("decrypt to a file, compare", f"{decrypt} -o copy data.aglar; cmp data copy"),
        ("both through pipes, compare", f"cat data | {encrypt} | {decrypt} | cmp data"),
    ):
        job = Job(["bash", "-e", "-o", "pipefail", "-c", script])
        job.run()
        print(f"| {title} | {job.wall:.1f} | {job.peak_mib:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run command", description=__doc__)
    parser.add_argument("aglar", type=os.path.abspath, help=argparse.SUPPRESS)
    parser.add_argument("--mib", type=int, help="input size: 512, or 5120 for a round trip")
    parser.add_argument("--runs", type=int, default=5, help="runs of each job: 5")
    parser.add_argument("--backend", help="the command's back end, in the table")
    parser.add_argument("--write", action="store_true", help="also put the table in the manual")
    parser.add_argument(
        "--round-trip",
        action="store_true",
        help="instead, take one big file through files and pipes; needs three times its size",
    )
    options = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with tempfile.TemporaryDirectory(prefix="aglar-bench-") as folder:
        os.chdir(folder)
        if options.round_trip:
            round_trip(options.aglar, (options.mib or 5120) * MIB)
        else:
            size = (options.mib or 512) * MIB
            print_table(options.aglar, options.backend, size, options.runs, options.write)


if __name__ == "__main__":
    main()
