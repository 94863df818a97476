"""AVR copies constants to RAM unless they are marked for flash, so each one counts."""

import re

import pytest
from common import AEADS, HASHES, algorithms, c_name, output_of

ALGORITHM = "|".join(map(c_name, [*AEADS, *HASHES]))
# Section names, and the most bytes for each.
MAY_BE_IN_RAM = {
    # What a descriptor leads to.
    rf"({ALGORITHM}|aglar_ascon_hash)(_mode|_mode_parts|_mode_link|_backends|_c|_avr)?": 26,
    r"(permutation|engine)_backend|plugged_(aead|hash)_calls": 24,
    "|".join(cipher.descriptor for cipher in algorithms.STREAM_CIPHERS): 5,
    # Callers get these as ordinary strings and arrays.
    "named_aeads": 18 * len(AEADS),
    "named_hashes": 18 * len(HASHES),
    "every_stream_cipher": 2 * len(algorithms.STREAM_CIPHERS),
    r"backend_names|version_text(\.\d+)?": 91,
    "status_texts": 1080,
}


def test_no_table_is_in_ram(library):
    listing = output_of("avr-size", "-A", "--common", library.archive)
    sections = re.findall(r"^(?:\.rodata|\.data|\.bss|\*COM\*)\.?(\S*) +([1-9]\d*)", listing, re.M)
    assert "aglar_esch256" in dict(sections)
    assert not [
        (name, size)
        for name, size in sections
        if not any(re.fullmatch(p, name) and int(size) <= n for p, n in MAY_BE_IN_RAM.items())
    ]


@pytest.mark.parametrize("name", [*AEADS, *HASHES])
def test_one_algorithm_takes_at_most_48_bytes(library, build, name):
    call = "aglar_aead_decrypt" if name in AEADS else "aglar_hash"
    assert 0 < library.link(call, c_name(name)).data_bytes <= 48
    init = "aglar_aead_init" if name in AEADS else "aglar_hash_init"
    assert library.link(call, init, c_name(name)).data_bytes <= (
        64 if build == "small-mega" else 48
    )


def test_bare_primitives_take_none(library):
    names = "sparkle256", "sparkle384", "sparkle512", "gimli", "ascon", "chacha", "speedy_init"
    assert library.link(*(f"aglar_{name}" for name in names)).data_bytes == 0
