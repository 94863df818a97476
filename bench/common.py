"""What the benchmarks share: the oracle, running tools, building the library, printing tables.

`oracle` is tests/oracle/oracle.py.
"""

import importlib
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
sys.path.append(str(TOP / "tests" / "oracle"))
oracle = importlib.import_module("oracle")

MISSED = "**missed**"


class CheckError(Exception):
    """A build failed, or the code did something that it must not."""


def run(*command: str | Path) -> None:
    done = subprocess.run(command, cwd=TOP, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise CheckError(f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=TOP, capture_output=True, text=True, check=True).stdout


def build_library(folder: Path, cross_files: Iterable[str], profile: str = "fast") -> Path:
    """Builds libaglar.a with cross/NAME.ini. A folder that is set up already keeps its options.

    profile is fast, small or portable.
    """
    if not (folder / "build.ninja").exists():
        options = ["-Dcommand=false", *(f"--cross-file=cross/{name}.ini" for name in cross_files)]
        options.append("-Dportable=true" if profile == "portable" else f"-Dprofile={profile}")
        if os.environ.get("CI"):
            options.append("-Dwerror=true")
        run("meson", "setup", folder, *options)
    run("ninja", "-C", folder, "lib/libaglar.a")
    return folder / "lib" / "libaglar.a"


def figure(value: int, target: int | None = None) -> str:
    """A table cell, marked if the value is above its target."""
    return f"{value:,}" + (f" {MISSED}" if target is not None and value > target else "")


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] + ["--:"] * (len(header) - 1), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def publish(page: str, tables: Mapping[str, str], write: bool = False) -> bool:
    """Print the tables, and say whether docs/`page` holds them.

    A table's place is between `<!-- table NAME -->` and `<!-- end -->`; `write` puts it there.
    """
    path = TOP / "docs" / page
    old = new = path.read_text()
    for name, text in tables.items():
        print(text)
        place = re.search(f"<!-- table {re.escape(name)} -->\n(.*?)<!-- end -->", new, re.DOTALL)
        if place is None:
            raise CheckError(f"{path} has no place for the table {name}")
        new = new[: place.start(1)] + text + new[place.end(1) :]
    if write:
        path.write_text(new)
    return write or new == old


def require_targets(tables: Mapping[str, str]) -> None:
    if any(MISSED in text for text in tables.values()):
        raise CheckError("a target is missed")
