"""aglar.open, against the frozen samples and the command."""

import base64
import gc
import io
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import aglar
import pytest

KEY = aglar.Key(bytes(range(32)))
HEADER, CHUNK, STRIDE = 127, 256, 272
DATA = random.Random(0).randbytes((2 << 20) + 70_000)


def sealed(data, **options):
    file = io.BytesIO()
    with aglar.open(file, "wb", **{"key": KEY, "chunk_size": CHUNK} | options) as writer:
        assert writer.write(data) == len(data)
    return file.getvalue()


def opened(data, **options):
    return aglar.open(io.BytesIO(data), "rb", **{"key": KEY} | options)


class Trickle(io.RawIOBase):
    """A pipe that moves a few bytes at a time."""

    def __init__(self, data=b""):
        self.inner = io.BytesIO(data)

    def read(self, size):
        return self.inner.read(min(size, 7))

    def write(self, data):
        return self.inner.write(data[:7])


def test_frozen_samples(samples):
    keys = aglar.load_keys(samples / "key.txt") + aglar.load_keys(samples / "identity.txt")
    passphrase = (samples / "passphrase.txt").read_text().splitlines()[0]
    valid, invalid = (list((samples / name).iterdir()) for name in ("valid", "invalid"))
    assert valid and invalid
    for path in valid:
        context = "model 7" if path.stem == "context" else ""
        with aglar.open(path, key=keys, passphrase=passphrase, context=context) as file:
            assert file.read() == (samples / "plaintext").read_bytes(), path
    for path in invalid:
        with pytest.raises(aglar.InvalidFile), aglar.open(path, key=keys) as file:
            file.read()


@pytest.mark.parametrize("algorithm", aglar.AEADS)
@pytest.mark.parametrize("size", [0, 65536, 1 << 20, len(DATA)])
def test_both_ways_with_the_command(command, tmp_path, algorithm, size):
    command("keygen", "-o", "my.key")
    key = aglar.load_keys(tmp_path / "my.key")[0]
    with aglar.open(tmp_path / "a", "wb", key=key, algorithm=algorithm, context="é") as file:
        file.write(DATA[:size])
    assert (
        command("decrypt", "-k", "my.key", "--context", "é", input=(tmp_path / "a").read_bytes())
        == DATA[:size]
    )
    command("encrypt", "-k", "my.key", "-a", algorithm, "-o", "b", input=DATA[:size])
    with aglar.open(str(tmp_path / "b"), "rb", key=bytes(key)) as file:
        assert file.read() == DATA[:size]


def test_passphrases_and_recipients_with_the_command(command, samples, tmp_path):
    (tmp_path / "words").write_text("mëllon\n")
    [identity] = aglar.load_keys(samples / "identity.txt")
    [recipient] = aglar.load_keys(samples / "recipient.txt")
    ours = sealed(b"text", key=[KEY, recipient], passphrase="mëllon", work=4)
    assert command("decrypt", "--passphrase-file", "words", input=ours) == b"text"
    assert command("decrypt", "-k", samples / "identity.txt", input=ours) == b"text"
    options = "--passphrase-file", "words", "--work", "4", "-r", recipient.to_text()
    theirs = command("encrypt", *options, input=b"text")
    assert opened(theirs, key=None, passphrase="mëllon".encode()).read() == b"text"
    assert opened(theirs, key=[KEY, identity]).read() == b"text"
    with pytest.raises(aglar.InvalidFile, match="wrong key or passphrase"):
        opened(theirs, passphrase="mellon")


def test_only_recipients_need_cryptography(monkeypatch, samples):
    monkeypatch.setitem(sys.modules, "cryptography", None)
    file = sealed(b"text", passphrase="a", work=1)
    assert opened(file, key=None, passphrase="a").read() == b"text"
    with pytest.raises(ImportError, match="recipients and identities need .*'cryptography'"):
        sealed(b"", key=aglar.load_keys(samples / "recipient.txt"))


def test_work_beyond_hashlib_gives_the_same_secret(monkeypatch):
    file = sealed(b"text", passphrase="a", work=4)
    monkeypatch.setattr("aglar._slots.MAX_HASHLIB_WORK", 3)
    monkeypatch.delattr("hashlib.scrypt")
    assert opened(file, key=None, passphrase="a").read() == b"text"


@pytest.mark.parametrize("chunk_size", [CHUNK, 65536, 2 << 20])
def test_writes_reads_and_seeks_of_any_size(chunk_size):
    rng, file, model = random.Random(chunk_size), io.BytesIO(b"before"), io.BytesIO(DATA)
    sizes = [0, 1, 255, 256, 257, 9000, 70_000, 1 << 20, (1 << 20) + 1]
    file.seek(6)
    with aglar.open(file, "wb", key=KEY, chunk_size=chunk_size) as writer:
        while model.tell() < len(DATA):
            writer.write(model.read(rng.choice(sizes)))
            assert writer.tell() == model.tell()
            if rng.random() < 0.3:
                writer.flush()
    file.seek(6)
    model.seek(0)
    with aglar.open(file, key=KEY) as reader:
        for _ in range(150):
            size = rng.choice(sizes)
            assert reader.read(size) == model.read(size)
            target = rng.choice([rng.randrange(len(DATA) + 99_000), model.tell(), 0, 1 << 20])
            whence = rng.randrange(3)
            offset = target - (0, model.tell(), len(DATA))[whence]
            assert reader.seek(offset, whence) == model.seek(offset, whence)
    assert not file.closed


def test_pipes():
    pipe = Trickle()
    with aglar.open(pipe, "wb", key=KEY, chunk_size=CHUNK) as writer:
        writer.write(memoryview(DATA)[:4000:2])
    reader = aglar.open(Trickle(pipe.inner.getvalue()), key=KEY)
    assert not reader.seekable()
    assert reader.read() == DATA[:4000:2]


def test_objects_with_only_read_or_write():
    pieces = []
    with aglar.open(SimpleNamespace(write=pieces.append), "wb", key=KEY) as writer:
        writer.write(DATA)
    source = SimpleNamespace(read=io.BytesIO(b"".join(pieces)).read)
    assert aglar.open(source, key=KEY).read() == DATA


def verified_prefix(reader, size):
    pieces = []
    with pytest.raises(aglar.InvalidTag, match="damaged or cut"):
        while piece := reader.read1(size):
            pieces.append(piece)
    with pytest.raises(aglar.InvalidTag):
        reader.read(1)
    return b"".join(pieces)


@pytest.mark.parametrize("source", [io.BytesIO, Trickle])
@pytest.mark.parametrize("size", [100, 2 << 20])
def test_only_verified_bytes_come_out(source, size):
    whole = sealed(DATA[:1000])
    for end in range(HEADER, len(whole), 17):
        prefix = verified_prefix(aglar.open(source(whole[:end]), key=KEY), size)
        assert prefix == DATA[: (end - HEADER) // STRIDE * CHUNK]
    damaged = bytearray(whole)
    damaged[HEADER + 2 * STRIDE] ^= 1
    assert verified_prefix(aglar.open(source(damaged), key=KEY), size) == DATA[: 2 * CHUNK]


def test_seeking_steps_over_damage_and_never_hides_a_cut():
    whole = sealed(DATA[:1000])
    reader = opened(whole[:HEADER] + b"x" * 10 + whole[HEADER + 10 :])
    with pytest.raises(aglar.InvalidFile):
        reader.read(1)
    reader.seek(CHUNK)
    assert reader.read() == DATA[CHUNK:1000]
    cut = whole[: HEADER + 2 * STRIDE]
    for position in (0, io.SEEK_END), (2 * CHUNK,), (10**15,):
        with pytest.raises(aglar.InvalidFile), opened(cut) as reader:
            reader.seek(*position)
            reader.read(1)


@pytest.mark.parametrize("mode", ["wb", "wt"])
@pytest.mark.parametrize("size", [0, CHUNK, 3 << 20])
def test_an_exception_leaves_the_file_unfinished(tmp_path, mode, size):
    with pytest.raises(KeyError), aglar.open(tmp_path / "f", mode, key=KEY) as file:
        file.write(b"a" * size if mode == "wb" else "a" * size)
        raise KeyError
    assert file.closed
    with pytest.raises(ValueError, match="closed file"):
        file.write(b"a" if mode == "wb" else "a")
    file.close()
    with pytest.raises(aglar.InvalidFile), aglar.open(tmp_path / "f", key=KEY) as file:
        file.read()


@pytest.mark.parametrize("mode", ["wb", "wt"])
def test_a_dropped_writer_warns_and_does_not_finish(mode):
    file = io.BytesIO()
    with pytest.warns(RuntimeWarning, match="unfinished"):
        aglar.open(file, mode, key=KEY)
        gc.collect()
    with pytest.raises(aglar.InvalidFile):
        opened(file.getvalue()).read()


def test_a_failed_write_cannot_be_retried_or_finished():
    class FullOnce(io.BytesIO):
        def write(self, data):
            if self.tell() == HEADER and not hasattr(self, "failed"):
                self.failed = True
                raise OSError("disk full")
            return super().write(data)

    file = FullOnce()
    writer = aglar.open(file, "wb", key=KEY)
    with pytest.raises(OSError, match="disk full"):
        writer.write(DATA)
    for retry in lambda: writer.write(b"other data"), writer.close:
        with pytest.raises(OSError, match="earlier write failed"):
            retry()
    assert writer.closed
    assert len(file.getvalue()) == HEADER


def test_text_modes(tmp_path):
    with aglar.open(tmp_path / "f", "xt", key=KEY) as file:
        print("één\ntwee", file=file)
    with aglar.open(tmp_path / "f", "rt", key=KEY) as file:
        assert list(file) == ["één\n", "twee\n"]
    with pytest.raises(FileExistsError):
        aglar.open(tmp_path / "f", "xb", key=KEY)


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"mode": "ab"}, ValueError, "mode"),
        ({"key": None}, ValueError, "give a key"),
        ({"key": bytes(16)}, ValueError, "32 bytes"),
        ({"key": "my.key"}, TypeError, "bytes-like"),
        ({"key": 32}, TypeError, "bytes-like"),
        ({"key": [KEY] * 256}, ValueError, "255 slots"),
        ({"key": aglar.Key(KEY, "identity")}, ValueError, "encrypt to its recipient"),
        ({"key": aglar.Key(bytes(32), "recipient")}, ValueError, "unusable recipient"),
        ({"key": aglar.Key(b"\xff" * 32, "recipient")}, ValueError, "unusable recipient"),
        ({"key": aglar.Key(KEY, "recipient"), "mode": "rb"}, ValueError, "cannot decrypt"),
        ({"passphrase": ""}, ValueError, "empty"),
        ({"passphrase": 1234}, TypeError, "bytes-like"),
        ({"passphrase": "a", "work": 23}, ValueError, "1 to 22"),
        ({"algorithm": "esch256"}, ValueError, "unknown AEAD"),
        ({"chunk_size": 1000}, ValueError, "power of two"),
        ({"encoding": "utf-8"}, ValueError, "text mode"),
        ({"mode": "wt", "encoding": "none"}, LookupError, "none"),
        ({"file": io.StringIO()}, TypeError, "binary file"),
        ({"file": 3}, TypeError, "binary file"),
        ({"mode": "rb"}, aglar.InvalidFile, "not an Aglar file"),
    ],
)
def test_mistakes_leave_an_existing_file_alone(tmp_path, options, kind, message):
    (tmp_path / "f").write_text("precious")
    with pytest.raises(kind, match=message):
        aglar.open(**{"file": tmp_path / "f", "mode": "wb", "key": KEY} | options)
    assert (tmp_path / "f").read_text() == "precious"


def test_armor(command, tmp_path):
    (tmp_path / "k").write_text(KEY.to_text())
    text = command("encrypt", "-k", "k", "--armor", input=DATA[:200_000]).decode()
    untidy = "\r\n  " + text.replace("\n", "\r\n  ")
    for form in text.encode(), untidy.encode("utf-8-sig"), untidy.encode("utf-16"):
        assert opened(form).read() == DATA[:200_000]
    for broken in text[:-35], text[:-5], text + "more", "Hi\n" + text, text.replace("A", "*", 9):
        with pytest.raises(aglar.InvalidFile):
            opened(broken.encode()).read()


def test_armor_is_checked_to_its_end_wherever_the_chunks_end():
    for size in range(CHUNK - 3, CHUNK + 3):
        digits = base64.encodebytes(sealed(DATA[:size]))
        with pytest.raises(aglar.InvalidFile, match="no END line"):
            opened(b"-----BEGIN AGLAR ENCRYPTED FILE-----\n" + digits).read()


def test_threads_share_a_writer_and_a_reader():
    file, records = io.BytesIO(), [bytes([number]) * 50_001 for number in range(200)]
    with ThreadPoolExecutor(4) as pool:
        with aglar.open(file, "wb", key=KEY) as writer:
            list(pool.map(writer.write, records))
        assert sorted(pool.map(opened(file.getvalue()).read, [50_001] * 200)) == records


def test_memory_is_constant(tmp_path):
    """64 MiB pass through a process that may map only 16 MiB more than it had."""
    program = """
import aglar, os, resource
large = bytes(64 << 20)
limit = int(open("/proc/self/statm").read().split()[0]) * os.sysconf("SC_PAGE_SIZE") + (16 << 20)
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
with aglar.open("f", "wb", key=bytes(32)) as file:
    file.write(large)
with aglar.open("f", key=bytes(32)) as file:
    print(sum(map(len, iter(lambda: file.read(65536), b""))))
"""
    assert int(subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)) == 64 << 20
