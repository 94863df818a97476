"""The rows of lib/algorithm_list.h, for benchmarks, tests and exports."""

import re
from pathlib import Path
from typing import NamedTuple

LIST = Path(__file__).resolve().parent.parent / "lib" / "algorithm_list.h"


class Algorithm(NamedTuple):
    name: str
    descriptor: str
    mode: str
    submission: str  # its name at NIST and in SUPERCOP


class StreamCipher(NamedTuple):
    id: int
    descriptor: str
    aead: Algorithm
    xof: Algorithm


def rows(macro: str) -> list[list[str]]:
    body = LIST.read_text().partition(f"#define {macro}(X)")[2].partition("\n\n")[0]
    return [re.findall(r"[\w-]+", row) for row in re.findall(r"X\((.*)\)", body)]


AEADS = [Algorithm(*row) for row in rows("AGLAR_EACH_AEAD")]
HASHES = [Algorithm(*row) for row in rows("AGLAR_EACH_HASH")]
BY_DESCRIPTOR = {algorithm.descriptor: algorithm for algorithm in AEADS + HASHES}
STREAM_CIPHERS = [
    StreamCipher(int(number), descriptor, BY_DESCRIPTOR[aead], BY_DESCRIPTOR[xof])
    for number, descriptor, aead, xof in rows("AGLAR_EACH_STREAM_CIPHER")
]
