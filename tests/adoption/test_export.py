"""The NIST LWC and SUPERCOP export, built for each processor and run."""

import hashlib
import re
import subprocess
import zlib
from pathlib import Path

import pytest
from consumers import TOOLCHAINS, TOP, linker

SUBMISSION_NAMES = {
    **{f"aead/schwaemm{a}{b}v2": f"schwaemm{a}-{b}" for a, b in ((128, 128), (192, 192))},
    **{f"aead/schwaemm256{b}v2": f"schwaemm256-{b}" for b in (128, 256)},
    **{f"hash/{name}v2": name for name in ("esch256", "esch384", "xoesch256", "xoesch384")},
    "aead/asconaead128": "ascon-aead128",
    "hash/asconhash256": "ascon-hash256",
    "hash/asconxof128": "ascon-xof128",
    "aead/gimli24v1": "gimli-cipher",
    "hash/gimli24v1": "gimli-hash",
    "hash/gimlihash2017": "gimli-hash-2017",
}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    subprocess.run([TOP / "packaging" / "export_nist.py", folder], check=True)
    return folder


def test_every_folder_states_its_goals(exported):
    folders = list(exported.glob("*/*/*"))
    assert {f"{f.parts[-3][7:]}/{f.parts[-2]}" for f in folders} == set(SUBMISSION_NAMES)
    for folder in folders:
        assert {path.name for path in folder.glob("goal-*")} == {
            "goal-constbranch",
            "goal-constindex",
        }


@pytest.mark.parametrize(
    ("backend", "target"),
    [
        ("c", "x86-64"),
        ("bmi2", "x86-64"),
        ("ssse3", "x86-64"),
        ("avx2", "x86-64"),
        ("avx512", "x86-64"),
        ("a64", "aarch64"),
        ("neon", "aarch64"),
        ("neon", "armv7-a"),
        ("thumb2", "cortex-m3"),
        ("thumb1", "cortex-m0"),
        ("avr", "avr"),
        ("rv32", "rv32imc"),
        ("rv32", "hazard3-clang"),
    ],
)
def test_nist_export(run, exported, tmp_path, backend, target):
    compiler, _, emulator = TOOLCHAINS[target]
    emulator = "qemu-x86_64 -cpu max" if backend in ("bmi2", "avx2") else emulator
    # QEMU has no AVX-512, so without such a CPU these folders are only built.
    runs = backend != "avx512" or "avx512vl" in Path("/proc/cpuinfo").read_text()
    stride = 67 if target == "avr" else 1

    def compiled(source):
        # The folders repeat the library's files, which need compiling only once.
        text = source.read_bytes() + (source.parent / "aglar.h").read_bytes()
        out = tmp_path / f"{hashlib.sha256(text).hexdigest()}.o"
        if not out.exists():
            run(compiler, "-O1 -Wall -Werror -c -o", out, source)
        return out

    for path, algorithm in SUBMISSION_NAMES.items():
        folder = exported / f"crypto_{path}" / backend
        driver = TOP / "tests" / "adoption" / "nist_driver.c"
        objects = map(compiled, folder.glob("*.[cS]"))
        spacing = 16 if "ascon" in algorithm else 0
        run(
            linker(target),
            f"-O1 -DSTRIDE={stride} -DSPACING={spacing} -I",
            folder,
            driver,
            *objects,
        )
        official = run(TOP / "build" / "aglar", "kat generate", algorithm)
        answers = re.findall(r"^(?:CT|MD) = (\w+)", official, re.MULTILINE)[::stride]
        crc = zlib.crc32(bytes.fromhex("".join(answers)))
        assert not runs or f"crc {crc:08x}" in run(emulator, "./a.out"), algorithm


@pytest.mark.parametrize(
    ("backend", "target"),
    [
        ("avx2", "x86-64"),
        ("neon", "aarch64"),
        ("neon", "aarch64-clang"),
        ("thumb2", "cortex-m3"),
        ("thumb1", "cortex-m0"),
        ("avr", "avr"),
        ("rv32", "rv32imc"),
        ("rv32", "hazard3-clang"),
    ],
)
def test_every_name_is_in_supercops_namespace(run, exported, tmp_path, backend, target):
    sources = (exported / "crypto_hash" / "esch256v2" / backend).glob("aglar*.[cS]")
    run(TOOLCHAINS[target][0], "'-DCRYPTO_NAMESPACE(name)=winner_##name' -Og -c", *sources)
    listing = run("readelf --wide --syms", *tmp_path.glob("*.o"))
    defined = set(re.findall(r"GLOBAL +\w+ +\d+ (\w+)", listing))
    assert "winner_aglar_hash" in defined
    assert [name for name in defined if not name.startswith("winner_")] == []
    assert set(re.findall(r"GLOBAL +\w+ +UND (\w*aglar\w*)", listing)) <= defined


def test_two_back_ends_link_into_one_program(run, exported):
    folders = (exported / "crypto_hash" / "esch256v2" / backend for backend in ("c", "thumb1"))
    run(TOOLCHAINS["cortex-m0"][0], "-Os -r -o both.o", *(folder / "aglar.c" for folder in folders))
