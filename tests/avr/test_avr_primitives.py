"""The bare permutations and SPEEDY, against the model."""

import oracle
import pytest
from avr_answers import secrets

# Beyond 8 the constants repeat, and beyond 256 the step needs its second byte.
STEPS = [0, 1, 7, 12, 258]
PERMUTATIONS = [
    *((f"sparkle{8 * size}", size, oracle.sparkle, n) for size in (32, 48, 64) for n in STEPS),
    ("gimli", 48, lambda state, _: oracle.gimli(state), 24),
    *(("ascon", 40, oracle.ascon, rounds) for rounds in (0, 1, 8, 12, 16)),
    *(("chacha", 64, oracle.chacha, rounds) for rounds in (8, 12, 20)),
]


@pytest.mark.parametrize(("name", "size", "model", "count"), PERMUTATIONS)
def test_permutation_is_right_in_constant_time(chip, name, size, model, count):
    state = chip.room(size)
    timings = set()
    for secret in secrets(size):
        chip.set(state, secret)
        result = chip.call(f"aglar_{name}", state, count)
        assert chip.get(state) == model(secret, count)
        timings.add((result.cycles, result.trace))
    assert len(timings) == 1


@pytest.mark.builds("fast", "small-mega")
@pytest.mark.parametrize("name", ["sparkle256", "sparkle384", "sparkle512", "gimli", "ascon"])
def test_assembly_leaves_no_secret_on_the_stack(chip, name):
    state = chip.room(64)
    stacks = set()
    for secret in secrets(64):
        chip.set(state, secret)
        stacks.add(chip.call(f"aglar_{name}", state, 7).stack)
    assert len(stacks) == 1


@pytest.mark.parametrize("rounds", [5, 6, 7])
def test_speedy_is_right_in_constant_time(chip, rounds):
    context, block = chip.new("aglar_speedy"), chip.room(24)
    traces = set()
    for secret in secrets(48):
        key, plaintext = secret[:24], secret[24:]
        init = chip.ok("aglar_speedy_init", context, key, rounds)
        encrypt = chip.call("aglar_speedy_encrypt", context, block, plaintext)
        assert chip.get(block) == oracle.speedy_encrypt(key, plaintext, rounds)
        decrypt = chip.call("aglar_speedy_decrypt", context, block, block)
        assert chip.get(block) == plaintext
        traces.add((init.trace, encrypt.trace, decrypt.trace))
    assert len(traces) == 1
