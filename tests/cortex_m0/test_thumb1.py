"""The thumb1 back end under the cycle model.

`Calls` compares each result with the oracle, faults on an unaligned access or one below sp,
and demands the same trace and the same dead stack from different secrets.
"""

from functools import cache

import oracle
import pytest
from common import TOP, run
from cortex_m_calls import DECRYPT, ENCRYPT, Calls
from cortex_m_cycles import Buffer
from cortex_m_harness import Library


@cache
def calls(profile):
    return Calls(Library.build("m0", profile), trials=2)


def check_permutations(calls):
    calls.permutation("gimli")
    for name in "sparkle256", "sparkle384", "sparkle512":
        for steps in 0, 1, 10:
            calls.permutation(name, steps)


@pytest.mark.parametrize("profile", ["fast", "small"])
def test_permutations(profile):
    check_permutations(calls(profile))


@pytest.mark.parametrize("flags", [[], ["-DAGLAR_SMALL"]])
def test_permutations_assembled_by_clang(tmp_path, flags):
    clang = "clang-19", "--target=arm-none-eabi", "-mcpu=cortex-m0", "-I.", *flags
    (tmp_path / "lib").mkdir()
    for number, source in enumerate(TOP.glob("perm/*/thumb1*.S")):
        run(*clang, "-c", source, "-o", tmp_path / f"{number}.o")
    run("llvm-ar-19", "rcs", tmp_path / "lib" / "libaglar.a", *tmp_path.glob("*.o"))
    check_permutations(Calls(Library("m0", tmp_path), trials=1))


# Aligned data takes the word loops, and any other the byte loops. Two blocks go through each.
@pytest.mark.parametrize("offset", [0, 1])
@pytest.mark.parametrize("name", oracle.AEADS)
def test_bulk_encryption(name, offset):
    length = 2 * oracle.AEADS[name].nonce_size + 1
    calls("fast").aead(ENCRYPT, name, length, length, offset)
    calls("fast").aead(DECRYPT, name, length, 0, 2 * offset)


@pytest.mark.parametrize("offset", [0, 3])
@pytest.mark.parametrize("name", ["esch256", "esch384", "gimli-hash"])
def test_bulk_hashing(name, offset):
    calls("fast").hash(name, 33, offset)


@pytest.mark.parametrize(("out_offset", "in_offset"), [(0, 1), (2, 0)])
def test_one_unaligned_pointer_is_enough_for_the_byte_loop(out_offset, in_offset):
    symbols = ENCRYPT, DECRYPT, "aglar_gimli_cipher"
    key, nonce, message = bytes(range(32)), bytes(16), bytes(range(17))
    sealed = oracle.gimli_cipher(key, nonce, b"", message)
    handle = calls("fast").image(*symbols).objects["aglar_gimli_cipher"]
    out, data = Buffer(bytes(len(sealed)), out_offset), Buffer(message, in_offset)
    arguments = [handle, out, data, len(message), 0, 0, nonce, key]
    calls("fast").call(symbols, ENCRYPT, arguments, {1: sealed}, status=0)
