#!/usr/bin/env python3
"""Model ChaCha and SPEEDY on the Cortex-M3, and compare with the tables in docs/primitives.md.

    bench/run primitives [--write]

Every call goes through its public name. It must give the oracle's result, keep the calling
convention, stay inside its buffers and take the same path for different secrets. The assembly
must also leave nothing on the stack that depends on a secret.
"""

import random
import sys
from collections.abc import Sequence

from common import TOP, CheckError, figure, oracle, publish, require_targets, table
from cortex_m_cycles import Argument, Buffer, Image, Result, call
from cortex_m_harness import Library, Secret, check_call, check_same_trace, measure

CONTEXT_SIZE = 208
CHACHA_TARGETS = {"fast": {8: 380, 12: 530, 20: 830}, "small": {20: 1000}, "portable": {}}
CHACHA_SMALL_BYTES = 520
SPEEDY_TARGETS = {5: 1300, 6: 1520, 7: 1750}
SPEEDY_CALLS = {name: f"aglar_speedy_{name}" for name in ("encrypt", "decrypt", "init")}


def row(name: str, runs: dict[int, Result], targets: dict[int, int], room: int | None) -> list[str]:
    cycles = (f"{figure(r.cycles, targets.get(n))} ({r.cycles_flat:,})" for n, r in runs.items())
    last = runs[max(runs)]
    return [name, *cycles, figure(last.flash_bytes, room), figure(last.stack_bytes)]


def run_chacha(image: Image, rounds: int) -> Result:
    even = rounds + rounds % 2
    return measure(
        image, "aglar_chacha", [Secret(64), rounds], lambda state: {0: oracle.chacha(state, even)}
    )


def chacha_row(profile: str, library: Library) -> list[str]:
    image = library.link("aglar_chacha")
    for rounds in 0, 1, 2, 10, 16, 24:
        run_chacha(image, rounds)
    runs = {rounds: run_chacha(image, rounds) for rounds in (8, 12, 20)}
    room = CHACHA_SMALL_BYTES if profile == "small" else None
    return row(profile, runs, CHACHA_TARGETS[profile], room)


def run_speedy(images: dict[str, Image], rounds: int, offset: int) -> dict[str, Result]:
    """Set up a key, encrypt and decrypt, with every byte buffer `offset` past an aligned place."""
    results: dict[str, list[Result]] = {name: [] for name in SPEEDY_CALLS}
    for trial in range(3):
        key, plain = (Secret(24, offset).fill(position, trial) for position in (0, 1))
        cipher = Buffer(oracle.speedy_encrypt(key.data, plain.data, rounds), offset)
        setup: list[Argument] = [bytes(CONTEXT_SIZE), key, rounds]
        # The context is opaque: the calls that use it show whether it is right.
        context = call(images["init"], SPEEDY_CALLS["init"], setup).buffers[0]
        out = Buffer(bytes(24), offset)
        calls: dict[str, tuple[list[Argument], dict[int, bytes]]] = {
            "init": (setup, {0: context}),
            "encrypt": ([context, out, plain], {1: cipher.data}),
            "decrypt": ([context, out, cipher], {1: plain.data}),
        }
        for name, (arguments, expected) in calls.items():
            results[name].append(check_call(images[name], SPEEDY_CALLS[name], arguments, expected))
    for name, trials in results.items():
        check_same_trace(SPEEDY_CALLS[name], trials)
    return {name: trials[0] for name, trials in results.items()}


def speedy_rows(profile: str, library: Library) -> list[list[str]]:
    images = {name: library.link(symbol) for name, symbol in SPEEDY_CALLS.items()}
    run_speedy(images, 5, offset=1)
    runs = {rounds: run_speedy(images, rounds, offset=0) for rounds in SPEEDY_TARGETS}
    return [
        row(
            f"{name}, {profile}",
            {rounds: results[name] for rounds, results in runs.items()},
            SPEEDY_TARGETS if name == "encrypt" and profile != "portable" else {},
            None,
        )
        for name in SPEEDY_CALLS
    ]


def check_stack_is_clean(library: Library) -> None:
    functions = ["aglar_chacha", SPEEDY_CALLS["encrypt"], SPEEDY_CALLS["decrypt"]]
    image = library.link("stack_probe", *functions, sources=[TOP / "bench" / "stack_probe.S"])

    def residue(function: str, arguments: Sequence[Argument]) -> bytes:
        probe = [*arguments, bytes(128), image.symbols[function] | 1]
        return call(image, "stack_probe", probe).buffers[3]

    def residues(seed: int) -> list[bytes]:
        secret = random.Random(seed).randbytes
        context = (7).to_bytes(4, "little") + secret(CONTEXT_SIZE - 4)
        chacha = [residue(functions[0], [secret(64), rounds, 0]) for rounds in (10, 20)]
        return chacha + [residue(f, [context, bytes(24), secret(24)]) for f in functions[1:]]

    if residues(0) != residues(1):
        raise CheckError(f"{library.folder.name}: a secret stays on the stack")


def main(arguments: list[str]) -> int:
    if arguments not in ([], ["--write"]):
        print(__doc__, file=sys.stderr)
        return 2
    builds = {profile: Library.build("m3", profile) for profile in CHACHA_TARGETS}
    for profile in "fast", "small":
        check_stack_is_clean(builds[profile])
    sizes = ["Flash", "Stack"]
    tables = {
        "chacha": table(
            ["Build", "8 rounds", "12 rounds", "20 rounds", *sizes],
            [chacha_row(*build) for build in builds.items()],
        ),
        "speedy": table(
            ["Call, build", "5 rounds", "6 rounds", "7 rounds", *sizes],
            [line for build in builds.items() for line in speedy_rows(*build)],
        ),
    }
    if not publish("primitives.md", tables, write=bool(arguments)):
        raise CheckError("the page is out of date: run bench/run primitives --write")
    require_targets(tables)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except CheckError as error:
        sys.exit(f"error: {error}")
