"""Reading what `aglar encrypt --armor` writes: base64 between two marker lines."""

import binascii
import codecs
from collections.abc import Iterable, Iterator

from ._native import InvalidFile

# Without their spaces, since all white space is dropped first.
BEGIN = "-----BEGINAGLARENCRYPTEDFILE-----"
END = "-----ENDAGLARENCRYPTEDFILE-----"


def encoding_of(start: bytes) -> str:
    return "utf-16" if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"


def _skip_begin(pieces: Iterator[str]) -> str:
    text = ""
    while len(text) < len(BEGIN) and (piece := next(pieces, None)) is not None:
        text += piece
    if not text.startswith(BEGIN):
        raise InvalidFile("not an Aglar file")
    return text[len(BEGIN) :]


def _decode(digits: str) -> bytes:
    try:
        return binascii.a2b_base64(digits, strict_mode=True)
    except ValueError as error:
        raise InvalidFile(f"the armor is damaged: {error}") from None


def unarmor(blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    """The binary file, a piece at a time. It ends only once the whole text has been checked."""
    pieces = ("".join(text.split()) for text in codecs.iterdecode(blocks, encoding, "replace"))
    text = _skip_begin(pieces)
    while "-" not in text:
        whole = len(text) - len(text) % 4
        yield _decode(text[:whole])
        if (piece := next(pieces, None)) is None:
            raise InvalidFile("the armor is cut short: it has no END line")
        text = text[whole:] + piece
    digits, dash, ending = text.partition("-")
    yield _decode(digits)
    ending = dash + ending
    while len(ending) <= len(END) and (piece := next(pieces, None)) is not None:
        ending += piece
    if ending != END:
        raise InvalidFile("the armor's END line is damaged, or more text follows it")
