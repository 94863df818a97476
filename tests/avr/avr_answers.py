"""The known answers, and other inputs."""

import hashlib
import random

import oracle
from common import TOP

ERR_AUTH = -1
ERR_ARGUMENT = -2
ERR_TRUNCATED = -10
ERR_CHUNK_SIZE = -14
ERR_LOCKED = -18

PIECES = [1, 0, 15, 32, 300, 7, 64]


def counting(size, first=0):
    return bytes((first + i) % 256 for i in range(size))


def official_input(name, position, size):
    """In Ascon's files, each field counts from 0x10 above the one before."""
    return counting(size, 0x10 * position * name.startswith("ascon"))


def secrets(size):
    return [bytes(size), b"\xff" * size, random.Random(size).randbytes(size)]


def long_records(name, most=1 << 16, customized=False):
    """Those records of vectors/long with no field longer than `most` bytes.

    Unless `customized`, a record's customization string is taken out, and its answer made anew.
    """
    records = list(oracle.records(TOP / "vectors" / "long" / f"{name}.txt"))
    for record in records:
        if not customized and record.pop("Z", None):
            record["MD"] = oracle.HASHES[name].digest(record["Msg"], len(record["MD"]))
    chosen = [record for record in records if max(map(len, record.values())) <= most]
    assert chosen
    return chosen


def is_official_file(name, records):
    """Whether the records, written out, are the designers' file byte for byte."""
    text = ""
    for count, record in enumerate(records, 1):
        fields = "".join(f"{field} = {value.hex().upper()}\n" for field, value in record.items())
        text += f"Count = {count}\n{fields}\n"
    line = f"{hashlib.sha256(text.encode()).hexdigest()}  {name}.txt"
    return line in (TOP / "vectors" / "kat.sha256").read_text().splitlines()


def pieces(data, sizes):
    while data:
        size = next(sizes)
        yield data[:size]
        data = data[size:]
