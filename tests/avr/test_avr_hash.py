"""Hashing through every kind of call."""

from itertools import cycle, product

import oracle
import pytest
from avr_answers import (
    ERR_ARGUMENT,
    PIECES,
    counting,
    is_official_file,
    long_records,
    official_input,
    pieces,
    secrets,
)
from common import HASHES, XOFS, c_name

ASCON_XOF_OUTPUT = 64
every_hash = pytest.mark.parametrize("name", HASHES)


def digest(chip, algorithm, message, size):
    out = chip.room(size)
    result = chip.ok("aglar_hash", algorithm, out, size, message, len(message))
    return chip.get(out), result


@pytest.mark.builds("fast")
@pytest.mark.parametrize("name", sorted(set(HASHES) - {"gimli-hash-2017", "ascon-cxof128"}))
def test_every_official_answer(chip, name):
    """Each message is the one before and a byte, so each ends a copy of one context."""
    context, copy = chip.new("aglar_hash_ctx"), chip.new("aglar_hash_ctx")
    out = chip.room(ASCON_XOF_OUTPUT if name == "ascon-xof128" else oracle.HASHES[name].size)
    messages = counting(1024)
    records = []
    chip.call("aglar_hash_init", context, c_name(name))
    for size in range(1025):
        chip.set(copy, chip.get(context))
        chip.ok("aglar_hash_final", copy, out, out.size)
        records.append({"Msg": messages[:size], "MD": chip.get(out)})
        chip.ok("aglar_hash_update", context, bytes([size % 256]), 1)
    assert is_official_file(name, records)


@pytest.mark.builds("fast")
def test_every_official_answer_with_a_customization_string(chip):
    name, context, out = "ascon-cxof128", chip.new("aglar_hash_ctx"), chip.room(ASCON_XOF_OUTPUT)
    records = []
    for size, custom_size in product(range(33), repeat=2):
        message, custom = official_input(name, 0, size), official_input(name, 1, custom_size)
        chip.ok("aglar_hash_init_customized", context, c_name(name), custom, custom_size)
        chip.ok("aglar_hash_update", context, message, size)
        chip.ok("aglar_hash_final", context, out, out.size)
        records.append({"Msg": message, "Z": custom, "MD": chip.get(out)})
    assert is_official_file(name, records)


@every_hash
def test_one_shot_call(chip, name):
    for record in long_records(name, most=1100):
        chip.clear()
        assert digest(chip, c_name(name), record["Msg"], len(record["MD"]))[0] == record["MD"]


@every_hash
@pytest.mark.builds("fast", "small-mega")
def test_incremental_calls(chip, name):
    context, out = chip.new("aglar_hash_ctx"), chip.room(max(PIECES))
    sizes = cycle(PIECES)
    for record in long_records(name, customized=True):
        if "Z" in record:
            custom = record["Z"]
            chip.ok("aglar_hash_init_customized", context, c_name(name), custom, len(custom))
        else:
            chip.call("aglar_hash_init", context, c_name(name))
        for piece in pieces(record["Msg"], sizes):
            chip.ok("aglar_hash_update", context, piece, len(piece))
        *squeezed, last = pieces(record["MD"], sizes) if name in XOFS else [record["MD"]]
        for piece in squeezed:
            chip.ok("aglar_hash_squeeze", context, out, len(piece))
            assert chip.get(out).startswith(piece)
        chip.ok("aglar_hash_final", context, out, len(last))
        assert chip.get(out).startswith(last)
        assert not any(chip.get(context))


@every_hash
def test_batches(chip, name):
    records = long_records(name, most=100)[:4]
    inputs = [chip.pack(record["Msg"], len(record["Msg"])) for record in records]
    outs = [chip.room(len(record["MD"])) for record in records]
    messages = b"".join(chip.pack(o, o.size) + i for o, i in zip(outs, inputs, strict=True))
    chip.ok("aglar_hash_batch", c_name(name), messages, len(records))
    assert [chip.get(out) for out in outs] == [record["MD"] for record in records]

    contexts = [chip.new("aglar_hash_ctx") for _ in records]
    for context in contexts:
        chip.call("aglar_hash_init", context, c_name(name))
    updates = b"".join(chip.pack(c) + i for c, i in zip(contexts, inputs, strict=True))
    chip.ok("aglar_hash_update_batch", c_name(name), updates, len(records))
    for context, record in zip(contexts, records, strict=True):
        chip.ok("aglar_hash_final", context, outs[0], outs[0].size)
        assert chip.get(outs[0]) == record["MD"]


@every_hash
def test_time_does_not_depend_on_the_message(chip, name):
    size = oracle.HASHES[name].size
    results = [digest(chip, c_name(name), message, size)[1] for message in secrets(50)]
    assert len({(result.cycles, result.trace) for result in results}) == 1


@pytest.mark.builds("fast")
def test_ascon_with_every_length_of_last_block(chip):
    for length in range(17):
        message, size = counting(length), 17 - length
        wanted = oracle.HASHES["ascon-xof128"].digest(message, size)
        assert digest(chip, "aglar_ascon_xof128", message, size)[0] == wanted


def test_length_is_compared_in_all_16_bits(chip):
    out = chip.room(256 + 32)
    assert chip.call("aglar_hash", "aglar_esch256", out, out.size, 0, 0).returned == ERR_ARGUMENT


@every_hash
def test_look_up_by_name(chip, name):
    found = chip.call("aglar_hash_find", name.upper().encode() + b"\0").returned
    assert chip.pack(found) == chip.pack(c_name(name))


def test_application_permutation(chip, monkeypatch):
    once = oracle.gimli
    monkeypatch.setattr(oracle, "gimli", lambda state: once(once(state)))
    own = chip.new("aglar_hash_algorithm")
    version, kind = 1, 4
    permutation = chip.pack(version, kind, "gimli_twice")
    chip.ok("aglar_hash_with_permutation", own, "aglar_gimli_hash", permutation)
    assert digest(chip, own, counting(40), 32)[0] == oracle.gimli_hash(False, counting(40), 32)
