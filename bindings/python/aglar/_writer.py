"""Writing an encrypted file. It is whole only once its last chunk is out, which close() does."""

from __future__ import annotations

import errno
import io
import threading
import warnings
from types import TracebackType
from typing import IO, TYPE_CHECKING

from ._native import Stream
from ._reader import RUN_SIZE, Scratch

if TYPE_CHECKING:
    from typing_extensions import Buffer


class Writer(io.BufferedIOBase):
    def __init__(self, file: IO[bytes], owns_file: bool, stream: Stream, header: bytes) -> None:
        self._file, self._owns_file = file, owns_file
        self._stream = stream
        self._lock = threading.RLock()
        self._failed = False  # or closed: nothing more may be written
        self._index = 0
        self._pending = Scratch().take(max(RUN_SIZE, stream.chunk_size))
        self._pending_size = 0
        self._sealed = Scratch()
        try:
            self._put(header)
        except BaseException:
            self.abandon()
            raise

    def writable(self) -> bool:
        return True

    def tell(self) -> int:
        with self._lock:
            self._check_open()
            return self._index * self._stream.chunk_size + self._pending_size

    def write(self, data: Buffer, /) -> int:
        view = memoryview(data)
        size = view.nbytes
        if type(data) is not bytes:
            view = view.cast("B") if view.c_contiguous and size else memoryview(view.tobytes())
        with self._lock:
            start = self._pending_size
            if start + size < len(self._pending) and not self._failed:
                self._pending[start : start + size] = view
                self._pending_size = start + size
            else:
                self._write_runs(view)
        return size

    def flush(self) -> None:
        """Write every whole chunk. The format has no place for a part of one before the end."""
        with self._lock:
            if self.closed:
                raise ValueError("I/O operation on closed file")
            if not self._failed:
                self._failed = True
                self._seal_pending()
                if hasattr(self._file, "flush"):
                    self._file.flush()
                self._failed = False

    def close(self) -> None:
        """Finish the file."""
        with self._lock:
            if self.closed:
                return
            try:
                self.flush()
                self._check_open()
                self._seal(self._pending[: self._pending_size], last=True)
                if hasattr(self._file, "flush"):
                    self._file.flush()
            finally:
                self.abandon()

    def abandon(self) -> None:
        """Close without finishing, so that no reader takes the file for whole."""
        with self._lock:
            if not self.closed:
                self._failed = True
                super().close()
                if self._owns_file:
                    self._file.close()

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if kind is None:
            self.close()
        else:
            self.abandon()

    def __del__(self) -> None:
        # An exception may be what kept close() from being called.
        if not self.closed:
            self.abandon()
            warnings.warn(
                "an Aglar file was never closed, so it is unfinished", RuntimeWarning, stacklevel=1
            )

    def _check_open(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file")
        if self._failed:
            raise OSError("an earlier write failed, so the file cannot be finished")

    def _write_runs(self, rest: memoryview) -> None:
        self._check_open()
        # Until this is undone, any exception leaves the writer unable to finish the file.
        self._failed = True
        run = len(self._pending)
        while rest:
            piece, rest = rest[: run - self._pending_size], rest[run - self._pending_size :]
            if len(piece) == run:
                self._seal(piece)
                continue
            self._pending[self._pending_size : self._pending_size + len(piece)] = piece
            self._pending_size += len(piece)
            if self._pending_size == run:
                self._seal_pending()
        self._failed = False

    def _seal_pending(self) -> None:
        left = self._pending_size % self._stream.chunk_size
        whole = self._pending_size - left
        self._seal(self._pending[:whole])
        self._pending[:left] = self._pending[whole : whole + left]
        self._pending_size = left

    def _seal(self, plaintext: memoryview, last: bool = False) -> None:
        chunks = len(plaintext) // self._stream.chunk_size
        sealed = self._sealed.take(len(plaintext) + (chunks + last) * self._stream.tag_size)
        self._stream.encrypt_into(sealed, plaintext, self._index, last)
        # Only the io classes promise not to keep what they are given.
        self._put(sealed if isinstance(self._file, io.IOBase) else sealed.tobytes())
        self._index += chunks

    def _put(self, data: bytes | memoryview) -> None:
        while data:
            count: int | None = self._file.write(data)
            if count is None and isinstance(self._file, io.RawIOBase):
                raise BlockingIOError(errno.EAGAIN, "the file must be in blocking mode")
            data = b"" if count is None else data[count:]


class TextWriter(io.TextIOWrapper):
    """Unlike its base, this does not finish a file that an exception interrupted."""

    def __init__(
        self, writer: Writer, encoding: str, errors: str | None, newline: str | None
    ) -> None:
        self._writer = writer
        super().__init__(writer, encoding, errors, newline)  # type: ignore[arg-type]

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if kind is None:
            self.close()
        else:
            self._writer.abandon()

    def __del__(self) -> None:
        """Leaves it to the writer's own."""
