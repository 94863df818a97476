#!/usr/bin/env python3
"""Packs the library for Arduino and PlatformIO, as FOLDER/Aglar and Aglar.zip beside it."""

import argparse
import re
import shutil
from pathlib import Path

from amalgam import PUBLIC, TOP, join, library_files, read, write_files
from version import VERSION

SKELETON = TOP / "packaging" / "arduino"
CARRIER = """\
/* Generated. Cores such as SAMD and nRF5 name the CPU to the C compiler and not to the assembler.
 * So here the C compiler carries the assembly, and both choose the same back end. */
#if defined(__arm__) || defined(__riscv)
#define __ASSEMBLER__ 1
#define AGLAR_QUOTE(...) #__VA_ARGS__
#define AGLAR_LINE(...) AGLAR_QUOTE(__VA_ARGS__) "\\n"
__asm__(""
{}
);
#endif
"""


def quoted(line: str) -> str:
    if line.startswith("#"):
        return line
    # To C, a backslash and a u would start a universal character name.
    escaped = re.sub(r"\\([uU]?)", lambda m: f"\\134{m[1]}" if m[1] else "\\\\", line)
    return f"AGLAR_LINE({escaped})"


def carried_in_c(assembly: str) -> str:
    """Each statement becomes a string once the preprocessor has been over it."""
    lines = re.sub(r"/\*.*?\*/", " ", assembly, flags=re.DOTALL).replace("\\\n", " ").splitlines()
    return CARRIER.format("\n".join(map(quoted, filter(None, map(str.strip, lines)))))


def sources(switches: list[str]) -> dict[str, str]:
    """Both tools compile every source below src/, with that folder alone on the include path."""
    files = {
        path.relative_to(PUBLIC if PUBLIC in path.parents else TOP).as_posix(): read(path)
        for path in library_files(".[ch]")
    }
    profile = "".join(f"#ifndef {name}\n#define {name}\n#endif\n" for name in switches)
    files["perm/config.h"] = profile + files["perm/config.h"]
    assembly = join(library_files(".S"), profile)
    files["aglar_asm.S"] = f"#ifdef __AVR__\n{assembly}#endif\n"
    files["aglar_carried_asm.c"] = carried_in_c(assembly)
    return {f"src/{name}": text for name, text in files.items()}


def link(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z][\w+.-]*:[!-~]+", text):
        raise argparse.ArgumentTypeError(f"not a URL: {text!r}")
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", action="store_true", help="for the least flash")
    parser.add_argument(
        "--one-shot-only", action="store_true", help="--small, without the incremental calls"
    )
    # The specification wants a URI here, and does not let it be empty.
    parser.add_argument(
        "--url", type=link, default="about:blank", help="where the IDE's 'More info' leads"
    )
    parser.add_argument("--folder", type=Path, default=Path("build-arduino"))
    options = parser.parse_args()

    switches = ["AGLAR_SMALL"] if options.small or options.one_shot_only else []
    if options.one_shot_only:
        switches.append("AGLAR_ONE_SHOT_ONLY")
    files = sources(switches) | {"LICENSE": read(TOP / "LICENSE")}
    for path in filter(Path.is_file, SKELETON.rglob("[!.]*")):
        text = read(path).replace("@VERSION@", VERSION).replace("@URL@", options.url)
        files[path.relative_to(SKELETON).as_posix()] = text
    pack = options.folder / "Aglar"
    shutil.rmtree(pack / "src", ignore_errors=True)  # a source that has gone must not linger
    write_files(pack, files)
    shutil.make_archive(str(pack), "zip", options.folder, pack.name)
    print(f"{pack}.zip")


if __name__ == "__main__":
    main()
