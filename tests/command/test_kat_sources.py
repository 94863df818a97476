"""Known answers as hardware tools and serial ports give them."""

import pytest
from kat_support import CIPHER, HASH, flip, report_fixture, sample, verify_fixture, write  # noqa: F401


def hardware_text(ciphers, hashes):
    records = []
    for cipher, digest in zip(ciphers, hashes, strict=True):
        fields = {"key": "Key", "npub": "Nonce", "ad": "AD", "pt": "PT"}
        records.append({name: cipher[ours] for name, ours in fields.items()})
        records[-1] |= {"ct": cipher["CT"][:-32], "tag": cipher["CT"][-32:]}
        records.append({"hash": digest["Msg"], "hash_tag": digest["MD"]})
    return "".join(
        f"#### Msg {number:>3}\n" + "".join(f"{k:7} = {v}\n" for k, v in record.items()) + "\n"
        for number, record in enumerate(records, 1)
    )


@pytest.mark.parametrize("options", [(), ("-a", CIPHER), ("-a", HASH)])
def test_a_hardware_file_holds_a_cipher_and_a_hash(verify, report, options):
    text = hardware_text(sample(CIPHER), sample(HASH))
    output = verify(text, *options)
    assert f"OK: {CIPHER}, 4 records" in output and f"OK: {HASH}, 4 records" in output
    [file] = report(*options, input=text.encode())
    assert (file["algorithms"], file["records"]) == ([CIPHER, HASH], 8)


def test_either_half_of_a_hardware_file_can_fail_it(verify, report):
    ciphers, hashes = sample(CIPHER), sample(HASH)
    ciphers[2]["CT"] = flip(ciphers[2]["CT"], -2)
    assert "record 5: Tag differs at byte 14" in verify(hardware_text(ciphers, hashes), status=1)
    hashes[1]["MD"] = flip(hashes[1]["MD"], 0)
    [file] = report("-a", CIPHER, input=hardware_text(sample(CIPHER), hashes).encode(), status=1)
    assert (file["status"], file["algorithm"], file["failed"]) == ("failed", HASH, 1)


def test_any_other_file_holds_one_algorithm(verify):
    output = verify(write(sample(CIPHER) + sample(HASH, 1)), status=1)
    assert f"{CIPHER} has no MD" in output and f"FAILED: {CIPHER}, 1 of 5" in output


def test_a_named_algorithm_must_have_a_record(verify):
    text = f"hash = \nhash_tag = {sample(HASH)[0]['MD']}\n"
    assert "no record is of the kind" in verify(text, "-a", CIPHER, status=1)


BANNER = b"\0\xfe\xffrst:0x1 (POWERON)\r\nF_CPU = 16000000\r\n5 4 3 2 1\r\n10\r\n9\r\nGo!\r\n"
RECORDS = write(sample(CIPHER)).encode()


def test_a_capture_is_read_between_its_banners(verify, report):
    capture = BANNER + RECORDS + b"Done in 1234 ms\n> "
    output = verify(capture)
    assert "skipped 6 lines before the first record and 2 after the last" in output
    assert f"OK: {CIPHER}, 4 records" in output
    assert report(input=capture)[0]["skipped_lines"] == 8


@pytest.mark.parametrize("name", [CIPHER, "xoesch256"])
def test_no_cut_inside_a_record_passes(report, tmp_path, name):
    text = write(sample(name)).encode()
    last = text.rindex(b"Count")
    cuts = [text[:end] for end in range(last + 1, len(text) - 2)]
    if name == CIPHER:
        second = text.index(b"Count", 1)
        cuts += [BANNER + text[start:] for start in range(text.index(b"ey ="), second - 6)]
    for number, cut in enumerate(cuts):
        (tmp_path / str(number)).write_bytes(cut)
    files = report(*range(len(cuts)), cwd=tmp_path, status=1)
    assert [cuts[int(file["file"])][-60:] for file in files if file["status"] == "ok"] == []


@pytest.mark.parametrize(
    "text",
    [
        RECORDS + b"watchdog reset\n" + RECORDS,
        RECORDS.replace(b"Nonce", b"oops\nNonce", 1),
        b"Booting...Count = 1\n" + RECORDS,
        b"unt = 1\n" + RECORDS,
        RECORDS + b"C\xe9unt = 5\nK\xe9y = 000102030405060708090A0B0C0D0E0F\n",
        b"noise\n" * 10001 + RECORDS,
    ],
    ids=range(6),
)
def test_garbled_or_interrupted_captures_fail(verify, text):
    assert verify(text, status=1).startswith("aglar: -: line ")


def test_a_shorter_last_output_passes_if_its_line_is_whole(verify):
    records = sample("xoesch256")
    records[-1]["MD"] = records[-1]["MD"][:32]
    text = write(records).rstrip()
    assert "OK: xoesch256, 4 records" in verify(text + "\n")
    assert "looks cut" in verify(text, status=1)
