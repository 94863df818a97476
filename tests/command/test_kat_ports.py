"""Finding a port's bug: patterns, the usual mistakes, traces and bare permutations."""

import random

import oracle
import pytest
from kat_support import CIPHER, HASH, flip, parse, report_fixture, sample, verify_fixture, write  # noqa: F401

LENGTHS = 0, 4, 8, 15, 16, 24, 32, 40, 48


def port_file(name, mistake=None, is_wrong=lambda pt, ad: False, at=0):
    """What a port with a fault would write. The inputs are unrelated."""
    aead, draw, records = oracle.AEADS[name], random.Random(1).randbytes, []
    for pt, ad in ((draw(pt), draw(ad)) for pt in LENGTHS for ad in LENGTHS[::2]):
        key, nonce = draw(aead.key_size), draw(aead.nonce_size)
        sealed = (mistake or (lambda encrypt, *inputs: encrypt(*inputs)))(
            aead.encrypt, key, nonce, ad, pt
        ).hex()
        sealed = flip(sealed, at) if is_wrong(len(pt), len(ad)) else sealed
        records.append(
            {"Key": key.hex(), "Nonce": nonce.hex(), "PT": pt.hex(), "AD": ad.hex(), "CT": sealed}
        )
    return write(records)


@pytest.mark.parametrize(
    ("is_wrong", "at", "pattern"),
    [
        (lambda pt, ad: True, 0, "all records are wrong"),
        (
            lambda pt, ad: True,
            -1,
            "all records are wrong; only tags differ, and every ciphertext is right",
        ),
        (lambda pt, ad: ad > 0, 0, "only records with associated data are wrong"),
        (lambda pt, ad: pt == 0, 0, "only records with an empty message are wrong"),
        (
            lambda pt, ad: pt and pt % 16 == 0,
            0,
            "only records with a full last block of message are wrong",
        ),
        (
            lambda pt, ad: ad % 16,
            0,
            "only records with a partial last block of associated data are wrong",
        ),
        (
            lambda pt, ad: pt % 16 or ad % 16,
            0,
            "only records with a partial last block of message or associated data are wrong",
        ),
        (
            lambda pt, ad: pt > 16,
            0,
            "records are wrong from 24 bytes of message up, and right below that",
        ),
        (
            lambda pt, ad: ad == 16 and pt in (0, 15),
            0,
            "only some records with associated data are wrong",
        ),
    ],
    ids=range(9),
)
def test_the_pattern_of_failures_is_named(report, is_wrong, at, pattern):
    text = port_file("ascon-aead128", is_wrong=is_wrong, at=at)
    [file] = report("-a", "ascon-aead128", input=text.encode(), status=1)
    assert (file["pattern"], file["cause"]) == (pattern, None)


def swap(data, size=4):
    return b"".join(word[::-1] for word in oracle.blocks(data, size))


def tag_first(encrypt, *inputs):
    sealed = encrypt(*inputs)
    return sealed[-16:] + sealed[:-16]


MISTAKES = {
    "key and nonce are swapped": ("schwaemm128-128", lambda e, k, n, a, p: e(n, k, a, p)),
    "swapped in the first state": (
        "gimli-cipher",
        lambda e, k, n, a, p: e((k + n)[16:], k[:16], a, p),
    ),
    "message and associated data are swapped": (CIPHER, lambda e, k, n, a, p: e(k, n, p, a)),
    "the tag comes before": (CIPHER, tag_first),
    "the output's 32-bit words": (CIPHER, lambda e, *inputs: swap(e(*inputs))),
    "the key's and nonce's 32-bit": (CIPHER, lambda e, k, n, a, p: e(swap(k), swap(n), a, p)),
    "all 32-bit words": ("gimli-cipher", lambda e, *inputs: swap(e(*map(swap, inputs)))),
    "all 32-bit words are loaded and stored big-endian, but not the padding": (
        "ascon-aead128",
        lambda e, *inputs: swap(e(*map(swap, inputs))),
    ),
    "all 64-bit words": (
        "ascon-aead128",
        lambda e, *inputs: swap(e(*(swap(x, 8) for x in inputs)), 8),
    ),
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_usual_mistake_is_named_with_its_algorithm(verify, cause):
    name, mistake = MISTAKES[cause]
    *_, explanation, verdict = verify(port_file(name, mistake), status=1).splitlines()
    assert explanation.startswith("-: cause: ") and cause in explanation and name in verdict


def test_a_mistake_must_explain_every_record(verify):
    text = port_file(CIPHER, tag_first, is_wrong=lambda pt, ad: pt == 48)
    assert "cause" not in verify(text, status=1)


def test_another_variant_is_named(verify):
    output = verify(write(sample("xoesch256")), "-a", HASH, status=1)
    assert "cause: every record is right for xoesch256" in output


@pytest.mark.parametrize("options", [(), ("-a", "ascon-aead128")])
def test_the_competition_ascon_is_named(verify, options):
    first = {"Key": bytes(range(16)).hex(), "Nonce": bytes(range(16)).hex(), "PT": "", "AD": ""}
    output = verify(write([first | {"CT": "7A834E6F09210957067B10FD831F0078"}]), *options, status=1)
    assert "Ascon-128a of the competition's Ascon v1.2" in output
    assert "OK" in verify(write([first | {"CT": "4427D64B8E1E1451FC445960F0839BB0"}]), *options)


def permute(name, state, steps):
    if name == "gimli":
        return oracle.gimli(state)
    return (oracle.ascon if name == "ascon" else oracle.sparkle)(state, steps)


def expect_permutations(name, text):
    records = [record for record in parse(text) if "In" in record]
    assert records
    for record in records:
        assert bytes.fromhex(record["Out"]) == permute(
            name, bytes.fromhex(record["In"]), int(record["Steps"])
        )
    return records


@pytest.mark.parametrize("name", ["sparkle256", "sparkle384", "sparkle512", "gimli", "ascon"])
def test_bare_permutations_generate_and_verify(aglar, verify, name):
    text = aglar("kat", "generate", name).stdout.decode()
    records = expect_permutations(name, text)
    assert verify(text) == f"-: OK: {name}, {len(records)} records\n"
    records[1]["Out"] = flip(records[1]["Out"], 5)
    records[2]["Steps"] = "4294967297"
    output = verify(write(records), status=1)
    assert "Out differs at byte 5" in output and "Steps is beyond" in output


@pytest.mark.parametrize(
    ("name", "permutation", "steps"),
    [(CIPHER, "sparkle384", [11, 7, 7, 11]), ("ascon-aead128", "ascon", [12, 8, 8, 8, 12])],
)
def test_a_trace_shows_each_permutation_and_the_answer(aglar, verify, name, permutation, steps):
    records = sample(name)
    text = aglar("kat", "trace", "-n", 3, name, input=write(records).encode()).stdout.decode()
    assert [int(record["Steps"]) for record in expect_permutations(permutation, text)] == steps
    assert text.endswith(f"# CT = {records[2]['CT']}\n")
    assert f"OK: {permutation}" in verify(text)

    inputs = {field: records[2][field] for field in ("Key", "Nonce", "PT", "AD")}
    options = [f"--{field.lower()}={value}" for field, value in inputs.items()]
    assert aglar("kat", "trace", name, *options).stdout.decode() == text
    assert aglar("kat", "trace", name, input=write([inputs]).encode()).stdout.decode() == text


@pytest.mark.parametrize("name", [*oracle.AEADS, *oracle.HASHES])
def test_a_trace_ends_in_the_librarys_answer(aglar, name):
    for record in sample(name, 40)[::7]:
        field = "CT" if "CT" in record else "MD"
        text = aglar("kat", "trace", name, input=write([record]).encode()).stdout.decode()
        assert text.endswith(f"# {field} = {record[field]}\n")


def test_a_trace_shows_words_as_a_debugger_does(aglar):
    text = aglar("kat", "trace", "ascon", "--in", "00" * 40, "--steps", 8).stdout.decode()
    assert "#   1418f8af721aa830 a5425f1f8cb31388" in text
    text = aglar("kat", "trace", "ascon-cxof128", "--msg=616263", "--z=41676c6172", "-l", 4).stdout
    assert text.endswith(b"# MD = C9BC26D8\n")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ((CIPHER, "--key=00", "--nonce=00"), 1, "takes a Key of 16 bytes, a Nonce of 32"),
        ((CIPHER, "--msg=00"), 2, "takes no --msg"),
        ((CIPHER, "-l", 5), 2, "takes no --length"),
        ((CIPHER, "-"), 1, "line 1: this record is for another kind of algorithm"),
        ((HASH, "--msg=0g"), 2, "--msg is not hex"),
        ((HASH, "--msg=00", "--z=00"), 1, "takes Msg alone"),
        ((HASH, "--msg=00", "file"), 2, "not both"),
        ((HASH, "-n", 5), 1, "has only 4 records"),
    ],
)
def test_a_trace_refuses_unfit_inputs(aglar, arguments, status, message):
    result = aglar("kat", "trace", *arguments, input=write(sample(HASH)).encode(), status=status)
    assert message in result.stderr.decode() and not result.stdout
