"""The files that the self-test image reads from its host, and those that it writes there."""

import hashlib
import random
import struct

import oracle
from common import TOP


def primitive_cases():
    """The records of self_test_primitives.c."""
    rng = random.Random(2)
    for number in range(24):
        chacha_rounds, speedy_rounds = 2 * number, 5 + number % 3
        state, key, block = rng.randbytes(64), rng.randbytes(24), rng.randbytes(24)
        chacha = chacha_rounds, state, oracle.chacha(state, chacha_rounds)
        speedy = speedy_rounds, key, block, oracle.speedy_encrypt(key, block, speedy_rounds)
        yield struct.pack("<I64s64sIx24s24s24s3x", *chacha, *speedy)


def lay_out_answers(folder):
    (folder / "long").symlink_to(TOP / "vectors" / "long")
    (folder / "official").mkdir()
    (folder / "primitives.bin").write_bytes(b"".join(primitive_cases()))


def check_official_answers(folder):
    for line in (TOP / "vectors" / "kat.sha256").read_text().splitlines():
        digest, name = line.split()
        written = (folder / "official" / name).read_bytes()
        assert hashlib.sha256(written).hexdigest() == digest, name
