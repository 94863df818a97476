"""Toolchains that build a consumer, and the check of what every_algorithm.c prints."""

from pathlib import Path

import oracle

TOP = Path(__file__).resolve().parents[2]
EVERY_ALGORITHM = TOP / "tests" / "adoption" / "every_algorithm.c"

# qemu-arm serves only an A-profile C library, and that core runs M-profile code too.
SEMIHOSTED = "-mcpu=cortex-a7 --specs=rdimon.specs -Wl,--no-warn-mismatch"

# A compiler, what it needs to link, and what runs the result.
TOOLCHAINS = {
    "x86-64": ("gcc", "", ""),
    "x86-64-clang": ("clang-19", "", ""),
    "aarch64": ("aarch64-linux-gnu-gcc", "-static", "qemu-aarch64"),
    "aarch64-clang": ("clang-19 --target=aarch64-linux-gnu", "-static", "qemu-aarch64"),
    "armv7-a": ("arm-linux-gnueabihf-gcc", "-static", "qemu-arm"),
    "cortex-m3": ("arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb", SEMIHOSTED, "qemu-arm"),
    "cortex-m0": ("arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb", SEMIHOSTED, "qemu-arm"),
    "avr": ("avr-gcc -mmcu=atmega2560", "", "simavr -m atmega2560 -f 16000000"),
}


def checked_backends(output):
    """Compares every result with the model's, and returns the back ends that gave them."""
    counting = bytes(range(100))
    expected = {
        name: aead.encrypt(
            counting[2:][: aead.key_size], counting[1:][: aead.nonce_size], counting[:70], counting
        )
        for name, aead in oracle.AEADS.items()
    } | {name: hash.digest(counting, hash.size) for name, hash in oracle.HASHES.items()}
    rows = [line.split() for line in output.splitlines()]
    assert {name: bytes.fromhex(result) for name, _, result in rows} == expected
    return {backend for _, backend, _ in rows}
