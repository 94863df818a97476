"""ACVP's JSON, on files that the Python model answers."""

import copy
import json
import os
import random
import resource
import subprocess
import types

import oracle
import pytest
from kat_support import OFFICIAL, flip, jansson_fixture, planted, report_fixture, verify_fixture  # noqa: F401

MODES = "AEAD128", "Hash256", "XOF128", "CXOF128"


pytestmark = pytest.mark.usefixtures("needs_jansson")


def hexed(fields):
    return {k: v.hex().upper() if isinstance(v, bytes) else v for k, v in fields.items()}


def some_bits(draw, size, is_whole):
    """Unless whole, most strings end in a partial byte."""
    spare = 0 if is_whole or size == 0 else draw(1)[0] % 8
    return oracle.Bits.of(draw(size), 8 * size - spare)


def cipher_case(model, draw, size, is_whole, direction, masks):
    key, nonce, mask = draw(16), draw(16), draw(16)
    ad, pt = some_bits(draw, size * 4 % 20, is_whole), some_bits(draw, size * 4, is_whole)
    tag_bits = max(32, some_bits(draw, 4 + size, is_whole).length)
    inputs = {"key": key, "nonce": nonce, "ad": ad.packed(), "adLen": ad.length}
    inputs |= {"payloadLen": pt.length, "tagLen": tag_bits} | ({"secondKey": mask} if masks else {})

    def seal(by):
        ct, tag = by.ascon_seal(key, by.xor_bytes(nonce, mask) if masks else nonce, ad, pt)
        return {"ct": ct, "tag": by.Bits.of(tag, tag_bits).packed()}

    if direction == "encrypt":
        return inputs | {"pt": pt.packed()}, seal(model)
    sealed = seal(oracle)
    if size % 2:  # the tag's last bit
        forged = int.from_bytes(sealed["tag"], "little") ^ 1 << tag_bits - 1
        sealed["tag"] = oracle.Bits(forged, tag_bits).packed()
    passes = sealed == seal(model)
    return inputs | sealed, {"testPassed": passes} | ({"pt": pt.packed()} if passes else {})


def hash_case(model, draw, size, is_whole, mode):
    message, custom = some_bits(draw, size * 4, is_whole), some_bits(draw, size * 21, is_whole)
    bits = 256 if mode == "Hash256" else some_bits(draw, 1 + size * 7, is_whole).length
    inputs = {"msg": message.packed(), "len": message.length}
    inputs |= {"outLen": bits} if "XOF" in mode else {}
    strings = [message]
    if mode == "CXOF128":
        inputs |= {"cs": custom.packed(), "csLen": custom.length}
        strings.insert(0, model.ascon_customization(custom))
    return inputs, {
        "md": model.ascon_sponge(getattr(model, f"ASCON_{mode[:-3].upper()}_IV"), strings, bits)
    }


def vector_set(mode, is_whole=True, model=oracle):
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
            make, settings = (cipher_case, group.values()) if group else (hash_case, [mode])
            inputs, answer = make(model, draw, size, is_whole, *settings)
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


@pytest.mark.parametrize("is_whole", [True, False], ids=["bytes", "bits"])
@pytest.mark.parametrize("mode", MODES)
def test_answers_and_checks_agree_with_the_model(aglar, verify, respond, mode, is_whole):
    prompt, response, both = vector_set(mode, is_whole)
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
        (302, lambda c: c.update(testPassed=False), "the file calls it a forgery, but decryption"),
        (403, lambda c: c.update(testPassed=True), "the file calls it genuine, but decryption"),
        (403, lambda c: c.pop("testPassed"), "the response has no TestPassed"),
        (103, lambda c: c.update(ct=c["ct"][2:]), "CT has 11 bytes, where ascon-aead128 needs 12"),
        (103, lambda c: c.pop("ct"), "the response has no CT"),
        (302, lambda c: c.update(pt=c["pt"] * 9), "PT has 72 bytes, where ascon-aead128 needs 8"),
        (302, lambda c: c.update(pt=""), "PT has 0 bytes"),
    ],
    ids=range(13),
)
@pytest.mark.parametrize("is_whole", [True, False], ids=["bytes", "bits"])
def test_a_wrong_answer_is_named(respond, number, change, message, is_whole):
    prompt, response, _ = vector_set("AEAD128", is_whole)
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


def test_partial_bytes_are_checked_and_not_credited_to_a_back_end(verify, report):
    _, _, both = vector_set("Hash256")
    digest = "e6a8975a7a19f527a5c86e6860dc46463196e9c10e40a796a30cfabe67759336"
    case(both, 101).update(msg="05", len=3, md=digest)
    [file] = report(input=encoded(both))
    assert (file["records"], file["skipped"], file["partial"]) == (13, 0, 1)
    both["testGroups"][0]["tests"] = [case(both, 101)]
    assert verify(encoded(both)).endswith("not on the back ends\n-: OK: ascon-hash256, 1 case\n")
    case(both, 100)["len"] = 4
    assert "tcId 101: MD differs" in verify(encoded(both), status=1)


@pytest.mark.parametrize(
    ("mode", "is_whole", "changes", "cause"),
    [
        ("AEAD128", False, {'39, b"\\x80"': '32, b"\\x01"'}, "the domain bit or constant"),
        ("AEAD128", False, {"block), 8)": "block), 6)", "state, 8) if": "state, 6) if"}, "runs 6"),
        ("CXOF128", False, {"Bits(string.length |": "Bits(-(-string.length // 8) |"}, "in bytes"),
        (
            "XOF128",
            False,
            {"Bits.of(output, bits).packed()": "output[: -(-bits // 8)]"},
            "unused bits",
        ),
        (
            "Hash256",
            False,
            {"in string.padded": "in Bits.of(string.packed()).padded"},
            "rounded up",
        ),
        (
            "Hash256",
            False,
            {
                "in string.padded": "in Bits.of(string.packed()[:-1] + "
                "bytes(b >> -string.length % 8 for b in string.packed()[-1:]), "
                "string.length).padded"
            },
            "at the high end",
        ),
    ],
    ids=range(6),
)
def test_a_response_shows_its_mistake(respond, mode, is_whole, changes, cause):
    prompt, response, _ = vector_set(mode, is_whole, planted(oracle, changes))
    [line] = [line for line in respond(prompt, response, 1).splitlines() if "cause: " in line]
    assert cause in line and "; and " not in line


@pytest.mark.parametrize("is_whole", [True, False], ids=["bytes", "bits"])
def test_nonce_masking_left_out_is_named(respond, is_whole):
    port = types.SimpleNamespace(**vars(oracle) | {"xor_bytes": lambda nonce, mask: nonce})
    prompt, response, _ = vector_set("AEAD128", is_whole, port)
    output = respond(prompt, response, 1)
    assert "pattern: only records with nonce masking are wrong\n" in output
    assert "cause: nonce masking is left out" in output


def test_a_case_can_be_traced(aglar):
    prompt, response, _ = vector_set("XOF128", is_whole=False)
    output = aglar("kat", "trace", "-n", 4, "ascon-xof128", input=encoded(prompt)).stdout.decode()
    assert output.endswith(f"# MD = {case(response, 103)['md']}\n")


def run_measured(aglar, path, **options):
    """The message, and the most memory in MiB. A small shell starts it, as we would count too."""
    command = ["sh", "-c", f"{aglar.shell('kat', 'verify', path)} 2>&1; true"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as child:
        return child.stdout.read(), os.wait4(child.pid, 0)[2].ru_maxrss / 1024


@pytest.mark.native
def test_memory_has_a_limit_and_running_out_is_called_so(aglar, tmp_path):
    path = tmp_path / "dense.json"
    path.write_bytes(b'{"testGroups": [' + b"{}," * (10 << 20) + b"{}]}")
    message, most = run_measured(aglar, path)
    assert "more than the limit of 256" in message and most < 300

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (60 << 20, 60 << 20))

    for text in None, b'{"a": "' + b"0" * (31 << 20) + b'"}':
        if text:
            path.write_bytes(text)
        assert "ran out of memory" in run_measured(aglar, path, preexec_fn=limit)[0]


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
        (b"\xff\xfe{\0\0\xd8}\0", "not valid UTF-16"),
        (b"\xff\xfe{\0}\0\n", "not valid UTF-16"),
        ("{}".encode("utf-16-le"), "no byte-order mark"),
        (encoded(both | {"algorithm": "HMAC-SHA2-256"}), "for a MAC or PRF"),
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


def test_a_second_key_counts_in_a_group_that_does_not_announce_it(verify):
    both = vector_set("AEAD128")[2]
    for group in both["testGroups"]:
        del group["supportsNonceMasking"]
    assert "OK" in verify(encoded(both))
    case(both, 205)["secondKey"] = "01" * 16
    assert "tcId 205: CT differs" in verify(encoded(both), status=1)
