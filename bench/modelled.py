"""What is modelled on each target. docs/performance/method.md explains the figures.

A target yields rows: a table's name, a label, and a function that measures the row's columns.
"""

import operator
import re
import subprocess
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any

import arm_linux
import avr_simulator
import cortex_m
import riscv
import x86_model
from common import (
    AEADS,
    DECRYPT,
    ENCRYPT,
    FIXED_HASHES,
    HASH,
    PERMUTATIONS,
    c_name,
    oracle,
    output_of,
    run,
    scratch_file,
)
from cortex_m_cycles import CortexMResult
from firmware_call import Result

from firmware import Calls

Columns = dict[str, list[float]]
Rows = Iterator[tuple[str, str, Callable[[], Columns]]]

PROFILES = "fast", "small"
# The main tables are of gcc's code for the M3 and the M0.
OTHER_BUILDS = "m0-fast-clang", "m3-fast-clang", "m3-small-clang", "m4-fast-gcc", "m4-small-clang"
COMPARED = "ascon-aead128", "schwaemm256-128", "gimli-cipher", "ascon-hash256", "esch256"
SHORT, LONG = 16, 1024
PERIOD = 96  # a whole number of blocks for every algorithm
SAMPLES = LONG % PERIOD, LONG % PERIOD + PERIOD
SPEEDY_CONTEXT_SIZE = 208
CORES = "cortex-a72", "neoverse-n1", "cortex-a55"
SHA3_CORES = "neoverse-n2", "neoverse-v1", "neoverse-v2"
LANES = 5


def at_long_length(first: float, second: float) -> float:
    """From the costs at SAMPLES. Whole blocks all cost the same, and the models are slow."""
    return first + LONG // PERIOD * (second - first)


# Cortex-M


def built(kind: type[Calls], core: str) -> Callable[[str], Calls]:
    """By profile, on first use."""
    return cache(lambda profile: kind(cortex_m.Library.build(core, profile)))


def costs(results: Sequence[Result], flat: bool) -> Columns:
    flats: list[float] = [r.cycles_flat for r in results if isinstance(r, CortexMResult)]
    return {
        "Cycles": [result.cycles for result in results],
        **({"Flat": flats} if flat else {}),
        "Flash": [results[0].flash_bytes],
        "Stack": [max(result.stack_bytes for result in results)],
    }


def whole(calls: Calls, name: str, function: str, flat: bool = False) -> Columns:
    call = partial(calls.hash, name) if function == HASH else partial(calls.aead, function, name)
    columns = costs([call(length) for length in (SHORT, *SAMPLES)], flat)
    for column in columns.keys() & {"Cycles", "Flat"}:
        short, *samples = columns[column]
        columns[column] = [short, at_long_length(*samples)]
    return columns


def cortex_m_rows(core: str, kind: type[Calls] = Calls) -> Rows:
    calls_in = built(kind, core)

    def permutation(profile: str, name: str) -> Columns:
        calls = calls_in(profile)
        return costs([calls.permutation(name, n) for n in PERMUTATIONS[name].steps], core != "m0")

    def in_other_build(build: str, name: str, function: str) -> Columns:
        other_core, profile, compiler = build.split("-")
        return whole(kind(cortex_m.Library.build(other_core, profile, compiler)), name, function)

    def whole_call(profile: str, name: str, function: str) -> Columns:
        return whole(calls_in(profile), name, function, flat=core != "m0")

    for profile in PROFILES:
        for name in PERMUTATIONS:
            yield "permutations", f"{name}, {profile}", partial(permutation, profile, name)
        for name in AEADS + FIXED_HASHES:
            function = ENCRYPT if name in AEADS else HASH
            yield "calls", f"{name}, {profile}", partial(whole_call, profile, name, function)
            if name in AEADS and core != "m0":
                yield (
                    "calls",
                    f"{name} decrypt, {profile}",
                    partial(whole_call, profile, name, DECRYPT),
                )
    for build in OTHER_BUILDS if core == "m3" else ():
        for name, function in ("ascon-aead128", ENCRYPT), ("ascon-hash256", HASH):
            label = f"{name}, {build.replace('-', ', ')}"
            yield "other builds", label, partial(in_other_build, build, name, function)


def primitive_rows() -> Rows:
    calls_in = built(Calls, "m3")

    def chacha(profile: str) -> Columns:
        calls = calls_in(profile)
        return costs([calls.run("aglar_chacha", bytes(64), n) for n in (8, 12, 20)], flat=True)

    def speedy(profile: str, verb: str) -> Columns:
        calls, block = calls_in(profile), bytes(24)
        results = [
            calls.run("aglar_speedy_init", bytes(SPEEDY_CONTEXT_SIZE), block, n) for n in (5, 6, 7)
        ]
        if verb != "init":
            results = [
                calls.run(f"aglar_speedy_{verb}", r.buffers[0], block, block) for r in results
            ]
        return costs(results, flat=True)

    for profile in *PROFILES, "portable":
        yield "chacha", profile, partial(chacha, profile)
        for verb in "encrypt", "decrypt", "init":
            yield "speedy", f"{verb}, {profile}", partial(speedy, profile, verb)


# RISC-V


def riscv_rows(kind: type[Calls] = Calls) -> Rows:
    @cache
    def calls_in(target: str, profile: str) -> Calls:
        return kind(riscv.Library.build(target, profile))

    def permutation(profile: str, name: str) -> Columns:
        columns: Columns = {}
        for target, heading in ("rv32imc", "rv32imc"), ("rv32imc-zbkb", "Zbb and Zbkb"):
            calls = calls_in(target, profile)
            cost = costs([calls.permutation(name, n) for n in PERMUTATIONS[name].steps], False)
            columns |= {f"{heading}: {key.lower()}": cost[key] for key in ("Cycles", "Flash")}
        return columns

    def whole_call(target: str, profile: str, name: str) -> Columns:
        return whole(calls_in(target, profile), name, ENCRYPT if name in AEADS else HASH)

    for profile in PROFILES:
        for name in PERMUTATIONS:
            yield "permutations", f"{name}, {profile}", partial(permutation, profile, name)
        for name in AEADS + FIXED_HASHES:
            targets = ["rv32imc", "rv32imc-zbkb"] + ["rv32imc-zbb"] * ("ascon" in name)
            for target in targets:
                yield target, f"{name}, {profile}", partial(whole_call, target, profile, name)
    for name in COMPARED:
        for target, profile in ("rv32ec", "fast"), ("rv32imc", "portable"):
            yield "portable", f"{name}, {target}", partial(whole_call, target, profile, name)


# AVR


def avr_rows() -> Rows:
    library = cache(avr_simulator.Library.build)

    def columns(chip: avr_simulator.Chip, results: Sequence[avr_simulator.Result]) -> Columns:
        return {
            "Cycles": [result.cycles for result in results],
            "Flash": [chip.flash_bytes],
            "Stack": [max(len(result.stack) for result in results)],
            "Static RAM": [chip.data_bytes],
        }

    def permutation(profile: str, name: str) -> Columns:
        chip = library(profile).link(c_name(name))
        state = chip.room(PERMUTATIONS[name].size)
        return columns(chip, [chip.call(c_name(name), state, n) for n in PERMUTATIONS[name].steps])

    def encrypt(profile: str, name: str) -> Columns:
        chip = library(profile).link(ENCRYPT, DECRYPT, c_name(name))
        data, key = chip.room(LONG + oracle.AEADS[name].tag_size), bytes(32)
        call = partial(chip.ok, ENCRYPT, c_name(name), data, data)
        return columns(chip, [call(n, 0, 0, key, key) for n in (SHORT, LONG)])

    def digest(profile: str, name: str) -> Columns:
        chip = library(profile).link(HASH, c_name(name))
        out = chip.room(oracle.HASHES[name].size)
        call = partial(chip.ok, HASH, c_name(name), out, out.size)
        return columns(chip, [call(bytes(n), n) for n in (SHORT, LONG)])

    for profile in PROFILES:
        for name in PERMUTATIONS:
            yield "permutations", f"{name}, {profile}", partial(permutation, profile, name)
        for name in AEADS + FIXED_HASHES:
            yield (
                "calls",
                f"{name}, {profile}",
                partial(encrypt if name in AEADS else digest, profile, name),
            )


# AArch64 and ARMv7-A


def cycles(trace: Any, cores: Sequence[str] = CORES) -> list[float]:
    return [trace.cycles(core) for core in cores]


def shared(totals: Iterable[float], among: int) -> list[float]:
    return [round(total / among, 2) for total in totals]


def cycles_a_byte(samples: Iterable[Any]) -> list[float]:
    """From calls on SAMPLES."""
    return shared(map(at_long_length, *map(cycles, samples)), LONG)


def aarch64_rows(kind: type[arm_linux.Calls] = arm_linux.Calls) -> Rows:
    calls = kind("aarch64")

    def one_state(name: str, backend: str | None) -> Columns:
        return {"Cycles": cycles(calls.permutation(name, PERMUTATIONS[name].steps[-1], backend))}

    def five_states(name: str, backend: str) -> Any:
        lanes = calls.structs([[calls.address(1) + 256 * lane, 0, 0] for lane in range(LANES)])
        steps, states = PERMUTATIONS[name].steps[0], arm_linux.Secret(256 * LANES)
        return calls.call(f"aglar_{name}_five_{backend}", [lanes, steps, states])

    def with_sha3(backend: str) -> Columns:
        return {
            "Cycles for each state": shared(
                cycles(five_states("ascon", backend), SHA3_CORES), LANES
            )
        }

    def in_lanes(name: str) -> Columns:
        five = five_states(name, "neon")
        one = calls.permutation(name, PERMUTATIONS[name].steps[0], "a64")
        return {
            "Cycles for each state": shared(cycles(five), LANES),
            "One `a64` state": cycles(one),
        }

    def whole_call(name: str) -> Columns:
        handle = calls.handle(name, None)
        verb = "encrypt" if name in AEADS else "hash"
        short, *long = (
            calls.aead(name, handle, n, 0, verb) if name in AEADS else calls.hash(name, handle, n)
            for n in (SHORT, *SAMPLES)
        )

        def batch(length: int) -> list[float]:
            def on(backend: str, cores: Sequence[str]) -> list[float]:
                return cycles(
                    calls.batch(name, calls.handle(name, backend), LANES, length, verb), cores
                )

            if name.startswith("ascon"):  # the last core, Cortex-A55, goes without Ascon's lanes
                return on("neon", CORES[:-1]) + on("a64", CORES[-1:])
            return on("neon", CORES)

        first, second = map(batch, SAMPLES)
        return {
            "16 B, cycles": cycles(short),
            "1 KiB, cycles a byte": cycles_a_byte(long),
            f"One of 5 × {SAMPLES[0]} B, cycles": [round(total / LANES) for total in first],
            "Each further byte of those": shared(map(operator.sub, second, first), LANES * PERIOD),
        }

    def armv7a_gimli() -> Columns:
        """The loop is the instructions that run once for each four of Gimli's 24 rounds."""
        armv7a = kind("armv7a")
        runs = Counter(armv7a.permutation("gimli", 24, "neon").trace)
        return {
            "Instructions": [sum(count == 24 // 4 for count in runs.values())],
            "Bytes": [armv7a.program.sizes["aglar_gimli_neon"]],
        }

    def armv7a_ascon(backend: str) -> Columns:
        """Four rounds of one state: what twelve take beyond eight."""
        armv7a = kind("armv7a")
        if backend == "neon":
            lanes = armv7a.structs([[armv7a.address(1) + 40 * lane, 0, 0] for lane in range(2)])
            slim, big = (
                armv7a.call("aglar_ascon_two_neon", [lanes, n, bytes(80)]) for n in (8, 12)
            )
        else:
            slim, big = (armv7a.permutation("ascon", n) for n in (8, 12))
        return {
            "Instructions": [(len(big.trace) - len(slim.trace)) // (2 if backend == "neon" else 1)]
        }

    for name in PERMUTATIONS:
        yield "permutations", name, partial(one_state, name, None)
        other = "a64" if name == "gimli" else "neon"
        if f"aglar_{name}_{other}" in calls.program.symbols:
            yield "permutations", f"{name} on `{other}`", partial(one_state, name, other)
        if f"aglar_{name}_five_neon" in calls.program.symbols:
            yield "lanes", name, partial(in_lanes, name)
    for backend in "neon", "sha3":
        yield "sha3", f"ascon on `{backend}`", partial(with_sha3, backend)
    for name in AEADS + FIXED_HASHES:
        yield "calls", name, partial(whole_call, name)
    yield "armv7a", "gimli on `neon`", armv7a_gimli
    yield "armv7a", "ascon on `thumb2`", partial(armv7a_ascon, "thumb2")
    yield "armv7a", "ascon on `neon`, for each of two lanes", partial(armv7a_ascon, "neon")


def chacha_on_arm_rows() -> Rows:
    def aarch64() -> Columns:
        calls = arm_linux.Calls("aarch64")
        scalar, neon = (calls.call(f"aglar_chacha_{b}", [bytes(64), 20]) for b in ("c", "neon"))
        return {"Scalar": cycles(scalar), "NEON": cycles(neon)}

    def armv7a_loop(backend: str) -> list[float]:
        """Ten passes over the loop, from the target of its BHI on."""
        code = scratch_file("chacha.o")
        run(
            "arm-linux-gnueabihf-gcc",
            "-DAGLAR_SMALL",
            "-I.",
            "-c",
            f"perm/chacha/{backend}.S",
            "-o",
            code,
        )
        listing = output_of(
            "llvm-objdump-19",
            "-d",
            "--triple=thumbv7a",
            "--mattr=+neon",
            "--no-show-raw-insn",
            code,
        )
        lines = {int(at, 16): text for at, text in re.findall(r"(?m)^ +(\w+): +\t(.*)", listing)}
        end = next(at for at, text in lines.items() if text.startswith("bhi"))
        start = int(lines[end].split()[1], 16)
        loop = "\n".join(text for at, text in lines.items() if start <= at < end)
        model = "llvm-mca-19", "-mtriple=thumbv7a", "-mcpu=cortex-a72", "-iterations=10"
        report = subprocess.check_output(model, input=loop, text=True)
        return [int(report.partition("Total Cycles:")[2].split()[0])]

    def armv7a() -> Columns:
        return {"Scalar": armv7a_loop("thumb2"), "NEON": armv7a_loop("neon")}

    yield "rounds", "AArch64: Cortex-A72 / Neoverse N1 / Cortex-A55", aarch64
    yield "rounds", "ARMv7-A: Cortex-A72, the loop alone", armv7a


TARGETS: dict[str, Callable[[], Rows]] = {
    "aarch64": aarch64_rows,
    "cortex-m": partial(cortex_m_rows, "m3"),
    "m0": partial(cortex_m_rows, "m0"),
    "riscv": riscv_rows,
    "avr": avr_rows,
    "primitives": primitive_rows,
    "chacha-on-arm": chacha_on_arm_rows,
    "x86-model": x86_model.rows,
}
