"""The drop-in bundle and the NIST LWC export, built for each processor and run."""

import hashlib
import re
import zlib

import pytest

# qemu-arm serves only an A-profile C library, and that core runs M-profile code too.
SEMIHOSTED = "-mcpu=cortex-a7 --specs=rdimon.specs -Wl,--no-warn-mismatch,-z,noexecstack"

# A compiler, what it needs to link, and what runs the result.
TOOLCHAINS = {
    "x86-64": ("gcc", "", ""),
    "x86-64-clang": ("clang-19", "", ""),
    "aarch64": ("aarch64-linux-gnu-gcc", "-static", "qemu-aarch64"),
    "armv7-a": ("arm-linux-gnueabihf-gcc", "-static", "qemu-arm"),
    "cortex-m3": ("arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb", SEMIHOSTED, "qemu-arm"),
    "cortex-m0": ("arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb", SEMIHOSTED, "qemu-arm"),
    "avr": ("avr-gcc -mmcu=atmega2560", "", "simavr -m atmega2560 -f 16000000"),
}
SUBMISSION_NAMES = {
    **{f"aead/schwaemm{a}{b}v2": f"schwaemm{a}-{b}" for a, b in ((128, 128), (192, 192))},
    **{f"aead/schwaemm256{b}v2": f"schwaemm256-{b}" for b in (128, 256)},
    **{f"hash/{name}v2": name for name in ("esch256", "esch384", "xoesch256", "xoesch384")},
    "aead/gimli24v1": "gimli-cipher",
    "hash/gimli24v1": "gimli-hash",
    "hash/gimlihash2017": "gimli-hash-2017",
}


@pytest.mark.parametrize(
    ("target", "with_assembly", "backends"),
    [
        ("x86-64", False, "avx2 ssse3"),
        ("x86-64-clang", True, "avx2 ssse3"),
        ("aarch64", True, "a64"),
        ("armv7-a", True, "neon thumb2"),
        ("cortex-m3", True, "thumb2"),
        ("cortex-m3", False, "c"),
        ("cortex-m0", True, "thumb1"),
    ],
)
def test_bundle_needs_no_flags(run, top, tmp_path, target, with_assembly, backends):
    compiler, link, emulator = TOOLCHAINS[target]
    run(top / "packaging" / "bundle.py", ".")
    if not with_assembly:
        (tmp_path / "aglar_asm.S").unlink()
    assert run(compiler, "-c", *tmp_path.glob("*.[cS]")) == ""
    objects = list(tmp_path.glob("*.o"))
    run(compiler, link, "-I.", top / "examples" / "batch.c", *objects)
    assert "packet 5: refused" in run(emulator, "./a.out")
    run(compiler, link, "-I.", top / "examples" / "one_shot.c", *objects)
    greeting, backend = run(emulator, "./a.out").split(", on ")
    assert greeting == run(top / "build" / "examples" / "one_shot").split(", on ")[0]
    assert backend.strip() in backends.split()


@pytest.mark.parametrize(
    ("backend", "target"),
    [
        ("c", "x86-64"),
        ("ssse3", "x86-64"),
        ("avx2", "x86-64"),
        ("a64", "aarch64"),
        ("neon", "aarch64"),
        ("thumb2", "cortex-m3"),
        ("thumb1", "cortex-m0"),
        ("avr", "avr"),
    ],
)
def test_nist_export(run, top, tmp_path, backend, target):
    compiler, link, emulator = TOOLCHAINS[target]
    emulator = "qemu-x86_64 -cpu max" if backend == "avx2" else emulator
    stride = 67 if target == "avr" else 1
    run(top / "packaging" / "export_nist.py", ".")
    assert len(list(tmp_path.glob(f"crypto_*/*/{backend}"))) == len(SUBMISSION_NAMES)

    def compiled(source):
        # The folders repeat the library's files, which need compiling only once.
        text = source.read_bytes() + (source.parent / "aglar.h").read_bytes()
        out = tmp_path / f"{hashlib.sha256(text).hexdigest()}.o"
        if not out.exists():
            run(compiler, "-O2 -Wall -Werror -c -o", out, source)
        return out

    for path, algorithm in SUBMISSION_NAMES.items():
        folder = tmp_path / f"crypto_{path}" / backend
        driver = top / "tests" / "adoption" / "nist_driver.c"
        objects = map(compiled, folder.glob("*.[cS]"))
        run(compiler, link, f"-O2 -DSTRIDE={stride} -I", folder, driver, *objects)
        official = run(top / "build" / "aglar", "kat generate", algorithm)
        answers = re.findall(r"^(?:CT|MD) = (\w+)", official, re.MULTILINE)[::stride]
        crc = zlib.crc32(bytes.fromhex("".join(answers)))
        assert f"crc {crc:08x}" in run(emulator, "./a.out"), algorithm
