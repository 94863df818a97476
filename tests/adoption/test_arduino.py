"""The Arduino and PlatformIO pack, used as those tools use it."""

import json
import zipfile

import oracle
import pytest
from avr_simulator import Chip
from consumers import EVERY_ALGORITHM, SEMIHOSTED, TOOLCHAINS, TOP, checked_backends, linker

MESSAGE = b"Speak, friend"
KEY, NONCE = bytes([1, 2, 3]).ljust(16, b"\0"), bytes([4, 5, 6]).ljust(32, b"\0")
UNO_HERTZ = 16_000_000


@pytest.fixture
def unpack(run, tmp_path):
    def pack_and_unpack(*options):
        name = run(TOP / "scripts" / "pack-arduino", "--folder", tmp_path / "packed", *options)
        with zipfile.ZipFile(name.strip()) as pack:
            pack.extractall(tmp_path / "libraries")
        return tmp_path / "libraries" / "Aglar"

    return pack_and_unpack


def test_example_runs_on_an_uno(run, unpack, tmp_path):
    pack = unpack()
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


def compile_pack(run, pack, compiler, c_flags, assembly_flags):
    """As both tools do: every source, with src/ alone on the include path."""
    src = pack / "src"
    sources = sorted(src.rglob("*.[cS]"))
    for source in sources:
        flags = f"{c_flags} -Os -Wall" if source.suffix == ".c" else assembly_flags
        assert run(compiler, flags, "-g -I", src, "-c", source, "-o", f"{source}.o") == ""
    return [f"{source}.o" for source in sources]


# The SAMD and nRF5 cores give the assembler -mthumb at most; other cores give it C's flags.
@pytest.mark.parametrize(
    ("cpu", "assembly_flags", "backend"),
    [
        ("-mcpu=cortex-m0plus", "-mthumb", "thumb1"),
        ("-mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16", "", "thumb2"),
        ("-mcpu=cortex-m3 -DAGLAR_SMALL -flto", "-mcpu=cortex-m3 -mthumb", "thumb2"),
    ],
)
def test_c_and_assembly_agree_on_arm(run, unpack, cpu, assembly_flags, backend):
    pack, gcc = unpack(), "arm-none-eabi-gcc"
    objects = compile_pack(run, pack, gcc, f"{cpu} -mthumb", assembly_flags)
    run(gcc, cpu, "-mthumb -I", pack / "src", "-c", EVERY_ALGORITHM, "-o main.o")
    link = "-mthumb -Os -r -flinker-output=nolto-rel -Wl,--fatal-warnings -o all.o main.o"
    assert run(gcc, cpu, link, *objects) == ""
    run(gcc, SEMIHOSTED, "all.o")
    assert checked_backends(run("qemu-arm a.out")) == {backend}


@pytest.mark.parametrize(
    ("target", "options"), [("rv32imc", []), ("hazard3", ["--small"]), ("hazard3-clang", [])]
)
def test_c_and_assembly_agree_on_risc_v(run, unpack, target, options):
    """The assembler is not told of Zbb."""
    pack, (compiler, _, emulator) = unpack(*options), TOOLCHAINS[target]
    objects = compile_pack(run, pack, compiler, "", "-march=rv32imc")
    run(linker(target), "-I", pack / "src", EVERY_ALGORITHM, *objects)
    assert checked_backends(run(emulator, "a.out")) == {"rv32"}
    rotates = "\tror" in run("riscv64-unknown-elf-objdump -d", *pack.glob("src/aglar_carried*.o"))
    assert rotates == target.startswith("hazard3")


@pytest.mark.parametrize(
    ("tool", "cpu", "backend"),
    [
        ("avr-", "-mmcu=atmega328p", "avr"),
        ("arm-none-eabi-", "-mcpu=cortex-m0plus -mthumb", "thumb1"),
    ],
)
def test_small_pack_needs_no_flag(run, unpack, tool, cpu, backend):
    objects = compile_pack(run, unpack("--small"), f"{tool}gcc", cpu, cpu)
    roots = "-Wl,-e,aglar_stream_create,-u,aglar_stream_gimli_cipher,--gc-sections"
    run(f"{tool}gcc", cpu, "-nostartfiles", roots, *objects)
    rows = (line.split() for line in run(f"{tool}nm --print-size a.out").splitlines())
    sizes = {row[3]: int(row[1], 16) for row in rows if len(row) == 4}
    assert sizes[f"aglar_gimli_{backend}"] < 500


def test_one_shot_pack_links_no_incremental_code(run, unpack):
    """Both tools link every object, so no archive leaves that code out."""
    cpu = "-mmcu=atmega328p -ffunction-sections -fdata-sections"
    objects = compile_pack(run, unpack("--one-shot-only"), "avr-gcc", cpu, cpu)
    roots = "-Wl,-e,aglar_hash,-u,aglar_ascon_hash256,--gc-sections"
    run("avr-gcc", cpu, "-nostartfiles", roots, *objects)
    names = run("avr-nm --defined-only a.out")
    assert "ascon_hash256_digest" in names
    assert "_mode_parts" not in names
    assert "aglar_ascon_hash_whole_avr" not in names, "this is the fast profile"


@pytest.mark.parametrize("url", [None, "https://example.org/a?b=1&c"])
def test_manifests(unpack, url):
    pack = unpack(*(["--url", url] if url else []))
    version = json.loads((pack / "library.json").read_text())["version"]
    assert f'AGLAR_VERSION "{version}"' in (pack / "src" / "aglar" / "base.h").read_text()
    lines = (pack / "library.properties").read_text().splitlines()
    fields = dict(line.split("=", 1) for line in lines)
    assert (fields["version"], fields["url"]) == (version, url or "about:blank")
    for required in "name", "author", "maintainer", "sentence", "paragraph":
        assert fields[required]
