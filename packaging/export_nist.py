#!/usr/bin/env python3
"""Writes every algorithm on every back end in the layout of NIST LWC and SUPERCOP.

export_nist.py FOLDER      writes crypto_aead/<name>/<back end>/ and crypto_hash/... there
"""

import re
import sys
from pathlib import Path

from bundle import PUBLIC, TOP, join, library_sources, public_header, write_files

# Aglar's name, and that of the submission where there was one.
AEADS = {
    "schwaemm128_128": "schwaemm128128v2",
    "schwaemm192_192": "schwaemm192192v2",
    "schwaemm256_128": "schwaemm256128v2",
    "schwaemm256_256": "schwaemm256256v2",
    "gimli_cipher": "gimli24v1",
}
HASHES = {
    "esch256": "esch256v2",
    "esch384": "esch384v2",
    "xoesch256": "xoesch256v2",
    "xoesch384": "xoesch384v2",
    "gimli_hash": "gimli24v1",
    "gimli_hash_2017": "gimlihash2017",
}
# Each back end, and SUPERCOP's names for the architectures that run it.
BACKENDS = {
    "c": "",
    "ssse3": "amd64 x86",
    "avx2": "amd64 x86",
    "a64": "aarch64",
    "neon": "aarch64 arm armeabi",
    "thumb2": "arm armeabi",
    "thumb1": "arm armeabi",
    "avr": "avr",
}
# These two share the five-lane code, and hand odd step counts to the portable one.
COMPANIONS = {"a64": ["neon", "c"], "neon": ["a64", "c"]}


def is_needed(path: Path, backends: list[str]) -> bool:
    folder, name = path.parent.relative_to(TOP).as_posix(), path.stem
    if folder in ("perm/sparkle", "perm/gimli"):
        return re.split("[_.]", name)[0] in backends
    if folder.startswith("perm/target"):
        return any(f"_TABLES({backend}," in path.read_text() for backend in backends)
    if folder == "lib":
        return name in ("aead", "algorithms", "hash", "secret")
    return folder in ("perm", "modes") and name != "batch"


def library_files(backend: str) -> dict[str, str]:
    """The library with one back end, chosen at compile time."""
    linked = [backend, *COMPANIONS.get(backend, [])]
    c_files, assembly = (
        [path for path in library_sources(suffix) if is_needed(path, linked)]
        for suffix in (".c", ".S")
    )
    only = "".join(
        f"#undef AGLAR_{family}_BACKENDS\n"
        f"#define AGLAR_{family}_BACKENDS(X, name) X(name, {backend})\n"
        for family in ("SPARKLE", "GIMLI")
    )
    first = c_files[0].relative_to(TOP).as_posix()
    before = {
        first: "#undef AGLAR_DETECT_CPU\n#define AGLAR_DETECT_CPU 0\n",
        "perm/backend.c": only,
    }
    prelude = ("#define AGLAR_PORTABLE\n" if backend == "c" else "") + '#include "aglar.h"\n'
    files = {"aglar.h": public_header(), "aglar.c": join(c_files, prelude, before)}
    if assembly:
        files["aglar_asm.S"] = join(assembly, "")
    if BACKENDS[backend]:
        files["architectures"] = BACKENDS[backend].replace(" ", "\n") + "\n"
    return files


def size(algorithm: str, what: str) -> str:
    name = algorithm.removeprefix("xo").removesuffix("_2017").upper()
    header = (PUBLIC / "aglar.h").read_text()
    return header.partition(f"#define AGLAR_{name}_{what}_SIZE ")[2].split()[0]


def api_header(algorithm: str) -> str:
    values = (
        {"BYTES": size(algorithm, "DIGEST")}
        if algorithm in HASHES
        else {
            "KEYBYTES": size(algorithm, "KEY"),
            "NSECBYTES": "0",
            "NPUBBYTES": size(algorithm, "NONCE"),
            "ABYTES": size(algorithm, "TAG"),
            "NOOVERLAP": "1",
        }
    )
    return "".join(f"#define CRYPTO_{name} {value}\n" for name, value in values.items())


def export(folder: Path, backend: str) -> None:
    library = library_files(backend)
    for kind, names, source in ("aead", AEADS, "encrypt.c"), ("hash", HASHES, "hash.c"):
        wrapper = (TOP / "packaging" / "nist" / source).read_text()
        for algorithm, name in names.items():
            files = library | {
                "api.h": api_header(algorithm),
                source: wrapper.replace("ALGORITHM", f"aglar_{algorithm}"),
            }
            # SUPERCOP links the winners of all algorithms into one library.
            files = {
                file: re.sub(r"\baglar_(?!asm\.S)", f"aglar_{backend}_", text)
                for file, text in files.items()
            }
            write_files(folder / f"crypto_{kind}" / name / backend, files)


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        print(__doc__, file=sys.stderr)
        return 2
    for backend in BACKENDS:
        export(Path(arguments[0]), backend)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
