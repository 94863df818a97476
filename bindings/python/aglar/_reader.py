"""Reading an encrypted file. io.BufferedReader goes on top, and serialises threads."""

from __future__ import annotations

import errno
import io
import itertools
import mmap
import operator
from collections.abc import Callable, Iterator
from typing import IO, TYPE_CHECKING

from ._armor import encoding_of, unarmor
from ._native import InvalidFile, open_stream
from ._slots import Credentials

if TYPE_CHECKING:
    from typing_extensions import Buffer

MAGIC = b"\x89AGLAR\r\n"
# How much goes to the library at once: sixteen chunks of the usual size fill the widest lanes.
RUN_SIZE = 1 << 20


class Scratch:
    """A buffer that grows and is used again, since fresh megabytes cost more than the cipher."""

    def __init__(self) -> None:
        self._view = memoryview(bytearray())

    def take(self, size: int) -> memoryview:
        if len(self._view) < size:
            # Unlike a bytearray's, its pages cost nothing until they are used.
            self._view = memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY))
        return self._view[:size]


def read_fully(read: Callable[[int], bytes | None], size: int) -> bytes:
    """Fewer than `size` bytes only at the end of the file."""
    pieces = []
    while size > 0 and (piece := read(size)) != b"":
        if piece is None:
            raise BlockingIOError(errno.EAGAIN, "the file must be in blocking mode")
        if isinstance(piece, str):
            raise TypeError("the file must be open in binary mode")
        pieces.append(piece)
        size -= len(piece)
    return b"".join(pieces)


def _read_from(pieces: Iterator[bytes], then: Callable[[int], bytes]) -> Callable[[int], bytes]:
    """A read function that gives `pieces` first."""
    current = io.BytesIO()

    def read(size: int) -> bytes:
        nonlocal current
        while not (data := current.read(size)):
            if (piece := next(pieces, None)) is None:
                return then(size)
            current = io.BytesIO(piece)
        return data

    return read


class RawReader(io.RawIOBase):
    def __init__(
        self, file: IO[bytes], owns_file: bool, credentials: Credentials, context: bytes
    ) -> None:
        self._file, self._owns_file = file, owns_file
        start = read_fully(file.read, len(MAGIC))
        # The library says what is wrong with anything that starts as a binary file does.
        armored = start[:1] not in (MAGIC[:1], b"")
        if armored:
            blocks = itertools.chain([start], iter(lambda: read_fully(file.read, 1 << 16), b""))
            self._read = _read_from(unarmor(blocks, encoding_of(start)), lambda _: b"")
        else:
            self._read = _read_from(iter([start]), file.read)
        self._stream = open_stream(
            lambda size: read_fully(self._read, size), credentials.secrets_for, context
        )
        self._seekable = not armored and hasattr(file, "seekable") and file.seekable()
        self._buffered = file if isinstance(file, io.BufferedIOBase) and not armored else None
        self._chunks_at = file.tell() if self._seekable else 0
        self._chunk_size = self._stream.chunk_size
        self._stride = self._chunk_size + self._stream.tag_size
        self._full_run = max(1, RUN_SIZE // self._chunk_size)

        self._position = 0
        self._size: int | None = None  # known once the last chunk has verified
        self._next: int | None = 0  # the chunk at which the file stands, if that is known
        self._next_is_bad = False
        self._sealed, self._plain = Scratch(), Scratch()
        self._verified = memoryview(b"")  # plaintext, from offset _verified_at
        self._verified_at = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._seekable

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        if whence not in (io.SEEK_SET, io.SEEK_CUR, io.SEEK_END):
            raise ValueError(f"unsupported whence {whence}")
        offset = operator.index(offset)
        if whence == io.SEEK_CUR:
            offset += self._position
        elif whence == io.SEEK_END:
            while self._size is None:
                self._fill(self._last_index(), 1)
            offset += self._size
        if offset < 0:
            raise ValueError(f"negative position {offset}")
        self._position = offset
        return offset

    def readinto(self, buffer: Buffer, /) -> int:
        out = memoryview(buffer).cast("B")
        count = 0
        while not count and out and (self._size is None or self._position < self._size):
            count = self._read_some(out)
        self._position += count
        return count

    def readall(self) -> bytes:
        whole, piece = io.BytesIO(), Scratch().take(RUN_SIZE)
        while count := self.readinto(piece):
            whole.write(piece[:count])
        return whole.getvalue()

    def close(self) -> None:
        super().close()
        if self._owns_file:
            self._file.close()

    def _read_some(self, out: memoryview) -> int:
        """Gives what is verified already, or else verifies more."""
        skip = self._position - self._verified_at
        if 0 <= skip < len(self._verified):
            ready = self._verified[skip : skip + len(out)]
            out[: len(ready)] = ready
            return len(ready)
        index, skip = divmod(self._position, self._chunk_size)
        # After a jump, one chunk may be all that is wanted.
        count = self._full_run if index == self._next else 1
        # Only the last chunk tells a position past the end from one in a part cut off.
        if index != self._next and index > (last := self._last_index()):
            self._fill(last, 1)
        elif skip == 0 and len(out) >= count * self._chunk_size:
            return self._decrypt(out, index, count)
        else:
            self._fill(index, count)
        return 0

    def _last_index(self) -> int:
        if not self._seekable:
            raise io.UnsupportedOperation("this file cannot seek, or go on after a failed read")
        self._next = None
        self._file.seek(0, io.SEEK_END)
        return max(0, self._file.tell() - self._chunks_at) // self._stride

    def _fill(self, index: int, count: int) -> None:
        plain = self._plain.take(count * self._chunk_size)
        self._verified = plain[:0]  # its bytes are about to change
        size = self._decrypt(plain, index, count)
        self._verified, self._verified_at = plain[:size], index * self._chunk_size

    def _read_sealed(self, size: int) -> bytes | memoryview:
        if self._buffered is None:
            return read_fully(self._read, size)
        sealed = self._sealed.take(size)
        count = self._buffered.readinto(sealed) or 0
        rest = read_fully(self._read, size - count)
        sealed[count : count + len(rest)] = rest
        return sealed[: count + len(rest)]

    def _decrypt(self, out: memoryview, index: int, count: int) -> int:
        """Returns how many bytes verified. A bad chunk raises once it is the first wanted."""
        if index != self._next:
            self._file.seek(self._chunks_at + index * self._stride)
            self._next_is_bad = False
        size = 0
        if not self._next_is_bad:
            self._next = None
            sealed = self._read_sealed(count * self._stride)
            last = len(sealed) < count * self._stride
            size, sound = self._stream.decrypt_into(out, sealed, index, last)
            self._next_is_bad = not sound
            if sound and last:
                self._size = index * self._chunk_size + size
            else:
                self._next = index + size // self._chunk_size
        if self._next_is_bad and size == 0:
            offset = index * self._chunk_size
            raise InvalidFile(f"the file is damaged or cut short after {offset} bytes of plaintext")
        return size
