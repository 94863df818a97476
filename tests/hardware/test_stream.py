"""The streaming core: the official records with stalls and resets, forgeries and timing."""

import random
from typing import NamedTuple

import oracle
import pytest
from simulators import RTL, Core, icarus, netlist, official, run, verilator

ENCRYPT, DECRYPT, HASH = range(3)
LAST = 1 << 35
DEFAULT = Core("aglar_gimli_stream")
PARALLEL_STATE = "-DSTATE=core.permutation.parallel.core.state"
SERIAL_STATE = "-DSTATE={" + ",".join(
    f"core.permutation.serial.core.{name}" for name in ("x0", "x1", "x2", "x3", "y", "z")
) + "}"  # fmt: skip


class Job(NamedTuple):
    op: int
    words: list[int]
    expected: list[int]
    authentic: bool = False
    stalls: tuple[int, int] = (0, 0)
    reset_at: int = 0


def segment(data, filler=b"\0\0\0\0", empty_last=False):
    """Words as the bench has them. A full last word may be followed by an empty one instead."""
    pieces = [data[at : at + 4] for at in range(0, len(data) + (empty_last or not data), 4)]
    words = [len(p) << 32 | int.from_bytes((p + filler)[:4], "little") for p in pieces]
    return [*words[:-1], words[-1] | LAST]


def with_noise(rng, data, empty_last=False):
    """A segment with noise in all that the core must ignore."""
    *words, last = segment(data, rng.randbytes(4), empty_last)
    if last >> 32 & 7 == 4:
        last |= rng.getrandbits(2) << 32
    return [word ^ rng.getrandbits(3) << 32 for word in words] + [last]


def fixed(rng, data):
    return [word | rng.getrandbits(4) << 32 for word in oracle.to_words(data)]


def cipher_jobs(rng, record, flip=None):
    """Encryption and decryption of a record; `flip` is a bit to change in the tag to decrypt."""
    plain, sealed, tag = record["PT"], record["CT"][:-16], record["CT"][-16:]
    empty_last = rng.random() < 0.3
    head = fixed(rng, record["Nonce"] + record["Key"]) + with_noise(rng, record["AD"], empty_last)
    given = tag if flip is None else (int.from_bytes(tag, "big") ^ 1 << flip).to_bytes(16, "big")
    encrypt = Job(
        ENCRYPT,
        head + with_noise(rng, plain, empty_last),
        segment(sealed, empty_last=empty_last) + segment(tag),
    )
    decrypt = Job(
        DECRYPT,
        head + with_noise(rng, sealed, empty_last) + fixed(rng, given),
        segment(plain, empty_last=empty_last),
        authentic=flip is None,
    )
    return [encrypt, decrypt]


def hash_job(rng, message, digest, op=HASH):
    return Job(op, with_noise(rng, message, rng.random() < 0.3), segment(digest))


def random_record(rng, ad_len, text_len):
    key, nonce, ad, plain = map(rng.randbytes, (32, 16, ad_len, text_len))
    sealed = oracle.gimli_cipher(key, nonce, ad, plain)
    return {"Key": key, "Nonce": nonce, "AD": ad, "PT": plain, "CT": sealed}


def disturbed(rng, jobs, resets):
    """The jobs in another order, with stalls, and that share of them first cut by a reset."""
    result = []
    for job in rng.sample(jobs, len(jobs)):
        job = job._replace(stalls=(rng.choice((0, 4, 12)), rng.choice((0, 4, 12))))
        if rng.random() < resets:
            result.append(job._replace(reset_at=rng.randrange(1, 250)))
        result.append(job)
    return result


def play(bench, folder, jobs):
    """Checks the outputs, and returns the cycles of each job that ran to its end."""
    with (folder / "jobs").open("w") as file:
        for job in jobs:
            numbers = (job.op, *job.stalls, job.reset_at, len(job.words), *job.words)
            print(*(f"{number:x}" for number in numbers), file=file)
    lines = run(*bench, f"+jobs={folder}/jobs", "+seed=20170627").splitlines()
    cycles = []
    for job, line in zip(jobs, (line for line in lines if "$finish" not in line), strict=True):
        expected = [f"{word:09x}" for word in job.expected]
        *words, end = line.split()
        if end == "reset":
            assert job.reset_at and words == expected[: len(words)], job
        else:
            assert words == [*expected, "done", str(int(job.authentic))], job
            cycles.append(int(end))
    return cycles


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    options = ["--main", "--timing", f"-DCORE={DEFAULT}", PARALLEL_STATE]
    return [verilator(tmp_path_factory.mktemp("stream"), "stream_bench", *options)]


def test_official_records(bench, tmp_path):
    rng = random.Random(1)
    jobs = [job for record in official("gimli-cipher") for job in cipher_jobs(rng, record)]
    jobs += [hash_job(rng, record["Msg"], record["MD"]) for record in official("gimli-hash")]
    assert len(jobs) == 2 * 1089 + 1025
    assert len(play(bench, tmp_path, disturbed(rng, jobs, resets=0.2))) >= len(jobs)


def test_every_wrong_tag_bit_is_refused_in_the_same_time(bench, tmp_path):
    rng = random.Random(2)
    flips = [None, *range(128), None]
    jobs = [cipher_jobs(rng, random_record(rng, 5, 21), flip)[DECRYPT] for flip in flips]
    assert len(set(play(bench, tmp_path, jobs))) == 1


def test_a_reset_in_any_cycle_leaves_nothing(bench, tmp_path):
    rng = random.Random(3)
    empty = hash_job(rng, b"", oracle.gimli_hash(False, b"", 32))
    for job in [*cipher_jobs(rng, random_record(rng, 16, 6)), empty]:
        (cycles,) = play(bench, tmp_path, [job])
        jobs = [each for at in range(cycles) for each in (job._replace(reset_at=at + 1), empty)]
        assert len(play(bench, tmp_path, jobs)) == cycles


def test_cycles_are_as_documented(bench, tmp_path):
    rng = random.Random(4)
    block = 13 + 24
    jobs = cipher_jobs(rng, random_record(rng, 17, 100))
    jobs.append(hash_job(rng, bytes(64), oracle.gimli_hash(False, bytes(64), 32)))
    assert play(bench, tmp_path, jobs) == [(1 + 2 + 7) * block + 13] * 2 + [(5 + 1) * block + 13]


def sample_jobs(lengths):
    rng = random.Random(5)
    jobs = [hash_job(rng, b"a", oracle.gimli_hash(False, b"a", 32), op=3)]
    for ad_len, text_len in lengths:
        jobs += cipher_jobs(rng, random_record(rng, ad_len, text_len), 7 if ad_len else None)
    return disturbed(rng, jobs, resets=0.3)


@pytest.mark.parametrize(
    ("parameter", "value", "state"),
    [("SERIAL", 1, SERIAL_STATE), ("ROUNDS_PER_CYCLE", 6, PARALLEL_STATE)],
    ids=["serial", "6"],
)
def test_other_cores(tmp_path, parameter, value, state):
    core = DEFAULT._replace(parameter=parameter, value=value)
    bench = icarus(tmp_path, "stream_bench", f"-DCORE={core}", state, *RTL)
    play(bench, tmp_path, sample_jobs([(0, 0), (3, 16), (0, 17), (16, 30)]))


def test_netlist(tmp_path):
    bench = icarus(tmp_path, "stream_bench", *netlist(tmp_path, DEFAULT, "ice40"))
    play(bench, tmp_path, sample_jobs([(0, 6), (3, 0)]))
