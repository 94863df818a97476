"""Authenticated encryption, hashing and encrypted files on Ascon, SPARKLE and Gimli.

cipher = aglar.aead("schwaemm256-128", key)
sealed = cipher.encrypt(nonce, data, associated_data)
aglar.new("esch256", data).hexdigest()
with aglar.open("log.aglar", "rb", key=aglar.load_keys("my.key")) as file: ...
"""

from ._files import open
from ._key_files import load_keys, load_passphrase
from ._native import (
    AEAD,
    AEADS,
    HASHES,
    VERSION,
    Hash,
    InvalidFile,
    InvalidTag,
    Key,
    aead,
    decrypt_many,
    derive_key,
    derive_key_many,
    encrypt_many,
    mac,
    mac_many,
    mac_verify,
    mac_verify_many,
    new,
)

__version__ = VERSION
__all__ = [
    "AEAD",
    "AEADS",
    "HASHES",
    "Hash",
    "InvalidFile",
    "InvalidTag",
    "Key",
    "aead",
    "decrypt_many",
    "derive_key",
    "derive_key_many",
    "encrypt_many",
    "load_keys",
    "load_passphrase",
    "mac",
    "mac_many",
    "mac_verify",
    "mac_verify_many",
    "new",
    "open",
]
