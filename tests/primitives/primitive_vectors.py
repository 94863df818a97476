#!/usr/bin/env python3
"""Write the C header of test values for ChaCha and SPEEDY, from the model in oracle/."""

import random
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "oracle"))

import oracle  # noqa: E402

rng = random.Random(0)


def braces(values):
    return "{" + ", ".join(map(hex, values)) + "}"


def chacha_vectors():
    for rounds in [*range(0, 34, 2), 8 + 256, 20 + 256]:
        state = rng.randbytes(64)
        before, after = map(oracle.to_words, (state, oracle.chacha(state, rounds)))
        yield f"{{{rounds}, {braces(before)}, {braces(after)}}}"


def speedy_vectors():
    cases = [(key * 24, block * 24) for key in (b"\0", b"\xff") for block in (b"\0", b"\xff")]
    cases += [(rng.randbytes(24), rng.randbytes(24)) for _ in range(28)]
    for rounds in 5, 6, 7:
        for key, block in cases:
            parts = key, block, oracle.speedy_encrypt(key, block, rounds)
            yield f"{{{rounds}, {', '.join(map(braces, parts))}}}"


def define(name, items):
    return f"#define {name} " + ", \\\n".join(items) + "\n"


Path(sys.argv[1]).write_text(
    define("CHACHA_VECTORS", chacha_vectors())
    + define("SPEEDY_VECTORS", speedy_vectors())
    + define("SPEEDY_TABLE", map(str, oracle.SPEEDY_SBOX))
)
