"""aglar.load_keys and aglar.load_passphrase. The library reads the text, as for the command."""

from __future__ import annotations

import contextlib
import errno
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ._arguments import open_to_read, to_passphrase
from ._native import KEY_FILE_READ_SIZE, PASSPHRASE_READ_SIZE, Key, parse_keys, parse_passphrase
from ._sources import position_of, stream_source

if TYPE_CHECKING:
    from typing_extensions import Buffer

    from ._arguments import File


@contextlib.contextmanager
def _opened(file: File, secret: bool) -> Iterator[Any]:
    source, owned = open_to_read(file, secret=secret)
    with source if owned else contextlib.nullcontext():
        yield source


def _pieces(source: Any, limit: int) -> Iterator[bytes]:
    """The file's first `limit` bytes, as they arrive."""
    read = stream_source(source).read
    while limit > 0 and (piece := read(limit)) != b"":
        if piece is None:
            raise BlockingIOError(errno.EAGAIN, "the file must be in blocking mode")
        if isinstance(piece, str):
            raise TypeError("the file must be open in binary mode")
        limit -= len(piece)
        yield piece


def load_keys(file: File, passphrase: str | Buffer | None = None) -> list[Key]:
    """Return the keys, identities and recipients in a key file, in order and each once.

    `passphrase` opens a key file that is itself encrypted, as `aglar keygen -p` makes them.
    """
    # Bytes may be a raw key, and a passphrase may have changed places with the path.
    with _opened(file, secret=isinstance(file, bytes) or passphrase is not None) as source:
        content = b"".join(_pieces(source, KEY_FILE_READ_SIZE))
    return parse_keys(content, to_passphrase(passphrase))


def load_passphrase(file: File) -> bytes:
    """Return the passphrase in a file, as the command's --passphrase-file reads it.

    That is the first line, in UTF-8, without its line ending or a byte-order mark.
    """
    content = b""
    with _opened(file, secret=True) as source:
        is_stream = position_of(source) is None  # it may stay open after the first line
        for piece in _pieces(source, PASSPHRASE_READ_SIZE):
            content += piece
            if is_stream and (passphrase := parse_passphrase(content, False)) is not None:
                return passphrase
    return parse_passphrase(content, True)
