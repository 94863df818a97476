"""What the library's C does under other people's compilers."""

import re
import subprocess
from pathlib import Path

import oracle
import pytest
from common import algorithms

TOP = Path(__file__).resolve().parents[2]
COMPILERS = "gcc", "clang-19"


def compile_c(compiler, source, *flags):
    command = [compiler, "-std=c11", f"-I{TOP}", f"-I{TOP}/lib/include", *flags, "-xc", "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize(("short_nonce", "short_key"), [(0, 0), (1, 0), (0, 1)])
def test_sized_calls_warn_of_a_short_array(compiler, level, short_nonce, short_key):
    source = "#include <aglar/sized.h>\n"
    for aead in algorithms.AEADS:
        model = oracle.AEADS[aead.name]
        for call in f"{aead.descriptor}_encrypt", f"{aead.descriptor}_decrypt":
            source += f"""int try_{call}(uint8_t *data) {{
                uint8_t nonce[{model.nonce_size - short_nonce}] = {{0}};
                uint8_t key[{model.key_size - short_key}] = {{0}};
                return {call}(data, data, 40, NULL, 0, nonce, key); }}\n"""
    result = compile_c(compiler, source, level, "-S", "-o/dev/null")
    assert result.returncode == 0, result.stderr
    expected = 2 * len(algorithms.AEADS) * (short_nonce + short_key)
    assert len(set(re.findall(r"<stdin>:(\d+):\d+: warning", result.stderr))) == expected


@pytest.mark.parametrize(
    ("flags", "native"),
    [
        ("--target=riscv32 -march=rv32imac", 0),
        ("--target=riscv64 -march=rv64gc", 0),
        ("--target=riscv32 -march=rv32imac -mno-strict-align", 1),
        ("--target=mipsel-linux-gnu", 0),
        ("--target=aarch64-none-elf -mstrict-align", 0),
        ("--target=aarch64-linux-gnu", 1),
        ("--target=x86_64-linux-gnu", 1),
    ],
)
def test_unaligned_words_are_assumed_fast_only_where_known(flags, native):
    source = f'#include "perm/words.h"\n_Static_assert(AGLAR_NATIVE_WORDS == {native}, "");'
    result = compile_c("clang-19", source, "-ffreestanding", "-fsyntax-only", *flags.split())
    assert result.returncode == 0, result.stderr


RESIDUE = """
#include <string.h>
#include "perm/backend.c"
#include "perm/ascon/c.c"
#include "perm/chacha/c.c"
#include "perm/gimli/c.c"
#include "perm/sparkle/c.c"

static uint32_t secret[16];
static unsigned char seen[2][2048];

static __attribute__((noinline)) void look(unsigned char *copy)
{
    volatile unsigned char below[sizeof seen[0]];
    __asm__ volatile("" : : "r"(below) : "memory");
    for (size_t i = 0; i < sizeof below; i++) {
        copy[i] = below[i];
        below[i] = 0;
    }
}

static __attribute__((noinline)) void run(aglar_permute_fn *permute)
{
    static volatile int trial;
    memset(secret, 0x11 + 0x47 * trial, sizeof secret);
    look(seen[trial]);
    permute(secret, 12);
    look(seen[trial]);
    trial = !trial;
}

/* A bit for each permutation whose dead stack depends on its state. */
int main(void)
{
    static aglar_permute_fn *const all[] = {aglar_sparkle256_c, aglar_sparkle384_c,
        aglar_sparkle512_c, aglar_gimli_c, aglar_ascon_c, aglar_chacha_c, sparkle512_spilling};
    static volatile int leaks, i;
    for (i = 0; i < 7; i++) {
        run(all[i]);
        run(all[i]);
        /* The copy's own frame lies at the top. */
        leaks |= (memcmp(seen[0], seen[1], sizeof seen[0] - 32) != 0) << i;
    }
    return leaks;
}
"""


@pytest.mark.parametrize("level", ["-O2", "-O3", "-Os"])
@pytest.mark.parametrize("compiler", COMPILERS)
def test_portable_permutations_leave_nothing_on_the_stack(compiler, level, tmp_path):
    """The last bit is SPARKLE512 without its wipe, which shows that spills would be seen."""
    flags = "-DAGLAR_PORTABLE", "-ffreestanding", "-fno-plt"  # as Meson builds the library
    result = compile_c(compiler, RESIDUE, level, *flags, f"-o{tmp_path}/residue")
    assert result.returncode == 0, result.stderr
    assert subprocess.run([tmp_path / "residue"], check=False).returncode == 1 << 6
