"""Faults injected under the command by inject.c. .ci/steps/30-faults builds both and runs this.

A sweep strikes the first call of a kind, then the second, and so on, until a run makes fewer.
A fault that the command can ride out must leave the right result. Any other must give a message
and a non-zero exit, spare the old file, and leave no other behind.
"""

import contextlib
import errno
import fcntl
import itertools
import os
import random
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

AGLAR = os.path.abspath(os.environ["AGLAR"])
INJECTOR = os.path.abspath(os.environ["AGLAR_INJECTOR"])
SAMPLES = Path(__file__).resolve().parents[2] / "vectors/files"
KEY = ["-k", SAMPLES / "key.txt"]
DATA = random.Random(1).randbytes(1_200_000)  # three batches

# File systems without unnamed files (NFS, macOS), without hard links (a sandbox), or both (FAT).
FILE_SYSTEMS = {
    "unnamed": "",
    "named": f"tmpfile error {errno.EOPNOTSUPP} 1 1",
    "links denied": f"link error {errno.EACCES} 1 1",
    "linkless": f"tmpfile error {errno.EOPNOTSUPP} 1 1 link error {errno.EPERM} 1 1",
}
JOBS = {
    "encrypt": ["encrypt", "-j3", *KEY, "-o", "new", "plain"],
    "decrypt": ["decrypt", "-j3", *KEY, "-f", "-o", "old", "sealed"],
    "rekey": ["rekey", "-j3", *KEY, "--new-key", KEY[1], "sealed"],
    "keygen": ["keygen", "-o", "new"],
}


def plainly(*words, **options):
    return subprocess.run([AGLAR, *words], capture_output=True, check=True, **options).stdout


@pytest.fixture(scope="session")
def originals():
    return {"plain": DATA, "sealed": plainly("encrypt", *KEY, input=DATA), "old": b"precious"}


@dataclass
class Outcome:
    struck: list
    status: int
    stdout: bytes
    stderr: str
    changed: dict  # each file that is new, different or (None) gone


@pytest.fixture
def inject(tmp_path, monkeypatch, originals):
    log, folder = tmp_path / "log", tmp_path / "work"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for name, data in originals.items():
        Path(name).write_bytes(data)

    def run(rules, words, data=b""):
        log.write_text("")
        env = os.environ | {"LD_PRELOAD": INJECTOR, "FAULTS": rules, "FAULT_LOG": str(log)}
        done = subprocess.run(
            [AGLAR, *words], env=env, input=data, capture_output=True, timeout=120
        )
        now = {path.name: path.read_bytes() for path in folder.iterdir()}
        changed = {
            name: now.get(name) for name in now | originals if now.get(name) != originals.get(name)
        }
        for name in changed:
            Path(name).unlink(missing_ok=True)
            if name in originals:
                Path(name).write_bytes(originals[name])
        return Outcome(
            log.read_text().split(), done.returncode, done.stdout, done.stderr.decode(), changed
        )

    return run


def sweep(inject, fault, words, always="", data=b""):
    call = fault.split()[0]
    for number in itertools.count(1):
        outcome = inject(f"{fault} {number} 0 {always}", words, data)
        if call not in outcome.struck:
            assert number > 1, f"{call} is never called, or not through the injector"
            assert outcome.status == 0, outcome.stderr
            return
        yield outcome


def assert_whole(job, outcome):
    """The output, and nothing else, is there and right."""
    [(name, data)] = outcome.changed.items()
    assert name == {"decrypt": "old", "rekey": "sealed"}.get(job, "new")
    if job == "keygen":
        plainly("encrypt", "-k", "-", SAMPLES / "plaintext", input=data)
    else:
        assert (data if job == "decrypt" else plainly("decrypt", *KEY, input=data)) == DATA


def assert_succeeded(job, outcome):
    assert (outcome.status, outcome.stderr) == (0, "")
    assert_whole(job, outcome)


def assert_failed(job, outcome, cause):
    assert outcome.status == 1
    assert cause in outcome.stderr
    if "was replaced, but" in outcome.stderr:  # the folder's sync, which comes after the rename
        assert_whole(job, outcome)
    else:
        assert not outcome.changed


each_job = pytest.mark.parametrize("job", JOBS)
each_file_system = pytest.mark.parametrize("always", FILE_SYSTEMS.values(), ids=FILE_SYSTEMS)
ROUGH_IO = {
    "short": "read short 997 1 1 write short 61 1 2",
    "tiny": "read short 1 1 2 write short 1 1 2",
    "EINTR": " ".join(
        f"{call} error {errno.EINTR} 1 2" for call in ("read", "write", "open", "fsync")
    ),
    "EAGAIN": f"read error {errno.EAGAIN} 1 2 write error {errno.EAGAIN} 1 2",
}
each_rough_io = pytest.mark.parametrize("rules", ROUGH_IO.values(), ids=ROUGH_IO)


@each_job
@each_rough_io
def test_short_and_interrupted_calls(inject, job, rules):
    outcome = inject(rules, JOBS[job])
    assert "write" in outcome.struck
    assert_succeeded(job, outcome)


@each_rough_io
def test_short_and_interrupted_calls_on_pipes(inject, rules):
    sealed = inject(rules, ["encrypt", "-j3", *KEY], DATA)
    opened = inject(rules, ["decrypt", "-j3", *KEY], sealed.stdout)
    assert {"read", "write"} <= set(sealed.struck) & set(opened.struck)
    assert (sealed.status, opened.status, opened.stdout) == (0, 0, DATA)


@each_job
@each_file_system
@pytest.mark.parametrize("call", ["write", "fsync"])
def test_a_full_disk(inject, job, always, call):
    outcomes = list(sweep(inject, f"{call} error {errno.ENOSPC}", JOBS[job], always))
    syncs = 3 if always == FILE_SYSTEMS["links denied"] else 2
    assert call == "write" or len(outcomes) == syncs, "the file, any copy and the folder are synced"
    for outcome in outcomes:
        assert_failed(job, outcome, "No space left")


@each_job
@each_file_system
def test_a_full_disk_that_shows_on_close(inject, job, always):
    assert_failed(job, inject(f"close error {errno.ENOSPC} 1 1 {always}", JOBS[job]), "No space")


@pytest.mark.parametrize("call", ["write", "close"])
def test_a_full_disk_behind_stdout(inject, call):
    for outcome in sweep(inject, f"{call} error {errno.ENOSPC}", ["decrypt", *KEY, "sealed"]):
        assert_failed("decrypt", outcome, "No space left")
        assert DATA.startswith(outcome.stdout)


@each_job
@each_file_system
def test_no_room_for_the_name(inject, job, always):
    rules = f"{always} link error {errno.ENOSPC} 1 1 rename error {errno.ENOSPC} 1 1"
    assert_failed(job, inject(rules, JOBS[job]), "No space left")


@pytest.mark.parametrize("job", ["decrypt", "rekey"])
def test_a_failed_rename_leaves_no_temporary_name(inject, job):
    assert_failed(job, inject(f"rename error {errno.EIO} 1 1", JOBS[job]), "Input/output error")


@pytest.mark.parametrize("call", ["open", "read"])
@pytest.mark.parametrize("job", ["encrypt", "decrypt", "rekey"])
def test_a_failing_disk(inject, job, call):
    for outcome in sweep(inject, f"{call} error {errno.EIO}", JOBS[job]):
        assert_failed(job, outcome, "Input/output error")


def test_a_read_error_does_not_pass_for_the_end(inject):
    for outcome in sweep(inject, f"read error {errno.EIO}", ["encrypt", *KEY, "plain"]):
        assert outcome.status == 1
        assert inject("", ["decrypt", *KEY], outcome.stdout).status == 1


@pytest.mark.parametrize("job", ["encrypt", "rekey", "keygen"])
def test_no_randomness(inject, job):
    for outcome in sweep(inject, f"random error {errno.ENOSYS}", JOBS[job]):
        assert_failed(job, outcome, "random")


@pytest.mark.parametrize("job", ["encrypt", "decrypt", "rekey"])
def test_no_thread_only_slows_it(inject, job):
    for outcome in sweep(inject, f"thread error {errno.EAGAIN}", JOBS[job]):
        assert_succeeded(job, outcome)


@each_job
def test_no_memory(inject, job):
    for outcome in sweep(inject, f"alloc error {errno.ENOMEM}", JOBS[job]):
        if outcome.status == 0:  # it did without a worker
            assert_succeeded(job, outcome)
        else:
            assert_failed(job, outcome, "memory")


@pytest.mark.parametrize(
    "reader",
    [
        ["-r", SAMPLES / "recipient.txt"],
        ["--passphrase-file", SAMPLES / "passphrase.txt", "--work=4"],
    ],
)
def test_openssl_without_memory(inject, reader):
    """Memory runs out as OpenSSL starts, and later. It allocates too often for a sweep."""
    later = "X25519 failed" if reader[0] == "-r" else "scrypt failed"
    for first, cause in ((12, "memory"), (400, later)):
        words = ["encrypt", *reader, "-o", "new", "plain"]
        assert_failed("encrypt", inject(f"alloc error {errno.ENOMEM} {first} 1", words), cause)


@each_job
@pytest.mark.parametrize("call", ["write", "fsync"])
@pytest.mark.parametrize(
    ("number", "system"),
    [(signal.SIGKILL, "unnamed"), (signal.SIGTERM, "unnamed"), (signal.SIGTERM, "named")],
)
def test_a_kill_in_mid_write(inject, job, call, number, system):
    outcomes = list(sweep(inject, f"{call} signal {number:d}", JOBS[job], FILE_SYSTEMS[system]))
    if call == "fsync":
        # The folder's: the file has its name, and a signal that can wait no longer counts.
        late = outcomes.pop()
        assert late.status == (0 if number == signal.SIGTERM else -number)
        assert_whole(job, late)
    for outcome in outcomes:
        assert (outcome.status, outcome.changed) == (-number, {})


@each_job
def test_where_links_are_denied(inject, job):
    outcome = inject(FILE_SYSTEMS["links denied"], JOBS[job])
    assert "link" in outcome.struck
    assert_succeeded(job, outcome)


HARMLESS = {signal.SIGCHLD, signal.SIGCONT, signal.SIGURG, signal.SIGWINCH, signal.SIGXFSZ}
UNHANDLED = {signal.SIGKILL, signal.SIGSTOP, signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU}


def test_no_signal_that_can_be_caught_leaves_a_file(inject):
    for number in sorted(signal.valid_signals() - UNHANDLED):
        outcome = inject(f"write signal {number:d} 1 0 {FILE_SYSTEMS['named']}", JOBS["keygen"])
        if number in HARMLESS or (
            signal.getsignal(number) == signal.SIG_IGN and number != signal.SIGPIPE
        ):
            assert_succeeded("keygen", outcome)
        else:
            assert (outcome.status, outcome.changed) == (-number, {})


def test_a_signal_ends_a_rekey_of_many_between_files(inject):
    outcome = inject(f"rename signal {signal.SIGTERM:d} 1 0", [*JOBS["rekey"], "sealed"])
    assert (outcome.status, outcome.stdout) == (-signal.SIGTERM, b"sealed: OK\n")
    assert_whole("rekey", outcome)


@contextlib.contextmanager
def stopped_before_its_rename(words):
    env = os.environ | {"LD_PRELOAD": INJECTOR, "FAULTS": f"rename signal {signal.SIGSTOP:d} 1 0"}
    with subprocess.Popen([AGLAR, *words], env=env) as process:
        try:
            assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
            yield
        finally:
            process.send_signal(signal.SIGCONT)
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("rival", "status", "plain"),
    [(JOBS["rekey"], 1, DATA), (["encrypt", *KEY, "-fo", "sealed", "old"], 0, b"precious")],
    ids=["rekey", "encrypt"],
)
def test_a_success_is_never_undone(inject, rival, status, plain):
    with stopped_before_its_rename(JOBS["rekey"]):
        second = subprocess.Popen([AGLAR, *rival])
        while second.poll() is None and len(list(Path().glob(".aglar-*"))) < 2:
            time.sleep(0.01)
        with pytest.raises(subprocess.TimeoutExpired):
            second.wait(0.3)
    assert second.wait() == status
    assert plainly("decrypt", *KEY, "sealed") == plain
    assert not list(Path().glob(".aglar-*"))


def test_a_lock_that_is_never_released_is_explained(inject):
    """A lock on the whole file is what flock becomes on NFS."""
    with open("sealed", "r+b") as file:
        fcntl.lockf(file, fcntl.LOCK_EX)
        outcome = inject("", JOBS["rekey"])
    assert_failed("rekey", outcome, "on NFS and the BSDs that may be the 'flock'")


def test_a_backup_from_a_program_is_whole_or_absent(inject):
    """The faults strike the program too."""
    words = [*JOBS["encrypt"][:-1], "--from-command", "--", "dd", "if=plain", "bs=300K"]
    for outcome in sweep(inject, f"read error {errno.EIO}", words):
        assert_failed("encrypt", outcome, "Input/output error")


def test_a_chmod_in_the_last_instant_is_kept(inject):
    os.chmod("sealed", 0o644)
    with stopped_before_its_rename(JOBS["rekey"]):
        os.chmod("sealed", 0o600)
    assert os.stat("sealed").st_mode & 0o777 == 0o600


@pytest.mark.parametrize("fault", [f"write error {errno.ENOSPC}", f"alloc error {errno.ENOMEM}"])
def test_armor_is_whole_or_absent(inject, fault):
    for outcome in sweep(inject, fault, [*JOBS["encrypt"], "--armor"]):
        if outcome.status == 0:
            assert_succeeded("encrypt", outcome)
        else:
            assert_failed("encrypt", outcome, "No space" if "write" in fault else "memory")


@each_job
def test_a_kill_that_cannot_be_handled_leaves_at_worst_a_temporary_file(inject, job):
    outcome = inject(f"fsync signal {signal.SIGKILL:d} 1 0 {FILE_SYSTEMS['named']}", JOBS[job])
    [name] = outcome.changed
    assert (outcome.status, name[:7]) == (-signal.SIGKILL, ".aglar-")


@pytest.mark.parametrize("system", ["named", "linkless"])
def test_no_fallback_replaces_a_file_that_appears_meanwhile(inject, system):
    env = os.environ | {"LD_PRELOAD": INJECTOR, "FAULTS": FILE_SYSTEMS[system]}
    with subprocess.Popen(
        [AGLAR, *JOBS["encrypt"][:-1]], env=env, stdin=subprocess.PIPE
    ) as process:
        process.stdin.write(DATA)  # more than a pipe holds, so the output is open
        assert len(os.listdir()) == 4, "the temporary file has a name"
        Path("new").write_text("theirs")
    assert (process.returncode, Path("new").read_text(), len(os.listdir())) == (1, "theirs", 4)


HASH_JOBS = {
    "one": ["hash", "plain"],
    "many": ["hash", "-j3", "plain", "sealed", "old", "plain"],
    "tree": ["hash", "-j3", "-a", "esch256-tree", "plain"],
    "check": ["hash", "-j3", "-c"],
}


@pytest.fixture(params=HASH_JOBS)
def hash_job(request, inject):
    """Its words, its input, and what it prints when all goes well."""
    words = HASH_JOBS[request.param]
    data = plainly(*HASH_JOBS["many"]) if request.param == "check" else b""
    return words, data, plainly(*words, input=data)


@each_rough_io
def test_hash_with_short_and_interrupted_calls(inject, hash_job, rules):
    words, data, expected = hash_job
    outcome = inject(rules, words, data)
    assert "read" in outcome.struck
    assert (outcome.status, outcome.stdout) == (0, expected)


@pytest.mark.parametrize("call", ["open", "read"])
def test_hash_on_a_failing_disk(inject, hash_job, call):
    words, data, expected = hash_job
    for outcome in sweep(inject, f"{call} error {errno.EIO}", words, data=data):
        # A tree's threads may read ahead past the end, and such a read counts for nothing.
        is_right = (outcome.status, outcome.stdout) == (0, expected)
        if is_right and call == "read" and any("esch256-tree" in word for word in words):
            continue
        assert outcome.status == 1
        assert "Input/output error" in outcome.stderr
        assert all(line in expected or b"FAILED" in line for line in outcome.stdout.splitlines())


def test_hash_without_threads(inject, hash_job):
    words, data, expected = hash_job
    outcome = inject(f"thread error {errno.EAGAIN} 1 1", words, data)
    assert "thread" in outcome.struck or "-j3" not in words
    assert (outcome.status, outcome.stdout) == (0, expected)


def test_hash_without_memory(inject, hash_job):
    words, data, expected = hash_job
    for outcome in sweep(inject, f"alloc error {errno.ENOMEM}", words, data=data):
        if outcome.status != 0:
            assert outcome.status == 1
            assert "memory" in outcome.stderr
        else:
            assert outcome.stdout == expected
