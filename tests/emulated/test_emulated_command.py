"""The command for each ARM CPU, under QEMU: its choice of back ends, and files to and from it."""

import random
import re
import subprocess
from typing import NamedTuple

import pytest
from common import AEADS, TOP


class Cpu(NamedTuple):
    command: str
    backends: list[str]  # to force in turn; with none, the default runs
    defaults: dict[str, tuple[str, str]]  # for one state, and for batches


AARCH64 = "qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu {} build-aarch64/aglar"
ARMV7A = "qemu-arm -L /usr/arm-linux-gnueabihf -cpu {} build-armv7a/aglar"
CPUS = {
    "aarch64": Cpu(
        AARCH64.format("cortex-a72"),
        ["c", "a64", "neon"],
        {
            "schwaemm256-128": ("a64", "neon, 5 lanes"),
            "ascon-aead128": ("a64", "neon, 5 lanes"),
            "gimli-cipher": ("neon", "neon, 5 lanes"),
        },
    ),
    "aarch64-with-sha3": Cpu(
        AARCH64.format("max"),
        [],
        {"ascon-aead128": ("a64", "sha3, 5 lanes"), "ascon-xof128": ("a64", "sha3, 5 lanes")},
    ),
    "aarch64-cortex-a55": Cpu(
        AARCH64.format("cortex-a72,midr=0x412fd050"),
        [],
        {"ascon-aead128": ("a64", "a64"), "schwaemm256-128": ("a64", "neon, 5 lanes")},
    ),
    "armv7a": Cpu(
        ARMV7A.format("cortex-a15"),
        ["c", "neon"],
        {
            "schwaemm256-128": ("thumb2", "neon, 4 lanes"),
            "ascon-aead128": ("thumb2", "neon, 2 lanes"),
            "gimli-cipher": ("neon", "neon, 4 lanes"),
        },
    ),
    "armv7a-without-neon": Cpu(
        ARMV7A.format("cortex-a15,neon=off"), ["thumb2"], {"gimli-cipher": ("thumb2", "thumb2")}
    ),
}
HOST = "build/aglar"
# Enough chunks to fill the lanes twice, and a short last one.
PLAINTEXT = random.Random(1).randbytes(12345)

pytestmark = pytest.mark.parametrize("cpu", CPUS.values(), ids=CPUS)


def output(command, *arguments, data=b""):
    return subprocess.check_output([*command.split(), *arguments], cwd=TOP, input=data)


def test_default_back_ends(cpu):
    info = output(cpu.command, "info").decode()
    for name, (single, batches) in cpu.defaults.items():
        assert re.search(f"^{name} .* {single} +{batches}$", info, re.MULTILINE), info


@pytest.mark.parametrize("cipher", AEADS)
def test_files_cross_both_ways(cpu, cipher, tmp_path):
    key = tmp_path / "key"
    output(HOST, "keygen", "-o", key)
    encrypt = "encrypt", "-k", key, "-a", cipher, "--chunk-size", "1024"
    from_host = output(HOST, *encrypt, data=PLAINTEXT)
    for forced in [("--backend", backend) for backend in cpu.backends] or [()]:
        from_arm = output(cpu.command, *encrypt, *forced, data=PLAINTEXT)
        assert output(HOST, "decrypt", "-k", key, data=from_arm) == PLAINTEXT
        assert output(cpu.command, "decrypt", "-k", key, *forced, data=from_host) == PLAINTEXT
