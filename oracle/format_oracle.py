#!/usr/bin/env python3
"""A slow, plain model of docs/format.md, to test against. Data goes from stdin to stdout.

    format_oracle.py encrypt [--cipher NAME] [--chunk-log2 N] [--work N] CREDENTIAL...
    format_oracle.py decrypt CREDENTIAL...
    format_oracle.py tree

A CREDENTIAL is a line of key text exactly as written, or pass:PASSPHRASE. Both directions
take --context TEXT. Python's scrypt stops at a work factor of 20; the format allows 22.
"""

import argparse
import hashlib
import os
import sys
from collections.abc import Iterator

from oracle import (
    AEADS,
    ASCON_AEAD_IV,
    HASHES,
    SLIM_AND_BIG,
    ascon,
    blocks,
    gimli,
    gimli_duplex,
    sparkle,
    xor_at,
    xor_bytes,
)

MAGIC = b"\x89AGLAR\r\n"
PREAMBLE_SIZE = 44
SALT = slice(11, 43)
CIPHERS = {
    1: ("schwaemm256-128", "xoesch256"),
    2: ("schwaemm256-256", "xoesch384"),
    3: ("schwaemm192-192", "xoesch384"),
    4: ("schwaemm128-128", "xoesch256"),
    5: ("gimli-cipher", "gimli-hash"),
    6: ("ascon-aead128", "ascon-xof128"),
}
KEY, PASSPHRASE, RECIPIENT = 1, 2, 3
BODY_SIZE = {KEY: 48, PASSPHRASE: 49, RECIPIENT: 80}
BASE_POINT = (9).to_bytes(32, "little")


class Refused(Exception):
    pass


def x25519(scalar: bytes, point: bytes) -> bytes:
    p = 2**255 - 19
    k = int.from_bytes(scalar, "little") & (2**254 - 8) | 2**254
    u = int.from_bytes(point, "little") % 2**255
    pair = [(1, 0), (u, 1)]
    for index in reversed(range(255)):
        bit = k >> index & 1
        (x, z), (other_x, other_z) = pair[bit], pair[1 - bit]
        plus, minus = (x + z) ** 2, (x - z) ** 2
        pair[bit] = plus * minus % p, (plus - minus) * (plus + 121665 * (plus - minus)) % p
        pair[1 - bit] = (
            (x * other_x - z * other_z) ** 2 % p,
            u * (x * other_z - z * other_x) ** 2 % p,
        )
    x, z = pair[0]
    return (x * pow(z, p - 2, p) % p).to_bytes(32, "little")


def key_text(kind: str, value: bytes) -> str:
    prefix = f"aglar-{kind}-"
    return prefix + (value + HASHES["esch256"].digest(prefix.encode() + value, 4)).hex()


def parse_credential(text: str) -> tuple[str, bytes]:
    if text == "pass:":
        raise Refused("empty passphrase")
    if text.startswith("pass:"):
        return "pass", os.fsencode(text[5:])
    _, kind, digits = text.split("-")
    value = bytes.fromhex(digits[:64])
    if key_text(kind, value) != text:
        raise Refused("the key's check digits are wrong")
    return kind, value


def labelled(xof: str, label: str, data: bytes, size: int) -> bytes:
    return HASHES[xof].digest(f"aglar v1 {label}\0".encode() + data, size)


def derive(preamble: bytes, label: str, data: bytes, size: int) -> bytes:
    return labelled(CIPHERS[preamble[9]][1], label, data, size)


def keyed(xof: str, label: str, key: bytes, data: bytes, size: int) -> bytes:
    return labelled(xof, label, bytes([len(key)]) + size.to_bytes(2, "little") + key + data, size)


def mac(key: bytes, data: bytes, size: int = 32, xof: str = "xoesch256") -> bytes:
    return keyed(xof, "mac", key, data, size)


def derive_key(key: bytes, info: bytes, size: int = 32, xof: str = "xoesch256") -> bytes:
    return keyed(xof, "key", key, info, size)


def seal_line(key: bytes, entries: list[tuple[str, bytes, bytes]]) -> bytes:
    """Of a keyed list, without its ending. An entry is an algorithm, a MAC and a name."""
    data = b"".join(
        algorithm.encode() + b"\0" + bytes([len(tag)]) + tag + name + b"\0"
        for algorithm, tag, name in entries
    )
    seal = keyed(entries[0][0], "seal", key, data, 32)
    return f"# aglar-seal {len(entries)} {seal.hex()}".encode()


def check_and_pad(preamble: bytes, slot_type: int, secret: bytes) -> tuple[bytes, bytes]:
    material = derive(preamble, "wrap", preamble + bytes([slot_type]) + secret, 48)
    return material[:16], material[16:]


def stretch(preamble: bytes, passphrase: bytes, work: int) -> bytes:
    if not 1 <= work <= 20:
        raise Refused("work factor beyond this model")
    salt = b"aglar v1 scrypt" + preamble[SALT]
    return hashlib.scrypt(passphrase, salt=salt, n=1 << work, r=8, p=1, dklen=32, maxmem=2**31 - 1)


def make_slot(preamble: bytes, credential: str, file_key: bytes, work: int) -> bytes:
    kind, value = parse_credential(credential)
    if kind == "key":
        slot_type, public, secret = KEY, b"", value
    elif kind == "pass":
        slot_type, public, secret = PASSPHRASE, bytes([work]), stretch(preamble, value, work)
    else:
        recipient = x25519(value, BASE_POINT) if kind == "identity" else value
        ephemeral = os.urandom(32)
        slot_type, public = RECIPIENT, x25519(ephemeral, BASE_POINT)
        secret = x25519(ephemeral, recipient) + public + recipient
        if not any(secret[:32]) or int.from_bytes(recipient, "little") >= 2**255 - 19:
            raise Refused("unusable recipient")
    check, pad = check_and_pad(preamble, slot_type, secret)
    body = public + check + xor_bytes(file_key, pad)
    return bytes([slot_type]) + len(body).to_bytes(2, "little") + body


def open_slot(preamble: bytes, slot_type: int, body: bytes, credential: str) -> bytes | None:
    kind, value = parse_credential(credential)
    if (slot_type, kind) == (KEY, "key"):
        secret = value
    elif (slot_type, kind) == (PASSPHRASE, "pass"):
        secret = stretch(preamble, value, body[0])
    elif (slot_type, kind) == (RECIPIENT, "identity"):
        secret = x25519(value, body[:32]) + body[:32] + x25519(value, BASE_POINT)
        if not any(secret[:32]):
            return None
    else:
        return None
    check, pad = check_and_pad(preamble, slot_type, secret)
    return xor_bytes(body[-32:], pad) if check == body[-48:-32] else None


def parse_slots(data: bytes) -> tuple[list[tuple[int, bytes]], int]:
    """Check the header's structure; return its slots and where its tag starts."""
    if len(data) < PREAMBLE_SIZE or data[:9] != MAGIC + b"\x01":
        raise Refused("not a version 1 Aglar file")
    if data[9] not in CIPHERS or not 8 <= data[10] <= 24 or data[43] == 0:
        raise Refused("bad cipher, chunk size or slot count")
    at, slots = PREAMBLE_SIZE, []
    for _ in range(data[43]):
        size = int.from_bytes(data[at + 1 : at + 3], "little")
        if at + 3 + size > min(len(data), 2**20 - 32) or size != BODY_SIZE.get(data[at], size):
            raise Refused("damaged slot")
        slots.append((data[at], data[at + 3 : at + 3 + size]))
        at += 3 + size
    works = [body[0] for slot_type, body in slots if slot_type == PASSPHRASE]
    if len(works) > 1 or not all(1 <= work <= 22 for work in works):
        raise Refused("bad passphrase slot")
    return slots, at


def bind(header: bytes, file_key: bytes, context: bytes) -> bytes:
    """The input of both the header tag and the chunk key."""
    return file_key + derive(header, "digest", header, 32) + context


def chunk_keys(preamble: bytes, bound: bytes) -> Iterator[tuple[bytes, bytes]]:
    aead = AEADS[CIPHERS[preamble[9]][0]]
    material = derive(preamble, "payload", bound, aead.key_size + aead.nonce_size)
    key, base = material[: aead.key_size], material[aead.key_size :]
    for index in range(2**64):
        yield key, xor_bytes(base, index.to_bytes(len(base), "little"))


def encrypt(
    data: bytes,
    credentials: list[str],
    cipher: str = "schwaemm256-128",
    chunk_log2: int = 16,
    work: int = 18,
    context: bytes = b"",
) -> bytes:
    cipher_id = next(number for number, (name, _) in CIPHERS.items() if name == cipher)
    preamble = (
        MAGIC + bytes([1, cipher_id, chunk_log2]) + os.urandom(32) + bytes([len(credentials)])
    )
    file_key = os.urandom(32)
    slots = [make_slot(preamble, credential, file_key, work) for credential in credentials]
    header = preamble + b"".join(slots)
    parse_slots(header)
    bound = bind(header, file_key, context)
    parts = [header, derive(preamble, "header", bound, 32)]
    size = 1 << chunk_log2
    for at, (key, nonce) in zip(
        range(0, len(data) + 1, size), chunk_keys(preamble, bound), strict=False
    ):
        parts.append(AEADS[cipher].encrypt(key, nonce, b"", data[at : at + size]))
    return b"".join(parts)


def unmask(cipher: str, key: bytes, nonce: bytes, ciphertext: bytes) -> bytes:
    """The plaintext, not yet verified: the state after a short last block goes unused."""
    plaintext = bytearray()
    if cipher == "gimli-cipher":
        state, _ = gimli_duplex(gimli(nonce + key), b"")
        for block in blocks(ciphertext, 16):
            plaintext += xor_bytes(block, state)
            state = gimli(block + state[len(block) :])
        return bytes(plaintext)
    if cipher == "ascon-aead128":
        state = ascon(ASCON_AEAD_IV.to_bytes(8, "little") + key + nonce, 12)
        state = xor_at(xor_at(state, 24, key), 39, b"\x80")
        for block in blocks(ciphertext, 16):
            plaintext += xor_bytes(block, state)
            state = ascon(block + state[len(block) :], 8)
        return bytes(plaintext)
    rate = len(nonce)
    slim, big = SLIM_AND_BIG[rate + len(key)]
    state = sparkle(nonce + key, big)
    for block in blocks(ciphertext, rate):
        plain = xor_bytes(block, state)
        plaintext += plain
        left, right, inner = state[: rate // 2], state[rate // 2 : rate], state[rate:]
        outer = xor_bytes(right + xor_bytes(left, right), plain.ljust(rate, b"\0"))
        state = sparkle(xor_bytes(outer, inner * 2) + inner, slim)
    return bytes(plaintext)


def open_header(data: bytes, credentials: list[str], context: bytes) -> tuple[bytes, int]:
    """The bound file key, and where the chunks start."""
    slots, end = parse_slots(data)
    preamble = data[:PREAMBLE_SIZE]
    for slot_type, body in sorted(slots, key=lambda slot: slot[0] == PASSPHRASE):
        for credential in credentials:
            if file_key := open_slot(preamble, slot_type, body, credential):
                bound = bind(data[:end], file_key, context)
                if derive(preamble, "header", bound, 32) != data[end : end + 32]:
                    raise Refused("wrong context, or damaged header")
                return bound, end + 32
    raise Refused("wrong key, or damaged header")


def decrypt(data: bytes, credentials: list[str], context: bytes = b"") -> bytes:
    bound, start = open_header(data, credentials, context)
    cipher = CIPHERS[data[9]][0]
    aead = AEADS[cipher]
    stride = (1 << data[10]) + aead.tag_size
    parts = []
    for at, (key, nonce) in zip(
        range(start, len(data) + 1, stride), chunk_keys(data[:PREAMBLE_SIZE], bound), strict=False
    ):
        chunk = data[at : at + stride]
        parts.append(unmask(cipher, key, nonce, chunk[: -aead.tag_size]))
        if aead.encrypt(key, nonce, b"", parts[-1]) != chunk:
            raise Refused(f"chunk {len(parts) - 1} is damaged or missing")
    return b"".join(parts)


def tree(data: bytes) -> bytes:
    leaves = b"".join(HASHES["esch256"].digest(leaf, 32) for leaf in blocks(data, 65536))
    return HASHES["xoesch256"].digest(
        b"aglar v1 tree\0" + leaves + len(data).to_bytes(8, "little"), 32
    )


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("action", choices=["encrypt", "decrypt", "tree"])
    parser.add_argument("credentials", nargs="*")
    parser.add_argument("--cipher", choices=list(AEADS), default="schwaemm256-128")
    parser.add_argument("--chunk-log2", type=int, default=16)
    parser.add_argument("--work", type=int, default=18)
    parser.add_argument("--context", type=os.fsencode, default=b"")
    options = parser.parse_intermixed_args()
    data = sys.stdin.buffer.read()
    try:
        if options.action == "encrypt":
            result = encrypt(
                data,
                options.credentials,
                options.cipher,
                options.chunk_log2,
                options.work,
                options.context,
            )
        elif options.action == "decrypt":
            result = decrypt(data, options.credentials, options.context)
        else:
            result = tree(data).hex().encode() + b"\n"
    except Refused as error:
        print(error, file=sys.stderr)
        return 1
    sys.stdout.buffer.write(result)
    return 0


if __name__ == "__main__":
    sys.exit(main())
