"""What the library asks of its platform (<aglar/platform.h>). So the wheel needs no OpenSSL."""

import binascii
import functools
import hashlib
import os

MAX_HASHLIB_WORK = 20  # hashlib takes less than 2 GiB

# No Python code runs inside these three, so no signal handler interrupts a write there.
random = os.urandom
base64_encode = functools.partial(binascii.b2a_base64, newline=False)
base64_decode = binascii.a2b_base64


def _need_cryptography(purpose: str) -> None:
    try:
        import cryptography  # noqa: F401
    except ImportError as error:
        raise ImportError(f"{purpose} the package 'cryptography': pip install it") from error


def scrypt(passphrase: bytes, salt: bytes, work: int) -> bytes:
    if work <= MAX_HASHLIB_WORK:
        return hashlib.scrypt(
            passphrase, salt=salt, n=1 << work, r=8, p=1, dklen=32, maxmem=2**31 - 1
        )
    _need_cryptography(f"a work factor above {MAX_HASHLIB_WORK} needs")
    from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

    return Scrypt(salt, 32, n=1 << work, r=8, p=1).derive(passphrase)


def x25519(scalar: bytes, point: bytes) -> bytes:
    _need_cryptography("recipients and identities need")
    from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

    private = X25519PrivateKey.from_private_bytes(scalar)
    try:
        return private.exchange(X25519PublicKey.from_public_bytes(point))
    except ValueError:  # it refuses to give zeros
        return bytes(32)


def recode(text: bytes, encoding: str) -> bytes | None:
    """The same text in UTF-8, or None if it is invalid."""
    try:
        return text.decode(encoding).encode()
    except UnicodeError:
        return None
