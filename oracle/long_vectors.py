#!/usr/bin/env python3
"""Writes the files of vectors/long from the model: long_vectors.py FOLDER

Every input is SHAKE128 of its own name, so inputs are unrelated and never change.
"""

import hashlib
import sys
from collections.abc import Iterator
from pathlib import Path

from oracle import AEADS, HASHES, ascon_cxof128

XOFS = "xoesch256", "xoesch384", "gimli-hash-2017", "ascon-xof128", "ascon-cxof128"

Record = dict[str, bytes]


def seeded(name: str, count: int, field: str, length: int) -> bytes:
    return hashlib.shake_128(f"aglar long vectors {name} {count} {field}".encode()).digest(length)


def around(rate: int, *block_counts: int) -> list[int]:
    return [rate * blocks + offset for blocks in block_counts for offset in (-1, 0, 1)]


def aead_lengths(rate: int) -> list[tuple[int, int]]:
    """Pairs of message and associated data, short ones first."""
    edges = around(rate, 1, 2, 3, 4, 9)
    return [
        (0, 0),
        (0, 3 * rate),
        (3 * rate, 0),
        # A shift of four pairs each kind of edge with another kind.
        *zip(edges, edges[4:] + edges[:4], strict=True),
        (5 * rate, 5 * rate),
        (2, 1031),
        (1536, 13),
        (257 * 16 + 5, 0),
    ]


def aead_records(name: str) -> Iterator[Record]:
    aead = AEADS[name]
    for count, (length, ad_length) in enumerate(aead_lengths(aead.nonce_size), 1):
        sizes = {"Key": aead.key_size, "Nonce": aead.nonce_size, "PT": length, "AD": ad_length}
        record = {field: seeded(name, count, field, size) for field, size in sizes.items()}
        sealed = aead.encrypt(record["Key"], record["Nonce"], record["AD"], record["PT"])
        yield record | {"CT": sealed}


def hash_records(name: str) -> Iterator[Record]:
    model, rate = HASHES[name], 8 if name.startswith("ascon") else 16
    messages = [0, *around(rate, 1, 2, 3, 4, 9), 1031, 1536, 257 * 16 + 5]
    lengths = [(length, model.size) for length in messages]
    if name in XOFS:
        outputs = [1, *around(rate, 1, 2, 5), 300, 1031]
        lengths += [(7 * index, length) for index, length in enumerate(outputs)]
    for count, (length, output_length) in enumerate(lengths, 1):
        message = seeded(name, count, "Msg", length)
        if name == "ascon-cxof128":
            custom = seeded(name, count, "Z", (0, 256, 1, 7, 8, 9, 40, 255)[count % 8])
            yield {"Msg": message, "Z": custom, "MD": ascon_cxof128(message, custom, output_length)}
        else:
            yield {"Msg": message, "MD": model.digest(message, output_length)}


def text(records: Iterator[Record]) -> str:
    lines = []
    for count, record in enumerate(records, 1):
        fields = (f"{field} = {value.hex().upper()}" for field, value in record.items())
        lines += [f"Count = {count}", *fields, ""]
    return "\n".join(lines) + "\n"


def main(arguments: list[str]) -> int:
    if len(arguments) != 1:
        print(__doc__, file=sys.stderr)
        return 2
    folder = Path(arguments[0])
    folder.mkdir(parents=True, exist_ok=True)
    for name in [*AEADS, *HASHES]:
        records = aead_records(name) if name in AEADS else hash_records(name)
        (folder / f"{name}.txt").write_bytes(text(records).encode())
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
