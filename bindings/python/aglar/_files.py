"""aglar.open: the files of `aglar encrypt` and `aglar decrypt`, as file objects."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, Literal, TypedDict, Unpack, overload

from ._arguments import to_bytes, to_keys, to_passphrase
from ._native import create_output
from ._reader import open_reader
from ._writer import TextWriter, Writer

if TYPE_CHECKING:
    from typing_extensions import Buffer

    from ._arguments import File, Keys

    class _Options(TypedDict, total=False):
        key: Keys
        passphrase: str | Buffer | None
        context: str | Buffer
        algorithm: str
        chunk_size: int
        work: int
        armor: bool
        encoding: str | None
        errors: str | None
        newline: str | None


MODES = [use + form for use in "rwx" for form in ("", "b", "t")]


@overload
def open(
    file: File, mode: Literal["r", "rb"] = "rb", **options: Unpack[_Options]
) -> io.BufferedReader: ...
@overload
def open(file: File, mode: Literal["rt"], **options: Unpack[_Options]) -> io.TextIOWrapper: ...
@overload
def open(
    file: File, mode: Literal["w", "wb", "x", "xb"], **options: Unpack[_Options]
) -> Writer: ...
@overload
def open(file: File, mode: Literal["wt", "xt"], **options: Unpack[_Options]) -> TextWriter: ...
def open(
    file: File,
    mode: str = "rb",
    *,
    key: Keys = None,
    passphrase: str | Buffer | None = None,
    context: str | Buffer = b"",
    algorithm: str = "schwaemm256-128",
    chunk_size: int = 65536,
    work: int = 18,
    armor: bool = False,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
) -> io.BufferedReader | Writer | io.TextIOWrapper:
    """Open an encrypted file, given a path or a binary file object.

    `key` is a Key, 32 bytes, or a list of them: keys and recipients to write for, or keys and
    identities to read with. `algorithm`, `chunk_size`, `work` and `armor` apply to writing.

    A reader hands out only verified bytes, and raises InvalidFile at a damaged or cut part.
    A writer finishes the file in close(), and not if an exception leaves its `with` block.
    It replaces an existing file only then.
    """
    if mode not in MODES:  # not shown, since it may be a key or a passphrase given by position
        raise ValueError(f"the mode is one of {', '.join(MODES)}")
    use, text = mode[0], mode.endswith("t")
    if not text and (encoding, errors, newline) != (None, None, None):
        raise ValueError("encoding, errors and newline need a text mode, such as 'rt'")
    encoding = encoding or "utf-8"
    if text:  # a wrong one is refused before any file is made
        io.TextIOWrapper(io.BytesIO(), encoding, errors, newline)
    secrets = to_keys(key), to_passphrase(passphrase)
    if not any(secrets):
        raise ValueError("give a key or a passphrase")

    if use == "r":
        reader = open_reader(file, *secrets, to_bytes(context))
        return io.TextIOWrapper(reader, encoding, errors, newline) if text else reader
    output = create_output(*secrets, to_bytes(context), algorithm, chunk_size, work, armor)
    writer = Writer(output, file, use)
    return TextWriter(writer, encoding, errors, newline) if text else writer
