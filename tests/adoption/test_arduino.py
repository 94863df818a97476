"""The Arduino and PlatformIO pack, used as those tools use it."""

import json
import zipfile

import oracle
import pytest
from avr_simulator import Chip
from common import TOP, output_of, run

MESSAGE = b"Speak, friend"
KEY, NONCE = bytes([1, 2, 3]).ljust(16, b"\0"), bytes([4, 5, 6]).ljust(32, b"\0")
UNO_HERTZ = 16_000_000


def unpack(folder, *options):
    with zipfile.ZipFile(TOP / output_of("scripts/pack-arduino", *options).strip()) as pack:
        pack.extractall(folder)
    return folder / "Aglar"


def test_example_runs_on_an_uno(tmp_path):
    pack = unpack(tmp_path / "libraries")
    build = tmp_path / "build"
    build.mkdir()
    run(
        *("arduino-builder", "-compile", "-fqbn", "arduino:avr:uno", "-build-path", build),
        *("-hardware", "/usr/share/arduino/hardware", "-hardware", "/usr/share/arduino-builder"),
        *("-tools", "/usr/bin", "-libraries", pack.parent),
        # Debian 12's core needs this macro, which avr-gcc 5 hides from C++. Aglar has no C++.
        *("-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__"),
        pack / "examples" / "SealAndHash" / "SealAndHash.ino",
    )
    chip = Chip(build / "SealAndHash.ino.elf", "atmega328p")
    assert chip.boot(cycles=UNO_HERTZ // 2).splitlines() == [
        f"sealed: {oracle.schwaemm(KEY, NONCE, b'', MESSAGE).hex().upper()}",
        f"opened: {MESSAGE.decode()}",
        "refused",
        f"digest: {oracle.HASHES['esch256'].digest(MESSAGE, 32).hex().upper()}",
    ]
    assert "aglar_sparkle384_avr" in chip.symbols
    assert not [name for name in chip.symbols if "gimli" in name]


@pytest.mark.parametrize(
    ("compiler", "backend"),
    [
        (["avr-gcc", "-mmcu=atmega328p"], "avr"),
        (["arm-none-eabi-gcc", "-mcpu=cortex-m0plus", "-mthumb"], "thumb1"),
    ],
)
def test_small_pack_links_from_an_archive_with_no_flags(tmp_path, compiler, backend):
    """As PlatformIO builds a library."""
    src = unpack(tmp_path, "--small") / "src"
    sources = sorted(src.rglob("*.[cS]"))
    for source in sources:
        run(*compiler, "-Os", f"-I{src}", "-c", source, "-o", f"{source}.o")
    tool = compiler[0].removesuffix("gcc")
    archive, elf = tmp_path / "libAglar.a", tmp_path / "a.elf"
    run(f"{tool}ar", "rcs", archive, *(f"{source}.o" for source in sources))
    roots = "-Wl,-e,aglar_stream_create,-u,aglar_stream_gimli_cipher"
    run(*compiler, "-nostartfiles", roots, archive, "-o", elf)

    rows = (line.split() for line in output_of(f"{tool}nm", "--print-size", elf).splitlines())
    sizes = {row[3]: int(row[1], 16) for row in rows if len(row) == 4}
    assert sizes[f"aglar_gimli_{backend}"] < 500


def test_manifests_carry_the_version(tmp_path):
    pack = unpack(tmp_path)
    version = json.loads((pack / "library.json").read_text())["version"]
    assert f'AGLAR_VERSION "{version}"' in (pack / "src" / "aglar" / "base.h").read_text()
    assert f"version={version}\n" in (pack / "library.properties").read_text()
