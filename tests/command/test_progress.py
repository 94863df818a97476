"""The progress bar, on work that is kept going through a pipe for as long as a test needs."""

import contextlib
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time

import pytest

pytestmark = pytest.mark.native

BLOCK = 1 << 16


@pytest.fixture
def key(aglar, tmp_path):
    aglar("keygen", "-o", tmp_path / "key")
    return tmp_path / "key"


@contextlib.contextmanager
def terminal(columns=80):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    yield ours, theirs
    os.close(ours)
    os.close(theirs)


def waiting_text(screen, seconds=0.0):
    text = b""
    while select.select([screen], [], [], seconds)[0]:
        text += os.read(screen, BLOCK)
        seconds = 0
    return text.decode()


def trickle_until_drawn(screen, step):
    deadline = time.monotonic() + 60
    shown = ""
    while "/s" not in shown:
        assert time.monotonic() < deadline
        step()
        shown += waiting_text(screen, 0.02)
    return shown


def what_stays(shown):
    """The rows of a terminal, once each carriage return has had its effect."""
    rows = []
    for row in shown.split("\n"):
        cells = ""
        for stroke in row.split("\r"):
            cells = stroke + cells[len(stroke) :]
        rows.append(cells.rstrip())
    return rows


@pytest.mark.parametrize("columns", [80, 45])
def test_a_file_shows_its_share_rate_and_time_left(aglar, key, tmp_path, columns):
    with open(tmp_path / "hole", "wb") as hole:
        hole.truncate(1 << 30)
    argv = aglar.argv("encrypt", "-k", key, hole.name)
    with (
        terminal(columns) as (screen, stderr),
        subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=stderr) as child,
    ):
        shown = trickle_until_drawn(screen, lambda: child.stdout.read(8 * BLOCK))
        child.kill()
    assert re.search(r"\d%  [\d.]+ [KM]iB  [\d.]+ [KM]iB/s  \d:\d\d:\d\d left", shown)
    assert ("...]" in shown) == (columns == 80)
    assert max(map(len, shown.split("\r"))) < columns


def test_the_bar_makes_way_for_a_message_and_leaves_nothing(aglar, key):
    sealed = aglar("encrypt", "-k", key, input=bytes(400 * BLOCK)).stdout
    blocks = (sealed[at : at + BLOCK] for at in range(0, len(sealed) - BLOCK, BLOCK))
    argv = aglar.argv("decrypt", "-k", key)
    with terminal() as (screen, stderr):
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": stderr}
        with subprocess.Popen(argv, **streams) as child:
            shown = trickle_until_drawn(screen, lambda: child.stdin.write(next(blocks)))
        shown += waiting_text(screen, 5)
    assert child.returncode == 1
    assert "left" not in shown
    message, last_row = what_stays(shown)
    assert message.startswith("aglar: ")
    assert last_row == ""


def test_finished_work_leaves_nothing(aglar):
    with terminal() as (screen, stderr):
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": stderr}
        with subprocess.Popen(aglar.argv("hash"), **streams) as child:
            shown = trickle_until_drawn(screen, lambda: child.stdin.write(bytes(BLOCK)))
        shown += waiting_text(screen, 5)
    assert child.returncode == 0
    assert what_stays(shown) == [""]


def test_no_bar_without_a_terminal(aglar):
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    child = subprocess.Popen(aglar.argv("hash"), **streams)
    for _ in range(8):
        child.stdin.write(bytes(4 * BLOCK))
        time.sleep(0.1)
    assert child.communicate(timeout=60)[1] == b""
    assert child.returncode == 0


@pytest.mark.parametrize("command", ["hash", "encrypt"])
def test_no_bar_with_no_progress(aglar, key, command):
    argv = aglar.argv(command, "--no-progress", *(["-k", key] if command == "encrypt" else []))
    with terminal() as (screen, stderr):
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": stderr}
        with subprocess.Popen(argv, **streams) as child:
            for _ in range(8):
                child.stdin.write(bytes(16 * BLOCK))
                time.sleep(0.1)
        assert (child.returncode, waiting_text(screen, 0.1)) == (0, "")
