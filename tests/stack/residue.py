"""Runs every kind of public call with different secrets, and compares what stays on the stack.

A chip is a `Machine`, or the AVR simulator's `Chip`. Only lengths, addresses and verdicts
count as public: even a ciphertext or a tag may not stay.
"""

import random
from collections import defaultdict

from common import AEADS, HASHES, PERMUTATIONS, XOFS, block_size, c_name, oracle

TRIALS = 3
LANES = 5
CONTEXT_SIZE = 208  # no context is larger on any target
ERR_AUTH = -1

CALLS = """
    aead_encrypt aead_decrypt aead_decrypt_detached aead_init aead_update_ad aead_encrypt_update
    aead_encrypt_final aead_decrypt_update aead_decrypt_final hash hash_init hash_update
    hash_squeeze hash_final derive_key mac mac_verify chacha speedy_init speedy_encrypt
    speedy_decrypt
"""
SYMBOLS = [c_name(name) for name in (*CALLS.split(), *AEADS, *HASHES, *PERMUTATIONS)]


class Trial:
    """One filling of the secrets: zeros, ones, or random bytes."""

    def __init__(self, chip, backend, number, offset):
        self.chip, self.backend, self.number, self.offset = chip, backend, number, offset
        self.random = random.Random(number)
        self.stacks = []

    def put(self, data):
        return self.chip.put(bytes(self.offset) + data).part(self.offset)

    def room(self, size):
        return self.put(bytes(size))

    def fill(self, size):
        fixed = bytes(size), b"\xff" * size
        return fixed[self.number] if self.number < len(fixed) else self.random.randbytes(size)

    def secret(self, size):
        return self.put(self.fill(size))

    def handle(self, name):
        if self.backend is None:
            return c_name(name)
        handle, kind = self.chip.room(CONTEXT_SIZE), "aead" if name in AEADS else "hash"
        arguments = handle, c_name(name), self.backend.encode() + b"\0"
        # Its stack is not compared, since only the first call asks the CPU.
        assert self.chip.call(f"aglar_{kind}_with_backend", *arguments).returned == 0
        return handle

    def call(self, function, *arguments, status=0):
        """A function that returns nothing has the status None."""
        result = self.chip.call(f"aglar_{function}", *arguments)
        assert status in (None, result.returned), function
        self.stacks.append((function, result.stack))


def cipher(trial, name, length):
    aead, handle = oracle.AEADS[name], trial.handle(name)
    nonce, key, ad, plain = map(trial.secret, (aead.nonce_size, aead.key_size, length, length))
    context, sealed = trial.chip.room(CONTEXT_SIZE), trial.room(length + aead.tag_size)
    tag = sealed.part(length)

    for verb, out, data in ("encrypt", sealed, plain), ("decrypt", plain, sealed):
        trial.call("aead_init", context, handle, nonce, key, status=None)
        trial.call("aead_update_ad", context, ad, length)
        for start, size in (0, length // 8), (length // 8, length - length // 8):
            trial.call(f"aead_{verb}_update", context, out.part(start), data.part(start), size)
        trial.call(f"aead_{verb}_final", context, tag)
    rest = ad, length, nonce, key
    trial.call("aead_encrypt", handle, sealed, plain, length, *rest)
    trial.call("aead_decrypt", handle, plain, sealed, sealed.size, *rest)
    trial.call("aead_decrypt_detached", handle, plain, sealed, length, key, *rest, status=ERR_AUTH)
    if trial.backend == "neon":
        batch = (
            trial.chip.pack(trial.room(sealed.size), plain, length, *rest, 0) for _ in range(LANES)
        )
        trial.call("aead_encrypt_batch", handle, b"".join(batch), LANES)


def digest(trial, name, length):
    handle, size = trial.handle(name), oracle.HASHES[name].size + 3 * (name in XOFS)
    context = trial.chip.room(CONTEXT_SIZE)
    message, key, out = trial.secret(length), trial.secret(32), trial.room(size)

    trial.call("hash", handle, out, size, message, length)
    trial.call("hash_init", context, handle, status=None)
    for _ in range(2):
        trial.call("hash_update", context, message, length)
    if name in XOFS:
        trial.call("hash_squeeze", context, out, size)
    trial.call("hash_final", context, out, size)
    if trial.backend == "neon":
        batch = (trial.chip.pack(trial.room(size), size, message, length) for _ in range(LANES))
        trial.call("hash_batch", handle, b"".join(batch), LANES)
    if name in XOFS or name == "gimli-hash":
        rest = size, message, length, key, key.size
        trial.call("derive_key", handle, out, *rest)
        trial.call("mac", handle, out, *rest)
        trial.call("mac_verify", handle, out, *rest)


def primitive(trial, name, _):
    if name == "speedy":
        keys, block = trial.chip.room(CONTEXT_SIZE), trial.secret(24)
        trial.call("speedy_init", keys, trial.secret(24), 5)
        for verb in "encrypt", "decrypt":
            trial.call(f"speedy_{verb}", keys, block, block, status=None)
    else:
        size, counts = (64, [8]) if name == "chacha" else PERMUTATIONS[name][:2]
        for steps in counts:
            trial.call(name, trial.chip.put(trial.fill(size)), steps, status=None)


def cases():
    """Nothing, bytes, words, whole blocks, and all of them at an odd address."""
    for name in AEADS + HASHES:
        run, block = (cipher, block_size(name)) if name in AEADS else (digest, 16)
        for length, offset in (0, 0), (3, 0), (12, 0), (2 * block, 0), (2 * block + 13, 1):
            yield run, name, length, offset
    for name in *PERMUTATIONS, "chacha", "speedy":
        yield primitive, name, 0, 1


def residue(chip, backend=None):
    """The most bytes that depend on a secret, by algorithm and call. It should be empty."""
    found = defaultdict(int)
    for run, name, length, offset in cases():
        trials = [Trial(chip, backend, number, offset) for number in range(TRIALS)]
        for trial in trials:
            chip.clear()
            run(trial, name, length)
        for calls in zip(*(trial.stacks for trial in trials), strict=True):
            columns = zip(*(stack[::-1] for _, stack in calls), strict=False)
            if count := sum(len(set(column)) > 1 for column in columns):
                found[name, calls[0][0]] = max(count, found[name, calls[0][0]])
    return dict(found)
