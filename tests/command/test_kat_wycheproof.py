"""Wycheproof's JSON, on files that the Python model answers."""

import json
import random

import oracle
import pytest
from kat_support import flip, jansson_fixture, report_fixture, verify_fixture  # noqa: F401

pytestmark = pytest.mark.usefixtures("needs_jansson")


def vectors(name="ascon-aead128"):
    """Eight valid cases, and then one invalid in each way."""
    aead, draw, tests = oracle.AEADS[name], random.Random(name).randbytes, []
    for size in range(8):
        inputs = draw(aead.key_size), draw(aead.nonce_size), draw(7 * size), draw(9 * size)
        sealed = aead.encrypt(*inputs)
        values = map(bytes.hex, (*inputs, sealed[: 9 * size], sealed[9 * size :]))
        fields = zip(("key", "iv", "aad", "msg", "ct", "tag"), values, strict=True)
        tests.append({"comment": "", "flags": [], **dict(fields), "result": "valid"})
    good = tests[3] | {"result": "invalid"}
    tests += [good | {field: flip(good[field], -1)} for field in ("key", "iv", "aad", "ct", "tag")]
    tests += [good | {"iv": ""}, good | {"key": "00"}, good | {"tag": good["tag"][:16]}]
    group = {"type": "AeadTest", "keySize": 8 * aead.key_size, "ivSize": 8 * aead.nonce_size}
    group |= {"tagSize": 8 * aead.tag_size}
    group["tests"] = [{"tcId": number} | test for number, test in enumerate(tests, 1)]
    head = {"algorithm": name.upper(), "schema": "aead_test_schema_v1.json", "header": []}
    return head | {"notes": {}, "numberOfTests": len(tests), "testGroups": [group]}


def cases(document):
    return document["testGroups"][0]["tests"]


@pytest.mark.parametrize("name", ["ascon-aead128", "schwaemm192-192"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_valid_cases_open_and_invalid_ones_do_not(aglar, report, name, encoding):
    document = vectors(name) | {"header": ["\U0001f511" * 999]}
    [file] = report(input=json.dumps(document, ensure_ascii=False).encode(encoding))
    assert (file["algorithm"], file["records"], file["backends"]) == (name, 16, aglar.backends)


@pytest.mark.parametrize(
    ("number", "change", "message"),
    [
        (3, {"result": "invalid"}, "the file calls it a forgery, but decryption accepts it"),
        (13, {"result": "valid"}, "Tag differs at byte 15"),
        (14, {"result": "valid"}, "Nonce has 0 bytes"),
        (16, {"result": "valid"}, "Tag has 8 bytes, where ascon-aead128 needs 16"),
        (2, {"result": "acceptable", "msg": "00" * 9}, "CT differs at byte 0"),
        (2, {"result": "maybe"}, "result must be valid, invalid or acceptable"),
        (2, {"iv": 7}, "iv is not a string of hex"),
    ],
    ids=range(7),
)
def test_a_wrong_case_is_named(verify, number, change, message):
    document = vectors()
    cases(document)[number - 1].update(change)
    assert f"tcId {number}: {message}" in verify(json.dumps(document), status=1)


def test_an_acceptable_case_may_open_or_not(verify):
    document = vectors()
    for test in cases(document):
        test["result"] = "acceptable"
    assert "OK: ascon-aead128, 16 cases" in verify(json.dumps(document))


def test_a_short_tag_is_refused_even_if_the_ciphertext_ends_in_the_rest(verify):
    document = vectors()
    test = cases(document)[3]
    test |= {"ct": test["ct"] + test["tag"][:16], "tag": test["tag"][16:], "result": "invalid"}
    assert "OK: ascon-aead128, 16 cases" in verify(json.dumps(document))


def test_forgeries_alone_are_said_to_test_nothing(report):
    document = vectors()
    del cases(document)[:8]
    [file] = report(input=json.dumps(document).encode())
    assert file["untested"].startswith("every record is a forgery")


def test_a_group_may_truncate_its_tags(verify):
    document = vectors()
    document["testGroups"][0] |= {
        "tagSize": 64,
        "tests": [cases(document)[-1] | {"result": "valid"}],
    }
    assert "OK" in verify(json.dumps(document))


def test_a_file_for_something_else_is_called_so(aglar, verify, tmp_path):
    mac = {"algorithm": "HMACSHA256", "testGroups": [{"type": "MacTest", "tests": []}]}
    for change, message in [
        ({"algorithm": "ASCON128A"}, "ASCON128A of the competition's Ascon v1.2"),
        ({"algorithm": "AES-GCM"}, "Wycheproof file is for AES-GCM"),
        ({"algorithm": "\x1b[2J"}, "which is no cipher"),
        (mac, "for a MAC or PRF"),
    ]:
        output = verify(json.dumps(vectors() | change), status=1)
        assert message in output and "\x1b" not in output

    path = tmp_path / "vectors.json"
    path.write_text(json.dumps(vectors()))
    assert "for ascon-aead128, not gimli" in verify(
        path.read_text(), "-a", "gimli-cipher", status=1
    )
    assert "its own answers" in verify(path.read_text(), "--response", path, status=1)
    assert b"its own answers" in aglar("kat", "answer", path, status=1).stderr
