"""ChaCha and SPEEDY under the Cortex-M3 model, through their public names."""

import random
from pathlib import Path

import oracle
import pytest
from checked_firmware import CheckedCalls, Secret, same_trace
from cortex_m import Library
from cortex_m_cycles import call
from firmware_call import Buffer
from modelled import SPEEDY_CONTEXT_SIZE

CHACHA, INIT = "aglar_chacha", "aglar_speedy_init"
ENCRYPT, DECRYPT = "aglar_speedy_encrypt", "aglar_speedy_decrypt"


@pytest.fixture(scope="module", params=["fast", "small", "portable"])
def calls(request):
    return CheckedCalls(Library.build("m3", request.param))


@pytest.mark.parametrize("rounds", [0, 1, 2, 8, 10, 12, 16, 20, 24])
def test_chacha_is_right_in_constant_time(calls, rounds):
    results = []
    for trial in range(3):
        state = Secret(64).fill(0, trial)
        expected = {0: oracle.chacha(state.data, rounds + rounds % 2)}
        results.append(calls.check(calls.image(CHACHA), CHACHA, [state, rounds], expected))
    same_trace(CHACHA, results)


@pytest.mark.parametrize(("rounds", "offset"), [(5, 1), (5, 0), (6, 0), (7, 0)])
def test_speedy_is_right_in_constant_time(calls, rounds, offset):
    results = {INIT: [], ENCRYPT: [], DECRYPT: []}
    for trial in range(3):
        key, plain = (Secret(24, offset).fill(position, trial) for position in (0, 1))
        cipher = Buffer(oracle.speedy_encrypt(key.data, plain.data, rounds), offset)
        setup = [bytes(SPEEDY_CONTEXT_SIZE), key, rounds]
        # The context is opaque: the calls that use it show whether it is right.
        context = calls.run(INIT, *setup).buffers[0]
        out = Buffer(bytes(24), offset)
        for function, arguments, expected in (
            (INIT, setup, {0: context}),
            (ENCRYPT, [context, out, plain], {1: cipher.data}),
            (DECRYPT, [context, out, cipher], {1: plain.data}),
        ):
            image = calls.image(function)
            results[function].append(calls.check(image, function, arguments, expected))
    for function, trials in results.items():
        same_trace(function, trials)


@pytest.mark.parametrize("profile", ["fast", "small"])
def test_assembly_leaves_no_secret_on_the_stack(profile):
    sources = [Path(__file__).with_name("stack_probe.S")]
    library = Library.build("m3", profile)
    image = library.link("stack_probe", CHACHA, ENCRYPT, DECRYPT, sources=sources)

    def residue(function, *arguments):
        probe = [*arguments, bytes(128), image.symbols[function] | 1]
        return call(image, "stack_probe", probe).buffers[3]

    def residues(seed):
        secret = random.Random(seed).randbytes
        context = (7).to_bytes(4, "little") + secret(SPEEDY_CONTEXT_SIZE - 4)
        chacha = [residue(CHACHA, secret(64), rounds, 0) for rounds in (10, 20)]
        return chacha + [residue(f, context, bytes(24), secret(24)) for f in (ENCRYPT, DECRYPT)]

    assert residues(0) == residues(1)
