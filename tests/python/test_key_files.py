"""aglar.load_keys takes the files that the command takes, and finds the same keys in them."""

import io
import os
import traceback
from pathlib import Path

import aglar
import format_oracle
import pytest

ONE, TWO = aglar.Key(bytes(range(32))), aglar.Key(bytes(range(1, 33)))
A, B, BARE = ONE.to_text(), TWO.to_text(), bytes(ONE).hex()

TAKEN = {
    "plain": (f"{A}\n{B}".encode(), [ONE, TWO]),
    "repeated": (f"{A}\n{A}\n".encode(), [ONE]),
    "comments": (f"# {B}\n#{B}\n  {A.upper()}  # bob\n\n".encode(), [ONE]),
    "comment without a mark": (f"{A} bob's laptop\n{B}#eve".encode(), [ONE, TWO]),
    "latin-1 comment": (f"# Zoë\n{A}\n".encode("latin-1"), [ONE]),
    "lone CR": (f"# Bob\r{A}\r{B}\r".encode(), [ONE, TWO]),
    "CRLF and BOM": (f"{A}\r\n{B}\r\n".encode("utf-8-sig"), [ONE, TWO]),
    "joined with BOMs": (f"{A}\n".encode("utf-8-sig") + f"{B}\n".encode("utf-8-sig"), [ONE, TWO]),
    "UTF-16": (f"{A}\r\n{B}\r\n".encode("utf-16"), [ONE, TWO]),
    "UTF-16, big-endian": (f"\ufeff{A}\n".encode("utf-16-be"), [ONE]),
    "from a web page": (f"\u00a0{A}\u00a0\n".encode(), [ONE]),
    "bare": (f"{BARE} # sensor\n".encode(), [ONE]),
}
REFUSED = {
    "": "holds no key",
    f"# {A}\n": "holds no key",
    "hunter2\n": "line 1",
    f"{A}\n{B[:-1]}\n": "line 2",
    f"{A[:20]}f{A[21:]}\n": "line 1.*mistyped",
    f"{A} # \0\n": "line 1.*zero byte",
    f"{BARE}\n{B}\n": "must be alone",
    f"{BARE}  file.txt\n": "line 1",
    f"{A} {B}\n": "line 1.*hiding a key",
    f"{A} # bob{B}\n": "line 1.*hiding a key",
    f"{A}\n# bob{B}\n": "line 2.*hiding a key",
    f"{A}\n# bob\ufeff{B}\n": "line 2.*hiding a key",
    "ssh-ed25519 AAAAC3Nz bob\n": "an SSH public key.*aglar keygen",
    "AGE-SECRET-KEY-1QQQ\n": "an age identity",
    "-----BEGIN PRIVATE KEY-----\n": "a PEM key",
    "\n" * (1 << 20) + A: "1 MiB",
    f"{A} # {'x' * 4096}\n": "line 1.*4096",
    "\n".join(aglar.Key(n.to_bytes(32)).to_text() for n in range(1025)): "limit is 1024",
}


@pytest.mark.parametrize("name", TAKEN)
def test_taken(command, tmp_path, name):
    content, keys = TAKEN[name]
    (tmp_path / "k").write_bytes(content)
    assert aglar.load_keys(tmp_path / "k") == keys
    slot_count = command("encrypt", "-k", "k")[43]
    assert slot_count == len(keys)


@pytest.mark.parametrize("text", REFUSED, ids=range(len(REFUSED)))
def test_refused(command, tmp_path, text):
    (tmp_path / "k").write_text(text)
    with pytest.raises(ValueError, match=REFUSED[text]) as refusal:
        aglar.load_keys(tmp_path / "k")
    assert BARE[:16] not in str(refusal.value)
    assert command("encrypt", "-k", "k", check=False) is None


def test_an_endless_file_is_refused():
    with pytest.raises(ValueError, match="1 MiB"):
        aglar.load_keys("/dev/zero")
    with pytest.raises(ValueError, match="longer than the limit"):
        aglar.load_passphrase("/dev/zero")


def test_protected_key_file(samples):
    protected = samples / "protected-key.aglar"
    passphrase = (samples / "passphrase.txt").read_text().splitlines()[0]
    assert aglar.load_keys(protected, passphrase) == aglar.load_keys(samples / "key.txt")
    with pytest.raises(ValueError, match="needs its passphrase"):
        aglar.load_keys(protected)
    with pytest.raises(aglar.InvalidFile, match="wrong passphrase"):
        aglar.load_keys(protected, passphrase="wrong")


PASSPHRASE_FILES = [
    "mëllon ".encode(),
    "mëllon \n".encode(),
    "mëllon \r\nsecond line\r\n".encode("utf-8-sig"),
    "mëllon \r\n".encode("utf-16"),
    "\ufeffmëllon \n".encode("utf-16-be"),
]


@pytest.mark.parametrize("content", PASSPHRASE_FILES)
def test_a_passphrase_file_opens_what_the_command_made_from_it(command, tmp_path, content):
    (tmp_path / "p").write_bytes(content)
    passphrase = aglar.load_passphrase(tmp_path / "p")
    assert passphrase == "mëllon ".encode()
    sealed = command("encrypt", "--passphrase-file", "p", "--work", "1", input=b"text")
    assert aglar.open(io.BytesIO(sealed), passphrase=passphrase).read() == b"text"
    with pytest.raises(aglar.InvalidFile, match="ends in a newline"):
        aglar.open(io.BytesIO(sealed), passphrase=passphrase + b"\n")


@pytest.mark.parametrize("content", ["", "\nwords\n", f"# the team\n{A}\n"])
def test_refused_passphrase_files(command, tmp_path, content):
    (tmp_path / "p").write_text(content)
    with pytest.raises(ValueError, match="empty|comment"):
        aglar.load_passphrase(tmp_path / "p")
    assert command("encrypt", "--passphrase-file", "p", "--work", "1", check=False) is None


def test_a_passphrase_comes_from_a_pipe_that_stays_open():
    ends = os.pipe()
    os.set_blocking(ends[0], False)  # a read too many fails instead of hanging
    with open(ends[0], "rb", 0) as incoming, open(ends[1], "wb", 0) as outgoing:
        outgoing.write(b"words\n")
        assert aglar.load_passphrase(incoming) == b"words"


@pytest.mark.parametrize(
    "call",
    [
        lambda: aglar.load_keys(A),
        lambda: aglar.load_keys(Path(A.upper())),
        lambda: aglar.load_keys(f"# mine\n{A}\n{B}\n" * 40),
        lambda: aglar.load_keys(aglar.Key(ONE, "identity").to_text()[:-3].encode()),
        lambda: aglar.load_keys(BARE),
        lambda: aglar.load_passphrase(f"words {BARE[20:32]}"),
        lambda: aglar.open(A, key=ONE),
        lambda: aglar.open("f", A),
        lambda: aglar.open("f", key=A),
        lambda: aglar.open("f", passphrase=A + "\ud800"),
        lambda: aglar.Key.from_text(A + "\ud800"),
        lambda: aglar.Key.from_text(A[:-1]),
        lambda: aglar.Key(ONE, A),
        lambda: aglar.new(A),
    ],
)
def test_no_exception_repeats_a_secret_in_the_wrong_place(call):
    with pytest.raises((OSError, ValueError, TypeError)) as refusal:
        call()
    error = refusal.value
    told = [*traceback.format_exception(error), repr(error), repr(vars(error))]
    assert BARE[20:32] not in "".join(told).lower()
    assert error.__context__ is None


def test_an_ordinary_path_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="my.key"):
        aglar.load_keys(tmp_path / "my.key")
    with pytest.raises(FileNotFoundError, match="not shown"):
        aglar.load_keys(A)


@pytest.mark.parametrize("kind", ["key", "identity", "recipient"])
def test_key(kind):
    key = aglar.Key(ONE, kind)
    assert key.to_text() == format_oracle.key_text(kind, bytes(ONE))
    assert aglar.load_keys(io.BytesIO(key.to_text().encode())) == [key]
    assert (key.kind, str(key)) == (kind, f"<aglar.Key of kind '{kind}'>")
    assert (key.public_bytes() if kind == "recipient" else bytes(key)) == bytes(range(32))
    assert (key == ONE) == (kind == "key")
    assert key != aglar.Key(TWO, kind)
