"""What the bare-metal library needs, and what a program pays for."""

import re
import subprocess

from common import algorithms

AEAD_CALLS = "aead_encrypt aead_decrypt aead_init aead_encrypt_batch"
HASH_CALLS = "hash hash_init hash_final hash_batch"

# What a program uses, and the only algorithms and permutations that it may then hold.
PROGRAMS = {
    f"schwaemm128_128 {AEAD_CALLS}": {"schwaemm128_128", "sparkle256"},
    f"schwaemm192_192 {AEAD_CALLS}": {"schwaemm192_192", "sparkle384"},
    f"schwaemm256_128 {AEAD_CALLS}": {"schwaemm256_128", "sparkle384"},
    f"schwaemm256_256 {AEAD_CALLS}": {"schwaemm256_256", "sparkle512"},
    f"gimli_cipher {AEAD_CALLS}": {"gimli_cipher", "gimli"},
    f"esch256 {HASH_CALLS}": {"esch256", "sparkle384"},
    f"esch384 {HASH_CALLS}": {"esch384", "sparkle512"},
    f"xoesch256 {HASH_CALLS}": {"xoesch256", "esch256", "sparkle384"},
    f"gimli_hash {HASH_CALLS}": {"gimli_hash", "gimli"},
    "stream_gimli_cipher stream_open_with_key": {"gimli_cipher", "gimli_hash", "gimli"},
    f"ascon_aead128 {AEAD_CALLS}": {"ascon_aead128", "ascon"},
    f"ascon_hash256 {HASH_CALLS}": {"ascon_hash", "ascon"},
    "stream_ascon_aead128 stream_open_with_key": {
        "ascon_aead128",
        "ascon_hash",
        "ascon_xof128",
        "ascon",
    },
    "ascon": {"ascon"},
    "sparkle384": {"sparkle384"},
    "chacha": {"chacha"},
    "speedy_encrypt": {"speedy"},
}
ALGORITHM = re.compile(
    r"schwaemm\d+_\d+|(?:xo)?esch\d+|sparkle\d+|gimli(?:_cipher|_hash(?:_2017)?)?|chacha|speedy"
    r"|ascon(?:_aead128|_hash|_c?xof128)?"
)


def output(*command):
    return subprocess.check_output(command, text=True)


def kept_sections(build, names, folder):
    roots = [f"-Wl,--require-defined,aglar_{name}" for name in names]
    link = f"-mcpu=cortex-{build.core} -mthumb -nostartfiles -Wl,--gc-sections,-e0,-z,noexecstack"
    files = "-o", folder / "program.elf", f"-Wl,-Map,{folder / 'program.map'}", build.library
    output("arm-none-eabi-gcc", *link.split(), "-Wl,--no-enum-size-warning", *roots, *files)
    kept = (folder / "program.map").read_text().partition("Linker script and memory map")[2]
    return re.findall(r"^ \.(?:text|rodata)\.(\S+)", kept, re.MULTILINE)


def test_a_program_holds_only_its_algorithm(build, tmp_path):
    for uses, allowed in PROGRAMS.items():
        sections = kept_sections(build, uses.split(), tmp_path)
        held = set(ALGORITHM.findall(" ".join(sections)))
        assert held and held <= allowed, uses


ONE_SHOT_CALLS = {
    "aead": "aead_encrypt aead_decrypt aead_encrypt_detached aead_decrypt_truncated aead_tag_size",
    "hash": "hash hash_digest_size",
}
# What leads to a mode's parts, and the parts that no one-shot call runs.
INCREMENTAL = re.compile(
    r"\w+_(?:parts|link|init|squeeze)\b"
    r"|\b(?:aglar_)?ascon\w*_(?:start|feed|pad|tag|after_steps|backends|absorb_thumb.)\b"
    r"|\baglar_ascon_thumb2\b"
)


def test_a_small_one_shot_call_links_no_incremental_code(build, tmp_path):
    for kind, rows in ("aead", algorithms.AEADS), ("hash", algorithms.HASHES):
        for row in rows:
            uses = [row.descriptor.removeprefix("aglar_"), *ONE_SHOT_CALLS[kind].split()]
            one_shot = " ".join(kept_sections(build, uses, tmp_path))
            if build.profile == "small":
                assert not INCREMENTAL.findall(one_shot), row.name
                in_pieces = kept_sections(build, [*uses, f"{kind}_init"], tmp_path)
                assert f"{row.descriptor}_mode_parts" in in_pieces
            elif "ascon" in row.name:
                assert INCREMENTAL.findall(one_shot), "the pattern finds nothing"


def test_libc_supplies_only_memcpy_and_memset(build):
    symbols = [line.split()[-2:] for line in output("arm-none-eabi-nm", build.library).split("\n")]
    symbols = [symbol for symbol in symbols if len(symbol) == 2]
    defined = {name for kind, name in symbols if kind != "U"}
    needed = {name for kind, name in symbols if kind == "U"} - defined
    compiler_support = re.compile("__aeabi_|__gnu_thumb1_case")
    assert "aglar_hash" in defined
    assert {name for name in needed if not compiler_support.match(name)} <= {"memcpy", "memset"}


def test_no_writable_globals(build):
    code, data, bss = output("arm-none-eabi-size", "--totals", build.library).split()[-6:-3]
    assert int(code) > 0
    assert (data, bss) == ("0", "0")
