"""The bytes of encrypted files: round trips, the oracle, the frozen samples, and damage."""

import json

import format_oracle
import pytest
from crypt_support import (
    HEADER,
    IDENTITY,
    KEY,
    PASSPHRASE,
    PLAIN,
    RECIPIENT,
    SAMPLES,
    TAG,
    flipped,
    noise,
    read,
    refusal,
    write,
)

pytest_plugins = ["crypt_support"]
pytestmark = pytest.mark.usefixtures("keyed_folder")
CIPHERS = [name for name, _ in format_oracle.CIPHERS.values()]


@pytest.mark.parametrize("size", [0, 1, 65535, 65536, 65537, 8 * 65536, 27 * 65536 + 5])
def test_round_trip_through_files_and_pipes(aglar, size):
    data = noise(size)
    aglar("encrypt", "-k", "key", "-j", 3, "-o", "out", write("in", data))
    assert len(read("out")) == HEADER + size + (size // 65536 + 1) * TAG
    assert aglar("decrypt", "-k", "key", "-j", 1, input=read("out")).stdout == data
    piped = aglar("encrypt", "-k", "key", "-j", 3, "-", input=data).stdout
    aglar("decrypt", "-k", "key", "-j", 4, "-o", "back", write("piped", piped))
    assert read("back") == data


@pytest.mark.parametrize("cipher", CIPHERS)
def test_each_back_end_reads_what_another_wrote(aglar, backend, cipher):
    data = noise(300_000)
    options = ["-k", "key", "-a", cipher.upper(), "--chunk-size", 256, "--backend", backend]
    sealed = aglar("encrypt", *options, input=data).stdout
    assert aglar("decrypt", "-k", "key", "--backend", "c", input=sealed).stdout == data
    assert aglar("decrypt", "-k", "key", "--backend", backend, input=sealed).stdout == data


@pytest.mark.native
@pytest.mark.parametrize("chunk_mib", [1, 4, 16])
def test_large_chunks(aglar, chunk_mib):
    data = noise(1 << 20) * 17 + b"tail"
    sealed = aglar("encrypt", "-k", "key", "--chunk-size", f"{chunk_mib}M", input=data).stdout
    assert 1 << sealed[10] == chunk_mib << 20
    aglar("rekey", "-k", "key", "--new-key", "key", write("big", sealed))
    assert aglar("decrypt", "-k", "key", "-j", 4, "big").stdout == data


@pytest.mark.parametrize("size", [0, 512, 2600])
@pytest.mark.parametrize("cipher", CIPHERS)
def test_oracle_both_ways(aglar, cipher, size):
    data, context = noise(size), "modèle 7"
    common = ["-k", "key", "--context", context]
    ours = aglar("encrypt", *common, "-a", cipher, "--chunk-size", 256, input=data).stdout
    assert format_oracle.decrypt(ours, [KEY], context.encode()) == data
    theirs = format_oracle.encrypt(data, [KEY], cipher, 8, context=context.encode())
    assert aglar("decrypt", *common, input=theirs).stdout == data


@pytest.mark.openssl
def test_oracle_both_ways_with_every_kind_of_slot(aglar):
    readers = ["--passphrase-file", "passphrase", "-r", RECIPIENT, "-k", "key"]
    ours = aglar("encrypt", *readers, "--work", 5, "plain").stdout
    for credential in (KEY, IDENTITY, f"pass:{PASSPHRASE}"):
        assert format_oracle.decrypt(ours, [credential]) == PLAIN
    theirs = format_oracle.encrypt(PLAIN, [f"pass:{PASSPHRASE}", RECIPIENT, KEY], work=5)
    for option in (["-k", "key"], ["-k", "identity"], ["--passphrase-file", "passphrase"]):
        assert aglar("decrypt", *option, input=theirs).stdout == PLAIN


def test_every_file_has_a_fresh_salt_and_file_key(aglar):
    first, second = (aglar("encrypt", "-k", "key", "plain").stdout for _ in range(2))
    assert first[:11] == format_oracle.MAGIC + bytes([1, 1, 16])
    assert first[format_oracle.SALT] != second[format_oracle.SALT]
    keys = {format_oracle.open_header(file, [KEY], b"")[0][:32] for file in (first, second)}
    assert len(keys) == 2


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, ["-k", "key"]) for name in [*CIPHERS, "unknown-slots"]),
        ("context", ["-k", "key", "--context", "model 7"]),
        pytest.param("recipient", ["-k", "identity"], marks=pytest.mark.openssl),
        pytest.param("passphrase", ["--passphrase-file", "passphrase"], marks=pytest.mark.openssl),
    ],
)
def test_valid_samples(aglar, name, options):
    assert aglar("decrypt", *options, SAMPLES / f"valid/{name}.aglar").stdout == PLAIN


INVALID = {
    "magic": "not an Aglar file",
    "version": "version 2, which is newer",
    "cipher": "wrong key",
    "cipher-unknown": "unknown cipher 255",
    "chunk-size-small": "chunk size of 2^7",
    "chunk-size-large": "chunk size of 2^25",
    "no-slots": "no slots",
    "key-slot-length": "wrong length",
    "passphrase-slot-length": "wrong length",
    "recipient-slot-length": "wrong length",
    "two-passphrases": "second passphrase slot",
    "work-zero": "work factor is 0",
    "work-large": "work factor is 23",
    "header-too-long": "limit of 1 MiB",
    "header-cut": "truncated",
    "header-tag": "header is damaged",
    "wrong-key": "wrong key",
    "wrong-context": "--context",
    "x25519-zero": "wrong identity",
    "chunk-damaged": "chunk 1 (from plaintext byte 256) is damaged",
    "chunks-swapped": "chunk 0 (from plaintext byte 0) is damaged",
    "chunk-dropped": "chunk 1 ",
    "no-chunks": "truncated",
    "last-chunk-missing": "chunk 2 (from plaintext byte 512) is missing: the file is truncated",
    "last-chunk-below-tag": "truncated",
    "last-chunk-cut": "truncated",
    "trailing-byte": "bytes added",
}


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("invalid/*")), ids=lambda path: path.stem)
def test_invalid_samples(aglar, path):
    message = refusal(aglar, "decrypt", "-k", "key", "-k", "identity", "-o", "out", path)
    lacking = path.stem == "x25519-zero" and not aglar.has_openssl
    assert ("lacks OpenSSL" if lacking else INVALID[path.stem]) in message
    with pytest.raises(format_oracle.Refused):
        format_oracle.decrypt(path.read_bytes(), [KEY, IDENTITY])


def test_a_header_of_exactly_the_limit_is_read(aglar):
    data = bytearray(read(SAMPLES / "invalid/header-too-long.aglar"))
    data[95 + 15 * (3 + 65535) + 1] -= 1  # the length of the last slot
    assert b"Header:     1048576 bytes" in aglar("info", "-", input=data).stdout


@pytest.mark.native
def test_any_changed_or_missing_byte_is_refused(aglar):
    sealed = aglar("encrypt", "-k", "key", input=b"abc").stdout
    for at in range(len(sealed)):
        for bad in (flipped(sealed, at), sealed[:at]):
            assert not aglar("decrypt", "-k", "key", input=bad, status=1).stdout


@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.parametrize("bad", [0, 3, 8, 21, 24])
def test_only_chunks_before_the_first_damage_reach_stdout(aglar, threads, bad):
    data = noise(24 * 65536 + 100)
    sealed = aglar("encrypt", "-k", "key", input=data).stdout
    write("in", flipped(flipped(sealed, HEADER + bad * (65536 + TAG)), -1))
    result = aglar("decrypt", "-k", "key", "-j", threads, "in", status=1)
    assert result.stdout == data[: bad * 65536]
    assert f"chunk {bad} ".encode() in result.stderr
    assert result.stderr.count(b"\n") == 1


SEALED = read(SAMPLES / "valid/schwaemm256-128.aglar")
FOREIGN = {
    "text": (b"Dear reader,\n" * 9, "not an Aglar file\n"),
    "short": (b"x", "not an Aglar file\n"),
    "png": (b"\x89PNG\r\n\x1a\n" + bytes(50), "not an Aglar file\n"),
    "empty": (b"", "is empty"),
    "age": (b"age-encryption.org/v1\n-> X25519 ", "an age file"),
    "age armour": (b"-----BEGIN AGE ENCRYPTED FILE-----\n", "an age file"),
    "pgp armour": (b"-----BEGIN PGP MESSAGE-----\n", "OpenPGP"),
    "pgp passphrase": (bytes.fromhex("8c0d04090302") + bytes(50), "OpenPGP"),
    "pgp public key": (bytes.fromhex("85018c03") + bytes(50), "OpenPGP"),
    "pgp new format": (bytes.fromhex("c1c04c03") + bytes(50), "OpenPGP"),
    "key": (KEY.encode(), "but a key"),
    "identity": (IDENTITY.encode(), "but an identity"),
    "CRLF to LF": (SEALED.replace(b"\r\n", b"\n"), "text-mode transfer"),
    "LF to CRLF": (SEALED.replace(b"\n", b"\r\n"), "text-mode transfer"),
    "seven bits": (bytes(byte & 127 for byte in SEALED), "text-mode transfer"),
    "as UTF-8": (SEALED.decode("utf-8", "replace").encode("utf-8-sig"), "text-mode transfer"),
    "PowerShell": (SEALED.decode("cp437").encode("utf-16"), "PowerShell"),
}


@pytest.mark.parametrize("kind", FOREIGN)
def test_foreign_and_mangled_files_are_named(aglar, kind):
    data, cause = FOREIGN[kind]
    write("in", data)
    assert cause in refusal(aglar, "decrypt", "-k", "key", "in")
    assert cause in refusal(aglar, "info", "in")


def test_a_wrong_context_is_named(aglar):
    assert "--context is wrong" in refusal(aglar, "decrypt", "-k", "key", "--context=x", "sealed")


def test_info_shows_the_header(aglar):
    assert aglar("info", SAMPLES / "valid/unknown-slots.aglar").stdout.decode().splitlines() == [
        "Format:     Aglar, version 1",
        "Cipher:     schwaemm256-128",
        "Chunk size: 256 bytes",
        "Header:     233 bytes",
        "Slot:       key",
        "Slot:       unknown (type 0)",
        "Slot:       unknown (type 200)",
        "Plaintext:  600 bytes",
    ]
    assert (
        b"passphrase (scrypt, work 10" in aglar("info", SAMPLES / "valid/passphrase.aglar").stdout
    )
    assert b"recipient" in aglar("info", "-", input=read(SAMPLES / "valid/recipient.aglar")).stdout
    cut = aglar("info", SAMPLES / "invalid/last-chunk-missing.aglar", status=1)
    assert b"truncated" in cut.stderr


def test_info_as_json(aglar):
    assert json.loads(aglar("info", "--json", SAMPLES / "valid/unknown-slots.aglar").stdout) == {
        "version": 1,
        "armor": False,
        "cipher": "schwaemm256-128",
        "chunk_size": 256,
        "header_size": 233,
        "slots": [
            {"kind": "key", "type": 1},
            {"kind": "unknown", "type": 0},
            {"kind": "unknown", "type": 200},
        ],
        "plaintext_size": 600,
    }
    piped = aglar("info", "--json", "-", input=read(SAMPLES / "valid/passphrase.aglar")).stdout
    assert json.loads(piped)["slots"] == [{"kind": "passphrase", "type": 2, "work": 10}]
    cut = aglar("info", "--json", SAMPLES / "invalid/last-chunk-missing.aglar", status=1).stdout
    assert json.loads(piped)["plaintext_size"] is json.loads(cut)["plaintext_size"] is None


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("encrypt plain", "-k KEYFILE"),
        ("encrypt -k key -a schwaem256-128 plain", "schwaemm256-128"),
        ("encrypt -k key --chunk-size 1000 plain", "power of two"),
        ("encrypt -k key --chunk-size 128 plain", "power of two"),
        ("encrypt -k key --chunk-size 32M plain", "power of two"),
        ("encrypt -p --work 23 plain", "from 1 to 22"),
        ("encrypt -p --work 0 plain", "from 1 to 22"),
        ("encrypt -p --passphrase-file passphrase plain", "only one passphrase"),
        ("decrypt -k key --range : sealed", "START:LENGTH"),
        ("decrypt -k key --range 5 sealed", "START:LENGTH"),
        ("decrypt -k key --range=-1:5 sealed", "START:LENGTH"),
        ("decrypt -k key --range 1:18446744073709551616 sealed", "START:LENGTH"),
        ("rekey -k key sealed", "--new-key"),
        ("rekey -k key --new-key key -", "named file"),
        ("keygen --pair --recipient-of identity", "not both"),
    ],
)
def test_usage_errors(aglar, words, cause):
    assert cause in refusal(aglar, *words.split(), status=2)


def test_help_says_what_a_file_does_not_prove(aglar):
    text = " ".join(aglar("encrypt", "--help").stdout.decode().split())
    assert "can forge one for the others" in text
    assert "Anyone can encrypt to a recipient" in text
