"""aglar.load_keys takes the files that the command takes, and finds the same keys in them."""

import io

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
    f"{A} {B}\n": "line 1.*hides a key",
    f"{A} # bob{B}\n": "line 1.*hides a key",
    f"{A}\n# bob{B}\n": "line 2.*hides a key",
    f"{A}\n# bob\ufeff{B}\n": "line 2.*hides a key",
    "ssh-ed25519 AAAAC3Nz bob\n": "an SSH key.*aglar keygen",
    "AGE-SECRET-KEY-1QQQ\n": "an age key",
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


def test_protected_key_file(samples):
    protected = samples / "protected-key.aglar"
    passphrase = (samples / "passphrase.txt").read_text().splitlines()[0]
    assert aglar.load_keys(protected, passphrase=passphrase) == aglar.load_keys(samples / "key.txt")
    with pytest.raises(ValueError, match="give its passphrase"):
        aglar.load_keys(protected)
    with pytest.raises(aglar.InvalidFile, match="wrong key or passphrase"):
        aglar.load_keys(protected, passphrase="wrong")


@pytest.mark.parametrize("kind", ["key", "identity", "recipient"])
def test_key(kind):
    key = aglar.Key(ONE, kind)
    assert key.to_text() == format_oracle.key_text(kind, bytes(ONE))
    assert aglar.load_keys(io.BytesIO(key.to_text().encode())) == [key]
    assert (key.kind, str(key)) == (kind, f"<aglar.Key of kind '{kind}'>")
    assert (key.public_bytes() if kind == "recipient" else bytes(key)) == bytes(range(32))
    assert (key == ONE) == (kind == "key")
    assert key != aglar.Key(TWO, kind)
