"""aglar.load_keys: key files, read as the command reads them."""

from __future__ import annotations

import io
import re
import string
from typing import TYPE_CHECKING

from . import _files
from ._armor import BEGIN, encoding_of
from ._native import Key
from ._reader import MAGIC, read_fully

if TYPE_CHECKING:
    from typing_extensions import Buffer

MAX_FILE_SIZE = 1 << 20
MAX_LINE = 4096
MAX_KEYS = 1024
BARE_DIGITS = 64
FOREIGN = {
    "an SSH": ("ssh-", "ecdsa-", "sk-"),
    "an age": ("age1", "age-"),
    "a PEM": ("-----begin",),
}
# A key, a remark, and a comment from '#' on. Files joined by `cat` have byte-order marks inside.
LINE = re.compile(r"[\s\ufeff]*([^\s#\ufeff]*)[\s\ufeff]*([^#]*)(.*)")
# A comment may quote a key or disable one. One that `cat` has stuck to a word was meant to count.
STUCK_KEY = re.compile(rf"[^\s{re.escape(string.punctuation)}]aglar-.{{59}}", re.IGNORECASE)


def _decode(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace")


def _parse_line(line: str) -> tuple[Key | None, bool]:
    """Its key, and whether that is bare digits."""
    if len(line.encode()) > MAX_LINE:
        raise ValueError(f"it is longer than {MAX_LINE} bytes")
    if "\0" in line:
        raise ValueError("this is not text: it has a zero byte")
    text, remark, comment = LINE.findall(line)[0]
    for kind, prefixes in FOREIGN.items():
        if text.lower().startswith(prefixes):
            raise ValueError(f"this is {kind} key; 'aglar keygen' makes an Aglar key")
    key = Key.from_text(text) if text else None
    bare = len(text) == BARE_DIGITS
    if bare and remark:
        raise ValueError("digits and then a word are a line of a checksum list, not a key")
    if re.search("[0-9a-fA-F]{64}", remark) or STUCK_KEY.search(comment):
        raise ValueError("its comment hides a key; give each key its own line")
    return key, bare


def _parse(content: str) -> list[Key]:
    keys: list[Key] = []
    found_bare = False
    for number, line in enumerate(re.split(r"\r\n?|\n", content), 1):
        try:
            key, bare = _parse_line(line)
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
        if key is None:
            continue
        found_bare |= bare
        if keys and found_bare:
            raise ValueError("a key of 64 bare hex digits must be alone in its file")
        if key not in keys:
            keys.append(key)
        if len(keys) > MAX_KEYS:
            raise ValueError(f"too many keys; the limit is {MAX_KEYS}")
    if not keys:
        raise ValueError("the file holds no key")
    return keys


def load_keys(file: _files.File, *, passphrase: str | Buffer | None = None) -> list[Key]:
    """Return the keys, identities and recipients in a key file, in order and each once.

    `passphrase` opens a key file that is itself encrypted, as `aglar keygen -p` makes them.
    """
    source, owned = _files.binary_file(file, "r")
    try:
        data = read_fully(source.read, MAX_FILE_SIZE + 1)
    finally:
        if owned:
            source.close()
    if len(data) > MAX_FILE_SIZE:
        raise ValueError("not a key file: it is longer than the limit of 1 MiB")
    if data.startswith(MAGIC) or "".join(_decode(data).split()).startswith(BEGIN):
        if passphrase is None:
            raise ValueError("the key file is encrypted; give its passphrase")
        with _files.open(io.BytesIO(data), passphrase=passphrase) as opened:
            data = opened.read()
    return _parse(_decode(data))
