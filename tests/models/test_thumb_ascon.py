"""Ascon's Thumb code, which has its own path for each length of a last block and each alignment."""

from functools import cache
from itertools import product

import oracle
import pytest
from checked_firmware import CheckedCalls, Secret, agree
from common import DECRYPT, ENCRYPT, HASH
from cortex_m import Library
from firmware_call import Buffer
from modelled import OTHER_BUILDS

AEAD = "ascon-aead128"
BUILDS = "m0-fast-gcc", "m0-small-gcc", "m3-fast-gcc", "m3-small-gcc"


@cache
def library(name):
    return Library.build(*name.split("-"))


@pytest.fixture(params=BUILDS + OTHER_BUILDS)
def calls(request):
    return CheckedCalls(library(request.param))


def test_every_round_count(calls):
    for rounds in range(17):
        calls.permutation("ascon", rounds)


@pytest.mark.parametrize("name", BUILDS)
def test_every_last_block(name):
    calls = CheckedCalls(library(name))
    for length in range(16):
        calls.aead((ENCRYPT, DECRYPT)[length % 3 % 2], AEAD, length, 15 - length, length // 4 % 4)
    for length in range(8):
        calls.hash("ascon-xof128", length, length // 2, extra=1 + length - 32)


@pytest.mark.parametrize("offset", [0, 3])
def test_no_trace_and_no_residue_of_a_secret(calls, offset):
    calls.trials = 2
    calls.aead(ENCRYPT, AEAD, 37, 32, offset)
    calls.aead(DECRYPT, AEAD, 36, 21, offset, forged=offset != 0)
    calls.hash("ascon-hash256", 21, offset)


def test_each_pointer_has_an_alignment_of_its_own(calls):
    image, handle = calls.image_of(AEAD)
    key, nonce, ad, plain = (Secret(n).fill(i, 0).data for i, n in enumerate((16, 16, 16, 20)))
    sealed = oracle.ascon_aead128(key, nonce, ad, plain)
    ways = (ENCRYPT, plain, sealed), (DECRYPT, sealed, plain)
    for (function, given, wanted), odd in product(ways, range(2)):
        out, data, *others = (
            Buffer(buffer, (i % 3 + 1) * (i % 2 == odd))
            for i, buffer in enumerate((bytes(len(wanted)), given, ad, nonce, key))
        )
        arguments = [handle, out, data, len(given), others[0], len(ad), *others[1:]]
        calls.check(image, function, arguments, {1: wanted}, status=0)


def test_squeezing_nothing_writes_nothing(calls):
    image, handle = calls.image_of("ascon-xof128")
    calls.check(image, HASH, [handle, 0, 0, 0, 0], {}, status=0)


def test_each_bulk_loop(calls):
    """One-shot calls pass some of these by."""
    thumb = "thumb1" if calls.library.core == "m0" else "thumb2"
    roots = "aglar_ascon_aead128", "aglar_ascon_hash256", "aglar_aead_init", "aglar_hash_init"
    symbols = calls.image(*roots).symbols
    loops = {
        "aead128_absorb": (16, 8),
        "aead128_encrypt": (16, 8),
        "aead128_decrypt": (16, 8),
        "hash_absorb": (8, 12),
        "hash_squeeze": (8, 12),
    }
    linked = [name for name in loops if f"aglar_ascon_{name}_{thumb}" in symbols]
    expected = {"fast": (4, 5), "small": (0, 1)}[calls.library.folder.name.split("-")[3]]
    assert len(linked) == expected[thumb == "thumb2"]
    for name in linked:
        function, (rate, rounds) = f"aglar_ascon_{name}_{thumb}", loops[name]
        results = []
        for trial in range(2):
            start, data = Secret(40).fill(0, trial), Secret(2 * rate, 1).fill(1, trial)
            state, output = start.data, b""
            for block in data.data[:rate], data.data[rate:]:
                mixed = oracle.xor_bytes(state[:rate], block)
                rest = state[rate:]
                first = {"aead128_decrypt": block, "hash_squeeze": state[:rate]}.get(name, mixed)
                state = oracle.ascon(first + rest, rounds)
                output += state[:rate] if name == "hash_squeeze" else mixed
            wanted = {0: state} if "absorb" in name else {0: state, 1: output}
            arguments = [start, Buffer(bytes(2 * rate), 2), data, 2]
            results.append(calls.check(calls.image(function), function, arguments, wanted))
        agree(function, results)
