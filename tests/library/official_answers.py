#!/usr/bin/env python3
"""Compares what official_text prints with the digests of the official known-answer files.

    official_answers.py PATH_OF_OFFICIAL_TEXT

If $AGLAR_KAT names a folder with the files themselves, it compares those too.
"""

import hashlib
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
OFFICIAL = os.environ.get("AGLAR_KAT")


def texts(program: str) -> Iterator[tuple[str, str, bytes]]:
    command = [*shlex.split(os.environ.get("MESON_EXE_WRAPPER", "")), program]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    for section in output.replace(b"\r\n", b"\n").split(b"# ")[1:]:
        title, _, text = section.partition(b"\n")
        name, backend = title.decode().split()
        yield f"{name}.txt", backend, text


def fault(name: str, text: bytes, digest: str) -> str | None:
    for path in Path(OFFICIAL).rglob(name) if OFFICIAL else []:
        pairs = zip_longest(text.split(b"\n\n"), path.read_bytes().split(b"\n\n"))
        for count, (ours, official) in enumerate(pairs, 1):
            if ours != official:
                return f"record {count} differs"
    return None if hashlib.sha256(text).hexdigest() == digest else "wrong digest"


def main(program: str) -> int:
    lines = (TOP / "vectors" / "kat.sha256").read_text().splitlines()
    digests = {name: digest for digest, name in map(str.split, lines)}
    missing, failed = set(digests), False
    for name, backend, text in texts(program):
        problem = fault(name, text, digests[name])
        print(f"{name} on {backend}: {problem or 'ok'}")
        missing.discard(name)
        failed |= problem is not None
    for name in sorted(missing):
        print(f"{name}: not generated")
    return 1 if failed or missing else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
