"""The library's public calls under the Cortex-M model, each checked as it is measured."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from common import TOP, CheckError, oracle
from cortex_m_cycles import Argument, Buffer, CallError, Image, Result
from cortex_m_harness import Library, Secret, check_call, check_same_trace

ENCRYPT, DECRYPT, HASH = "aglar_aead_encrypt", "aglar_aead_decrypt", "aglar_hash"
STACK_LIMIT = 320
AUTH_ERROR = 0xFFFF_FFFF  # AGLAR_ERR_AUTH

# Each flaw in cortex_m_flaws.S, and what the complaint about it must say.
FLAWS = {
    "flaw_secret_branch": "depends on a secret",
    "flaw_secret_address": "depends on a secret",
    "flaw_secret_division": "depends on a secret",
    "flaw_secret_left_on_stack": "on the stack",
    "flaw_clobber": "preserve r4",
    "flaw_overrun": "outside",
    "flaw_below_sp": "below sp",
    "flaw_unaligned_ldm": "fault",
    "flaw_wrong_result": "wrong bytes",
}


def descriptor(algorithm: str) -> str:
    return "aglar_" + algorithm.replace("-", "_")


def check_nothing_left(function: str, results: Sequence[Result]) -> None:
    """Calls that differ only in their secrets must leave the same bytes behind."""
    if len({result.dead_stack for result in results}) != 1:
        raise CheckError(f"{function} leaves something of a secret on the stack")


def plaintext_of(ciphertext: bytes, encrypt: Callable[[bytes], bytes], guess: bytes) -> bytes:
    """Decrypts with an oracle that only encrypts: each pass puts one more block right."""
    while any(error := oracle.xor_bytes(ciphertext, encrypt(guess))):
        guess = oracle.xor_bytes(guess, error)
    return guess


@dataclass(frozen=True)
class Calls:
    """Runs a library's calls with `trials` different secrets each."""

    library: Library
    trials: int = 3
    images: dict[tuple[str, ...], Image] = field(default_factory=dict)

    def image(self, *symbols: str) -> Image:
        if symbols not in self.images:
            self.images[symbols] = self.library.link(*symbols)
        return self.images[symbols]

    def agree(self, function: str, results: Sequence[Result]) -> Result:
        check_same_trace(function, results)
        check_nothing_left(function, results)
        return results[0]

    def permutation(self, name: str, steps: int = 24) -> Result:
        """name is sparkle256, sparkle384, sparkle512 or gimli."""
        function = f"aglar_{name}"
        size = 48 if name == "gimli" else int(name[-3:]) // 8
        model = oracle.gimli if name == "gimli" else partial(oracle.sparkle, steps=steps)
        results = []
        for trial in range(self.trials):
            state = Secret(size).fill(0, trial)
            results.append(self.call((function,), function, [state, steps], {0: model(state.data)}))
        return self.agree(function, results)

    def call(
        self,
        symbols: tuple[str, ...],
        function: str,
        arguments: Sequence[Argument],
        expected: dict[int, bytes],
        status: int | None = None,
    ) -> Result:
        result = check_call(self.image(*symbols), function, arguments, expected, self.library.core)
        if status is not None and result.returned != status:
            raise CheckError(f"{function} returns {result.returned:#x}, not {status:#x}")
        if result.stack_bytes > STACK_LIMIT:
            raise CheckError(f"{function} takes {result.stack_bytes} bytes of stack")
        return result

    def hash(self, name: str, length: int, offset: int = 0, extra: int = 0) -> Result:
        """`extra` asks an XOF for that many more bytes than usual."""
        symbols = HASH, descriptor(name)
        handle = self.image(*symbols).objects[descriptor(name)]
        size = oracle.HASHES[name].size + extra
        results = []
        for trial in range(self.trials):
            message = Secret(length, offset).fill(0, trial)
            arguments: list[Argument] = [handle, Buffer(bytes(size), offset), size, message, length]
            digest = oracle.HASHES[name].digest(message.data, size)
            results.append(self.call(symbols, HASH, arguments, {1: digest}, 0))
        return self.agree(f"{HASH}({name})", results)

    def aead(
        self,
        function: str,
        name: str,
        length: int,
        ad_length: int = 0,
        offset: int = 0,
        forged: bool = False,
    ) -> Result:
        """The image holds both directions. A forgery is wrong in another tag byte each trial."""
        symbols = ENCRYPT, DECRYPT, descriptor(name)
        handle = self.image(*symbols).objects[descriptor(name)]
        aead = oracle.AEADS[name]
        sizes = aead.key_size, aead.nonce_size, ad_length, length
        ciphertext = b""  # public, so it may stay on the stack: every trial has the first one's
        results = []
        for trial in range(self.trials):
            key, nonce, ad, plain = (Secret(n, offset).fill(i, trial) for i, n in enumerate(sizes))
            encrypt = partial(aead.encrypt, key.data, nonce.data, ad.data)
            ciphertext = ciphertext or encrypt(plain.data)[:length]
            plain = Buffer(plaintext_of(ciphertext, encrypt, plain.data), offset)
            sealed = bytearray(encrypt(plain.data))
            sealed[-1 - trial * 7 % aead.tag_size] ^= forged
            given, wanted = (plain.data, sealed) if function == ENCRYPT else (sealed, plain.data)
            out = Buffer(random.Random(trial).randbytes(len(wanted)), offset)
            data = Buffer(bytes(given), offset)
            arguments: list[Argument] = [handle, out, data, len(given), ad, ad_length, nonce, key]
            expected = {1: bytes(len(wanted)) if forged else bytes(wanted)}
            results.append(self.call(symbols, function, arguments, expected, AUTH_ERROR * forged))
        return self.agree(f"{function}({name})", results)


def check_the_checks(library: Library) -> None:
    """Every planted flaw must be caught, for the right reason, and flawless code must pass."""
    flaws = {f: r for f, r in FLAWS.items() if library.core != "m0" or "division" not in f}
    image = library.link("flaw_none", *flaws, sources=[TOP / "bench" / "cortex_m_flaws.S"])

    def complaint(function: str) -> str:
        try:
            secrets = [Secret(16).fill(0, trial) for trial in range(3)]
            results = [check_call(image, function, [s], {}, library.core) for s in secrets]
            Calls(library).agree(function, results)
        except (CallError, CheckError) as error:
            return str(error).removeprefix(function)
        return ""

    if complaint("flaw_none"):
        raise CheckError("the checks refuse flawless code")
    for function, reason in flaws.items():
        if reason not in complaint(function):
            raise CheckError(f"the checks miss {function}")


def check_library(library: Library) -> None:
    """Every algorithm and direction, through its bulk loop and a part block, at odd addresses."""
    calls = Calls(library)
    calls.permutation("gimli")
    for name, standard in ("sparkle256", (7, 10)), ("sparkle384", (7, 11)), ("sparkle512", (8, 12)):
        for steps in standard:
            calls.permutation(name, steps)
        for steps in 0, 1, 6, 9, 13, 300:
            Calls(library, 1, calls.images).permutation(name, steps)
    for offset, (name, aead) in enumerate(oracle.AEADS.items(), 1):
        rate = aead.nonce_size
        calls.aead(ENCRYPT, name, 2 * rate + 7, 2 * rate + 1, offset)
        calls.aead(DECRYPT, name, 2 * rate + 5, 0, offset)
        calls.aead(DECRYPT, name, rate, 3, offset, forged=True)
    for offset, name in enumerate(oracle.HASHES, 1):
        is_xof = name.startswith("xo") or name.endswith("2017")
        calls.hash(name, 16 if is_xof else 39, offset, extra=3 * is_xof)
