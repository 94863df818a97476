"""What the Cortex-M benchmarks share: build the library, link a part, measure it, print tables.

    library = Library.build("m3", "fast")
    image = library.link("aglar_gimli")
    state = Secret(48)
    result = measure(image, "aglar_gimli", [state], lambda s: {0: oracle.gimli(s)})
    rows = [["Gimli", figure(result.cycles, 1036), figure(result.flash_bytes)]]
    publish("cortex-m.md", {"gimli": table(["Code", "Cycles", "Bytes"], rows)}, write=True)

`oracle` is tests/oracle/oracle.py. cortex_m_calls.py has the library's own calls ready made.
"""

import importlib
import os
import random
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cortex_m_cycles import Argument, Buffer, Image, Result, call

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


@dataclass(frozen=True)
class Library:
    """libaglar.a, as Meson builds it from the cross files."""

    core: str
    folder: Path

    @classmethod
    def build(cls, core: str, profile: str, compiler: str = "gcc") -> "Library":
        """core is m0, m3 or m4; profile is fast, small or portable; compiler is gcc or clang."""
        folder = TOP / f"build-model-{core}-{profile}-{compiler}"
        if not (folder / "build.ninja").exists():
            options = [f"--cross-file=cross/cortex-{core}.ini"]
            if compiler == "clang":
                options.append("--cross-file=cross/cortex-m-clang.ini")
            if os.environ.get("CI"):
                options.append("-Dwerror=true")
            options.append("-Dportable=true" if profile == "portable" else f"-Dprofile={profile}")
            run("meson", "setup", folder, *options)
        run("ninja", "-C", folder, "lib/libaglar.a")
        return cls(core, folder)

    def link(self, *symbols: str, sources: Iterable[Path] = ()) -> Image:
        """An image of just what the symbols need, the C library's part included."""
        elf = self.folder / f"{'+'.join(symbols[:3])}.elf"
        run(
            "arm-none-eabi-gcc",
            *(f"-mcpu=cortex-{self.core}", "-mthumb", "-O2", "-nostartfiles", f"-o{elf}"),
            f"-Wl,--gc-sections,-e,{symbols[0]}",
            *(f"-Wl,--require-defined,{symbol}" for symbol in symbols),
            *("-I.", "-Ilib/include"),
            *sources,
            self.folder / "lib" / "libaglar.a",
        )
        return Image.load(elf)


@dataclass(frozen=True)
class Secret:
    """A buffer whose bytes differ from trial to trial, `offset` bytes past an aligned address."""

    size: int
    offset: int = 0

    def fill(self, position: int, trial: int) -> Buffer:
        if trial in (1, 2):
            return Buffer((b"\0", b"\xff")[trial - 1] * self.size, self.offset)
        return Buffer(random.Random(f"{position}/{trial}").randbytes(self.size), self.offset)


def check_call(
    image: Image,
    function: str,
    arguments: Sequence[Argument],
    expected: Mapping[int, bytes],
    core: str = "m3",
) -> Result:
    """One call. Buffers must end as `expected` says, by position, and the others unchanged."""
    result = call(image, function, arguments, core)
    if result.clobbered:
        raise CheckError(f"{function} does not preserve {', '.join(result.clobbered)}")
    if result.out_of_bounds:
        raise CheckError(f"{function} reaches outside its buffers or below sp")
    for position, argument in enumerate(arguments):
        data = argument.data if isinstance(argument, Buffer) else argument
        if isinstance(data, bytes) and result.buffers[position] != expected.get(position, data):
            raise CheckError(f"{function} leaves wrong bytes in argument {position}")
    return result


def check_same_trace(function: str, results: Iterable[Result]) -> None:
    if len({result.trace_hash for result in results}) != 1:
        raise CheckError(f"{function} has a branch, address or latency that depends on a secret")


def measure(
    image: Image,
    function: str,
    arguments: Sequence[Argument | Secret],
    model: Callable[..., Mapping[int, bytes]],
    core: str = "m3",
    trials: int = 3,
) -> Result:
    """Call with random, all-zero and all-one secrets; check each call and that the traces agree.

    `model` takes the bytes of each Secret, in order, and gives check_call's `expected`.
    """
    results = []
    for trial in range(trials):
        secrets = {i: a.fill(i, trial) for i, a in enumerate(arguments) if isinstance(a, Secret)}
        filled = [secrets[i] if isinstance(a, Secret) else a for i, a in enumerate(arguments)]
        expected = model(*(secret.data for secret in secrets.values()))
        results.append(check_call(image, function, filled, expected, core))
    check_same_trace(function, results)
    return results[0]


def figure(value: int, target: int | None = None) -> str:
    """A table cell, marked if the value is above its target."""
    return f"{value:,}" + (f" {MISSED}" if target is not None and value > target else "")


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] + ["--:"] * (len(header) - 1), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def publish(page: str, tables: Mapping[str, str], write: bool = False) -> bool:
    """Print the tables, and say whether docs/performance/`page` holds them.

    A table's place is between `<!-- table NAME -->` and `<!-- end -->`; `write` puts it there.
    """
    path = TOP / "docs" / "performance" / page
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
