"""Prints the Python package's speed beside `cryptography` and the command: `bench/run python`.

Jobs take turns on one thread, and the least CPU time of each counts, the kernel's included.
Files are read from the page cache and the output is discarded.
"""

import itertools
import math
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial

import aglar
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

FILE_SIZE = 256 << 20
CALLS = 2000
PACKETS = 1000

Job = Callable[[], object]


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best_times(jobs: dict[str, Job], number: int, turns: int) -> dict[str, float]:
    best = dict.fromkeys(jobs, math.inf)
    for _ in range(turns):
        for name, job in jobs.items():
            seconds = timeit.timeit(job, timer=cpu_time, number=number) / number
            best[name] = min(best[name], seconds)
    return best


def report(title: str, figure: str, ratio: float) -> None:
    print(f"| {title} | {figure} | {ratio:.2f} |")


def packets() -> None:
    data, peer = bytes(64), "`cryptography`'s ChaCha20Poly1305"
    jobs: dict[str, Job] = {
        peer: partial(ChaCha20Poly1305(bytes(32)).encrypt, bytes(12), data, None)
    }
    batches: dict[str, Job] = {}
    for name, key_size in ("schwaemm256-128", 16), ("ascon-aead128", 16), ("gimli-cipher", 32):
        cipher = aglar.aead(name, bytes(key_size))
        nonce = bytes(cipher.nonce_size)
        jobs[name] = partial(cipher.encrypt, nonce, data, None)
        keys = [os.urandom(key_size) for _ in range(PACKETS)]
        sealed = [(key, nonce, aglar.aead(name, key).encrypt(nonce, data), None) for key in keys]
        batches[name] = partial(aglar.decrypt_many, name, sealed)
    single, batched = best_times(jobs, CALLS, 100), best_times(batches, 2, 100)

    print("| 64 bytes | ns | Speed, peer = 1 |\n|---|--:|--:|")
    for name, seconds in single.items():
        report(f"{name}, `encrypt`", f"{seconds * 1e9:,.0f}", single[peer] / seconds)
    for name, seconds in batched.items():
        each = seconds / PACKETS
        report(
            f"{name}, one of {PACKETS:,} in `decrypt_many`",
            f"{each * 1e9:,.0f}",
            single[peer] / each,
        )


def keys() -> None:
    master = aglar.Key(os.urandom(32))
    items = [(master, b"device %d" % number) for number in range(PACKETS)]
    loop = "`derive_key`"
    jobs: dict[str, Job] = {
        loop: lambda: list(itertools.starmap(aglar.derive_key, items)),
        f"One of {PACKETS:,} in `derive_key_many`": partial(aglar.derive_key_many, items),
    }
    times = best_times(jobs, 2, 100)

    print("\n| A device's key | ns | Speed, single call = 1 |\n|---|--:|--:|")
    for title, seconds in times.items():
        report(title, f"{seconds / PACKETS * 1e9:,.0f}", times[loop] / seconds)


def files(command: str) -> None:
    key = aglar.Key(os.urandom(32))
    with open("key", "w") as key_file, open("plain", "wb") as plain:
        key_file.write(key.to_text())
        plain.writelines([os.urandom(1 << 20)] * (FILE_SIZE >> 20))
    subprocess.run([command, "encrypt", "-k", "key", "-o", "sealed", "plain"], check=True)

    def by_command(verb: str, name: str) -> None:
        arguments = [command, verb, "-j", "1", "-k", "key", name]
        subprocess.run(arguments, stdout=subprocess.DEVNULL, check=True)

    def encrypt(piece: int) -> None:
        with open("plain", "rb") as source, aglar.open(os.devnull, "wb", key=key) as sink:
            shutil.copyfileobj(source, sink, piece)

    def decrypt(piece: int) -> None:
        with aglar.open("sealed", key=key) as source, open(os.devnull, "wb") as sink:
            shutil.copyfileobj(source, sink, piece)

    print(f"\n| A file of {FILE_SIZE >> 20} MiB | MB/s | Speed, command = 1 |\n|---|--:|--:|")
    for job, name in (encrypt, "plain"), (decrypt, "sealed"):
        verb = job.__name__
        peer = f"`aglar {verb} -j 1`"
        jobs: dict[str, Job] = {
            peer: partial(by_command, verb, name),
            f"{verb}, 1 MiB at a time": partial(job, 1 << 20),
            f"{verb}, 64 KiB at a time": partial(job, 1 << 16),
        }
        times = best_times(jobs, 1, 7)
        for title, seconds in times.items():
            report(title, f"{FILE_SIZE / seconds / 1e6:,.0f}", times[peer] / seconds)


def main() -> None:
    command = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        packets()
        keys()
        files(command)


if __name__ == "__main__":
    main()
