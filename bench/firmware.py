"""The library's calls under a model of a 32-bit microcontroller.

Calls(cortex_m.Library.build("m3", "fast")).hash("esch256", 1024).cycles
"""

from collections.abc import Sequence
from typing import Protocol

from common import AEADS, DECRYPT, ENCRYPT, HASH, PERMUTATIONS, c_name, oracle
from firmware_call import Argument, Image, Result


class Library(Protocol):
    """One build of libaglar.a: cortex_m.Library or riscv.Library."""

    def link(self, *symbols: str) -> Image: ...

    def call(self, image: Image, function: str, arguments: Sequence[Argument]) -> Result: ...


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
        return self.library.call(self.image(function), function, arguments)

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
        return self.library.call(image, HASH, arguments)

    def aead(self, function: str, name: str, length: int) -> Result:
        image, handle = self.image_of(name)
        aead = oracle.AEADS[name]
        key, nonce, plain = bytes(aead.key_size), bytes(aead.nonce_size), bytes(length)
        sealed = aead.encrypt(key, nonce, b"", plain)
        out, data = (sealed, plain) if function == ENCRYPT else (plain, sealed)
        arguments = [handle, out, data, len(data), b"", 0, nonce, key]
        return self.library.call(image, function, arguments)
