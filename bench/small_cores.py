#!/usr/bin/env python3
"""The figures of docs/performance/small-cores.md, for Cortex-M0 or AVR.

Every result is checked against the model. Exits with 1 if one is wrong, a target is missed
or the page is out of date.
"""

import argparse
import random
import sys
from collections.abc import Mapping
from dataclasses import dataclass

import avr_simulator
from avr_simulator import Buffer, Chip
from common import CheckError, figure, oracle, publish, require_targets, table
from cortex_m_calls import DECRYPT, ENCRYPT, HASH, Calls, descriptor
from cortex_m_harness import Library

PROFILES = "fast", "small"
WHOLE_CALLS = "schwaemm256-128", "schwaemm256-256", "gimli-cipher", "esch256", "gimli-hash"
# Every whole block costs the same, so two lengths a block or two apart give the exact rate.
SHORT, LONGER, LONGEST = 16, 64, 96

# The most cycles (slim and big, for SPARKLE) and bytes that meet each target.
TARGETS = {
    ("m0", "gimli", "fast"): ([2426], 4731),
    ("m0", "sparkle384", "fast"): ([1885, 2925], 700),
    ("avr", "gimli", "fast"): ([10263], 19218 // 2),
    ("avr", "gimli", "small"): ([16000], 778),
}


@dataclass(frozen=True)
class Cost:
    cycles: int
    flash_bytes: int
    stack_bytes: int


@dataclass(frozen=True)
class AvrCalls:
    """What `Calls` is to Cortex-M. The thorough checks are in tests/avr."""

    library: avr_simulator.Library

    def permutation(self, name: str, steps: int) -> Cost:
        chip = self.library.link(f"aglar_{name}")
        data = random.randbytes(48 if name == "gimli" else int(name[-3:]) // 8)
        state = chip.put(data)
        wanted = oracle.gimli(data) if name == "gimli" else oracle.sparkle(data, steps)
        return self.cost(chip, chip.call(f"aglar_{name}", state, steps), state, wanted)

    def hash(self, name: str, length: int) -> Cost:
        chip = self.library.link(HASH, descriptor(name))
        message, out = random.randbytes(length), chip.room(oracle.HASHES[name].size)
        result = chip.ok(HASH, descriptor(name), out, out.size, message, length)
        return self.cost(chip, result, out, oracle.HASHES[name].digest(message, out.size))

    def aead(self, function: str, name: str, length: int) -> Cost:
        chip = self.library.link(ENCRYPT, DECRYPT, descriptor(name))
        aead = oracle.AEADS[name]
        key, nonce, message = map(random.randbytes, (aead.key_size, aead.nonce_size, length))
        out = chip.room(length + aead.tag_size)
        result = chip.ok(function, descriptor(name), out, message, length, 0, 0, nonce, key)
        return self.cost(chip, result, out, aead.encrypt(key, nonce, b"", message))

    @staticmethod
    def cost(chip: Chip, result: avr_simulator.Result, out: Buffer, wanted: bytes) -> Cost:
        if chip.get(out) != wanted:
            raise CheckError("a call on AVR gives a wrong result")
        return Cost(result.cycles, chip.flash_bytes, len(result.stack))


Profiles = Mapping[str, Calls | AvrCalls]


def permutation_table(core: str, profiles: Profiles) -> str:
    steps_of = {f"sparkle{8 * size}": steps for size, steps in oracle.SLIM_AND_BIG.items()}
    rows = []
    for name, counts in {"gimli": [24], **steps_of}.items():
        for profile, calls in profiles.items():
            costs = [calls.permutation(name, steps) for steps in counts]
            most_cycles, most_flash = TARGETS.get((core, name, profile), ([None, None], None))
            cycles = " / ".join(map(figure, (cost.cycles for cost in costs), most_cycles))
            flash, stack = figure(costs[0].flash_bytes, most_flash), figure(costs[0].stack_bytes)
            rows.append([f"`aglar_{name}`", profile, cycles, flash, stack])
    return table(["Permutation", "Profile", "Cycles (slim / big)", "Flash", "Stack"], rows)


def call_table(profiles: Profiles) -> str:
    rows = []
    for name in WHOLE_CALLS:
        for profile, calls in profiles.items():
            short, longer, longest = (
                calls.hash(name, length)
                if name in oracle.HASHES
                else calls.aead(ENCRYPT, name, length)
                for length in (SHORT, LONGER, LONGEST)
            )
            rate = (longest.cycles - longer.cycles) / (LONGEST - LONGER)
            sizes = longest.flash_bytes, max(short.stack_bytes, longest.stack_bytes)
            rows.append([name, profile, figure(short.cycles), f"{rate:.1f}", *map(figure, sizes)])
    lengths = f"Cycles for {SHORT} B", "Cycles a byte, long"
    return table(["Whole call", "Profile", *lengths, "Flash", "Stack"], rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("core", choices=["m0", "avr"])
    parser.add_argument("--write", action="store_true", help="update the page")
    options = parser.parse_args()

    profiles: Profiles
    if options.core == "m0":
        profiles = {name: Calls(Library.build("m0", name), trials=1) for name in PROFILES}
    else:
        profiles = {name: AvrCalls(avr_simulator.Library.build(name)) for name in PROFILES}
    tables = {
        f"{options.core}-permutations": permutation_table(options.core, profiles),
        f"{options.core}-calls": call_table(profiles),
    }
    if not publish("performance/small-cores.md", tables, options.write):
        raise CheckError(f"the page is out of date: run bench/run {options.core} --write")
    require_targets(tables)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except CheckError as error:
        sys.exit(f"error: {error}")
