"""What the Cortex-M benchmarks share: build the library, link a part, check and measure a call.

    image = Library.build("m3", "fast").link("aglar_gimli")
    result = measure(image, "aglar_gimli", [Secret(48)], lambda state: {0: oracle.gimli(state)})

cortex_m_calls.py has the library's own calls ready made.
"""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from common import TOP, CheckError, build_library, run
from cortex_m_cycles import Argument, Buffer, Image, Result, call


@dataclass(frozen=True)
class Library:
    """libaglar.a, as Meson builds it from the cross files."""

    core: str
    folder: Path

    @classmethod
    def build(cls, core: str, profile: str, compiler: str = "gcc") -> "Library":
        """core is m0, m3 or m4; profile is fast, small or portable; compiler is gcc or clang."""
        folder = TOP / f"build-model-{core}-{profile}-{compiler}"
        clang = ["cortex-m-clang"] if compiler == "clang" else []
        build_library(folder, [f"cortex-{core}", *clang], profile)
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
