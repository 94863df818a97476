"""Ascon as a port would write it, on 64-bit words. test_kat_mistakes.py plants mistakes in it."""

ONES = (1 << 64) - 1
CONSTANTS = [0xF0 - 15 * i for i in range(12)]
AEAD_IV, HASH_IV, XOF_IV, CXOF_IV = 0x1000808C0001, 0x80100CC0002, 0x80000CC0003, 0x80000CC0004
RATE, BETWEEN = 16, 8


def permute(x, rounds):
    for constant in CONSTANTS[12 - rounds :]:
        a, b, c, d, e = x[0] ^ x[4], x[1], x[2] ^ x[1] ^ constant, x[3], x[4] ^ x[3]
        a, b, c, d, e = a ^ ~b & c, b ^ ~c & d, c ^ ~d & e, d ^ ~e & a, e ^ ~a & b
        words = a ^ e, b ^ a, c ^ ONES, d ^ c, e
        for i, (r, s) in enumerate([(19, 28), (61, 39), (1, 6), (10, 17), (7, 41)]):
            twice = words[i] << 64 | words[i]
            x[i] = (twice ^ twice >> r ^ twice >> s) & ONES


def load(data):
    return [int.from_bytes(data[at : at + 8], "little") for at in range(0, len(data), 8)]


def store(words):
    return b"".join(word.to_bytes(8, "little") for word in words)


def padded(data, rate):
    data += b"\x01" + bytes(-(len(data) + 1) % rate)
    return [load(data[at : at + rate]) for at in range(0, len(data), rate)]


def add(x, at, words):
    for i, word in enumerate(words):
        x[at + i] ^= word


def encrypt(key, nonce, ad, message):
    key, out = load(key), b""
    x = [AEAD_IV, *key, *load(nonce)]
    permute(x, 12)  # first
    add(x, 3, key)  # after the first
    for block in padded(ad, RATE) if ad else []:
        add(x, 0, block)
        permute(x, BETWEEN)  # data
    x[4] ^= 1 << 63
    for i, block in enumerate(padded(message, RATE)):
        if i > 0:
            permute(x, BETWEEN)  # message
        add(x, 0, block)
        out += store(x[: RATE // 8])
    add(x, RATE // 8, key)  # before the last
    permute(x, 12)  # last
    add(x, 3, key)  # tag
    return out[: len(message)] + store(x[3:])


def digest(iv, message, size, z=None):
    x, out, blocks = [iv, 0, 0, 0, 0], b"", padded(message, 8)
    permute(x, 12)  # IV
    if z is not None:
        blocks = [[8 * len(z)], *padded(z, 8), *blocks]
    for block in blocks:
        add(x, 0, block)
        permute(x, 12)  # absorb
    while len(out) < size:
        out += store(x[:1])
        permute(x, 12)  # squeeze
    return out[:size]


def answer(name, record, size):
    if name == "ascon-aead128":
        return encrypt(record["Key"], record["Nonce"], record["AD"], record["PT"])
    iv = {"ascon-hash256": HASH_IV, "ascon-xof128": XOF_IV, "ascon-cxof128": CXOF_IV}[name]
    return digest(iv, record["Msg"], size, record.get("Z"))
