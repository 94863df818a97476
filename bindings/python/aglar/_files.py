"""aglar.open: the files of `aglar encrypt` and `aglar decrypt`, as file objects."""

from __future__ import annotations

import builtins
import io
import operator
import os
from collections.abc import Sequence
from typing import IO, TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, Unpack, overload

from ._native import Key, Stream, create_stream
from ._reader import RUN_SIZE, RawReader
from ._slots import Credentials
from ._writer import TextWriter, Writer

if TYPE_CHECKING:
    from typing_extensions import Buffer

    File: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes] | IO[bytes] | io.IOBase

    class _Options(TypedDict, total=False):
        key: Buffer | Sequence[Buffer] | None
        passphrase: str | Buffer | None
        context: str | Buffer
        algorithm: str
        chunk_size: int
        work: int
        encoding: str | None
        errors: str | None
        newline: str | None


MODES = [use + form for use in "rwx" for form in ("", "b", "t")]
CHUNK_SIZES = {1 << log2: log2 for log2 in range(8, 25)}


def binary_file(file: File, use: str) -> tuple[Any, bool]:
    """The file object, and whether it is ours to close."""
    if isinstance(file, str | bytes | os.PathLike):
        return builtins.open(file, use + "b"), True
    if isinstance(file, io.TextIOBase) or not hasattr(file, "read" if use == "r" else "write"):
        raise TypeError(f"a path or a binary file object is required, not {type(file).__name__}")
    return file, False


def _to_bytes(value: str | Buffer) -> bytes:
    # Bytes that were not UTF-8 in os.environ or sys.argv go back to what the command would see.
    if isinstance(value, str):
        return value.encode("utf-8", "surrogateescape")
    return memoryview(value).tobytes()


def _to_keys(given: Buffer | Sequence[Buffer] | None) -> list[Key]:
    keys: Any = [] if given is None else given if isinstance(given, list | tuple) else [given]
    return [key if isinstance(key, Key) else Key(key) for key in keys]


def _new_header(
    credentials: Credentials, algorithm: str, chunk_size: int, work: int, context: bytes
) -> tuple[Stream, bytes]:
    if operator.index(chunk_size) not in CHUNK_SIZES:
        raise ValueError(f"the chunk size is a power of two from 256 to 16 MiB, not {chunk_size}")
    salt = os.urandom(32)
    slots = credentials.new_slots(salt, operator.index(work))
    return create_stream(algorithm, CHUNK_SIZES[chunk_size], salt, os.urandom(32), slots, context)


@overload
def open(
    file: File, mode: Literal["r", "rb"] = "rb", **options: Unpack[_Options]
) -> io.BufferedReader: ...
@overload
def open(
    file: File, mode: Literal["w", "wb", "x", "xb"], **options: Unpack[_Options]
) -> Writer: ...
@overload
def open(
    file: File, mode: Literal["rt", "wt", "xt"], **options: Unpack[_Options]
) -> io.TextIOWrapper: ...
def open(
    file: File,
    mode: str = "rb",
    *,
    key: Buffer | Sequence[Buffer] | None = None,
    passphrase: str | Buffer | None = None,
    context: str | Buffer = b"",
    algorithm: str = "schwaemm256-128",
    chunk_size: int = 65536,
    work: int = 18,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
) -> io.BufferedReader | Writer | io.TextIOWrapper:
    """Open an encrypted file, given a path or a binary file object.

    `key` is a Key, 32 bytes, or a list of them: keys and recipients to write for, or keys and
    identities to read with. `algorithm`, `chunk_size` and `work` apply to writing.

    A reader hands out only verified bytes, and raises InvalidFile at a damaged or cut part.
    A writer finishes the file in close(), and not if an exception leaves its `with` block.
    """
    if mode not in MODES:
        raise ValueError(f"the mode is one of {', '.join(MODES)}, not {mode!r}")
    use, text = mode[0], mode.endswith("t")
    if not text and (encoding, errors, newline) != (None, None, None):
        raise ValueError("encoding, errors and newline need a text mode, such as 'rt'")
    encoding = encoding or "utf-8"
    if text:  # refused now, a wrong one cannot cost an existing file its content
        io.TextIOWrapper(io.BytesIO(), encoding, errors, newline)
    credentials = Credentials(_to_keys(key), None if passphrase is None else _to_bytes(passphrase))
    context = _to_bytes(context)

    if use != "r":
        stream, header = _new_header(credentials, algorithm, chunk_size, work, context)
        writer = Writer(*binary_file(file, use), stream, header)
        return TextWriter(writer, encoding, errors, newline) if text else writer

    credentials.check_for_reading()
    source, owned = binary_file(file, use)
    try:
        raw = RawReader(source, owned, credentials, context)
        reader: io.BufferedReader = io.BufferedReader(raw, RUN_SIZE)
    except BaseException:
        if owned:
            source.close()
        raise
    return io.TextIOWrapper(reader, encoding, errors, newline) if text else reader
