"""aglar hash -k: lists of MACs."""

import os
import random

import format_oracle
import pytest
from crypt_support import KEY
from hash_support import LEAF, digest, digests_in, write

SECRET = format_oracle.parse_credential(KEY)[1]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("key", f"{KEY}\n".encode())
    write("a", b"x")


def mac(data, size=32, xof="xoesch256"):
    return format_oracle.mac(SECRET, data, size, xof).hex().encode()


def check(aglar, text, *options, status=0):
    return aglar("hash", "-k", "key", "-c", *options, input=text, status=status)


def test_files_in_lanes_and_a_pipe(aglar, backend):
    rng = random.Random(1)
    contents = [rng.randbytes(size) for size in [*range(0, 140, 7), LEAF + 1]]
    names = [write(f"f{i}", data) for i, data in enumerate(contents)]
    result = aglar("hash", "--backend", backend, "-k", "key", *names, "-", input=b"piped")
    assert digests_in(result.stdout) == [mac(data) for data in [*contents, b"piped"]]


@pytest.mark.parametrize("xof", ["xoesch256", "xoesch384", "gimli-hash", "ascon-xof128"])
@pytest.mark.parametrize("size", [8, 32, 64])
def test_hashes_and_lengths(aglar, xof, size):
    length = [] if size == 32 else ["-l", size]
    line = aglar("hash", "-k", "key", "--tag", "-a", xof, *length, "a").stdout
    assert line == f"{xof.upper()}-MAC (a) = ".encode() + mac(b"x", size, xof) + b"\n"
    assert check(aglar, line, *length).stdout == b"a: OK\n"


@pytest.mark.parametrize(
    "options", ["-l 7", "-l 65", "-a esch256", "-a esch256-tree", "-a ascon-hash256", "-a none"]
)
def test_what_makes_no_mac_is_a_usage_error(aglar, options):
    assert aglar("hash", "-k", "key", *options.split(), "a", status=2).stdout == b""


def test_a_changed_file_or_another_key_fails(aglar):
    line = mac(b"x") + b"  a\n"
    check(aglar, line)
    write("a", b"y")
    assert check(aglar, line, status=1).stdout == b"a: FAILED\n"
    write("a", b"x")
    aglar("keygen", "-f", "-o", "key")
    assert b"-k" in check(aglar, line, status=1).stderr


@pytest.mark.parametrize(
    "forged",
    [
        lambda: b"ESCH256 (b) = " + digest(b"y"),
        lambda: b"XOESCH256 (b) = " + digest(b"y", "xoesch256"),
        lambda: digest(b"y", "xoesch256") + b"  b",
        lambda: mac(b"y", 8) + b"  b",
        lambda: b"garbled",
    ],
)
def test_no_line_passes_without_the_key(aglar, forged):
    write("b", b"y")
    result = check(aglar, mac(b"x") + b"  a\n" + forged(), status=1)
    assert b"b: OK" not in result.stdout


def test_macs_without_their_key_say_so(aglar):
    for lines in mac(b"x") + b"  a", digest(b"x") + b"  a\nXOESCH256-MAC (a) = " + mac(b"x"):
        assert b"with -k" in aglar("hash", "-c", input=lines, status=1).stderr


def test_the_key_and_the_data_cannot_share_a_stream(aglar):
    result = aglar("hash", "-k", "-", input=KEY.encode(), status=None)
    assert (result.returncode != 0, result.stdout) == (True, b"")
    assert digests_in(aglar("hash", "-k", "-", "a", input=KEY.encode()).stdout) == [mac(b"x")]


@pytest.mark.openssl
def test_a_protected_key_file(aglar):
    write("words", b"open sesame\n")
    aglar("encrypt", "--passphrase-file", "words", "--work", 1, "-o", "locked", "key")
    os.remove("key")
    result = aglar("hash", "-k", "locked", "--key-passphrase-file", "words", "a")
    assert digests_in(result.stdout) == [mac(b"x")]
    aglar("hash", "--key-passphrase-file", "words", "a", status=2)
