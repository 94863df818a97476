"""Joins the library's sources into one text, with their includes expanded.

Every other line goes in as it is. What a source keeps to itself, the compiler would forget at its
end; here, #define and #undef lines around the source do that.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
PUBLIC = TOP / "lib" / "include"
INCLUDE = re.compile(r'\s*#\s*include\s+"([^"]+)"')
GUARD = re.compile(r"^#ifndef (\w+_H)\n#define \1$", re.MULTILINE)
MACRO = re.compile(r"^#\s*define (\w+)", re.MULTILINE)
COMMENT = r"/\*.*?\*/"
DIRECTIVE = r"^#(?:\\\n|[^\n])*"
STRING = r'"(?:\\.|[^"\\\n])*"'


@cache
def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


@cache
def library_files(suffix: str) -> list[Path]:
    """For every processor: a source for another one compiles to nothing."""
    rooms = (TOP / room for room in ("lib", "modes", "perm"))
    return sorted(path for room in rooms for path in room.rglob(f"[!.]*{suffix}"))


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
def shared_words() -> set[str]:
    text = "".join(read(path) for path in library_files(".h") if is_shared(path))
    return set(re.findall(r"\w+", re.sub(COMMENT, " ", text, flags=re.DOTALL)))


def private_names(text: str) -> Iterator[str]:
    """The functions, variables, types and enumerators declared at file scope, by macros too."""
    text = re.sub(f"{COMMENT}|{DIRECTIVE}|{STRING}", " ", text, flags=re.DOTALL | re.MULTILINE)
    for body in re.findall(r"^(?:typedef )?enum\b[^{;(]*\{(.*?)\}", text, re.DOTALL | re.MULTILINE):
        yield from re.findall(r"(?:^|,)\s*(\w+)", body)
    for arguments in re.findall(r"^[A-Z]\w*\((.*?)\)", text, re.DOTALL | re.MULTILINE):
        yield from set(re.findall(r"\b(?!aglar_)[a-z]\w*", arguments)) - shared_words()
    # What is left outside all brackets is specifiers, each followed by what it declares.
    outside, depth = [], 0
    for token in re.findall(r"\w+|\S", text):
        depth -= token in ")]}"
        if depth == 0:
            outside.append(token)
        depth += token in "([{"
    declarations = re.sub(r"__attribute__ \( \) |= [^;]*", "", " ".join(outside))
    for name in re.findall(r"\b([a-z]\w*) [(\[{;,]", declarations):
        if not name.startswith("aglar_") and name not in ("enum", "struct", "union"):
            yield name


@cache
def names_in(path: Path) -> set[str]:
    return set(private_names(read(path)))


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

    def names(self) -> dict[Path, set[str]]:
        is_c = self.path.suffix == ".c"
        return {path: names_in(path) for path in self.own_files() if is_c}

    def text(self, clashing: set[str]) -> str:
        prefix = f"{self.path.parent.name}_{self.path.stem}_"
        names = self.names()
        renamed: set[str] = set()
        lines = []
        for path, line in self.pieces:
            if (macro := MACRO.match(line)) and macro[1] in renamed:
                lines.append(f"#undef {macro[1]}\n")  # a function on one side of an #if only
            lines.append(line)
            if fresh := (names.pop(path, set()) & clashing) - renamed:
                lines += [f"#define {name} {prefix}{name}\n" for name in sorted(fresh)]
                renamed |= fresh
        macros = {name for path in self.own_files() for name in MACRO.findall(read(path))}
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
    return f"/*\n * Aglar, generated from its sources: do not edit.\n *\n{licence} */\n"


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
    declared = Counter(name for unit in units for name in set().union(*unit.names().values()))
    clashing = {name for name, count in declared.items() if count > 1}
    parts = [banner(), prelude]
    for unit in units:
        before, after = (around or {}).get(unit.path, ("", ""))
        parts += [before, unit.text(clashing), after]
    return "".join(parts)


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    try:
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise SystemExit(f"cannot write {error.filename or folder}: {error.strerror}") from None
