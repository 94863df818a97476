#!/usr/bin/env python3
"""Writes every algorithm on every back end in the layout of NIST LWC and SUPERCOP.

export_nist.py FOLDER      writes crypto_aead/<name>/<back end>/ and crypto_hash/... there
"""

import importlib
import re
import sys
from pathlib import Path

from amalgam import PUBLIC, TOP, Unit, join, library_files, public_header, read, write_files

sys.path.append(str(TOP / "scripts"))
algorithms = importlib.import_module("algorithms")

# Each back end, the folders of perm/target that hold its tables, and SUPERCOP's names for the
# architectures that run it.
BACKENDS = {
    "c": ("", ""),
    "bmi2": ("", "amd64"),
    "ssse3": ("", "amd64 x86"),
    "avx2": ("", "amd64 x86"),
    "avx512": ("", "amd64"),
    "a64": ("aarch64", "aarch64"),
    "neon": ("aarch64 armv7a thumb2", "aarch64 arm armeabi"),
    "thumb2": ("thumb2", "arm armeabi"),
    "thumb1": ("thumb1", "arm armeabi"),
    "avr": ("avr", "avr"),
    "rv32": ("rv32", "riscv32"),
}
FOLDERS = {permutation.folder for permutation in algorithms.PERMUTATIONS}
WRAPPERS = TOP / "packaging" / "nist"
CALLS = "aead.c", "algorithms.c", "hash.c", "secret.c"
NO_DETECTION = "#undef AGLAR_DETECT_CPU\n#define AGLAR_DETECT_CPU 0\n"
NAMESPACE = """\
/* Generated. SUPERCOP links the winners of all algorithms into one library, so each copy of Aglar
 * needs names of its own. Some are only the start of a name, which an assembler macro completes. */
#ifndef AGLAR_OWN
#ifdef CRYPTO_NAMESPACE
#define AGLAR_OWN(name) CRYPTO_NAMESPACE(name)
#else
#define AGLAR_OWN(name) {backend}_##name
#endif
{definitions}#endif
"""
USE_NAMESPACE = '#include "aglar_names.h"\n'


def backend_sources(backend: str) -> list[Path]:
    """Its own sources, and those of each back end whose code they borrow."""
    everything = [path for path in library_files(".[cS]") if path.parent.name in FOLDERS]
    folders = (TOP / "perm" / "target" / name for name in BACKENDS[backend][0].split())
    tables = [path for folder in folders for path in [folder / "backends.c", *folder.glob("*.S")]]
    names: set[str] = set()
    wanted = {backend, "c"}
    while wanted != names:
        names = set(wanted)
        sources = [path for path in everything if path.stem.split("_")[0] in names] + tables
        files = {file for path in sources for file in Unit.of(path, set()).own_files()}
        suffixes = re.findall(r"\baglar_\w+_([^\W_]+)\b", "".join(map(read, files)))
        wanted |= set(suffixes) & set(BACKENDS)
    return sources


def sole_choices(backend: str, modes: list[Path]) -> str:
    """Makes the modes that follow take this back end, whatever else the CPU runs."""
    names = sorted(set(re.findall(r"\b(aglar_\w+)_backends\b", "".join(map(read, modes)))))
    return "".join(
        f"extern const aglar_backend {name}_{backend};\n"
        f"AGLAR_SOLE_CHOICE({name}_only, {name}_{backend});\n"
        f"#undef {name}_backends\n#define {name}_backends {name}_only\n"
        for name in names
    )


def namespace(backend: str, text: str) -> str:
    names = set(re.findall(r"\baglar_\w*", text))
    names -= set(re.findall(r"#define (\w+)\(", text))  # macros, which no object file names
    # modes/mode.h makes more names from that of a mode.
    endings = set(re.findall(r"\bmode##(\w+)", text))
    names |= {name + ending for name in names if name.endswith("_mode") for ending in endings}
    definitions = "".join(f"#define {name} AGLAR_OWN({name})\n" for name in sorted(names))
    return NAMESPACE.format(backend=backend, definitions=definitions)


def library(backend: str) -> dict[str, str]:
    sources = backend_sources(backend)
    modes = sorted((TOP / "modes").glob("*.c"))
    c_files = [path for path in sources if path.suffix == ".c"]
    c_files += [TOP / "perm" / "backend.c", *modes, *(TOP / "lib" / name for name in CALLS)]
    around = {
        TOP / "perm" / "config.h": ("", NO_DETECTION),
        modes[0]: (sole_choices(backend, modes), ""),
    }
    prelude = ("#define AGLAR_PORTABLE\n" if backend == "c" else "") + '#include "aglar.h"\n'
    files = {"aglar.h": USE_NAMESPACE + public_header(), "aglar.c": join(c_files, prelude, around)}
    if assembly := [path for path in sources if path.suffix == ".S"]:
        files["aglar_asm.S"] = join(assembly, USE_NAMESPACE)
    files["aglar_names.h"] = namespace(backend, "".join(files.values()))
    if architectures := BACKENDS[backend][1].split():
        files["architectures"] = "".join(f"{name}\n" for name in architectures)
    # That no branch and no address depends on a secret.
    return files | {"goal-constbranch": "", "goal-constindex": ""}


def api_header(values: dict[str, str]) -> str:
    return "".join(f"#define CRYPTO_{name} {value}\n" for name, value in values.items())


def aead_values(descriptor: str) -> dict[str, str]:
    def size(what: str) -> str:
        macro = f"#define {descriptor.upper()}_{what}_SIZE "
        return read(PUBLIC / "aglar.h").split(macro)[1].split()[0]

    return {
        "KEYBYTES": size("KEY"),
        "NSECBYTES": "0",
        "NPUBBYTES": size("NONCE"),
        "ABYTES": size("TAG"),
        "NOOVERLAP": "1",
    }


def export(folder: Path, backend: str) -> None:
    shared = library(backend)
    entries = [("aead", "encrypt.c", row, aead_values(row.descriptor)) for row in algorithms.AEADS]
    entries += [
        ("hash", "hash.c", row, {"BYTES": str(row.official_size)})
        for row in algorithms.HASHES
        if not row.is_customized  # crypto_hash has no place for a customization string
    ]
    for kind, source, row, values in entries:
        wrapper = f"#define ALGORITHM {row.descriptor}\n" + read(WRAPPERS / source)
        own = {
            "api.h": api_header(values),
            source: wrapper,
        }
        write_files(folder / f"crypto_{kind}" / row.submission / backend, shared | own)


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        print(__doc__, file=sys.stderr)
        return 2
    for backend in BACKENDS:
        export(Path(arguments[0]), backend)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
