"""Cygwin and MSYS have the Windows calling convention, and so gcc's misaligned AVX spills."""

import subprocess
from pathlib import Path

import pytest

TOP = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize(
    ("flags", "has_avx2"),
    [
        ("", True),
        ("-D_WIN64", False),
        ("-D__CYGWIN__", False),
        ("-D__CYGWIN__ -DAGLAR_UNALIGNED_VECTOR_MOVES", True),
    ],
)
def test_gcc_gets_avx2_only_where_it_is_safe(flags, has_avx2):
    command = f"x86_64-linux-gnu-gcc {flags} -I. -E -dM perm/config.h"
    macros = subprocess.check_output(command.split(), cwd=TOP, text=True).split()
    assert ("AGLAR_HAVE_AVX2" in macros) == has_avx2
