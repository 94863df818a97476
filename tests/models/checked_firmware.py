"""The library's public calls under the Cortex-M or RISC-V model, each one checked as it runs.

A call must give the oracle's bytes, keep the calling convention, stay inside its buffers and its
stack, and leave the same trace and the same dead stack whatever its secrets are.
"""

import random
from dataclasses import dataclass
from functools import partial

import oracle
from common import ENCRYPT, HASH, PERMUTATIONS, c_name
from firmware_call import Buffer

from firmware import Calls

AUTH_ERROR = 0xFFFF_FFFF  # AGLAR_ERR_AUTH


@dataclass(frozen=True)
class Secret:
    """A buffer that is random, then all zeros, then all ones, `offset` past an aligned address."""

    size: int
    offset: int = 0

    def fill(self, position, trial):
        if trial in (1, 2):
            return Buffer((b"\0", b"\xff")[trial - 1] * self.size, self.offset)
        return Buffer(random.Random(f"{position}/{trial}").randbytes(self.size), self.offset)


def same_trace(function, results):
    traces = {result.trace_hash for result in results}
    assert len(traces) == 1, f"{function} has a branch, address or latency that depends on a secret"


def agree(function, results):
    """Calls that differ only in their secrets. Returns the first."""
    same_trace(function, results)
    stacks = {result.dead_stack for result in results}
    assert len(stacks) == 1, f"{function} leaves something of a secret on the stack"
    return results[0]


def plaintext_of(ciphertext, encrypt, guess):
    """Decrypts with an oracle that only encrypts: each pass puts one more block right."""
    while any(error := oracle.xor_bytes(ciphertext, encrypt(guess))):
        guess = oracle.xor_bytes(guess, error)
    return guess


class CheckedCalls(Calls):
    """Runs each call with `trials` different secrets."""

    stack_limit = 320

    def __init__(self, library, trials=1, **model_options):
        super().__init__(library)
        self.trials, self.model_options = trials, model_options

    def check(self, image, function, arguments, expected, status=None):
        """One call. Buffers must end as `expected` says, by position, and the others unchanged."""
        result = self.library.call(image, function, arguments, **self.model_options)
        assert not result.clobbered, f"{function} does not preserve {', '.join(result.clobbered)}"
        assert not result.out_of_bounds, f"{function} reaches outside its buffers or below sp"
        for position, argument in enumerate(arguments):
            data = argument.data if isinstance(argument, Buffer) else argument
            if isinstance(data, bytes):
                right = result.buffers[position] == expected.get(position, data)
                assert right, f"{function} leaves wrong bytes in argument {position}"
        assert status in (None, result.returned), f"{function} returns {result.returned:#x}"
        assert result.stack_bytes <= self.stack_limit, (
            f"{function}: {result.stack_bytes} B of stack"
        )
        return result

    def permutation(self, name, steps, trials=None):
        function, (size, _, model) = c_name(name), PERMUTATIONS[name]
        states = [Secret(size).fill(0, trial) for trial in range(trials or self.trials)]
        check = partial(self.check, self.image(function), function)
        return agree(function, [check([s, steps], {0: model(s.data, steps)}) for s in states])

    def hash(self, name, length, offset=0, extra=0):
        """`extra` asks an XOF for that many more bytes than usual."""
        image, handle = self.image_of(name)
        size = oracle.HASHES[name].size + extra
        results = []
        for trial in range(self.trials):
            message = Secret(length, offset).fill(0, trial)
            arguments = [handle, Buffer(bytes(size), offset), size, message, length]
            digest = oracle.HASHES[name].digest(message.data, size)
            results.append(self.check(image, HASH, arguments, {1: digest}, 0))
        return agree(f"{HASH}({name})", results)

    def aead(self, function, name, length, ad_length=0, offset=0, forged=False):
        """A forgery is wrong in another tag byte each trial."""
        image, handle = self.image_of(name)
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
            arguments = [handle, out, data, len(given), ad, ad_length, nonce, key]
            expected = {1: bytes(len(wanted)) if forged else bytes(wanted)}
            results.append(self.check(image, function, arguments, expected, AUTH_ERROR * forged))
        return agree(f"{function}({name})", results)
