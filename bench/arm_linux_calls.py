"""The library's calls on AArch64 and ARMv7-A under Unicorn, each one checked as it runs.

Every call must keep the calling convention, leave the same trace of instructions and addresses
for each filling of its secrets, and, where the oracle models it, give the right bytes.
"""

import random
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import aarch64_cycles
import armv7a_trace
from common import TOP, CheckError, build_library, oracle, run

TRIPLETS = {"aarch64": "aarch64-linux-gnu", "armv7a": "arm-linux-gnueabihf"}
BACKENDS = {"aarch64": ("c", "a64", "neon"), "armv7a": ("c", "thumb2", "neon")}
STATE_SIZES = {"sparkle256": 32, "sparkle384": 48, "sparkle512": 64, "gimli": 48}
HASHES = "esch256", "esch384", "gimli-hash"
HANDLE_SIZE = 64  # more than any target's descriptor


@dataclass(frozen=True)
class Secret:
    """A buffer that is random in the first trial, then all zeros, then all ones."""

    size: int

    def fill(self, position: int, trial: int) -> bytes:
        fills = random.Random(position).randbytes(self.size), bytes(self.size), b"\xff" * self.size
        return fills[trial]


Argument = int | bytes | Secret
Model = Callable[[list[bytes], list[bytes]], bool]  # the buffers before and after


def c_name(name: str) -> str:
    return "aglar_" + name.replace("-", "_")


class Calls:
    """Builds the library with the cross files, unless the folder exists, and links all of it."""

    def __init__(self, target: str, compiler: str = "gcc", trials: int = 3) -> None:
        variant = target if compiler == "gcc" else f"{target}-clang"
        folder = TOP / f"build-{variant}"
        archive = build_library(folder, [target] if compiler == "gcc" else [target, variant])
        elf = folder / "whole-library.elf"
        run(
            *(f"{TRIPLETS[target]}-gcc", "-static", "-nostdlib", "-Wl,-e0", "-I.", f"-o{elf}"),
            *("bench/arm_linux_image.S", "-Wl,--whole-archive", archive),
            *("-Wl,--no-whole-archive", "-lgcc"),
        )
        self.target, self.trials = target, trials
        self.program: Any = (aarch64_cycles if target == "aarch64" else armv7a_trace).Program(elf)

    def address(self, buffer: int) -> int:
        """Where a call's buffer of that number will lie."""
        if self.target == "aarch64":
            return aarch64_cycles.BUFFER_BASE + (buffer << 32)
        return armv7a_trace.BUFFER_BASE + buffer * armv7a_trace.BUFFER_SPACING

    def structs(self, rows: Sequence[Sequence[int]]) -> bytes:
        """An array of structs whose fields all have the size of a pointer."""
        field = "<Q" if self.target == "aarch64" else "<I"
        return b"".join(struct.pack(field, value) for row in rows for value in row)

    def call(self, name: str, arguments: Sequence[Argument], model: Model | None = None) -> Any:
        runs = []
        for trial in range(self.trials):
            filled = [
                a.fill(i, trial) if isinstance(a, Secret) else a for i, a in enumerate(arguments)
            ]
            runs.append(self.program.call(name, filled))
            if runs[-1].violations:
                raise CheckError(f"{name}: {', '.join(runs[-1].violations)}")
            if model and not model([a for a in filled if isinstance(a, bytes)], runs[-1].buffers):
                raise CheckError(f"{name} gives the wrong bytes")
        if len({each.trace_hash for each in runs}) > 1:
            raise CheckError(f"{name} has a branch or an address that depends on a secret")
        return runs[0]

    def handle(self, name: str, backend: str | None) -> bytes:
        """An algorithm's descriptor, on the default back ends or a forced one."""
        descriptor = self.program.symbols[c_name(name)]
        if backend is None:
            return self.structs([[self.program.symbols[c_name(name) + "_mode"]]]).ljust(
                HANDLE_SIZE, b"\0"
            )
        function = f"aglar_{'aead' if name in oracle.AEADS else 'hash'}_with_backend"
        arguments = [bytes(HANDLE_SIZE), descriptor, backend.encode() + b"\0"]
        return bytes(self.program.call(function, arguments).buffers[0])

    def permutation(self, name: str, steps: int, backend: str | None = None) -> Any:
        """Through the public name, unless a back end is given."""

        def model(before: list[bytes], after: list[bytes]) -> bool:
            state = before[0]
            return bool(
                after[0]
                == (oracle.gimli(state) if name == "gimli" else oracle.sparkle(state, steps))
            )

        function = c_name(name) + (f"_{backend}" if backend else "")
        return self.call(function, [Secret(STATE_SIZES[name]), steps], model)

    def aead(self, name: str, handle: bytes, length: int, ad_length: int, verb: str) -> Any:
        """One message. What is decrypted is forged, since the verdict is public."""
        aead = oracle.AEADS[name]

        def model(before: list[bytes], after: list[bytes]) -> bool:
            _, _, message, ad, nonce, key = before
            return bool(after[1] == aead.encrypt(key, nonce, ad, message))

        in_length = length + (aead.tag_size if verb == "decrypt" else 0)
        arguments: list[Argument] = [
            handle,
            bytes(length + aead.tag_size),
            Secret(in_length),
            in_length,
        ]
        arguments += [Secret(ad_length), ad_length, Secret(aead.nonce_size), Secret(aead.key_size)]
        return self.call(f"aglar_aead_{verb}", arguments, model if verb == "encrypt" else None)

    def hash(self, name: str, handle: bytes, length: int) -> Any:
        size = oracle.HASHES[name].size
        return self.call(
            "aglar_hash",
            [handle, bytes(size), size, Secret(length), length],
            lambda before, after: after[1] == oracle.HASHES[name].digest(before[2], size),
        )

    def batch(
        self, name: str, handle: bytes, count: int, length: int, verb: str, ad_length: int = 0
    ) -> Any:
        """`count` messages, whose data lies in two buffers after the call's own arguments."""
        room = length + 64
        places = [(self.address(2) + n * room, self.address(3) + n * room) for n in range(count)]
        if verb == "hash":
            size = oracle.HASHES[name].size
            function, rows = "aglar_hash_batch", [[out, size, at, length] for out, at in places]
        else:
            function = f"aglar_aead_{verb}_batch"
            rows = [[out, at, length, at, ad_length, at + 16, at + 32, 0] for out, at in places]
        return self.call(
            function, [handle, self.structs(rows), count, bytes(count * room), Secret(count * room)]
        )

    def check_the_checks(self) -> None:
        flaws = [name for name in self.program.symbols if name.startswith("flaw_")]
        if not flaws:
            raise CheckError("no flaw is planted")
        for flaw in flaws:
            try:
                self.call(flaw, [Secret(256)])
            except CheckError:
                continue
            raise CheckError(f"the checks miss {flaw}")

    def check_library(self) -> None:
        """Every algorithm on every back end, with enough blocks to reach each loop."""
        for backend in BACKENDS[self.target]:
            for name in [*oracle.AEADS, *HASHES]:
                handle = self.handle(name, backend)
                for verb in ("hash",) if name in HASHES else ("encrypt", "decrypt"):
                    if verb == "hash":
                        self.hash(name, handle, 41)
                    else:
                        self.aead(name, handle, 71, 37, verb)
                    if backend == "neon":
                        self.batch(name, handle, 5, 71, verb, ad_length=37)
        for name in STATE_SIZES:
            self.permutation(name, 5)
        self.call("aglar_chacha", [Secret(64), 20])
        keys = self.call("aglar_speedy_init", [bytes(1024), Secret(24), 7]).buffers[0]
        for verb in "encrypt", "decrypt":
            self.call(f"aglar_speedy_{verb}", [keys, bytes(24), Secret(24)])
