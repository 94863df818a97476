"""The thumb2 back end under the Cortex-M3 model, in both profiles, from gcc and from clang."""

from pathlib import Path

import pytest
from checked_firmware import CheckedCalls, Secret, agree
from common import AEADS, DECRYPT, ENCRYPT, HASHES, PERMUTATIONS, XOFS, block_size
from cortex_m import Library
from firmware_call import CallError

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
UNUSUAL_STEPS = {"gimli": [], "ascon": [0, 1, 6, 9, 13, 16]}


@pytest.fixture(scope="module", params=["fast-gcc", "fast-clang", "small-gcc", "small-clang"])
def calls(request):
    return CheckedCalls(Library.build("m3", *request.param.split("-")), trials=3)


def test_checks_catch_each_planted_flaw_for_the_right_reason():
    calls = CheckedCalls(Library.build("m3", "fast"))
    flaws = Path(__file__).with_name("cortex_m_flaws.S")
    image = calls.library.link("flaw_none", *FLAWS, sources=[flaws])

    def check(function):
        secrets = [Secret(16).fill(0, trial) for trial in range(3)]
        agree(function, [calls.check(image, function, [secret], {}) for secret in secrets])

    check("flaw_none")
    for function, reason in FLAWS.items():
        with pytest.raises((AssertionError, CallError), match=reason):
            check(function)


@pytest.mark.parametrize("name", PERMUTATIONS)
def test_permutation(calls, name):
    for steps in PERMUTATIONS[name].steps:
        calls.permutation(name, steps)
    for steps in UNUSUAL_STEPS.get(name, [0, 1, 6, 9, 13, 300]):
        calls.permutation(name, steps, trials=1)


@pytest.mark.parametrize(("offset", "name"), list(enumerate(AEADS, 1)))
def test_cipher_through_its_bulk_loop_and_a_part_block(calls, name, offset):
    block = block_size(name)
    calls.aead(ENCRYPT, name, 2 * block + 7, 2 * block + 1, offset)
    calls.aead(DECRYPT, name, 2 * block + 5, 0, offset)
    calls.aead(DECRYPT, name, block, 3, offset, forged=True)


@pytest.mark.parametrize(("offset", "name"), list(enumerate(HASHES, 1)))
def test_hash_through_its_bulk_loop_and_a_part_block(calls, name, offset):
    calls.hash(name, 16 if name in XOFS else 39, offset, extra=3 * (name in XOFS))
