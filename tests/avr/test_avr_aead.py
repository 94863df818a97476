"""Authenticated encryption through every kind of call."""

from itertools import cycle

import oracle
import pytest
from avr_answers import (
    ERR_AUTH,
    PIECES,
    counting,
    is_official_file,
    long_records,
    official_input,
    pieces,
    secrets,
)
from common import AEADS, c_name

pytestmark = pytest.mark.parametrize("name", AEADS)


def seal(chip, name, key, nonce, ad, plaintext):
    chip.clear()
    out = chip.room(len(plaintext) + oracle.AEADS[name].tag_size)
    inputs = plaintext, len(plaintext), ad, len(ad), nonce, key
    result = chip.ok("aglar_aead_encrypt", c_name(name), out, *inputs)
    return chip.get(out), result


def open_in_place(chip, name, key, nonce, ad, sealed):
    chip.clear()
    data = chip.put(sealed)
    inputs = data, len(sealed), ad, len(ad), nonce, key
    result = chip.call("aglar_aead_decrypt", c_name(name), data, *inputs)
    return chip.get(data)[: -oracle.AEADS[name].tag_size], result


@pytest.mark.builds("fast")
def test_every_official_answer(chip, name):
    aead = oracle.AEADS[name]
    key, nonce = official_input(name, 0, aead.key_size), official_input(name, 1, aead.nonce_size)
    plaintexts, ads = ([official_input(name, at, size) for size in range(33)] for at in (2, 3))
    records = (
        {"Key": key, "Nonce": nonce, "PT": plaintext, "AD": ad}
        | {"CT": seal(chip, name, key, nonce, ad, plaintext)[0]}
        for plaintext in plaintexts
        for ad in ads
    )
    assert is_official_file(name, records)


def test_one_shot_calls(chip, name):
    for record in long_records(name, most=1100):
        inputs = record["Key"], record["Nonce"], record["AD"]
        assert seal(chip, name, *inputs, record["PT"])[0] == record["CT"]
        plaintext, result = open_in_place(chip, name, *inputs, record["CT"])
        assert (result.returned, plaintext) == (0, record["PT"])


def test_detached_tags(chip, name):
    record = long_records(name, most=200)[-1]
    size = len(record["PT"])
    data, tag = chip.put(record["PT"]), chip.room(oracle.AEADS[name].tag_size)
    rest = record["AD"], len(record["AD"]), record["Nonce"], record["Key"]
    chip.ok("aglar_aead_encrypt_detached", c_name(name), data, tag, data, size, *rest)
    assert chip.get(data) + chip.get(tag) == record["CT"]
    chip.ok("aglar_aead_decrypt_detached", c_name(name), data, data, size, tag, *rest)
    assert chip.get(data) == record["PT"]


@pytest.mark.builds("fast", "small-mega")
@pytest.mark.parametrize("direction", ["encrypt", "decrypt"])
def test_incremental_calls(chip, name, direction):
    context, out = chip.new("aglar_aead_ctx"), chip.room(max(PIECES))
    sizes = cycle(PIECES)
    for record in long_records(name):
        size = len(record["PT"])
        source, wanted, tag = record["PT"], record["CT"][:size], record["CT"][size:]
        if direction == "decrypt":
            source, wanted = wanted, source

        chip.call("aglar_aead_init", context, c_name(name), record["Nonce"], record["Key"])
        for piece in pieces(record["AD"], sizes):
            chip.ok("aglar_aead_update_ad", context, piece, len(piece))
        output = b""
        for piece in pieces(source, sizes):
            chip.ok(f"aglar_aead_{direction}_update", context, out, piece, len(piece))
            output += chip.get(out)[: len(piece)]
        assert output == wanted
        if direction == "encrypt":
            chip.ok("aglar_aead_encrypt_final", context, out)
            assert chip.get(out).startswith(tag)
        else:
            chip.ok("aglar_aead_decrypt_final", context, tag)
        assert not any(chip.get(context))


def test_batch_with_one_forgery(chip, name):
    records = [record for record in long_records(name, most=200) if record["PT"]][:3]
    buffers = [chip.put(r["PT"].ljust(len(r["CT"]), b"\0")) for r in records]
    rest = [chip.pack(r["AD"], len(r["AD"]), r["Nonce"], r["Key"], 1) for r in records]

    def run(function, field):
        rows = zip(buffers, records, rest, strict=True)
        messages = chip.put(b"".join(chip.pack(b, b, len(r[field])) + more for b, r, more in rows))
        status = chip.call(function, c_name(name), messages, len(records)).returned
        return status, list(memoryview(chip.get(messages)).cast("h")[7::8])

    assert run("aglar_aead_encrypt_batch", "PT") == (0, [0, 0, 0])
    assert [chip.get(buffer) for buffer in buffers] == [record["CT"] for record in records]

    chip.set(buffers[1], bytes([records[1]["CT"][0] ^ 1]))
    assert run("aglar_aead_decrypt_batch", "CT") == (ERR_AUTH, [0, ERR_AUTH, 0])
    wanted = [records[0]["PT"], bytes(len(records[1]["PT"])), records[2]["PT"]]
    assert all(map(bytes.startswith, map(chip.get, buffers), wanted))


def test_time_does_not_depend_on_secrets(chip, name):
    aead = oracle.AEADS[name]
    nonce, ad = counting(aead.nonce_size), counting(35)
    timings = set()
    for key, plaintext in zip(secrets(aead.key_size), secrets(70), strict=True):
        sealed, sealing = seal(chip, name, key, nonce, ad, plaintext)
        _, opening = open_in_place(chip, name, key, nonce, ad, sealed)
        timings.add((sealing.cycles, sealing.trace, opening.cycles, opening.trace))
    assert len(timings) == 1


def test_each_wrong_tag_byte_is_refused_in_the_same_time(chip, name):
    aead = oracle.AEADS[name]
    inputs = counting(aead.key_size), counting(aead.nonce_size), b""
    timings = set()
    for at in range(aead.tag_size):
        forged = bytearray(aead.encrypt(*inputs, b"hello"))
        forged[5 + at] ^= 1 << at % 8
        plaintext, result = open_in_place(chip, name, *inputs, bytes(forged))
        assert (result.returned, plaintext) == (ERR_AUTH, bytes(5))
        timings.add((result.cycles, result.trace))
    assert len(timings) == 1
