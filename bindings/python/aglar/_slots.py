"""The secrets of a header's slots, from keys, passphrases and X25519 (docs/format.md)."""

import hashlib
from functools import cached_property
from typing import TYPE_CHECKING

from ._native import Key

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

KEY_SLOT, PASSPHRASE_SLOT, RECIPIENT_SLOT = 1, 2, 3
MAX_SLOTS = 255
MAX_WORK = 22
MAX_HASHLIB_WORK = 20  # hashlib takes less than 2 GiB
FIELD_PRIME = 2**255 - 19


def _need_cryptography(purpose: str) -> None:
    try:
        import cryptography  # noqa: F401
    except ImportError as error:
        raise ImportError(f"{purpose} the package 'cryptography': pip install it") from error


def _stretch(passphrase: bytes, salt: bytes, work: int) -> bytes:
    salt = b"aglar v1 scrypt" + salt
    if work <= MAX_HASHLIB_WORK:
        return hashlib.scrypt(
            passphrase, salt=salt, n=1 << work, r=8, p=1, dklen=32, maxmem=2**31 - 1
        )
    _need_cryptography(f"a work factor above {MAX_HASHLIB_WORK} needs")
    from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

    return Scrypt(salt, 32, n=1 << work, r=8, p=1).derive(passphrase)


class _Pair:
    """An X25519 private key, fresh unless given, and its public key."""

    def __init__(self, identity: Key | None = None) -> None:
        _need_cryptography("recipients and identities need")
        from cryptography.hazmat.primitives.asymmetric import x25519

        self._to_public_key = x25519.X25519PublicKey.from_public_bytes
        self._private: X25519PrivateKey = (
            x25519.X25519PrivateKey.generate()
            if identity is None
            else x25519.X25519PrivateKey.from_private_bytes(bytes(identity))
        )
        self.public = self._private.public_key().public_bytes_raw()

    def agree(self, public: bytes) -> bytes | None:
        """The shared secret; None if it is zero, as anyone could compute."""
        try:
            return self._private.exchange(self._to_public_key(public))
        except ValueError:
            return None


def _recipient_secret(recipient: bytes) -> bytes:
    ephemeral = _Pair()
    shared = ephemeral.agree(recipient)
    if shared is None or int.from_bytes(recipient, "little") >= FIELD_PRIME:
        raise ValueError("unusable recipient: no identity has it")
    return shared + ephemeral.public + recipient


class Credentials:
    """What the caller gave to open a file with, or to write one for."""

    def __init__(self, keys: list[Key], passphrase: bytes | None) -> None:
        if passphrase == b"":
            raise ValueError("the passphrase is empty")
        if not keys and passphrase is None:
            raise ValueError("give a key or a passphrase")
        self._keys = keys
        self._passphrase = passphrase

    def _of_kind(self, kind: str) -> list[Key]:
        return [key for key in self._keys if key.kind == kind]

    @cached_property
    def _pairs(self) -> list[_Pair]:
        return [_Pair(identity) for identity in self._of_kind("identity")]

    def check_for_reading(self) -> None:
        if self._of_kind("recipient"):
            raise ValueError("a recipient is a public key and cannot decrypt; give its identity")

    def secrets_for(self, slot: int, work: int, ephemeral: bytes, salt: bytes) -> list[bytes]:
        """The secrets that might open one slot."""
        if slot == KEY_SLOT:
            return [bytes(key) for key in self._of_kind("key")]
        if slot == RECIPIENT_SLOT:
            agreed = ((pair.agree(ephemeral), pair.public) for pair in self._pairs)
            return [shared + ephemeral + public for shared, public in agreed if shared]
        return [] if self._passphrase is None else [_stretch(self._passphrase, salt, work)]

    def new_slots(self, salt: bytes, work: int) -> tuple[tuple[int, int, bytes], ...]:
        """Each slot's type, work factor and secret."""
        if self._of_kind("identity"):
            raise ValueError(
                "an identity is a private key; encrypt to its recipient, which "
                "'aglar keygen --recipient-of FILE' prints"
            )
        if not 1 <= work <= MAX_WORK:
            raise ValueError(f"the work factor is 1 to {MAX_WORK}, not {work}")
        if len(self._keys) + (self._passphrase is not None) > MAX_SLOTS:
            raise ValueError(f"too many keys and recipients: a file has at most {MAX_SLOTS} slots")
        slots = [
            (KEY_SLOT, 0, bytes(key))
            if key.kind == "key"
            else (RECIPIENT_SLOT, 0, _recipient_secret(key.public_bytes()))
            for key in self._keys
        ]
        if self._passphrase is not None:
            slots.append((PASSPHRASE_SLOT, work, _stretch(self._passphrase, salt, work)))
        return tuple(slots)
