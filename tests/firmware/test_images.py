"""Boots the Cortex-M images under QEMU."""

import random
import subprocess

import pytest
from self_test_files import check_official_answers, lay_out_answers

UPDATE = random.Random(1).randbytes(5000)
HEADER_SIZE, STRIDE = 127, 256 + 16


def test_known_answers_under_interrupts(build, tmp_path):
    lay_out_answers(tmp_path)
    run = build.boot("self-test.elf", tmp_path)
    backend = "thumb1" if build.core == "m0" else "thumb2"
    assert run.returncode == 0, run.stderr
    assert run.stderr.endswith(f"passed on {backend} and {backend}\n")
    check_official_answers(tmp_path)


def test_benchmark_runs_and_admits_that_qemu_has_no_counter(build, tmp_path):
    if build.core == "m0":
        assert not (build.folder / "firmware" / "cortex-m" / "benchmark.elf").exists()
        return
    run = build.boot("benchmark.elf", tmp_path)
    assert run.returncode == 1
    assert "gimli-hash-2017, 1024 bytes: " in run.stderr
    assert "no cycle counter" in run.stderr


@pytest.fixture
def sealed(top, tmp_path):
    key = random.Random(3).randbytes(32)
    (tmp_path / "device.key").write_bytes(key)
    (tmp_path / "host.key").write_text(key.hex())
    command = [top / "build" / "aglar", "encrypt", "-k", "host.key", "--chunk-size", "256"]
    return subprocess.check_output(command, cwd=tmp_path, input=UPDATE)


def test_example_opens_a_file_in_little_ram(build, sealed, tmp_path):
    (tmp_path / "update.aglar").write_bytes(sealed)
    run = build.boot("open-file.elf", tmp_path)
    assert run.returncode == 0, run.stderr
    assert (tmp_path / "update.bin").read_bytes() == UPDATE
    assert 256 < int(run.stderr.split()[-1]) < 1536


def test_example_refuses_damage(build, sealed, tmp_path):
    at = HEADER_SIZE + 3 * STRIDE
    flipped = sealed[:at] + bytes([sealed[at] ^ 1]) + sealed[at + 1 :]
    for damaged, status in (flipped, -1), (sealed[:at], -10):
        (tmp_path / "update.aglar").write_bytes(damaged)
        run = build.boot("open-file.elf", tmp_path)
        assert (run.returncode, run.stderr) == (1, f"refused, with status {status}\n")
        assert (tmp_path / "update.bin").read_bytes() == UPDATE[: 3 * 256]
