"""Passphrases, from files and from the terminal."""

import os
import signal

import format_oracle
import pytest
from crypt_support import (
    PASSPHRASE,
    PATIENCE,
    PLAIN,
    SAMPLES,
    read,
    refusal,
    snapshot,
    wait_until,
    write,
)

pytest_plugins = ["crypt_support"]
pytestmark = [pytest.mark.usefixtures("keyed_folder"), pytest.mark.openssl]
LOCKED = SAMPLES / "valid/passphrase.aglar"
TYPED = PASSPHRASE.encode() + b"\n"
ASK_NEW = ["encrypt", "-p", "--work", 2]


@pytest.mark.parametrize(
    "saved",
    [
        PASSPHRASE.encode(),
        f"{PASSPHRASE}\r\nsecond line\r\n".encode(),
        f"{PASSPHRASE}\n".encode("utf-8-sig"),
        f"{PASSPHRASE}\r\n".encode("utf-16"),
        f"\ufeff{PASSPHRASE}".encode("utf-16-be"),
    ],
)
def test_files_as_people_save_them(aglar, saved):
    assert aglar("decrypt", "--passphrase-file", write("saved", saved), LOCKED).stdout == PLAIN


@pytest.mark.parametrize(
    "words", [" # spaces\tstay ", "nul\0inside", "e\u0301 🔑", "long" * 25_000], ids=len
)
def test_every_byte_of_the_line_counts(aglar, words):
    write("saved", f"{words}\n")
    sealed = aglar("encrypt", "--passphrase-file", "saved", "--work", 1, "plain").stdout
    assert format_oracle.decrypt(sealed, [f"pass:{words}"]) == PLAIN
    write("saved", words[:-1])
    assert "wrong passphrase" in refusal(aglar, "decrypt", "--passphrase-file=saved", input=sealed)


def test_a_descriptor_that_stays_open(aglar):
    reader, writer = os.pipe()
    with open(reader), open(writer, "wb", buffering=0) as pipe:
        pipe.write(TYPED)
        option = f"--passphrase-file=/dev/fd/{reader}"
        assert aglar("decrypt", option, input=read(LOCKED), pass_fds=[reader]).stdout == PLAIN


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"", "empty"),
        (b"\r\nsecond\n", "empty"),
        (b"x" * (2**20 + 1), "limit"),
        (b"\xff\xfea", "UTF-16"),
    ],
    ids=["nothing", "blank", "too long", "half a unit"],
)
def test_bad_files(aglar, saved, cause):
    assert cause in refusal(aglar, "encrypt", "--passphrase-file", write("saved", saved), "plain")


@pytest.mark.parametrize("words", [["--passphrase-file", "hunter2"], ["--passphrase=hunter2"]])
def test_a_passphrase_in_the_arguments_is_not_shown(aglar, words):
    result = aglar("encrypt", *words, "plain", status=None)
    assert result.returncode != 0
    assert b"hunter2" not in result.stderr


@pytest.mark.native
def test_the_default_work_factor(aglar):
    assert aglar("encrypt", "--passphrase-file", "passphrase", "plain").stdout[47] == 18


def test_too_much_work_is_refused_before_any_prompt(aglar):
    assert "work factor is 23" in refusal(aglar, "decrypt", SAMPLES / "invalid/work-large.aglar")


def test_no_terminal(aglar):
    assert "--passphrase-file" in refusal(aglar, *ASK_NEW, input=TYPED * 2)
    assert "--passphrase-file" in refusal(aglar, "decrypt", LOCKED)


def test_a_key_that_fits_spares_the_prompt(aglar):
    words = ["-k", "key", "--passphrase-file", "passphrase", "--work", 1]
    sealed = aglar("encrypt", *words, "plain").stdout
    assert aglar("decrypt", "-k", "key", "-p", input=sealed).stdout == PLAIN


def test_asks_twice_without_echo_while_data_arrives(aglar, tty):
    with tty.start(aglar.argv(*ASK_NEW)) as process:
        process.stdin.write(PLAIN)
        tty.answer(b"New passphrase: ", TYPED)
        tty.answer(b"Confirm passphrase: ", TYPED)
        sealed, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, errors) == (0, b"")
    assert format_oracle.decrypt(sealed, [f"pass:{PASSPHRASE}"]) == PLAIN
    assert tty.shown() == b"New passphrase: \r\nConfirm passphrase: \r\n"
    assert tty.echoes


@pytest.mark.parametrize("options", [[], ["-k", "key", "-p"]])
def test_asks_once_to_decrypt(aglar, tty, options):
    with tty.start(aglar.argv("decrypt", *options)) as process:
        process.stdin.write(read(LOCKED))
        tty.answer(b"Passphrase: ", TYPED)
        assert process.communicate(timeout=PATIENCE) == (PLAIN, b"")
    assert tty.shown() == b"Passphrase: \r\n"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (b"one\ntwo\n", b"do not match"),
        (b"\n", b"empty"),
        (b"\x04", b"empty"),
        (b"x" * 1001 + b"\n", b"limited to 1000"),
    ],
    ids=["mismatch", "empty", "Ctrl-D", "too long"],
)
def test_bad_answers(aglar, tty, typed, cause):
    before = snapshot()
    with tty.start(aglar.argv(*ASK_NEW, "-o", "out", "plain")) as process:
        tty.answer(b"New passphrase: ", typed)
        assert cause in process.communicate(timeout=PATIENCE)[1]
    assert (process.returncode, snapshot(), tty.echoes) == (1, before, True)


@pytest.mark.parametrize("how", ["Ctrl-C", "SIGTERM"])
def test_an_interrupt_restores_the_terminal(aglar, tty, how):
    before = snapshot()
    with tty.start(aglar.argv(*ASK_NEW, "-o", "out", "plain")) as process:
        tty.answer(b"New passphrase: ", b"half")
        assert not tty.echoes
        if how == "Ctrl-C":
            os.write(tty.keyboard, b"\x03")
        else:
            process.terminate()
        assert -process.wait(PATIENCE) == (signal.SIGINT if how == "Ctrl-C" else signal.SIGTERM)
    assert (snapshot(), tty.echoes) == (before, True)


@pytest.mark.native
def test_ctrl_z_gives_echo_back_until_fg(aglar, tty):
    script = f"set -m; {aglar.shell('decrypt', '-o', 'out', LOCKED)}; echo paused; read _; fg"
    on_terminal = dict.fromkeys(("stdin", "stdout", "stderr"), tty.device)
    with tty.start(["sh", "-c", script], **on_terminal) as shell:
        tty.answer(b"Passphrase: ", b"\x1a")
        tty.expect(b"paused")
        assert tty.echoes
        os.write(tty.keyboard, b"\n")
        wait_until(lambda: not tty.echoes)
        os.write(tty.keyboard, TYPED)
        assert shell.wait(PATIENCE) == 0
    assert read("out") == PLAIN


def test_rekey_asks_for_the_old_and_then_the_new(aglar, tty):
    with tty.start(
        aglar.argv("rekey", "--new-passphrase", "--work", 1, write("f", read(LOCKED)))
    ) as process:
        tty.answer(b"Passphrase: ", TYPED)
        tty.answer(b"New passphrase: ", b"fresh\n")
        tty.answer(b"Confirm passphrase: ", b"fresh\n")
        assert process.wait(PATIENCE) == 0
    assert format_oracle.decrypt(read("f"), ["pass:fresh"]) == PLAIN
