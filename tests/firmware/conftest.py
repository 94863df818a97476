"""Each test runs on every Cortex-M build that .ci/steps/50-cortex-m makes."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

TOP = Path(__file__).resolve().parents[2]
MACHINES = {"m0": "microbit", "m3": "mps2-an385", "m4": "mps2-an386"}


@dataclass(frozen=True)
class Build:
    core: str
    profile: str
    folder: Path

    @property
    def library(self):
        return self.folder / "lib" / "libaglar.a"

    def boot(self, image, cwd):
        # Counting instructions lets an interrupt land between any two of them.
        qemu = f"qemu-system-arm -M {MACHINES[self.core]} -icount shift=5 -semihosting"
        quiet = "-display none -monitor none -serial none"
        elf = self.folder / "firmware" / "cortex-m" / image
        command = [*qemu.split(), *quiet.split(), "-kernel", elf]
        return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)


@pytest.fixture(params=os.environ["AGLAR_FIRMWARE_BUILDS"].split())
def build(request):
    return Build(*request.param.split("-")[:2], TOP / f"build-firmware-{request.param}")


@pytest.fixture
def top():
    return TOP
