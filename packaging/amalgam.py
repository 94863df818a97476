"""Joins the library's sources into one text, with their includes expanded.

Every other line goes in as it is, so no two sources may define the same name. The compiler would
forget a source's macros at its end; here, #undef lines do that. Templates define their names again
for each instruction set: template_names.txt lists those, and #define lines keep them apart.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from version import VERSION

TOP = Path(__file__).resolve().parent.parent
PUBLIC = TOP / "lib" / "include"
FOR_HOSTS = TOP / "lib" / "files"  # part of aglar-file and the Python package only
INCLUDE = re.compile(r'\s*#\s*include\s+"([^"]+)"')
GUARD = re.compile(r"^#ifndef (\w+_H)\n#define \1$", re.MULTILINE)
MACRO = re.compile(r"^#\s*define (\w+)", re.MULTILINE)
TEMPLATE_NAMES = TOP / "packaging" / "template_names.txt"
QUIET = """\
/* Joined, a header's unused inline functions and its repeated declarations would draw warnings. */
#if defined(__clang__) && !defined(__ASSEMBLER__)
#pragma clang diagnostic ignored "-Wunused-function"
#pragma clang diagnostic ignored "-Wignored-attributes"
#endif
"""


@cache
def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


@cache
def library_files(suffix: str) -> list[Path]:
    """For every processor: a source for another one compiles to nothing."""
    rooms = (TOP / room for room in ("lib", "modes", "perm"))
    paths = (path for room in rooms for path in room.rglob(f"[!.]*{suffix}"))
    return sorted(path for path in paths if FOR_HOSTS not in path.parents)


def public_headers() -> list[Path]:
    return [path for path in library_files(".h") if PUBLIC in path.parents]


@cache
def is_shared(path: Path) -> bool:
    """A header without a guard is a template, which each source that includes it compiles anew."""
    return path.name == "config.h" or GUARD.search(read(path)) is not None


@cache
def guards_by_macro() -> dict[str, list[str]]:
    guards: dict[str, list[str]] = {}
    for text in map(read, library_files(".h")):
        if guard := GUARD.search(text):
            for name in set(MACRO.findall(text)):
                guards.setdefault(name, []).append(guard[1])
    return guards


def undefine(name: str) -> str:
    """A macro stays if it came from a guarded header, which would not define it a second time."""
    unless = " && ".join(f"!defined({guard})" for guard in guards_by_macro().get(name, []))
    return f"#if {unless}\n#undef {name}\n#endif\n" if unless else f"#undef {name}\n"


@cache
def template_names() -> dict[Path, list[str]]:
    _comment, *paragraphs = read(TEMPLATE_NAMES).split("\n\n")
    return {TOP / template: names for template, *names in filter(None, map(str.split, paragraphs))}


@dataclass
class Unit:
    """One source file. `pieces` are its lines and those of its headers, each with its file."""

    path: Path
    pieces: list[tuple[Path, str]]

    @classmethod
    def of(cls, path: Path, seen: set[Path]) -> "Unit":
        return cls(path, list(expand(path, seen)))

    def own_files(self) -> list[Path]:
        files = dict.fromkeys(path for path, _ in self.pieces)
        return [path for path in files if not is_shared(path)]

    def text(self) -> str:
        own = self.own_files()
        renamed = {name for path in own for name in template_names().get(path, [])}
        prefix = f"{self.path.parent.name}_{self.path.stem}_"
        lines = [f"#define {name} {prefix}{name}\n" for name in sorted(renamed)]
        for _, line in self.pieces:
            if (macro := MACRO.match(line)) and macro[1] in renamed:
                lines.append(f"#undef {macro[1]}\n")  # a function on one side of an #if only
            lines.append(line)
        macros = {name for path in own for name in MACRO.findall(read(path))}
        return "".join(lines + [undefine(name) for name in sorted(renamed | macros)])


@cache
def find_header(name: str, including: Path) -> Path:
    places = (including.parent / name, TOP / name, PUBLIC / name)
    return next(place for place in places if place.is_file()).resolve()


def expand(path: Path, seen: set[Path]) -> Iterator[tuple[Path, str]]:
    """`seen` holds the headers that are in already, whichever way the #ifs so far have gone."""
    if path in seen:
        return
    text = read(path)
    guarded = GUARD.search(text) is not None
    if guarded:
        seen.add(path)
    yield path, f"\n/* ==== {path.relative_to(TOP).as_posix()} ==== */\n"
    branches = [seen]
    for line in text.splitlines(keepends=True):
        if line.startswith(("#el", "#endif")):
            branches.pop()
        if line.startswith(("#if", "#el")):
            branches.append(seen if guarded and len(branches) == 1 else set(branches[-1]))
        if include := INCLUDE.match(line):
            yield from expand(find_header(include[1], path), branches[-1])
        else:
            yield path, line


def banner() -> str:
    licence = "".join(f" * {line}".rstrip() + "\n" for line in read(TOP / "LICENSE").splitlines())
    return f"/*\n * Aglar {VERSION}, generated from its sources: do not edit.\n *\n{licence} */\n"


def public_header() -> str:
    seen: set[Path] = set()
    return banner() + "".join(line for path in public_headers() for _, line in expand(path, seen))


def join(
    sources: Iterable[Path], prelude: str = "", around: Mapping[Path, tuple[str, str]] | None = None
) -> str:
    """`around` gives text to go before and after some sources, or perm/config.h."""
    seen = set(public_headers())
    paths = [TOP / "perm" / "config.h", *sources]
    units = [Unit.of(path, seen) for path in paths]
    parts = [banner(), QUIET, prelude]
    for unit in units:
        before, after = (around or {}).get(unit.path, ("", ""))
        parts += [before, unit.text(), after]
    return "".join(parts)


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    try:
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise SystemExit(f"cannot write {error.filename or folder}: {error.strerror}") from None
