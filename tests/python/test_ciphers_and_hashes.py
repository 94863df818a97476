"""aead, the batch calls, new, mac and derive_key, against the models."""

import array
import copy
import hashlib
import hmac
import io
import pickle
import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import aglar
import format_oracle
import oracle
import pytest

KEY, NONCE = bytes(range(16)), bytes(range(32))
CIPHER = aglar.aead("schwaemm256-128", KEY)
RECIPIENT = aglar.Key(NONCE, "recipient")
XOFS = ["xoesch256", "xoesch384", "gimli-hash", "ascon-xof128"]


def packet(name, rng, length):
    model = oracle.AEADS[name]
    sizes = model.key_size, model.nonce_size, length, rng.randrange(40)
    return tuple(map(rng.randbytes, sizes))


def test_every_algorithm_is_there():
    assert (set(aglar.AEADS), set(aglar.HASHES)) == (set(oracle.AEADS), set(oracle.HASHES))


@pytest.mark.parametrize("name", aglar.AEADS)
@pytest.mark.parametrize("length", [0, 1, 64, 2100])
def test_aead(name, length):
    key, nonce, data, ad = packet(name, random.Random(length), length)
    cipher = aglar.aead(name.upper(), key)
    sealed = cipher.encrypt(nonce, data, ad)
    assert sealed == oracle.AEADS[name].encrypt(key, nonce, ad, data)
    assert cipher.decrypt(nonce=nonce, data=sealed, associated_data=ad) == data
    assert (cipher.name, cipher.key_size, cipher.nonce_size) == (name, len(key), len(nonce))
    assert cipher.tag_size == len(sealed) - length
    assert cipher.encrypt(nonce, data) == cipher.encrypt(nonce, data, None)
    assert cipher.encrypt(nonce, data) == cipher.encrypt(nonce, data, b"")
    for forged in sealed[:-1], sealed + b"\0", bytes([sealed[0] ^ 1]) + sealed[1:], b"":
        with pytest.raises(aglar.InvalidTag):
            cipher.decrypt(nonce, forged, ad)
    with pytest.raises(aglar.InvalidTag):
        cipher.decrypt(nonce, sealed, ad + b"x")


@pytest.mark.parametrize("name", aglar.AEADS)
@pytest.mark.parametrize("count", [0, 1, 20, 256, 600])
def test_a_forgery_does_not_lose_the_other_packets(name, count):
    rng = random.Random(count)
    packets = [packet(name, rng, rng.randrange(100)) for _ in range(count)]
    sealed = aglar.encrypt_many(name, iter(packets))
    assert sealed == [aglar.aead(name, key).encrypt(*rest) for key, *rest in packets]
    expected = [data for _, _, data, _ in packets]
    for i in range(3, count, 7):
        sealed[i], expected[i] = sealed[i][: 5 if i % 2 else -1], None
    received = [[p[0], p[1], data, p[3]] for p, data in zip(packets, sealed, strict=True)]
    assert aglar.decrypt_many(name, received) == expected


BATCH_CALLS = {
    "encrypt_many": (partial(aglar.encrypt_many, "ascon-aead128"), 4),
    "decrypt_many": (partial(aglar.decrypt_many, "ascon-aead128"), 4),
    "mac_many": (aglar.mac_many, 2),
    "mac_verify_many": (partial(aglar.mac_verify_many, size=16), 3),
    "derive_key_many": (aglar.derive_key_many, 2),
}


@pytest.mark.parametrize("name", BATCH_CALLS)
@pytest.mark.parametrize("wrap", [lambda field: field, lambda f: memoryview(f).toreadonly()])
def test_each_item_is_taken_as_it_is_when_yielded(name, wrap):
    call, field_count = BATCH_CALLS[name]
    rng = random.Random(3)
    items = [[rng.randbytes(16) for _ in range(field_count)] for _ in range(300)]
    for item in items:
        if name == "decrypt_many":
            item[2] = aglar.aead("ascon-aead128", item[0]).encrypt(*item[1:])
        elif name == "mac_verify_many":
            item[2] = aglar.mac(*item[:2], size=16)
    for item in items[1::2]:  # forgeries, so that the verdicts differ too
        item[1] = bytes(16)

    def in_the_same_buffers():
        buffers, same_list = [bytearray(field) for field in items[0]], []
        for item in items:
            for buffer, field in zip(buffers, item, strict=True):
                buffer[:] = field
            same_list[:] = map(wrap, buffers)
            yield same_list

    expected = call(items)
    assert all(expected[::2])
    assert call(in_the_same_buffers()) == expected


def test_a_generator_may_resize_its_buffer_or_fail():
    def growing(count):
        data = bytearray()
        for _ in range(count):
            data.append(1)
            yield KEY, data
        raise KeyError

    with pytest.raises(KeyError):
        aglar.mac_many(growing(300))


@pytest.mark.parametrize("tag_size", [4, 8, 15, 16])
def test_truncated_tags(tag_size):
    name, rng = "ascon-aead128", random.Random(tag_size)
    packets = [packet(name, rng, length) for length in range(40)]
    sealed = [
        oracle.AEADS[name].encrypt(key, nonce, ad, data)[: len(data) + tag_size]
        for key, nonce, data, ad in packets
    ]
    assert aglar.encrypt_many(name, packets, tag_size=tag_size) == sealed
    received, expected = [], []
    for (key, nonce, data, ad), sound in zip(packets, sealed, strict=True):
        cipher = aglar.aead(name, key, tag_size=tag_size)
        assert cipher.tag_size == tag_size
        assert cipher.encrypt(nonce, data, ad) == sound
        assert cipher.decrypt(nonce, sound, ad) == data
        forgeries = sound[:-1], sound[:-1] + bytes([sound[-1] ^ 1]), sound + b"\0"
        for forged in forgeries:
            with pytest.raises(aglar.InvalidTag):
                cipher.decrypt(nonce, forged, ad)
        received += [(key, nonce, each, ad) for each in (sound, *forgeries)]
        expected += [data, None, None, None]
    assert aglar.decrypt_many(name, received, tag_size=tag_size) == expected


@pytest.mark.parametrize("name", aglar.HASHES)
@pytest.mark.filterwarnings("error")
def test_hmac(name):
    model = oracle.HASHES[name]
    inner, outer = (bytes(byte ^ pad for byte in KEY.ljust(64, b"\0")) for pad in (0x36, 0x5C))
    expected = model.digest(outer + model.digest(inner + b"data", model.size), model.size)
    assert hmac.new(KEY, b"data", partial(aglar.new, name)).digest() == expected
    assert hmac.digest(KEY, b"data", partial(aglar.new, name)) == expected


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_copies(duplicate):
    key, hashed = aglar.Key(NONCE, "identity"), aglar.new("esch256", b"a")
    assert duplicate(key) == key
    assert duplicate(CIPHER).encrypt(NONCE, b"a") == CIPHER.encrypt(NONCE, b"a")
    fork = duplicate(hashed)
    hashed.update(b"b")
    assert fork.digest() == aglar.new("esch256", b"a").digest()


@pytest.mark.parametrize("name", aglar.HASHES)
def test_hash(name):
    model, data = oracle.HASHES[name], random.Random(1).randbytes(2200)
    hashed = aglar.new(name, data[:5])
    fork = hashed.copy()
    assert hashed.digest() == model.digest(data[:5], model.size)
    hashed.update(data[5:])
    assert hashed.hexdigest() == model.digest(data, model.size).hex()
    fork.update(b"other")
    assert fork.digest() == model.digest(data[:5] + b"other", model.size)
    assert (hashed.name, hashed.digest_size) == (name, model.size)
    assert (
        hashlib.file_digest(io.BytesIO(data), lambda: aglar.new(name)).digest() == hashed.digest()
    )


def test_xof_lengths_and_customization():
    assert aglar.new("xoesch256", b"a").digest(99) == oracle.HASHES["xoesch256"].digest(b"a", 99)
    assert aglar.new("ascon-xof128").hexdigest(length=0) == ""
    customized = aglar.new("ascon-cxof128", b"a", customization=b"x" * 256)
    assert customized.digest(40) == oracle.ascon_cxof128(b"a", b"x" * 256, 40)


@pytest.mark.parametrize("algorithm", XOFS)
def test_mac_and_derive_key(algorithm):
    tag = aglar.mac(KEY, b"data", size=16, algorithm=algorithm)
    assert tag == format_oracle.mac(KEY, b"data", 16, algorithm)
    assert aglar.mac_verify(KEY, b"data", tag, 16, algorithm) is None
    for data, forged, size in (b"date", tag, 16), (b"data", tag[:8], 8), (b"data", tag, 32):
        with pytest.raises(aglar.InvalidTag):
            aglar.mac_verify(KEY, data, forged, size, algorithm)
    derived = aglar.derive_key(KEY, b"info", 100, algorithm)
    assert derived == format_oracle.derive_key(KEY, b"info", 100, algorithm)


@pytest.mark.parametrize("algorithm", XOFS)
@pytest.mark.parametrize("count", [0, 1, 300])
def test_macs_and_keys_in_batches(algorithm, count):
    rng, master = random.Random(count), aglar.Key(NONCE)
    items = [
        (rng.choice([master, rng.randbytes(rng.randrange(16, 60))]), rng.randbytes(i % 70))
        for i in range(count)
    ]
    tags = aglar.mac_many(items, 20, algorithm)
    assert tags == [aglar.mac(*item, 20, algorithm) for item in items]
    derived = aglar.derive_key_many(iter(items), size=70, algorithm=algorithm)
    assert derived == [aglar.derive_key(*item, 70, algorithm) for item in items]
    checks = [(*item, bytes(20) if i % 3 else tags[i]) for i, item in enumerate(items)]
    assert aglar.mac_verify_many(checks, 20, algorithm) == [i % 3 == 0 for i in range(count)]


@pytest.mark.parametrize("size", [{}, {"size": None}])
def test_a_sender_cannot_choose_a_shorter_tag(size):
    right = aglar.mac(KEY, b"a")
    aglar.mac_verify(KEY, b"a", right, **size)
    others = [b"", right[:8], right + b"\0", aglar.mac(KEY, b"a", 8), aglar.mac(KEY, b"a", 64)]
    for tag in others:
        with pytest.raises(aglar.InvalidTag, match=f"has {len(tag)} bytes, but size is 32"):
            aglar.mac_verify(KEY, b"a", tag, **size)
    verdicts = aglar.mac_verify_many([(KEY, b"a", tag) for tag in [right, *others]], **size)
    assert verdicts == [True] + [False] * len(others)


def test_defaults():
    assert aglar.mac_many([(KEY, b"a")]) == [aglar.mac(KEY, b"a")]
    assert aglar.derive_key_many([(KEY, b"a")]) == [aglar.derive_key(KEY, b"a")]
    assert aglar.mac(KEY, b"a") == format_oracle.mac(KEY, b"a", 32, "xoesch256")
    assert aglar.derive_key(KEY, b"a") == format_oracle.derive_key(KEY, b"a", 32, "xoesch256")


@pytest.mark.parametrize(
    "buffer",
    [
        bytearray(range(32)),
        memoryview(bytes(range(64)))[::2],
        memoryview(bytes(range(32))).cast("B", (4, 8)),
        array.array("I", range(8)),
        aglar.Key(NONCE),
    ],
)
def test_any_buffer(buffer):
    raw = bytes(buffer)
    sealed = aglar.aead("schwaemm256-256", raw).encrypt(raw, raw, raw)
    assert aglar.aead("schwaemm256-256", buffer).encrypt(buffer, buffer, buffer) == sealed
    assert aglar.encrypt_many("schwaemm256-256", [(buffer,) * 4]) == [sealed]
    assert aglar.new("esch256", buffer).digest() == aglar.new("esch256", raw).digest()
    assert aglar.mac(buffer, buffer) == aglar.mac(raw, raw)


MISTAKES = {
    "aglar.aead('aes', KEY)": (ValueError, "unknown AEAD 'aes'.*gimli-cipher"),
    "aglar.aead('gimli-cipher\\0', NONCE)": (ValueError, "null"),
    "aglar.aead('gimli-cipher', held)": (ValueError, "key of 32 bytes, not 16"),
    "aglar.aead(KEY.hex(), KEY)": (ValueError, "unknown AEAD; there are"),
    "aglar.aead(None, KEY)": (TypeError, "str"),
    "aglar.aead('ascon-aead128', 'sixteen letters.')": (TypeError, "bytes-like"),
    "aglar.aead('gimli-cipher', aglar.Key(NONCE, 'recipient'))": (TypeError, "not a symmetric"),
    "CIPHER.encrypt(held, held, held)": (ValueError, "nonce of 32 bytes, not 16"),
    "CIPHER.decrypt(held, b'')": (ValueError, "nonce of 32 bytes"),
    "CIPHER.encrypt(NONCE, held, 7)": (TypeError, "bytes-like"),
    "CIPHER.encrypt(NONCE, None)": (TypeError, "bytes-like"),
    "CIPHER.encrypt(NONCE, held, unknown=1)": (TypeError, "unknown"),
    "aglar.AEAD()": (TypeError, "cannot create"),
    "aglar.Hash()": (TypeError, "cannot create"),
    "pickle.dumps(CIPHER)": (TypeError, "pickle"),
    "pickle.dumps(CIPHER, protocol=0)": (TypeError, "pickle"),
    "pickle.dumps(aglar.new('esch256'), protocol=1)": (TypeError, "pickle"),
    "pickle.dumps(aglar.Key(NONCE))": (TypeError, "pickle"),
    "aglar.aead('ascon-aead128', held, tag_size=3)": (ValueError, "4 to 16 bytes, not 3"),
    "aglar.aead('ascon-aead128', held, tag_size=8.0)": (TypeError, "integer"),
    "aglar.aead('schwaemm256-128', held, tag_size=8)": (ValueError, "only ascon-aead128"),
    "aglar.decrypt_many('ascon-aead128', [], tag_size=17)": (ValueError, "4 to 16"),
    "aglar.encrypt_many('gimli-cipher', [], tag_size=8)": (ValueError, "only ascon-aead128"),
    "aglar.encrypt_many('ascon-aead128', [(held, held, None)])": (TypeError, "bytes-like"),
    "aglar.mac_many([(held, held), (b'short', held)])": (ValueError, "16 to 255"),
    "aglar.mac_many([(held, held)], algorithm='esch256')": (ValueError, "not an XOF"),
    "aglar.mac_verify_many([(held, held)])": (TypeError, "an item is"),
    "aglar.mac_verify_many([(b'short', held, held)])": (ValueError, "16 to 255"),
    "aglar.derive_key_many([(held, held)], 0)": (ValueError, "1 to 65535"),
    "aglar.derive_key_many([(RECIPIENT, held)])": (TypeError, "not a symmetric"),
    "aglar.derive_key(RECIPIENT, held)": (TypeError, "not a symmetric"),
    "bytes(RECIPIENT)": (TypeError, "public_bytes"),
    "bytearray(RECIPIENT)": (TypeError, "not a symmetric"),
    "aglar.Key(RECIPIENT)": (TypeError, "not a symmetric"),
    "aglar.Key(NONCE).public_bytes()": (TypeError, "this key is secret"),
    "aglar.Key(NONCE, 'identity').public_bytes()": (TypeError, "this identity is secret"),
    "aglar.decrypt_many('ascon-aead128', 5)": (TypeError, "iterable"),
    "aglar.decrypt_many('ascon-aead128', [(held, held)])": (TypeError, "a packet is"),
    "aglar.decrypt_many('ascon-aead128', [(held,) * 3, (held, held, 'a')])": (TypeError, "bytes"),
    "aglar.decrypt_many('ascon-aead128', [(held,) * 3] * 300 + [(held, b'', held)])": (
        ValueError,
        "nonce of 16 bytes, not 0",
    ),
    "aglar.new('sha256')": (ValueError, "unknown hash"),
    "aglar.new('esch256', 'text')": (TypeError, "bytes-like"),
    "aglar.new('esch256').update(None)": (TypeError, "bytes-like"),
    "aglar.new('esch256').digest(16)": (ValueError, "cannot give 16"),
    "aglar.new('xoesch256').digest(-1)": (ValueError, "cannot give -1"),
    "aglar.new('xoesch256').digest(2**70)": (ValueError, "cannot fit"),
    "aglar.new('xoesch256').digest(1.0)": (TypeError, "integer"),
    "aglar.new('esch256', held, customization=held)": (ValueError, "no customization"),
    "aglar.new('ascon-cxof128', customization=bytes(257))": (ValueError, "up to 256"),
    "aglar.mac(bytes(15), held)": (ValueError, "16 to 255"),
    "aglar.mac(bytes(256), held)": (ValueError, "16 to 255"),
    "aglar.mac(held, held, 7)": (ValueError, "8 to 64"),
    "aglar.mac(held, held, 2**64 + 32)": (ValueError, "8 to 64"),
    "aglar.mac(held, held, '32')": (TypeError, "integer"),
    "aglar.mac(held, held, algorithm='esch256')": (ValueError, "not an XOF"),
    "aglar.mac_verify(held, held, b'', 0)": (ValueError, "8 to 64"),
    "aglar.mac_verify(held, held, held, 'a')": (TypeError, "integer"),
    "aglar.derive_key(held, held, -1)": (ValueError, "1 to 65535"),
    "aglar.derive_key(held, held, 65536)": (ValueError, "1 to 65535"),
    "aglar.Key(held)": (ValueError, "32 bytes"),
    "aglar.Key(NONCE, 'public')": (ValueError, "kind"),
}


@pytest.mark.parametrize("call", MISTAKES)
def test_mistakes_raise_and_keep_no_buffer(call):
    held = bytearray(16)
    kind, message = MISTAKES[call]
    with pytest.raises(kind, match=message):
        eval(call, globals() | {"held": held, "pickle": pickle})
    held.clear()  # BufferError, if the call still holds it


def test_threads_share_a_hash_and_a_cipher():
    hashed, piece = aglar.new("esch256"), b"odd" * 7001

    def work(number):
        hashed.update(piece)
        hashed.copy().digest()
        nonce = number.to_bytes(32)
        return CIPHER.decrypt(nonce, CIPHER.encrypt(nonce, piece)) == piece

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(400)))
    assert hashed.digest() == aglar.new("esch256", piece * 400).digest()


LARGE = bytes(1 << 20)


@pytest.mark.parametrize(
    "call",
    [
        lambda: CIPHER.encrypt(NONCE, LARGE),
        lambda: aglar.decrypt_many("schwaemm256-128", [(KEY, NONCE, LARGE)]),
        lambda: aglar.new("esch256", LARGE),
        lambda: aglar.mac(KEY, LARGE),
    ],
)
@pytest.mark.skipif(not getattr(sys, "_is_gil_enabled", lambda: True)(), reason="there is no GIL")
def test_large_inputs_release_the_gil(call):
    """With no switching by the clock, the other thread runs only if the call lets it."""
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: go.wait() and ran.append(True))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        assert any(call() and ran for _ in range(2000))
    finally:
        sys.setswitchinterval(interval)
        other.join()
