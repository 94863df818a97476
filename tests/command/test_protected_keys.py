"""Key files that are themselves encrypted with a passphrase."""

import shutil

import format_oracle
import pytest
from crypt_support import (
    KEY,
    PASSPHRASE,
    PATIENCE,
    PLAIN,
    SAMPLES,
    flipped,
    mode_of,
    read,
    refusal,
    write,
)

pytest_plugins = ["crypt_support"]
pytestmark = [pytest.mark.usefixtures("keyed_folder"), pytest.mark.openssl]
UNLOCK = ["--key-passphrase-file", "passphrase"]
TYPED = f"{PASSPHRASE}\n".encode()


@pytest.fixture(autouse=True)
def protected(keyed_folder):
    shutil.copyfile(SAMPLES / "protected-key.aglar", "locked")


def protect(data, words=PASSPHRASE):
    return format_oracle.encrypt(data, [f"pass:{words}"], work=1)


def unprotect(name, words=PASSPHRASE):
    return format_oracle.decrypt(read(name), [f"pass:{words}"])


@pytest.mark.parametrize("form", ["the frozen sample", "armor"])
def test_it_works_wherever_a_key_file_does(aglar, form):
    if form == "armor":
        aglar(
            "encrypt", "--passphrase-file=passphrase", "--work=1", "--armor", "-fo", "locked", "key"
        )
    given = ["-k", "locked", *UNLOCK]
    assert aglar("decrypt", *given, "sealed").stdout == PLAIN
    assert aglar("decrypt", "-k", "-", *UNLOCK, "sealed", input=read("locked")).stdout == PLAIN
    assert format_oracle.decrypt(aglar("encrypt", *given, "plain").stdout, [KEY]) == PLAIN
    assert aglar("verify", *given, "sealed").stdout == b"sealed: OK\n"
    assert aglar("keygen", "--from", "locked", *UNLOCK).stdout == read("key")
    both = ["-k", "locked", "--new-key", "locked", "--key-passphrase-file", "-"]
    aglar("rekey", *both, "sealed", input=TYPED)
    assert format_oracle.decrypt(read("sealed"), [KEY]) == PLAIN


@pytest.mark.parametrize("option", [["--passphrase-file", "passphrase"], ["-p", *UNLOCK]])
def test_keygen_protects_an_identity(aglar, option):
    recipient = aglar("keygen", "--pair", *option, "--work", 2, "-o", "new").stdout
    assert mode_of("new") == 0o600
    assert aglar("keygen", "--recipient-of", "-", input=unprotect("new")).stdout == recipient
    assert aglar("keygen", "--recipient-of", "new", *UNLOCK).stdout == recipient
    sealed = aglar("encrypt", "-r", recipient.decode(), "plain").stdout
    assert aglar("decrypt", "-k", "new", *UNLOCK, input=sealed).stdout == PLAIN


def test_keygen_asks_for_the_old_and_twice_for_the_new(aglar, tty):
    with tty.start(
        aglar.argv("keygen", "--from", "locked", "-p", "--work", 1, "-o", "new")
    ) as process:
        tty.answer(b"Passphrase for locked: ", TYPED)
        tty.answer(b"New passphrase: ", b"fresh\n")
        tty.answer(b"Confirm passphrase: ", b"fresh\n")
        assert process.wait(PATIENCE) == 0
    assert unprotect("new", "fresh") == read("key")


def test_it_asks_once_for_each_passphrase(aglar, tty):
    write("twin", protect(read("key")))
    write("other", protect(read("key"), "another"))
    words = ["-k", "locked", "-k", "twin", "--new-key", "locked", "--new-key", "other"]
    with tty.start(aglar.argv("rekey", *words, "sealed", write("copy", read("sealed")))) as process:
        tty.answer(b"Passphrase for locked: ", TYPED)
        tty.answer(b"Passphrase for other: ", b"another\n")
        assert process.wait(PATIENCE) == 0
    assert tty.shown().count(b"Passphrase") == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (protect(KEY.encode(), "another"), "wrong passphrase for this key file"),
        (flipped(protect(KEY.encode()), -1), "this key file is damaged"),
        (protect(KEY.encode())[:-17], "damaged or truncated"),
        (protect(KEY.encode())[:50], "truncated"),
        (protect(b"Dear diary"), "not an Aglar key"),
        (protect(b""), "holds no key"),
        (format_oracle.encrypt(KEY.encode(), [KEY]), "no passphrase opens"),
    ],
    ids=range(7),
)
def test_bad_ones(aglar, data, cause):
    assert cause in refusal(aglar, "encrypt", "-k", write("bad", data), *UNLOCK, "plain")


def test_its_passphrase_has_an_option_of_its_own(aglar):
    words = ["decrypt", "-k", "locked", "sealed"]
    assert "use --key-passphrase-file" in refusal(aglar, *words)
    assert "hunter2" not in refusal(aglar, *words, "--key-passphrase-file", "hunter2")
    assert "same file" in refusal(aglar, *words, *UNLOCK, "-fo", "passphrase")
    assert "both" in refusal(
        aglar, "encrypt", "-k", "locked", "--key-passphrase-file=-", input=TYPED
    )
