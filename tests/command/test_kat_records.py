"""What a text record may say: short tags, forgeries, masking, bits; and what a file leaves out."""

import oracle
import pytest
from kat_support import CIPHER, flip, parse, report_fixture, sample, verify_fixture, write  # noqa: F401

ASCON = "ascon-aead128"


def truncated(record, size):
    return record | {"CT": record["CT"][:-32], "Tag": record["CT"][-32:][: 2 * size]}


@pytest.mark.parametrize("options", [(), ("-a", ASCON)])
def test_ascon_may_truncate_a_tag(verify, options):
    records = [truncated(r, size) for r, size in zip(sample(ASCON, 13), range(4, 17), strict=True)]
    assert f"OK: {ASCON}, 13 records" in verify(write(records), *options)
    assert f"OK: {ASCON}, 1 record" in verify(write([truncated(sample(ASCON)[0], 8)]), *options)
    records[4]["Tag"] = flip(records[4]["Tag"], 7)
    assert "Tag differs at byte 7" in verify(write(records), *options, status=1)


def test_no_other_short_tag_passes(verify):
    record = sample(ASCON)[2]
    for name, short, message in [
        (ASCON, truncated(record, 3), "Tag has 3 bytes"),
        (ASCON, record | {"CT": record["CT"][:-16]}, "CT has"),
        (CIPHER, truncated(sample(CIPHER)[2], 8), "Tag has 8 bytes"),
    ]:
        assert message in verify(write([short]), "-a", name, status=1)
    cut = write(truncated(record, 16) for record in sample(ASCON)).rstrip()[:-2]
    assert "the last Tag is shorter" in verify(cut, status=1)


MARKS = "TestPassed = False", "testpassed=false", "Result = Fail", "result = invalid", "FAIL"


@pytest.mark.parametrize("name", [ASCON, CIPHER])
@pytest.mark.parametrize("mark", MARKS)
def test_a_forgery_must_be_refused(verify, name, mark):
    good = sample(name)
    forged = good[2] | {"CT": flip(good[2]["CT"], -1)}
    bare = truncated({field: value for field, value in forged.items() if field != "PT"}, 16)

    def marked(record):
        return write([record]).rstrip() + f"\n{mark}\n\n"

    text = marked(forged) + write([good[0] | {"TestPassed": "True"}]) + marked(bare)
    assert f"OK: {name}, 3 records" in verify(text)
    output = verify(text + marked(good[2]), status=1)
    assert "calls it a forgery, but decryption accepts it" in output and "1 of 4" in output
    assert "1 of 4" in verify(text + write([forged | {"TestPassed": "True"}]), status=1)


def test_a_verdict_may_come_first(verify):
    good = sample(CIPHER)
    forged = {"TestPassed": "False"} | good[1] | {"CT": flip(good[1]["CT"], 0)}
    assert "OK" in verify(write([good[0], forged, good[2]]))


def test_forgeries_alone_show_no_algorithm(verify):
    text = write(r | {"CT": flip(r["CT"], 0), "TestPassed": "False"} for r in sample(CIPHER))
    assert "cause: every record is a forgery" in verify(text, status=1)
    assert "OK" in verify(text, "-a", CIPHER)


def test_a_boards_own_verdict_is_noise(verify):
    text = "Result = Pass\n" + write(sample(CIPHER)) + "Result = Fail\nFAIL\n"
    assert "skipped 1 line before the first record and 2 after" in verify(text)


@pytest.mark.parametrize("is_joined", [False, True])
def test_nonce_masking(verify, is_joined):
    def masked(record, nonce):
        second = {"Key": record["Key"] + "5A" * 16} if is_joined else {"SecondKey": "5A" * 16}
        return record | second | {"Nonce": nonce}

    records = sample(ASCON)
    others = [oracle.xor_bytes(bytes.fromhex(r["Nonce"]), b"\x5a" * 16).hex() for r in records]
    assert f"OK: {ASCON}" in verify(write(map(masked, records, others)))
    unmasked = write(masked(record, record["Nonce"]) for record in records)
    assert "cause: nonce masking is left out" in verify(unmasked, status=1)


@pytest.mark.parametrize("name", ["ascon-hash256", "xoesch256"])
def test_in_and_out_may_be_a_message_and_its_digest(verify, name):
    def renamed(messages):
        digest = oracle.HASHES[name].digest
        return write({"In": m.hex(), "Out": digest(m, 32).hex()} for m in messages)

    as_long_as_a_state = bytes(32)
    assert f"OK: {name}, 2" in verify(renamed([as_long_as_a_state, b""]), "-a", name)
    assert f"OK: {name}, 2" in verify(renamed([b"abc", as_long_as_a_state]))


def test_in_and_out_as_long_as_a_state_are_a_permutation(verify):
    text = write([{"In": "00" * 48, "Out": oracle.gimli(bytes(48)).hex()}])
    assert verify(text) == "-: OK: gimli, 1 record\n"


def test_only_ascon_takes_a_partial_byte(verify):
    digest = oracle.ascon_sponge(oracle.ASCON_HASH_IV, [oracle.Bits(5, 3)], 256).hex()
    text = f"Len = 3\nMsg = 05\nMD = {digest}\n"
    assert "OK: ascon-hash256" in verify(text)
    assert "Len is beyond what esch256 takes" in verify(text, "-a", "esch256", status=1)


def lengths_up_to(aglar, name, **most):
    records = parse(aglar("kat", "generate", name).stdout.decode())
    fitting = [r for r in records if all(len(r[field]) <= 2 * most[field] for field in most)]
    return write(fitting[-3:]).encode()


@pytest.mark.parametrize(
    ("name", "most", "untested"),
    [
        (CIPHER, {}, "slim steps, which come before a second block of message or associated data;"),
        ("schwaemm128-128", {}, None),
        (
            "schwaemm128-128",
            {"AD": 16},
            "slim steps, which come before a second block of associated",
        ),
        (ASCON, {"PT": 15}, "reach a second block of message;"),
        (ASCON, {"PT": 16}, None),
        ("esch256", {"Msg": 16}, "reach a second block of message;"),
        ("esch256", {"Msg": 17}, None),
        ("ascon-cxof128", {"Z": 7}, "reach a second block of customization string;"),
    ],
    ids=range(8),
)
def test_a_file_that_passes_is_told_what_it_leaves_untested(aglar, report, name, most, untested):
    [file] = report(input=lengths_up_to(aglar, name, **most))
    if untested is None:
        assert file["untested"] is None
    else:
        assert untested in file["untested"] and f"kat generate --long {name}" in file["untested"]


def test_short_outputs_leave_squeezing_untested(verify):
    records = [record | {"MD": record["MD"][:32]} for record in sample("xoesch256", 12)]
    assert "untested: the records are too short to reach a second block of output;" in verify(
        write(records)
    )
