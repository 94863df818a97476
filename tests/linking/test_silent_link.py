"""Our assembly adds no warning to a user's link, on bare metal or Linux."""

import subprocess
import sys
from pathlib import Path

import pytest

TOP = Path(__file__).resolve().parents[2]
NEWLIB = "-mthumb --specs=nosys.specs"
# Debian has no aarch64-none-elf-gcc. This one predefines what that does.
AARCH64_NONE_ELF = "aarch64-linux-gnu-gcc -U__linux__ -U__unix__ -U__gnu_linux__"


def run(command, *arguments):
    done = subprocess.run([*command.split(), *arguments], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture(scope="module")
def assembly(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    subprocess.run([sys.executable, TOP / "packaging" / "bundle.py", folder], check=True)
    return folder / "aglar_asm.S"


@pytest.fixture
def main(tmp_path):
    (tmp_path / "main.c").write_text("int main(void) { return 0; }\n")
    return tmp_path / "main.c"


def has_stack_note(compiler, source, folder):
    run(compiler, "-c", source, "-o", folder / "object.o")
    return ".note.GNU-stack" in run("readelf --wide --sections", folder / "object.o")


@pytest.mark.parametrize(
    "compiler",
    [
        f"arm-none-eabi-gcc -mcpu=cortex-m0 {NEWLIB}",
        f"arm-none-eabi-gcc -mcpu=cortex-m3 {NEWLIB}",
        "avr-gcc -mmcu=atmega2560",
        "arm-linux-gnueabihf-gcc",
        "aarch64-linux-gnu-gcc",
        "gcc",
    ],
)
def test_link_is_silent(compiler, assembly, main, tmp_path):
    run(compiler, "-Wl,--fatal-warnings,--gc-sections", main, assembly, "-o", tmp_path / "program")
    segments = run("readelf --wide --segments", tmp_path / "program").splitlines()
    assert not [line for line in segments if "GNU_STACK" in line and "RWE" in line]


@pytest.mark.parametrize("target", ["thumbv7m-none-eabi", "aarch64-none-elf"])
def test_assembly_is_marked_as_clang_marks_c(target, assembly, main, tmp_path):
    compiler = f"clang-19 --target={target}"
    assert has_stack_note(compiler, assembly, tmp_path) == has_stack_note(compiler, main, tmp_path)


def test_no_note_under_bare_metal_aarch64_gcc(assembly, tmp_path):
    assert not has_stack_note(AARCH64_NONE_ELF, assembly, tmp_path)
