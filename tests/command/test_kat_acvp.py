"""ACVP's JSON, on files that the Python model answers."""

import copy
import json
import random

import oracle
import pytest
from kat_support import OFFICIAL, flip, report_fixture, verify_fixture  # noqa: F401

MODES = "AEAD128", "Hash256", "XOF128", "CXOF128"


@pytest.fixture(autouse=True)
def needs_jansson(aglar):
    if aglar.facts["Jansson"] != "yes":
        assert b"lacks Jansson" in aglar("kat", "verify", input=b"{}", status=1).stderr
        pytest.skip("the command was built without Jansson")


def hexed(fields):
    return {k: v.hex().upper() if isinstance(v, bytes) else v for k, v in fields.items()}


def cipher_case(draw, size, direction, masks):
    key, nonce, mask, ad, pt = map(draw, (16, 16, 16, size * 3 % 20, size * 5))
    used_nonce = oracle.xor_bytes(nonce, mask) if masks else nonce
    sealed = oracle.ascon_aead128(key, used_nonce, ad, pt)
    ct, tag = sealed[: len(pt)], sealed[len(pt) :][: 4 + size]
    inputs = {
        "key": key,
        "nonce": nonce,
        "ad": ad,
        "adLen": 8 * len(ad),
        "payloadLen": 8 * len(pt),
        "tagLen": 8 * len(tag),
    }
    inputs |= {"secondKey": mask} if masks else {}
    if direction == "encrypt":
        return inputs | {"pt": pt}, {"ct": ct, "tag": tag}
    if size % 2:
        return inputs | {"ct": ct, "tag": flip(tag.hex(), -1)}, {"testPassed": False}
    return inputs | {"ct": ct, "tag": tag}, {"testPassed": True, "pt": pt}


def hash_case(draw, size, mode):
    message, custom, length = (
        draw(size * 3),
        draw(size * 21),
        32 if mode == "Hash256" else 1 + size * 7,
    )
    inputs = {"msg": message, "len": 8 * len(message)} | (
        {"outLen": 8 * length} if "XOF" in mode else {}
    )
    if mode == "CXOF128":
        return inputs | {"cs": custom, "csLen": 8 * len(custom)}, {
            "md": oracle.ascon_cxof128(message, custom, length)
        }
    return inputs, {"md": oracle.HASHES[f"ascon-{mode.lower()}"].digest(message, length)}


def vector_set(mode):
    """The prompt, its response, and the projection that holds both."""
    draw = random.Random(mode).randbytes
    head = {
        "vsId": 7,
        "algorithm": "Ascon",
        "mode": mode,
        "revision": "SP800-232",
        "isSample": True,
    }
    prompt, response, both = files = [head | {"testGroups": []} for _ in range(3)]
    groups = [
        {"direction": d, "supportsNonceMasking": m}
        for d in ("encrypt", "decrypt")
        for m in (True, False)
    ]
    for number, group in enumerate(groups if mode == "AEAD128" else [{}], 1):
        for file in files:
            settings = {} if file is response else {"testType": "AFT", **group}
            file["testGroups"].append({"tgId": number, **settings, "tests": []})
        for size in range(13):
            inputs, answer = (
                cipher_case(draw, size, *group.values()) if group else hash_case(draw, size, mode)
            )
            for file, fields in (prompt, inputs), (response, answer), (both, inputs | answer):
                file["testGroups"][-1]["tests"].append(
                    {"tcId": 100 * number + size} | hexed(fields)
                )
    return files


def encoded(document):
    return json.dumps(document).encode()


def case(document, number):
    return document["testGroups"][number // 100 - 1]["tests"][number % 100]


@pytest.fixture
def respond(verify, tmp_path):
    def run(prompt, response, status):
        (tmp_path / "response").write_bytes(encoded(response))
        return verify(encoded(prompt), "--response", tmp_path / "response", status=status)

    return run


@pytest.mark.parametrize("mode", MODES)
def test_answers_and_checks_agree_with_the_model(aglar, verify, respond, mode):
    prompt, response, both = vector_set(mode)
    verdict = f"OK: ascon-{mode.lower()}, {52 if mode == 'AEAD128' else 13} cases"
    assert json.loads(aglar("kat", "answer", input=encoded(prompt)).stdout) == response
    assert verdict in verify(encoded(both)) and verdict in respond(prompt, response, 0)

    version = {"acvVersion": "1.0"}
    answered = aglar("kat", "answer", input=encoded([version, prompt])).stdout
    assert json.loads(answered) == [version, response]
    assert verdict in verify(
        json.dumps([version, both], indent=1).replace("\n", "\r\n").encode("utf-16")
    )


@pytest.mark.native
@pytest.mark.skipif(not OFFICIAL.is_dir(), reason="the official files are not here")
def test_official_files_verify(report):
    files = report(*(next(OFFICIAL.rglob(f"acvp-{mode.lower()}.json")) for mode in MODES))
    assert [(file["records"], file["skipped"]) for file in files] == [(240, 0)] + 3 * [(60, 0)]


@pytest.mark.parametrize(
    ("number", "change", "message"),
    [
        (103, lambda c: c.update(ct=flip(c["ct"], 2)), "CT differs at byte 2"),
        (203, lambda c: c.update(tag=flip(c["tag"], 6)), "Tag differs at byte 6"),
        (203, lambda c: c.update(tag=c["tag"][:8]), "Tag has 4 bytes"),
        (203, lambda c: c.pop("tag"), "the response has no Tag"),
        (302, lambda c: c.update(pt=flip(c["pt"], 0)), "PT differs at byte 0"),
        (302, lambda c: c.pop("pt"), "the response has no PT"),
        (302, lambda c: c.update(testPassed=False), "testPassed is false, but decryption accepts"),
        (403, lambda c: c.update(testPassed=True), "testPassed is true, but decryption refuses"),
        (403, lambda c: c.pop("testPassed"), "the response has no"),
    ],
    ids=range(9),
)
def test_a_wrong_answer_is_named(respond, number, change, message):
    prompt, response, _ = vector_set("AEAD128")
    change(case(response, number))
    output = respond(prompt, response, 1)
    assert f"tcId {number}: {message}" in output and "1 of 52 cases wrong" in output


def test_a_response_must_be_whole_and_for_this_prompt(respond):
    prompt, response, _ = vector_set("Hash256")
    assert "another vsId" in respond(prompt, response | {"vsId": 8}, 1)
    case(response, 112)["tcId"] = 999
    assert "tcId 999, which the prompt lacks" in respond(prompt, response, 1)
    response["testGroups"][0]["tests"].pop()
    assert "tcId 112: the response has no MD" in respond(prompt, response, 1)


def test_partial_bytes_are_skipped_and_never_answered(aglar, verify, report):
    _, _, both = vector_set("XOF128")
    case(both, 101)["len"] -= 3
    case(both, 102)["outLen"] -= 1
    [file] = report(input=encoded(both))
    assert (file["records"], file["skipped"]) == (11, 2)
    assert "skipped 2 cases with partial bytes" in verify(encoded(both))

    refusal = aglar("kat", "answer", input=encoded(both), status=1)
    assert b"steps of 8" in refusal.stderr and not refusal.stdout
    both["testGroups"][0]["tests"] = [case(both, 101)]
    assert "nothing was checked" in verify(encoded(both), status=1)


def changed(document, **fields):
    document = copy.deepcopy(document)
    case(document, 101).update(fields)
    return encoded(document)


def test_broken_files_are_refused_for_their_cause(verify):
    prompt, response, both = vector_set("CXOF128")
    faults = [
        (encoded(both)[:-9], "not valid JSON"),
        (b"[" * 100000, "maximum parsing depth"),
        (b'{"a": "\x1b[2J', "not valid JSON"),
        (b'{"a": 1, "a": 2}', "duplicate"),
        (b"{" + (b" " * 1023 + b"\n") * 32769, "limit of 32"),
        (b"{}", "no testGroups"),
        (encoded(both | {"mode": "Hash512"}), "not for the algorithm Ascon"),
        (encoded(both | {"testGroups": []}), "nothing was checked"),
        (encoded(prompt), "--response"),
        (encoded(response), "msg is missing"),
        (encoded(both).replace(b'"msg"', b'"message"'), "first samples"),
        (changed(both, tcId=100), "tcId 100 comes twice"),
        (changed(both, len=8), "msg must have 1 bytes"),
        (changed(both, msg=5), "not a string of hex"),
        (changed(both, outLen=1 << 40), "outLen must be a number of bits"),
        (changed(both, csLen=2056, cs="00" * 257), "csLen must be"),
    ]
    for text, message in faults:
        output = verify(text, status=1)
        assert message in output and "\x1b" not in output
