"""The library's calls under the Cortex-M model.

Calls(Library.build("m3", "fast")).hash("esch256", 1024).cycles
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from common import (
    AEADS,
    DECRYPT,
    ENCRYPT,
    HASH,
    PERMUTATIONS,
    TOP,
    build_library,
    c_name,
    oracle,
    run,
    scratch_file,
)
from cortex_m_cycles import Argument, Image, Result, call


@dataclass(frozen=True)
class Library:
    """libaglar.a, as Meson builds it from the cross files."""

    core: str
    folder: Path

    @classmethod
    def build(
        cls, core: str, profile: str, compiler: str = "gcc", flags: Sequence[str] = ()
    ) -> "Library":
        """core is m0, m3 or m4; profile is fast, small or portable; compiler is gcc or clang."""
        folder = TOP / f"build-model-{core}-{profile}-{compiler}{''.join(flags)}"
        clang = ["cortex-m-clang"] if compiler == "clang" else []
        c_args = [f"-mcpu=cortex-{core}", "-mthumb", "-mfloat-abi=soft", *flags] if flags else []
        build_library(folder, [f"cortex-{core}", *clang], profile, c_args)
        return cls(core, folder)

    def link(self, *symbols: str, sources: Iterable[Path] = ()) -> Image:
        """An image of just what the symbols need, the C library's part included."""
        elf = scratch_file("cortex-m.elf")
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


class Calls:
    """Runs public calls on aligned buffers, each in an image of just what it needs."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.images: dict[tuple[str, ...], Image] = {}

    def image(self, *symbols: str) -> Image:
        if symbols not in self.images:
            self.images[symbols] = self.library.link(*symbols)
        return self.images[symbols]

    def run(self, function: str, *arguments: Argument) -> Result:
        return call(self.image(function), function, arguments, self.library.core)

    def image_of(self, name: str) -> tuple[Image, int]:
        """An algorithm's image, with both directions of a cipher, and its descriptor there."""
        image = self.image(*((ENCRYPT, DECRYPT) if name in AEADS else (HASH,)), c_name(name))
        return image, image.objects[c_name(name)]

    def permutation(self, name: str, steps: int) -> Result:
        return self.run(c_name(name), bytes(PERMUTATIONS[name].size), steps)

    def hash(self, name: str, length: int) -> Result:
        image, handle = self.image_of(name)
        size = oracle.HASHES[name].size
        arguments: list[Argument] = [handle, bytes(size), size, bytes(length), length]
        return call(image, HASH, arguments, self.library.core)

    def aead(self, function: str, name: str, length: int) -> Result:
        image, handle = self.image_of(name)
        aead = oracle.AEADS[name]
        key, nonce, plain = bytes(aead.key_size), bytes(aead.nonce_size), bytes(length)
        sealed = aead.encrypt(key, nonce, b"", plain)
        out, data = (sealed, plain) if function == ENCRYPT else (plain, sealed)
        arguments = [handle, out, data, len(data), b"", 0, nonce, key]
        return call(image, function, arguments, self.library.core)
