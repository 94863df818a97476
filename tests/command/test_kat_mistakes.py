"""Porting mistakes, planted in the source of Python models. Each must be named, and no other."""

import json
import random

import ascon_port
import oracle
import pytest
from kat_support import planted, report_fixture, write  # noqa: F401

AEAD, HASH, XOF, CXOF = (f"ascon-{mode}" for mode in ("aead128", "hash256", "xof128", "cxof128"))
SCHWAEMM = ["schwaemm128-128", "schwaemm192-192", "schwaemm256-128", "schwaemm256-256"]
ESCH = ["esch256", "xoesch384"]
GIMLI = ["gimli-cipher", "gimli-hash"]
V12 = " (as in Ascon v1.2)"

BIG_ENDIAN = {'"little"': '"big"'}
PAD_80 = {r'b"\x01"': r'b"\x80"'}
OLD_DOMAIN = {"1 << 63": "1"}
OLD_IVS = {
    "0x1000808C0001": "0x80800C0800000000",
    "0x80100CC0002": "0x00400C0000000100",
    "0x80000CC0003": "0x00400C0000000000",
}
ASCON_128 = {"= 16, 8": "= 8, 6", "0x1000808C0001": "0x80400C0600000000"}
ALL_BIG = "all 64-bit words are loaded and stored big-endian"
IS_80 = "the padding byte is 0x80"
LOW_DOMAIN = "the domain bit or constant goes to the low end of its word, and belongs at the top"
NO_BLOCK = "no padding block follows a full last block"
PADDING = r'data += b"\x01" + bytes(-(len(data) + 1) % rate)'
# As a port on words pads: after it has stored the ciphertext, here by v1.2's 0x80 << 56 - 8 * i.
OLD_PAD_MACRO = {
    PADDING: "at = len(data) ^ 7\n    data = bytearray(data + bytes(rate - len(data) % rate))\n"
    "    data[at] ^= 0x80",
    "store(x[: RATE // 8])": "store(x[: RATE // 8])\n    out = bytearray(out)\n"
    "    out[len(message) ^ 7] ^= 0x80",
}
OLD_PADDING = f"{IS_80}{V12}; and the padding is placed as in a big-endian word{V12}"


def without(line):
    return {line: "pass"}


ASCON_MISTAKES = [
    ([AEAD, HASH, XOF, CXOF], PAD_80, IS_80 + V12),
    ([AEAD, HASH], OLD_PAD_MACRO, OLD_PADDING),
    ([AEAD], OLD_PAD_MACRO | OLD_DOMAIN, f"{OLD_PADDING}; and {LOW_DOMAIN}{V12}"),
    ([AEAD], OLD_DOMAIN, LOW_DOMAIN + V12),
    ([AEAD], {"1 << 63": "0x80"}, "the domain bit goes to the lowest byte of its word"),
    ([AEAD], {"1 << 63": "1 << 56"}, "the domain bit is at the wrong end of its byte"),
    ([AEAD, HASH, CXOF], BIG_ENDIAN, ALL_BIG + V12),
    (
        [AEAD, HASH],
        {'8], "little"': '8], "big"'},
        "the inputs' 64-bit words are loaded big-endian",
    ),
    (
        [AEAD, XOF],
        {'(8, "little")': '(8, "big")'},
        "the output's 64-bit words are in the other byte order",
    ),
    (
        [AEAD],
        {"load(key)": "load(key[::-1])[::-1]", "load(nonce)": "load(nonce[::-1])[::-1]"},
        "the key's and nonce's 64-bit words are loaded big-endian",
    ),
    (
        [AEAD],
        {"*key, *load(nonce)": "*load(nonce), *key"},
        "key and nonce are swapped in the first",
    ),
    ([AEAD, HASH, XOF], OLD_IVS, "the IV is an old one" + V12),
    ([AEAD], {"0x1000808C0001": "0x80400C0600000000"}, "the IV is one of those of Ascon v1.2"),
    ([CXOF], {"0x80000CC0004": "0x80100CC0002"}, "the IV is that of another function"),
    ([AEAD], {"0x1000808C0001": "0x1000808C0000"}, "one hex digit of the IV is wrong"),
    ([XOF], {"0x80000CC0003": "0x8000080000CC0003"}, "one hex digit of the IV is wrong"),
    ([AEAD], {"0x1000808C0001": "0x01008C8000100000"}, "the IV is in the other byte order"),
    ([AEAD], {"0x1000808C0001": "0x808C0001"}, "the IV is cut to 32 bits"),
    ([HASH], {"0x80100CC0002": "0"}, "the IV is left out"),
    ([XOF], {"[iv, 0,": "[iv | 8 * size << 24, 0,"}, "the IV depends on the length"),
    ([AEAD], {"= 16, 8": "= 16, 6"}, "the permutation between blocks runs 6 rounds"),
    ([AEAD], {"= 16, 8": "= 16, 12"}, "the permutation between blocks runs 12 rounds"),
    ([AEAD], {"12)  # first": "8)"}, "the first permutation runs 8 rounds"),
    ([AEAD], {"12)  # last": "8)"}, "the permutation after the last block runs 8 rounds"),
    ([AEAD], {"x, 12)": "x, 11)"}, "the permutation at the start and at the end runs 11 rounds"),
    ([AEAD], {"BETWEEN)  # data": "12)"}, "the permutation between blocks of associated data"),
    ([AEAD], {"BETWEEN)  # message": "6)"}, "the permutation between blocks of message runs 6"),
    ([HASH], {"x, 12)": "x, 8)"}, "every permutation runs 8 rounds"),
    ([HASH], {"12)  # absorb": "8)", "12)  # squeeze": "8)"}, "every permutation but the first"),
    ([XOF], {"12)  # squeeze": "8)"}, "the permutation between blocks of output runs 8 rounds"),
    ([HASH], without("permute(x, 12)  # IV"), "the first permutation is left out"),
    ([AEAD], {"[12 - rounds :]": "[:rounds]"}, "the rounds take the first round constants"),
    (
        [AEAD],
        {"    add(x, RATE // 8": "    permute(x, 8)\n    add(x, 2"},
        "one permutation too many",
    ),
    ([AEAD], without("add(x, 3, key)  # after"), "the key is not added after the first"),
    ([AEAD], without("add(x, RATE // 8, key)"), "the key is not added before the last"),
    ([AEAD], without("add(x, 3, key)  # tag"), "the key is not added to the tag"),
    ([AEAD], {"RATE // 8, key": "1, key"}, "before the last permutation the key goes into x1"),
    ([AEAD], {"RATE // 8, key": "3, key"}, "before the last permutation the key goes into the"),
    ([AEAD], {"(message, RATE))": "(message, RATE) if message else [])"}, "an empty message is"),
    (
        [AEAD],
        {"BETWEEN)  # data": "BETWEEN * (block != padded(ad, RATE)[-1]))"},
        "no permutation follows the last block of associated data",
    ),
    ([AEAD], without("x[4] ^= 1 << 63"), "domain separation is left out"),
    ([AEAD], {"1 << 63": "bool(ad) << 63"}, "domain separation is left out when there is no"),
    ([AEAD], {" if ad else []": ""}, "empty associated data is padded and absorbed"),
    ([AEAD, HASH, CXOF], {PADDING: f"if len(data) % rate or not data: {PADDING}"}, NO_BLOCK),
    (
        [AEAD, HASH],
        {PADDING: f"if len(data) % rate: {PADDING}\n    data = data or bytes(rate)"},
        NO_BLOCK,
    ),
    ([AEAD], {"padded(ad, RATE)": "padded(ad, RATE)[: (len(ad) + 15) // 16]"}, NO_BLOCK),
    ([AEAD, XOF], {r'b"\x01"': r'b"\x00"'}, "the padding byte is left out"),
    ([AEAD], {"= 16, 8": "= 8, 8"}, "the block size is wrong"),
    ([CXOF], {"8 * len(z)": "len(z)"}, "the customization string's length is in bytes"),
    ([CXOF], {"[8 * len(z)], ": ""}, "the customization string's length is left out"),
    ([CXOF], {"if z is not None": "if z"}, "empty associated data or customization is skipped"),
    ([AEAD], PAD_80 | OLD_DOMAIN, f"{IS_80}{V12}; and {LOW_DOMAIN}{V12}"),
    (
        [AEAD],
        PAD_80 | without("add(x, 3, key)  # tag"),
        f"{IS_80}{V12}; and the key is not added to the tag",
    ),
    (
        [HASH],
        BIG_ENDIAN | PAD_80 | OLD_IVS,
        f"{ALL_BIG}{V12}; and {IS_80}{V12}; and the IV is an old one{V12}",
    ),
    (
        [AEAD],
        BIG_ENDIAN | PAD_80 | OLD_DOMAIN | ASCON_128,
        f"{ALL_BIG}{V12}; and {IS_80}{V12}; and blocks have 8 bytes and 6 rounds between them, "
        f"which is Ascon-128{V12}; and {LOW_DOMAIN}{V12}; and the IV is an old one{V12}",
    ),
]

BLOCKS = "blocks(data, rate)\n"
OTHER_MISTAKES = [
    ([AEAD], {'"<5Q"': '">5Q"'}, "the permutation takes its words in the other byte order"),
    ([AEAD], {'"<5Q"': '">5Q"', '"<Q"': '">Q"'}, "the state's 64-bit words are big-endian"),
    (SCHWAEMM + ESCH, {r'b"\x80").ljust': r'b"\x01").ljust'}, "the padding byte is 0x01"),
    (SCHWAEMM[2:3] + ESCH, {r'b"\x80").ljust': r'b"\x00").ljust'}, "the padding byte is left out"),
    (
        SCHWAEMM[:1] + ESCH,
        {
            "= " + BLOCKS: "= blocks(data, rate) + [b''] * (len(data) in range(rate, 99, rate))\n",
            ' or [b""]': " + [b''] * (len(message) % 16 == 0)",
        },
        "a padding block follows a full last block",
    ),
    (
        SCHWAEMM[2:3],
        {"= " + BLOCKS: "= blocks(data, rate) or [b''] * (domain == 0)\n"},
        "empty associated data is padded",
    ),
    (SCHWAEMM[1:2] + ESCH, {"if last:": "if False:"}, "domain separation is left out"),
    (SCHWAEMM[2:] + ESCH, {"inner[-1]": "inner[-4]", ")) << 24": "))"}, LOW_DOMAIN),
    (
        SCHWAEMM[:1] + ESCH,
        {"(len(block) == rate)": "0", "2 if len(block) == 16 else 1": "1"},
        "a full last block gets the domain constant of a partial one",
    ),
    (
        SCHWAEMM[:1] + ESCH,
        {"(len(block) == rate)": "1", "2 if len(block) == 16 else 1": "2"},
        "a partial last block gets the domain constant of a full one",
    ),
    (
        SCHWAEMM[1:3] + ESCH[:1],
        {"(7, 11)": "(8, 11)"},
        "the permutation between blocks runs 8 steps",
    ),
    (SCHWAEMM[2:3], {"(7, 11)": "(7, 10)"}, "the permutation at the start and at the end runs 10"),
    (
        SCHWAEMM[1:3] + ESCH[:1],
        {"big if last else slim": "slim"},
        "the permutation after the last block runs 7 steps",
    ),
    (SCHWAEMM[3:], {"nonce + key, big": "nonce + key, slim"}, "the first permutation runs 8 steps"),
    (
        ESCH[:1],
        {"sparkle(state, slim)": "sparkle(state, big)"},
        "the permutation between blocks of output runs 11",
    ),
    (
        SCHWAEMM[2:3] + GIMLI[:1],
        {"nonce + key": "key + nonce"},
        "key and nonce are swapped in the first state",
    ),
    (SCHWAEMM, {"xor_bytes(state[rate:], key)": "state[rate:]"}, "the key is not added to the tag"),
    (SCHWAEMM, {"bytes(inner * 2)": "bytes(rate)"}, "rate whitening is left out"),
    (
        SCHWAEMM[1:3] + ESCH,
        {"right + xor_bytes(left, right)": "outer", "word ^ crossed[i % 2]": "word"},
        "the Feistel step that mixes each block in is left out",
    ),
    (SCHWAEMM[:1] + GIMLI, {'f"<{len': 'f">{len'}, "the permutation takes its words"),
    (GIMLI, {"0x1F if year_2017 else 0x01": "0x80"}, IS_80),
    (GIMLI, {"0x80 if year_2017 else 0x01": "0"}, "domain separation is left out"),
    (GIMLI, {"0x80 if year_2017 else 0x01": "0x80"}, "the domain bit is at the wrong end"),
    (GIMLI, {"else 47]": "else 44]"}, LOW_DOMAIN),
    (GIMLI + ["gimli-hash-2017"], {"len(data) + 1, 16": "len(data) or 1, 16"}, NO_BLOCK),
    (GIMLI[:1], {"gimli(nonce + key)": "nonce + key"}, "the first permutation is left out"),
    (
        GIMLI[:1],
        {"key), ad)": "key), ad) if ad else (gimli(nonce + key), 0)"},
        "empty associated data or customization is skipped",
    ),
]


def port_file(name, module):
    draw, records = random.Random(1).randbytes, []
    for size, side in (5, 0), (0, 0), (96, 3), (16, 96), (0, 32), (41, 70), (8, 8), (32, 0):
        if name in oracle.AEADS:
            aead = oracle.AEADS[name]
            record = {"Key": draw(aead.key_size), "Nonce": draw(aead.nonce_size)}
            record |= {"AD": draw(side), "PT": draw(size)}
        else:
            record = {"Msg": draw(size)} | ({"Z": draw(side)} if name == CXOF else {})
            size = 40 + size if "xo" in name else oracle.HASHES[name].size
        if hasattr(module, "answer"):
            answer = module.answer(name, record, size)
        elif name in oracle.AEADS:
            answer = module.AEADS[name].encrypt(*record.values())
        else:
            answer = module.HASHES[name].digest(record["Msg"], size)
        record["CT" if "Key" in record else "MD"] = answer
        records.append({field: value.hex() for field, value in record.items()})
    return write(records).encode()


CASES = [
    pytest.param(module, name, changes, cause, id=f"{name}: {cause[:40]}")
    for module, rows in [(ascon_port, ASCON_MISTAKES), (oracle, OTHER_MISTAKES)]
    for names, changes, cause in rows
    for name in names
]


@pytest.mark.native
@pytest.mark.parametrize(("module", "name", "changes", "cause"), CASES)
def test_a_planted_mistake_is_named_alone(report, module, name, changes, cause):
    text = port_file(name, planted(module, changes))
    [named] = report("-a", name, input=text, status=1)
    assert named["cause"].startswith(cause)
    assert named["cause"].count("; and ") == cause.count("; and ")
    assert ("v1.2" in named["cause"]) == ("v1.2" in cause)
    if "IV" not in cause:  # an IV is all that tells Ascon's hashes apart
        assert report(input=text, status=1)[0]["cause"] == named["cause"]


def test_a_tag_cut_at_the_wrong_end_is_named(report):
    zeros = bytes(16)
    tag = ascon_port.encrypt(zeros, zeros, b"", b"")[8:]
    record = {"Key": zeros.hex(), "Nonce": zeros.hex(), "AD": "", "PT": "", "CT": ""}
    [file] = report(input=write([record | {"Tag": tag.hex()}]).encode(), status=1)
    assert file["cause"].startswith("a truncated tag is the end of the full one")


@pytest.mark.parametrize("name", [AEAD, HASH, XOF, CXOF])
def test_the_port_itself_is_right(report, name):
    assert report(input=port_file(name, ascon_port))[0]["algorithm"] == name


def test_the_port_with_all_of_v12_gives_its_published_answers():
    counting = bytes(range(16))
    old = BIG_ENDIAN | PAD_80 | OLD_DOMAIN
    for changes, start in (OLD_IVS, "7a834e6f0921"), (ASCON_128, "e355159f2929"):
        port = planted(ascon_port, old | changes)
        assert port.encrypt(counting, counting, b"", b"").hex().startswith(start)


@pytest.mark.parametrize(
    ("module", "name", "changes"),
    [
        (ascon_port, AEAD, {"(61, 39)": "(61, 38)"}),
        (ascon_port, XOF, {"c ^ ONES": "c"}),
        (ascon_port, AEAD, {"0x1000808C0001": "0x1234567890AB"}),
        (ascon_port, AEAD, {"1 << 63": "1 << 62"}),
        (ascon_port, AEAD, PAD_80 | {"BETWEEN)  # data": "BETWEEN); x[2] ^= len(ad) == 70"}),
        (oracle, "schwaemm256-128", {"step % 8": "step % 7"}),
        (oracle, "esch256", {"(17, 17)": "(17, 16)"}),
        (oracle, "gimli-hash", {"range(24, 0, -1)": "range(1, 25)"}),
    ],
    ids=range(8),
)
def test_an_unlisted_mistake_is_blamed_on_nothing(report, module, name, changes):
    text = port_file(name, planted(module, changes))
    for options in (), ("-a", name):
        assert report(*options, input=text, status=1)[0]["cause"] is None


@pytest.mark.native
def test_a_match_by_chance_names_no_mistake(report, tmp_path):
    """Among so many mistakes, some give any single byte."""
    for byte in range(0, 256, 8):
        (tmp_path / str(byte)).write_text(f"Msg = 616263\nMD = {byte:02x}\n")
    files = report("-a", XOF, *range(0, 256, 8), cwd=tmp_path, status=1)
    assert "IV" not in json.dumps(files) and "permutation" not in json.dumps(files)


def test_a_mistake_in_a_bare_permutation_is_named(report):
    port, records = planted(ascon_port, {"[12 - rounds :]": "[:rounds]"}), []
    for rounds in 12, 8:
        state = port.load(bytes(range(40)))
        port.permute(state, rounds)
        records.append(
            {"Steps": rounds, "In": bytes(range(40)).hex(), "Out": port.store(state).hex()}
        )
    [file] = report(input=write(records).encode(), status=1)
    assert file["cause"].startswith("the rounds take the first round constants")
