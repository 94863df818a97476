#!/usr/bin/env python3
"""Prints what a program compiles in from Aglar's headers and binds to in a shared library.

packaging/abi.txt is the record of libaglar, and abi-file.txt that of libaglar-file. Lines may join
a record; none ever changes or leaves.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

TOP = Path(__file__).resolve().parent.parent
CORE_HEADERS = TOP / "lib" / "include"


class Headers(NamedTuple):
    folder: Path
    targets: tuple[str, ...]  # those on which the layouts of structs are recorded

    def clang(self, target: str, *options: str) -> str:
        source = "".join(f'#include "{header}"\n' for header in sorted(self.folder.rglob("*.h")))
        command = ["clang-19", f"--target={target}", "-w", "-ffreestanding", f"-I{CORE_HEADERS}"]
        return subprocess.check_output([*command, "-xc", "-", *options], input=source, text=True)


CORE = Headers(CORE_HEADERS, ("x86_64-linux-gnu", "arm-none-eabi", "avr"))
FILE = Headers(TOP / "host" / "include", ("x86_64-linux-gnu", "i686-linux-gnu"))


def constants(headers: Headers) -> Iterator[str]:
    for line in headers.clang(headers.targets[0], "-E", "-dM").splitlines():
        # Not guards, the version or attributes.
        if re.fullmatch(r'#define AGLAR_\S+ [\d(][^"]*', line):
            yield line


def constant_value(node: dict[str, Any]) -> int:
    return int(node["value"]) if "value" in node else constant_value(node["inner"][0])


def enumerators(node: dict[str, Any]) -> Iterator[str]:
    value = -1
    for child in node.get("inner", []):
        value = constant_value(child) if "inner" in child else value + 1
        yield f"enum {child['name']} = {value}"


def declarations(node: dict[str, Any], record: str = "") -> Iterator[str]:
    kind, name = node.get("kind"), node.get("name", "")
    if kind == "EnumDecl":
        yield from enumerators(node)
    elif kind in ("FunctionDecl", "VarDecl", "TypedefDecl") and name.startswith("aglar_"):
        yield f"{name}: {node['type']['qualType']}"
    elif kind == "FieldDecl" and record.startswith("aglar_") and not name.startswith("private_"):
        yield f"{record}.{name}: {node['type']['qualType']}"
    else:
        for child in node.get("inner", []):
            yield from declarations(child, name)


def layouts(headers: Headers, target: str) -> Iterator[str]:
    dump = headers.clang(target, "-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete")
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


def declared(headers: Headers) -> set[str]:
    dump = headers.clang(headers.targets[0], "-fsyntax-only", "-Xclang", "-ast-dump=json")
    lines = {*constants(headers), *declarations(json.loads(dump))}
    return lines.union(*(layouts(headers, target) for target in headers.targets))


def refuse(lines: set[str], why: str) -> None:
    if lines:
        sys.exit("\n  ".join([why, *sorted(lines)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--check", action="store_true", help="compare with the record")
    action.add_argument("--update", action="store_true", help="add what is new to the record")
    parser.add_argument("--record", type=Path)
    parser.add_argument("library", help="libaglar.so or libaglar-file.so")
    options = parser.parse_args()

    if Path(options.library).name.startswith("libaglar-file"):
        now = declared(FILE) - declared(CORE._replace(targets=FILE.targets))
        record = options.record or TOP / "packaging" / "abi-file.txt"
    else:
        now = declared(CORE)
        record = options.record or TOP / "packaging" / "abi.txt"
    now.update(exports(options.library))
    text = "".join(f"{line}\n" for line in sorted(now))
    if not options.check and not options.update:
        print(text, end="")
        return
    recorded = set(record.read_text().splitlines())
    refuse(recorded - now, "programs rely on these, which have changed or gone:")
    if options.update:
        record.write_text(text)
    else:
        refuse(now - recorded, "new, and public for good once `abi.py --update` records them:")


if __name__ == "__main__":
    main()
