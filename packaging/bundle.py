#!/usr/bin/env python3
"""Writes the library as three files for a tree with its own build.

bundle.py FOLDER      writes aglar.h, aglar.c and aglar_asm.S there, and in FOLDER/aglar a
                      one-line stand-in for each of the other public headers
"""

import sys
from pathlib import Path

from amalgam import PUBLIC, join, library_files, public_header, public_headers, write_files

PRELUDE = """\
#include "aglar.h"

/* Arm, RISC-V and AVR use aglar_asm.S if it lies beside this file. Give it the same flags. */
#if !defined(__x86_64__) && !defined(__i386__) && !defined(AGLAR_PORTABLE)
#ifndef __has_include
#define AGLAR_PORTABLE
#elif !__has_include("aglar_asm.S")
#define AGLAR_PORTABLE
#endif
#endif
"""


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        print(__doc__, file=sys.stderr)
        return 2
    names = (path.relative_to(PUBLIC).as_posix() for path in public_headers())
    files = dict.fromkeys(names, '#include "../aglar.h"\n') | {
        "aglar.h": public_header(),
        "aglar.c": join(library_files(".c"), PRELUDE),
        "aglar_asm.S": join(library_files(".S")),
    }
    write_files(Path(arguments[0]), files)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
