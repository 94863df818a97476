"""The library's reader as a raw file. io.BufferedReader goes on top."""

from __future__ import annotations

import io
import operator
from typing import IO, TYPE_CHECKING

from ._arguments import open_to_read
from ._native import Input, InvalidFile, Key, open_input
from ._sources import source_of

if TYPE_CHECKING:
    from ._arguments import File

PIECE_SIZE = 1 << 20
# The library has the large buffer. Filling this one should take one chunk, after a seek too.
BUFFER_SIZE = 1 << 13


class RawReader(io.RawIOBase):
    def __init__(self, native: Input, owned: IO[bytes] | None) -> None:
        self._input, self._owned = native, owned
        # With no Python code in between, no signal handler can make a read lose its bytes.
        self.readinto = native.readinto  # type: ignore[method-assign]

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._input.can_seek()

    def tell(self) -> int:
        return self._input.position()

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        if not self.seekable():
            raise io.UnsupportedOperation("a stream or armor cannot seek")
        offset = operator.index(offset)
        if whence == io.SEEK_CUR:
            offset += self.tell()
        elif whence == io.SEEK_END:
            offset += self._input.size()
        elif whence != io.SEEK_SET:
            raise ValueError(f"whence is 0, 1 or 2, not {whence}")
        if offset < 0:
            raise ValueError(f"negative position {offset}")
        return self._input.position(offset)

    def readall(self) -> bytes:
        whole, piece = io.BytesIO(), memoryview(bytearray(PIECE_SIZE))
        while count := self._input.readinto(piece):
            whole.write(piece[:count])
        return whole.getvalue()

    def close(self) -> None:
        super().close()
        self._input.close()
        if self._owned is not None:
            self._owned.close()


def open_reader(
    file: File, keys: tuple[Key, ...], passphrase: bytes, context: bytes
) -> io.BufferedReader:
    source, owned = open_to_read(file)
    try:
        native = open_input(source_of(source), keys, passphrase, context)
        raw = RawReader(native, source if owned else None)
        return io.BufferedReader(raw, min(BUFFER_SIZE, native.chunk_size()))
    except BaseException as error:
        if owned:
            source.close()
        if isinstance(error, InvalidFile) and passphrase.endswith(b"\n"):
            error.add_note("The passphrase ends in a newline, which aglar.load_passphrase drops.")
        raise
