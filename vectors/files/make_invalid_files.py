#!/usr/bin/env python3
"""Writes one invalid file for each rule that docs/format.md gives a reader.

    make_invalid_files.py [FOLDER]        by default, invalid/ beside this script

Each file breaks one rule and is otherwise sound, with a right header tag wherever one can be
computed, so a reader that lacks the rule accepts it. The output is the same on every run.
"""

import hashlib
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent / "oracle"))

import format_oracle as fmt  # noqa: E402
from oracle import AEADS, xor_bytes  # noqa: E402

CHUNK = 256
STRIDE = CHUNK + 16
PLAINTEXT = (HERE / "plaintext").read_bytes()
_, KEY = fmt.parse_credential((HERE / "key.txt").read_text().strip())
_, IDENTITY = fmt.parse_credential((HERE / "identity.txt").read_text().strip())


def slot(slot_type: int, body: bytes) -> bytes:
    return bytes([slot_type]) + len(body).to_bytes(2, "little") + body


def build(
    name: str,
    *,
    start: bytes = fmt.MAGIC + b"\x01",
    chunk_log2: int = 8,
    secret: bytes | None = KEY,
    ephemeral: bytes | None = None,
    others: tuple[bytes, ...] = (),
    context: bytes = b"",
) -> tuple[bytes, bytes]:
    """A header and its chunks: a slot for `secret`, then `others` as they are."""
    salt = hashlib.sha256(b"salt " + name.encode()).digest()
    file_key = hashlib.sha256(b"file key " + name.encode()).digest()
    preamble = start + bytes([1, chunk_log2]) + salt + bytes([bool(secret) + len(others)])
    header = preamble
    if secret:
        slot_type = fmt.RECIPIENT if ephemeral else fmt.KEY
        check, pad = fmt.check_and_pad(preamble, slot_type, secret)
        header += slot(slot_type, (ephemeral or b"") + check + xor_bytes(file_key, pad))
    header += b"".join(others)
    bound = fmt.bind(header, file_key, context)
    size = 1 << chunk_log2
    starts = range(0, len(PLAINTEXT) + 1, size)
    chunks = b"".join(
        AEADS["schwaemm256-128"].encrypt(key, nonce, b"", PLAINTEXT[at : at + size])
        for at, (key, nonce) in zip(starts, fmt.chunk_keys(preamble, bound), strict=False)
    )
    return header + fmt.derive(preamble, "header", bound, 32), chunks


def flip(data: bytes, at: int) -> bytes:
    changed = bytearray(data)
    changed[at] ^= 1
    return bytes(changed)


def passphrase_slot(work: int) -> bytes:
    return slot(fmt.PASSPHRASE, bytes([work]) + bytes(48))


def oversized_header() -> bytes:
    """One byte over the limit. Zeros, so that it packs into almost nothing."""
    fillers = (slot(200, bytes(65535)),) * 15
    room = 2**20 + 1 - 127 - len(b"".join(fillers)) - 3
    return b"".join(build("header-too-long", others=(*fillers, slot(200, bytes(room)))))


def bad_headers() -> Iterator[tuple[str, tuple[bytes, bytes]]]:
    yield "magic", build("magic", start=b"\x89AGLAX\r\n\x01")
    yield "version", build("version", start=fmt.MAGIC + b"\x02")
    for name, chunk_log2 in (("chunk-size-small", 7), ("chunk-size-large", 25)):
        yield name, build(name, chunk_log2=chunk_log2)
    yield "no-slots", build("no-slots", secret=None)
    for name, others in {
        "key-slot-length": (slot(fmt.KEY, bytes(49)),),
        "passphrase-slot-length": (slot(fmt.PASSPHRASE, b"\x01" + bytes(47)),),
        "recipient-slot-length": (slot(fmt.RECIPIENT, bytes(81)),),
        "two-passphrases": (passphrase_slot(1), passphrase_slot(1)),
        "work-zero": (passphrase_slot(0),),
        "work-large": (passphrase_slot(23),),
    }.items():
        yield name, build(name, others=others)
    yield "wrong-key", build("wrong-key", secret=flip(KEY, 0))
    yield "wrong-context", build("wrong-context", context=b"other")
    zero_secret = bytes(64) + fmt.x25519(IDENTITY, fmt.BASE_POINT)
    yield "x25519-zero", build("x25519-zero", secret=zero_secret, ephemeral=bytes(32))


def invalid_files() -> Iterator[tuple[str, bytes]]:
    for name, parts in bad_headers():
        yield name, b"".join(parts)
    header, chunks = build("sound")
    first, second, last = chunks[:STRIDE], chunks[STRIDE : 2 * STRIDE], chunks[2 * STRIDE :]
    yield "cipher", header[:9] + b"\x06" + header[10:] + chunks
    yield "cipher-unknown", header[:9] + b"\xff" + header[10:] + chunks
    yield "header-cut", header[:-1]
    yield "header-tag", flip(header, -1) + chunks
    yield "chunk-damaged", header + flip(chunks, STRIDE)
    yield "chunks-swapped", header + second + first + last
    yield "chunk-dropped", header + first + last
    yield "no-chunks", header
    yield "last-chunk-missing", header + first + second
    yield "last-chunk-below-tag", header + first + second + last[:15]
    yield "last-chunk-cut", header + chunks[:-1]
    yield "trailing-byte", header + chunks + b"\0"


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else HERE / "invalid"
    folder.mkdir(exist_ok=True)
    for name, data in [*invalid_files(), ("header-too-long", oversized_header())]:
        (folder / f"{name}.aglar").write_bytes(data)


if __name__ == "__main__":
    main()
