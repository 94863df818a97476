#!/usr/bin/env python3
"""Prints what a program compiles in from Aglar's headers and binds to in its shared library.

packaging/abi.txt is the record of it. Lines may join it; none ever changes or leaves.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PUBLIC = Path(__file__).resolve().parent.parent / "lib" / "include"
TARGETS = "x86_64-linux-gnu", "arm-none-eabi", "avr"


def clang(target: str, *options: str) -> str:
    source = "".join(f'#include "{header}"\n' for header in sorted(PUBLIC.rglob("*.h")))
    command = ["clang-19", f"--target={target}", "-w", "-ffreestanding", "-xc", "-", *options]
    return subprocess.check_output(command, input=source, text=True)


def constants() -> Iterator[str]:
    for line in clang(TARGETS[0], "-E", "-dM").splitlines():
        # Not guards, the version or attributes.
        if re.fullmatch(r'#define AGLAR_\S+ [\d(][^"]*', line):
            yield line


def constant_value(node: dict[str, Any]) -> str:
    return str(node["value"]) if "value" in node else constant_value(node["inner"][0])


def declarations(node: dict[str, Any], record: str = "") -> Iterator[str]:
    kind, name = node.get("kind"), node.get("name", "")
    if kind == "EnumConstantDecl":
        yield f"enum {name} = {constant_value(node)}"
    elif kind in ("FunctionDecl", "VarDecl", "TypedefDecl") and name.startswith("aglar_"):
        yield f"{name}: {node['type']['qualType']}"
    elif kind == "FieldDecl" and record.startswith("aglar_") and not name.startswith("private_"):
        yield f"{record}.{name}: {node['type']['qualType']}"
    else:
        for child in node.get("inner", []):
            yield from declarations(child, name)


def layouts(target: str) -> Iterator[str]:
    dump = clang(target, "-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete")
    for name, body, size in re.findall(
        r"0 \| struct (aglar_\w+)\n(.*?)\[(sizeof.*?)\]", dump, re.S
    ):
        fields = re.findall(r"(\d+) \|   \S.* (?!private_)(\w+)$", body, re.MULTILINE)
        yield f"{target} {name}: {size}" + "".join(f", {field}@{at}" for at, field in fields)


def exports(library: str) -> Iterator[str]:
    dynamic = subprocess.check_output(["readelf", "-d", library], text=True)
    yield "soname " + dynamic.partition("soname: [")[2].partition("]")[0]
    symbols = subprocess.check_output(["nm", "-DP", "--defined-only", library], text=True)
    for name, kind, _, size in map(str.split, symbols.splitlines()):
        yield f"export {name}" + ("" if kind == "T" else f", {int(size, 16)} bytes")


def interface(library: str) -> set[str]:
    tree = json.loads(clang(TARGETS[0], "-fsyntax-only", "-Xclang", "-ast-dump=json"))
    lines = {*constants(), *declarations(tree), *exports(library)}
    return lines.union(*map(layouts, TARGETS))


def refuse(lines: set[str], why: str) -> None:
    if lines:
        sys.exit("\n  ".join([why, *sorted(lines)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--check", action="store_true", help="compare with the record")
    action.add_argument("--update", action="store_true", help="add what is new to the record")
    parser.add_argument("--record", type=Path, default=Path(__file__).with_suffix(".txt"))
    parser.add_argument("library", metavar="LIBAGLAR.SO")
    options = parser.parse_args()

    now = interface(options.library)
    text = "".join(f"{line}\n" for line in sorted(now))
    if not options.check and not options.update:
        print(text, end="")
        return
    recorded = set(options.record.read_text().splitlines())
    refuse(recorded - now, "programs rely on these, which have changed or gone:")
    if options.update:
        options.record.write_text(text)
    else:
        refuse(now - recorded, "new, and public for good once `abi.py --update` records them:")


if __name__ == "__main__":
    main()
